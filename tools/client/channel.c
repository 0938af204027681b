#include "client/channel.h"

#include "os/clock.h"

#include <inttypes.h>
#include <string.h>

enum { CHUNK_SIZE = 16384, TRANSCRIPT_LINE_LIMIT = 8192 };

static void record(Channel *channel, char mark, StringView line) {
    if (channel->newer.length >= CHANNEL_TRANSCRIPT_SIZE) {
        const Text spare = channel->older;
        channel->transcript_cut = spare.length > 0;
        channel->older = channel->newer;
        channel->newer = spare;
        text_clear(&channel->newer);
    }
    Text *text = &channel->newer;
    const size_t start = text->length;
    const int64_t now = clock_milliseconds() - channel->opened;
    const bool cut = line.length > TRANSCRIPT_LINE_LIMIT;
    text_format(text, "%" PRId64 ".%03d %c ", now / 1000, (int)(now % 1000), mark);
    text_append_bytes(text, line.start, cut ? TRANSCRIPT_LINE_LIMIT : line.length);
    text_append(text, cut ? "...\n" : "\n");
    if (channel->log) {
        fputs(text->data + start, channel->log);
        fflush(channel->log);
    }
}

void channel_note(Channel *channel, const char *note) {
    record(channel, '#', view_of(note));
}

void channel_transcript(const Channel *channel, Text *text) {
    if (channel->transcript_cut)
        text_append(text, "(earlier lines are left out)\n");
    text_append(text, text_string(&channel->older));
    text_append(text, text_string(&channel->newer));
}

void channel_renew(Channel *channel) {
    channel->renewed = clock_milliseconds();
    channel->received = 0;
}

bool channel_open(Channel *channel, const char *const *arguments, const char *folder,
                  Error *error) {
    channel->opened = clock_milliseconds();
    channel_renew(channel);
    channel->process = process_start(arguments, folder, error);
    return channel->process != NULL;
}

static bool is_control(char character) {
    return (unsigned char)character < ' ' || character == 0x7f;
}

void channel_send(Channel *channel, const char *line) {
    if (!channel->process)
        return;
    Text clean = {0};
    text_format(&clean, "%s\n", line);
    for (size_t i = 0; i + 1 < clean.length; i++)
        if (is_control(clean.data[i]))
            clean.data[i] = ' ';
    process_write(channel->process, clean.data, clean.length);
    record(channel, '>', (StringView){clean.data, clean.length - 1});
    text_destroy(&clean);
}

// NULL if no whole line is there. What a child says is shown on terminals, so it keeps no controls.
static const char *take_line(Inbox *inbox) {
    while (inbox->scanned < inbox->bytes.length) {
        char *at = &inbox->bytes.data[inbox->scanned++];
        if (*at != '\n' && *at != '\r') {
            if (is_control(*at))
                *at = *at == '\t' ? ' ' : '?';
            continue;
        }
        *at = '\0';
        const char *line = inbox->bytes.data + inbox->taken;
        inbox->taken = inbox->scanned;
        line += strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        if (*line)
            return line;
    }
    return NULL;
}

static size_t fill(Channel *channel, ProcessStream stream) {
    Inbox *inbox = &channel->inboxes[stream];
    if (inbox->taken > 0) {
        inbox->bytes.length -= inbox->taken;
        inbox->scanned -= inbox->taken;
        memmove(inbox->bytes.data, inbox->bytes.data + inbox->taken, inbox->bytes.length + 1);
        inbox->taken = 0;
    }
    char chunk[CHUNK_SIZE];
    const size_t size = process_read(channel->process, stream, chunk, sizeof chunk);
    text_append_bytes(&inbox->bytes, chunk, size);
    channel->received += (int64_t)size;
    return size;
}

// A progress display may never end its line, so a long one is broken rather than refused.
static size_t drain_errors(Channel *channel, bool last) {
    Inbox *inbox = &channel->inboxes[PROCESS_ERRORS];
    const size_t size = fill(channel, PROCESS_ERRORS);
    if ((last && size == 0) || inbox->bytes.length > CHANNEL_LINE_LIMIT)
        text_append_char(&inbox->bytes, '\n');
    for (const char *line; (line = take_line(inbox));) {
        record(channel, '!', view_of(line));
        text_clear(&channel->complaint);
        text_append(&channel->complaint, line);
    }
    return size;
}

static bool is_flooded(const Channel *channel) {
    const Inbox *inbox = &channel->inboxes[PROCESS_OUTPUT];
    const int64_t elapsed = clock_milliseconds() - channel->renewed;
    return inbox->scanned - inbox->taken > CHANNEL_LINE_LIMIT ||
           channel->received > CHANNEL_BURST_LIMIT + elapsed * CHANNEL_RATE_LIMIT / 1000;
}

ChannelStatus channel_receive(Channel *channel, const char **line) {
    if (!channel->process)
        return CHANNEL_ENDED;
    Inbox *inbox = &channel->inboxes[PROCESS_OUTPUT];
    *line = take_line(inbox);
    if (!*line) {
        drain_errors(channel, false);
        fill(channel, PROCESS_OUTPUT);
        if (process_output_ended(channel->process))
            text_append_char(&inbox->bytes, '\n');
        *line = take_line(inbox);
        if (is_flooded(channel))
            return CHANNEL_FLOODED;
    }
    if (!*line)
        return process_output_ended(channel->process) ? CHANNEL_ENDED : CHANNEL_QUIET;
    record(channel, '<', view_of(*line));
    return CHANNEL_LINE;
}

bool channel_has_backlog(const Channel *channel) {
    const Inbox *inbox = &channel->inboxes[PROCESS_OUTPUT];
    return channel->process &&
           (inbox->scanned < inbox->bytes.length || process_output_ended(channel->process));
}

void channel_close(Channel *channel, int64_t grace_milliseconds, Text *fate) {
    if (!channel->process)
        return;
    // Its last words are in the pipe, which holds only a few chunks.
    for (int chunks = 0; chunks < 8 && drain_errors(channel, true) > 0; chunks++) {
    }
    process_end(channel->process, grace_milliseconds, fate);
    channel->process = NULL;
}

void channel_destroy(Channel *channel) {
    channel_close(channel, 0, NULL);
    for (ProcessStream stream = 0; stream < PROCESS_STREAM_COUNT; stream++)
        text_destroy(&channel->inboxes[stream].bytes);
    text_destroy(&channel->older);
    text_destroy(&channel->newer);
    text_destroy(&channel->complaint);
    *channel = (Channel){0};
}
