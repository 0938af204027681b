#include "match/archive.h"

#include "cli/arguments.h"
#include "match/journal.h"
#include "os/clock.h"
#include "os/file.h"
#include "record/csa.h"

#include <inttypes.h>
#include <string.h>

#define GAME_PREFIX "game-"

enum { FILE_SIZE_LIMIT = 1 << 30 };

static void archive_record_path(const char *folder, int64_t index, Text *path) {
    text_clear(path);
    text_format(path, "%s/" GAME_PREFIX "%06" PRId64 ".csa", folder, index + 1);
}

void archive_transcript_path(const char *folder, int64_t index, Color color, Text *path) {
    text_clear(path);
    text_format(path, "%s/" GAME_PREFIX "%06" PRId64 "-%s.log",
                folder ? folder : ARCHIVE_STRAY_FOLDER, index + 1,
                color == BLACK ? "black" : "white");
}

// CSA has no form for stages. Empty if there is no time control or it has them.
static void format_time(const Player *player, Text *text) {
    const TimeControl control = player_time_control(player);
    if (time_control_is_set(&control) && control.stages[0].moves == 0)
        text_format(text, "%.12g+%.12g+%.12g", (double)control.stages[0].time / 1000,
                    (double)control.byoyomi / 1000, (double)control.stages[0].increment / 1000);
}

static void add_header(Record *record, const char *key, const char *value) {
    if (value && *value)
        record_set_header(record, key, value);
}

static void add_time_headers(Bout *bout) {
    Text times[COLOR_COUNT] = {0};
    format_time(bout->players[BLACK], &times[BLACK]);
    format_time(bout->players[WHITE], &times[WHITE]);
    const bool equal = strcmp(text_string(&times[BLACK]), text_string(&times[WHITE])) == 0;
    add_header(&bout->record, equal ? HEADER_TIME : HEADER_BLACK_TIME, times[BLACK].data);
    add_header(&bout->record, equal ? HEADER_TIME : HEADER_WHITE_TIME, times[WHITE].data);
    text_destroy(&times[BLACK]);
    text_destroy(&times[WHITE]);
}

static void add_headers(Bout *bout, const Fixture *fixture, const Ledger *ledger,
                        const char *started) {
    static const char *const impasse_points[IMPASSE_RULE_COUNT] = {NULL, "24", "24", "27", "27"};
    const Settings *settings = bout->settings;
    Record *record = &bout->record;
    add_header(record, HEADER_BLACK, ledger->names[fixture->players[BLACK]].data);
    add_header(record, HEADER_WHITE, ledger->names[fixture->players[WHITE]].data);
    add_header(record, HEADER_EVENT, settings->event);
    add_header(record, HEADER_SITE, settings->site);
    add_header(record, HEADER_START, started);
    add_header(record, HEADER_END, clock_calendar().text);
    add_time_headers(bout);
    add_header(record, HEADER_IMPASSE, impasse_points[settings->rules.impasse]);

    Text text = {0};
    if (settings->rules.move_limit > 0)
        text_format(&text, "%d", settings->rules.move_limit);
    add_header(record, HEADER_MOVE_LIMIT, text.data);
    text_clear(&text);
    text_format(&text, "Game %" PRId64 ", round %" PRId64, fixture->index + 1, fixture->round + 1);
    for (Color color = BLACK; color < COLOR_COUNT; color++) {
        text_format(&text, ". %s: ", color_name(color));
        player_describe_limits(bout->players[color], &text);
    }
    add_header(record, HEADER_NOTE, text.data);
    text_destroy(&text);
}

// An engine's words in a comment may be in any encoding.
static void repair_utf8(Text *text) {
    if (utf8_valid_length(text_string(text)) == text->length)
        return;
    Text repaired = {0};
    for (const char *at = text_string(text); *at;)
        utf8_append(&repaired, utf8_next(&at));
    text_destroy(text);
    *text = repaired;
}

