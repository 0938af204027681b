// Lines to and from a child process, with a transcript, and limits that no child can get round.
#pragma once

#include "client/process.h"

#include <stdio.h>

enum {
    CHANNEL_LINE_LIMIT = 1 << 20,
    // From channel_renew on, a child may write a burst of this size, and this much more a second.
    CHANNEL_BURST_LIMIT = 16 << 20,
    CHANNEL_RATE_LIMIT = 1 << 20,
    CHANNEL_TRANSCRIPT_SIZE = 128 << 10, // at least so much of the latest talk is kept
};

// What has been read of one stream. The bytes before `taken` have been handed out.
typedef struct {
    Text bytes;
    size_t taken, scanned;
} Inbox;

// Starts as {0}.
typedef struct {
    Process *process; // NULL while closed
    FILE *log;        // gets the whole transcript, unless NULL
    Inbox inboxes[PROCESS_STREAM_COUNT];
    int64_t opened, renewed, received;
    Text older, newer; // the transcript
    bool transcript_cut;
    Text complaint; // the last line on standard error
} Channel;

// The arguments are those of process_start.
bool channel_open(Channel *channel, const char *const *arguments, const char *folder, Error *error);

// As process_end. The transcript stays.
void channel_close(Channel *channel, int64_t grace_milliseconds, Text *fate);
void channel_destroy(Channel *channel);

// Control characters become blanks, so that no text can smuggle in a second command.
void channel_send(Channel *channel, const char *line);

typedef enum { CHANNEL_LINE, CHANNEL_QUIET, CHANNEL_ENDED, CHANNEL_FLOODED } ChannelStatus;

// Never waits. A line may have ended in LF, CRLF or CR, is not empty, and lasts until the next
// call.
ChannelStatus channel_receive(Channel *channel, const char **line);

// Whether channel_receive may have more to give though the child writes nothing new.
bool channel_has_backlog(const Channel *channel);

void channel_renew(Channel *channel);

// Each line of the transcript has the seconds since the start and a mark: ">" for sent, "<" for
// received, "!" for standard error, and "#" for a note of ours.
void channel_note(Channel *channel, const char *note);
void channel_transcript(const Channel *channel, Text *text);
