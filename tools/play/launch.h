// From the command line to the first position.
#pragma once

#include "client/flags.h"
#include "play/session.h"

// Starts as {0}.
typedef struct {
    const char *file, *sfen, *folder;
    bool resumes, is_plain;
    const char *settings[SETTING_COUNT];
    EngineFlags first;
    UsiEngineSetup second;
    StringList second_options;
} Launch;

// Answers --help, and exits on a wrong call.
void launch_parse(Launch *launch, const Program *program, int count, char **arguments);
void launch_destroy(Launch *launch);

// Fills a session that is {0}, and which the launch must outlast.
bool launch_session(const Launch *launch, Session *session, Error *error);
