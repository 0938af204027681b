// What the user has asked for. Times are in milliseconds.
#pragma once

#include "client/flags.h"

typedef struct {
    const char *host, *user;
    const char *game_name; // NULL, or what goes before the password on floodgate
    int64_t port;
    Text password;
    int64_t games; // 0 for no limit
    int64_t retries, retry_wait;
    int64_t keep_alive; // 0 for none
    int64_t margin;
    int64_t untimed_move; // for a game that has no clock
    bool ponders, comments, json;
    const char *out;
    FILE *log; // NULL for none
    EngineFlags engine;
} Settings;
