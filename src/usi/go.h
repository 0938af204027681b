// Runs a "go" command and reports on it.
#pragma once

#include "usi/engine.h"
#include "usi/go_command.h"

// The closing lines are handed back, not sent, since they may have to wait for "stop".
typedef struct {
    Text info; // each line ended by a newline
    Text answer;
} Reply;

// `started_at` is when the clock began to run, by clock_milliseconds.
void go_search(Engine *engine, const GoCommand *go, SearchSignals *signals, int64_t started_at,
               Reply *reply);

// Sends and frees the reply.
void reply_send(Reply *reply, Output *output);