bool archive_save(Bout *bout, const Fixture *fixture, const Ledger *ledger, const char *started,
                  Error *error) {
    const char *folder = bout->settings->out;
    Text path = {0};
    Text content = {0};
    bool ok = true;
    for (Color color = BLACK; color < COLOR_COUNT && ok; color++) {
        archive_transcript_path(folder, fixture->index, color, &path);
        if (bout_blames(bout, color)) {
            usi_engine_transcript(bout->engines[color], &content);
            ok = (folder || folder_create(ARCHIVE_STRAY_FOLDER, error)) &&
                 file_write_whole(path.data, content.data, content.length, error);
            text_clear(&content);
        } else if (folder) {
            file_remove(path.data);
        }
    }
    if (ok && folder) {
        add_headers(bout, fixture, ledger, started);
        csa_write(&bout->record, ENCODING_UTF8, &content);
        repair_utf8(&content);
        archive_record_path(folder, fixture->index, &path);
        ok = file_write_whole(path.data, content.data, content.length, error);
    }
    text_destroy(&path);
    text_destroy(&content);
    return ok;
}

static bool copy_if_present(const Text *from, const Text *to, Error *error) {
    Text content = {0};
    const bool ok = path_kind(text_string(from)) == PATH_MISSING ||
                    (file_read_whole(text_string(from), FILE_SIZE_LIMIT, &content, error) &&
                     file_write_whole(text_string(to), content.data, content.length, error));
    text_destroy(&content);
    return ok;
}

bool archive_copy(const char *from, const char *to, int64_t index, Error *error) {
    Text source = {0};
    Text target = {0};
    archive_record_path(from, index, &source);
    archive_record_path(to, index, &target);
    bool ok = copy_if_present(&source, &target, error);
    for (Color color = BLACK; color < COLOR_COUNT && ok; color++) {
        archive_transcript_path(from, index, color, &source);
        archive_transcript_path(to, index, color, &target);
        ok = copy_if_present(&source, &target, error);
    }
    text_destroy(&source);
    text_destroy(&target);
    return ok;
}

static bool is_draft_of_shard(const char *name, Shard shard) {
    const char *dot = strrchr(name, '.');
    if (!dot || strcmp(dot, ".tmp") != 0 || strncmp(name, GAME_PREFIX, strlen(GAME_PREFIX)) != 0)
        return false;
    name += strlen(GAME_PREFIX);
    int64_t number;
    return word_to_int64((Word){name, strspn(name, "0123456789")}, &number) && number > 0 &&
           shard_has_game(shard, number - 1);
}

void archive_sweep(const char *folder, Shard shard) {
    Listing listing;
    Error ignored;
    listing_read(&listing, folder, &ignored);
    Text path = {0};
    for (size_t i = 0; i < listing.count; i++) {
        text_clear(&path);
        text_format(&path, "%s/%s", folder, listing.names[i]);
        if (is_draft_of_shard(listing.names[i], shard))
            file_remove(path.data);
    }
    text_destroy(&path);
    listing_destroy(&listing);
}

bool archive_visit_journals(const char *folder,
                            bool (*visit)(const Ledger *ledger, void *context, Error *error),
                            void *context, Error *error) {
    Listing listing;
    bool ok = listing_read(&listing, folder, error);
    for (size_t i = 0; i < listing.count && ok; i++) {
        if (!journal_is_name(listing.names[i]))
            continue;
        Text path = {0};
        text_format(&path, "%s/%s", folder, listing.names[i]);
        Ledger ledger = {0};
        ok = journal_read(path.data, &ledger, error) &&
             (ledger.schedule.players == 0 || visit(&ledger, context, error) ||
              FAIL_AT(error, "%s", path.data));
        ledger_destroy(&ledger);
        text_destroy(&path);
    }
    listing_destroy(&listing);
    return ok;
}

void archive_note_other_builds(const Ledger *ledger, const Ledger *other) {
    for (int player = 0; player < ledger->schedule.players && other->count > 0; player++)
        if (ledger->programs[player] != other->programs[player])
            program_note(PROGRAM_NAME, "these results include games by another build of %s",
                         text_string(&ledger->names[player]));
}
