#include "match/archive.h"

#include "cli/arguments.h"
#include "client/recording.h"
#include "match/journal.h"
#include "os/clock.h"
#include "os/file.h"
#include "record/csa.h"
#include "record/scan.h"

#include <inttypes.h>
#include <string.h>

#define GAME_PREFIX "game-"

enum { FILE_SIZE_LIMIT = 1 << 30 };

static void archive_record_path(const char *folder, int64_t index, Text *path) {
    text_clear(path);
    path_join(path, folder, GAME_PREFIX);
    text_format(path, "%06" PRId64 ".csa", index + 1);
}

void archive_transcript_path(const char *folder, int64_t index, Color color, Text *path) {
    text_clear(path);
    path_join(path, folder ? folder : ARCHIVE_STRAY_FOLDER, GAME_PREFIX);
    text_format(path, "%06" PRId64 "-%s.log", index + 1, color == BLACK ? "black" : "white");
}

static void add_header(Record *record, const char *key, const char *value) {
    if (value && *value)
        record_set_header(record, key, value);
}

static void add_headers(MatchGame *game, const Pairing *pairing, const Journal *journal,
                        const char *started) {
    const MatchSettings *settings = game->settings;
    Record *record = &game->record;
    add_header(record, HEADER_BLACK, journal->names[pairing->players[BLACK]].data);
    add_header(record, HEADER_WHITE, journal->names[pairing->players[WHITE]].data);
    add_header(record, HEADER_EVENT, settings->event);
    add_header(record, HEADER_SITE, settings->site);
    add_header(record, HEADER_START, started);
    add_header(record, HEADER_END, clock_calendar().text);
    const TimeControl controls[] = {player_time_control(game->players[BLACK]),
                                    player_time_control(game->players[WHITE])};
    record_set_conditions(record, controls, settings->rules);

    Text text = {0};
    text_format(&text, tr("Game %" PRId64 ", round %" PRId64), pairing->index + 1,
                pairing->round + 1);
    for (Color color = BLACK; color < COLOR_COUNT; color++) {
        text_format(&text, ". %s: ", tr(color_name(color)));
        player_describe_limits(game->players[color], &text);
    }
    add_header(record, HEADER_NOTE, text.data);
    text_destroy(&text);
}

// An engine's words in a comment may be in any encoding.
void archive_format_record(const Record *record, Text *text) {
    Text raw = {0};
    csa_write(record, ENCODING_UTF8, &raw);
    for (const char *at = text_string(&raw); *at;)
        utf8_append(text, utf8_next(&at));
    text_destroy(&raw);
}

bool archive_save(MatchGame *game, const Pairing *pairing, const Journal *journal,
                  const char *started, Error *error) {
    const char *folder = game->settings->out;
    Text path = {0};
    Text content = {0};
    bool ok = true;
    for (Color color = BLACK; color < COLOR_COUNT && ok; color++) {
        archive_transcript_path(folder, pairing->index, color, &path);
        if (match_game_blames(game, color)) {
            usi_engine_transcript(game->engines[color], &content);
            ok = (folder || folder_create(ARCHIVE_STRAY_FOLDER, error)) &&
                 file_write_whole(path.data, content.data, content.length, error);
            text_clear(&content);
        } else if (folder) {
            file_remove(path.data);
        }
    }
    add_headers(game, pairing, journal, started);
    if (ok && folder) {
        archive_format_record(&game->record, &content);
        archive_record_path(folder, pairing->index, &path);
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
    const bool prints = path_is_standard_stream(to);
    if (prints)
        text_append(&target, to);
    else
        archive_record_path(to, index, &target);
    bool ok = copy_if_present(&source, &target, error);
    for (Color color = BLACK; color < COLOR_COUNT && ok && !prints; color++) {
        archive_transcript_path(from, index, color, &source);
        archive_transcript_path(to, index, color, &target);
        ok = copy_if_present(&source, &target, error);
    }
    text_destroy(&source);
    text_destroy(&target);
    return ok;
}

bool archive_copy_openings(const char *from, const char *to, Error *error) {
    Text source = {0};
    Text target = {0};
    path_join(&source, from, ARCHIVE_OPENINGS);
    path_join(&target, to, ARCHIVE_OPENINGS);
    const bool ok =
        path_kind(target.data) != PATH_MISSING || copy_if_present(&source, &target, error);
    text_destroy(&source);
    text_destroy(&target);
    return ok;
}

bool archive_create(const char *folder, Error *error) {
    Listing listing = {0};
    bool ok = folder_create(folder, error) && listing_read(&listing, folder, error);
    const char *game = NULL;
    bool has_journal = false;
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.names[i];
        has_journal |= journal_is_name(name);
        if (starts_with(name, GAME_PREFIX) && strspn(name + strlen(GAME_PREFIX), "0123456789") >= 6)
            game = name;
    }
    if (ok && game && !has_journal)
        ok = FAIL(
            error,
            "%s: holds %s but no journal, and its games would be overwritten; give another -out",
            folder, game);
    listing_destroy(&listing);
    return ok;
}

static bool is_draft_of_shard(const char *name, Shard shard) {
    const char *dot = strrchr(name, '.');
    if (!dot || strcmp(dot, ".tmp") != 0 || strncmp(name, GAME_PREFIX, strlen(GAME_PREFIX)) != 0)
        return false;
    name += strlen(GAME_PREFIX);
    int64_t number;
    return view_to_int64((StringView){name, strspn(name, "0123456789")}, &number) && number > 0 &&
           shard_has_game(shard, number - 1);
}

void archive_sweep(const char *folder, Shard shard) {
    Listing listing;
    Error ignored;
    listing_read(&listing, folder, &ignored);
    Text path = {0};
    for (size_t i = 0; i < listing.count; i++) {
        text_clear(&path);
        path_join(&path, folder, listing.names[i]);
        if (is_draft_of_shard(listing.names[i], shard))
            file_remove(path.data);
    }
    text_destroy(&path);
    listing_destroy(&listing);
}

bool archive_visit_journals(const char *folder,
                            bool (*visit)(const Journal *journal, void *context, Error *error),
                            void *context, Error *error) {
    Listing listing;
    bool ok = listing_read(&listing, folder, error);
    for (size_t i = 0; i < listing.count && ok; i++) {
        if (!journal_is_name(listing.names[i]))
            continue;
        Text path = {0};
        path_join(&path, folder, listing.names[i]);
        Journal journal = {0};
        ok = journal_read(path.data, &journal, error) &&
             (journal.schedule.players == 0 || visit(&journal, context, error) ||
              FAIL_AT(error, "%s", path.data));
        journal_destroy(&journal);
        text_destroy(&path);
    }
    listing_destroy(&listing);
    return ok;
}

void archive_note_other_builds(const Journal *journal, const Journal *other) {
    for (int player = 0; player < journal->schedule.players && other->count > 0; player++)
        if (journal->programs[player] != other->programs[player])
            program_note(PROGRAM_NAME, "these results include games by another build of %s",
                         text_string(&journal->names[player]));
}
