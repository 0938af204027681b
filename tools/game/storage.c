// The games in the home folder form one list, the latest first: game.kifu, previous.kifu, and then
// those in games/ by falling number. A game that is written moves to the front. Programs that share
// the folder take turns at this, and each knows its own game's file by the bytes in it.
#include "game/live.h"

#include "messages/language.h"
#include "os/clock.h"
#include "os/memory.h"
#include "record/audit.h"
#include "record/reader.h"
#include "record/scan.h"
#include "record/writer.h"

#include <errno.h>
#include <string.h>

#define SETTINGS_FILE "play.conf"
#define LATEST_GAME "game.kifu"
#define PREVIOUS_GAME "previous.kifu"
#define EARLIER_GAMES "games"

// These hold what a record has no place for: "VERSION PLAY CLOCK_START TIME", and "RULE LIMIT".
#define HEADER_PLAY "tokin-play"
#define HEADER_RULES "tokin-play-rules"

enum { MAX_GAME_BYTES = 256 << 20, LOCK_TRIES = 500, LOCK_PAUSE = 10 };

static NodeId prepare_to_write(LiveGame *live) {
    Text header = {0};
    text_format(&header, "1 %s %d %s", live->settings.texts[SET_PLAY], live->tree.clock_start,
                live->settings.texts[SET_TIME]);
    record_set_header(&live->tree.record, HEADER_PLAY, header.data);
    text_clear(&header);
    text_format(&header, "%s %s", live->settings.texts[SET_RULE], live->settings.texts[SET_LIMIT]);
    record_set_header(&live->tree.record, HEADER_RULES, header.data);
    text_destroy(&header);
    return game_tree_adjourn(&live->tree);
}

void live_write(LiveGame *live, Text *text) {
    const NodeId adjournment = prepare_to_write(live);
    record_write(&live->tree.record, &(WriteOptions){.format = FORMAT_KIF}, text);
    game_tree_reopen(&live->tree, adjournment);
}

int live_saved_people(const Record *record) {
    const char *header = record_header(record, HEADER_PLAY);
    PlaySettings settings = {0};
    const bool says = header && view_is(word_next(&header), "1") &&
                      play_settings_set(&settings, SET_PLAY, word_next(&header));
    return says ? settings.values[SET_PLAY] : PLAY_BOTH;
}

// A game from elsewhere keeps the user's side and rules, and gets full clocks.
static void begin_saved_game(LiveGame *live, Record *record) {
    const char *header = record_header(record, HEADER_PLAY);
    const char *rules = record_header(record, HEADER_RULES);
    PlaySettings settings = live->settings;
    int64_t clock_start;
    const bool is_ours = header && view_is(word_next(&header), "1") &&
                         play_settings_set(&settings, SET_PLAY, word_next(&header)) &&
                         view_to_int64(word_next(&header), &clock_start) &&
                         play_settings_set(&settings, SET_TIME, word_rest(header));
    if (rules && play_settings_set(&settings, SET_RULE, word_next(&rules)))
        play_settings_set(&settings, SET_LIMIT, word_rest(rules));
    if (is_ours)
        live->settings = settings;
    live_begin(live, record);
    if (is_ours)
        live->tree.clock_start = (int)max_int64(min_int64(clock_start, live->tree.clock_start), 0);
}

bool live_load(LiveGame *live, const char *path, int64_t number, bool *has_more, Error *error) {
    RecordReader *reader =
        record_reader_open(path, &(ReadOptions){.listener = live->listener}, error);
    if (!reader)
        return false;
    Record record = {0};
    RecordStatus status = RECORD_READ;
    for (int64_t i = 0; i < number && status != RECORD_END; i++)
        status = record_reader_next(reader, &record, error);
    if (status == RECORD_END)
        error_format(error, "%s: there are not so many games", path);
    if (status == RECORD_READ) {
        audit_record(&record, path, live->listener);
        begin_saved_game(live, &record);
        text_append(&live->source, path);
        *has_more = record_reader_next(reader, &record, &(Error){0}) != RECORD_END;
    }
    record_destroy(&record);
    record_reader_close(reader);
    return status == RECORD_READ;
}

// Whether the main line of `record` holds that of `old`, with its result.
static bool continues(const Record *record, const Record *old) {
    NodeId id = START_NODE;
    for (NodeId each = START_NODE; (each = record_next_move(old, each));) {
        id = record_next_move(record, id);
        if (record->nodes[id].move != old->nodes[each].move)
            return false;
    }
    return outcome_result(record_finish(old)) == RESULT_UNKNOWN ||
           outcome_equals(record_finish(old), record_finish(record));
}

static bool check_nothing_is_lost(const LiveGame *live, const Record *record, Format format,
                                  const char *path, Error *error) {
    RecordReader *reader =
        path_kind(path) == PATH_FILE ? record_reader_open(path, NULL, error) : NULL;
    if (!reader)
        return true;
    const bool is_source = live->source.length > 0 && paths_are_same(live->source.data, path);
    Record old = {0};
    Text lost = {0};
    if (record_reader_next(reader, &old, error) == RECORD_READ && is_source) {
        Losses losses = {0};
        losses_add(&losses, &old, format);
        losses_format(&losses, &lost);
        const bool has_one_line = format == FORMAT_CSA || format_is_position(format);
        if (has_one_line && !continues(record, &old))
            text_set(&lost, view_of(tr("some of its moves")));
    }
    if (record_reader_next(reader, &old, error) != RECORD_END)
        text_set(&lost, view_of(tr("its other games")));
    else if (is_source && record_reader_dropped_text(reader))
        text_set(&lost, view_of(tr("text that could not be read")));
    const bool ok =
        lost.length == 0 || FAIL(error, "%s would lose %s; give another name", path, lost.data);
    text_destroy(&lost);
    record_destroy(&old);
    record_reader_close(reader);
    return ok;
}

bool live_save(LiveGame *live, const char *path, Error *error) {
    Encoding encoding;
    const Format format = format_of_path(path, &encoding);
    Record shown = {0};
    record_from_game(&shown, &live->tree.game);
    const NodeId adjournment = prepare_to_write(live);
    const Record *record = format_is_position(format) ? &shown : &live->tree.record;
    const bool ok = check_nothing_is_lost(live, record, format, path, error) &&
                    record_save(record, format, path, error);
    game_tree_reopen(&live->tree, adjournment);
    record_destroy(&shown);
    return ok;
}

static Text path_in_home(const LiveGame *live, const char *name) {
    Text path = {0};
    path_join(&path, text_string(&live->home), name);
    return path;
}

// Until the file is closed.
static FILE *lock_home(const LiveGame *live, Error *error) {
    Text path = path_in_home(live, ".lock");
    FILE *lock = folder_create(live->home.data, error) ? file_open(path.data, "ab", error) : NULL;
    text_destroy(&path);
    for (int tries = 0; lock && !file_try_lock(lock); tries++) {
        if (tries == LOCK_TRIES) {
            file_close(lock);
            error_format(error, "%s: another program holds the folder", live->home.data);
            return NULL;
        }
        clock_sleep(LOCK_PAUSE);
    }
    return lock;
}

bool live_recall_settings(LiveGame *live, Error *error) {
    Text path = path_in_home(live, SETTINGS_FILE);
    const bool ok = live->home.length == 0 || play_settings_read(&live->settings, path.data, error);
    if (language_flag_was_given())
        play_settings_set(&live->settings, SET_LANGUAGE,
                          view_of(language_is_japanese() ? "ja" : "en"));
    language_set_japanese(live->settings.values[SET_LANGUAGE]);
    text_destroy(&path);
    return ok;
}

bool live_remember(LiveGame *live, PlaySetting setting, Error *error) {
    // Whoever starts the program afresh expects an opponent.
    const int play = live->settings.values[SET_PLAY];
    if (live->home.length == 0 || (setting == SET_PLAY && (play == PLAY_NONE || play == PLAY_BOTH)))
        return true;
    Text path = path_in_home(live, SETTINGS_FILE);
    FILE *lock = lock_home(live, error);
    const bool ok =
        lock && play_settings_remember(path.data, setting, live->settings.texts[setting], error);
    file_close(lock);
    text_destroy(&path);
    return ok;
}

// Takes the path over.
static void list_game(Listing *games, Text path) {
    if (path_kind(path.data) == PATH_FILE) {
        games->names =
            memory_grow(games->names, &games->capacity, games->count + 1, sizeof(char *));
        games->names[games->count++] = memory_copy_string(path.data);
    }
    text_destroy(&path);
}

Listing live_list_games(const LiveGame *live) {
    Listing games = {0};
    if (live->home.length == 0)
        return games;
    list_game(&games, path_in_home(live, LATEST_GAME));
    list_game(&games, path_in_home(live, PREVIOUS_GAME));
    Text folder = path_in_home(live, EARLIER_GAMES);
    Listing earlier;
    listing_read(&earlier, folder.data, &(Error){0});
    for (size_t i = earlier.count; i-- > 0;) {
        Text path = {0};
        path_join(&path, folder.data, earlier.names[i]);
        list_game(&games, path);
    }
    listing_destroy(&earlier);
    text_destroy(&folder);
    return games;
}

static bool is_own_file(const LiveGame *live, const char *path) {
    Text bytes = {0};
    const size_t length = live->autosaved.length;
    const bool is_own = length > 0 && file_read_whole(path, length, &bytes, &(Error){0}) &&
                        bytes.length == length && !memcmp(bytes.data, live->autosaved.data, length);
    text_destroy(&bytes);
    return is_own;
}

// Its place in the list from `first` on, or else the list's length.
static size_t find_own_file(const LiveGame *live, const Listing *games, size_t first) {
    while (first < games->count && !is_own_file(live, games->names[first]))
        first++;
    return first;
}

static bool rename_if_there(const char *from, const char *to, Error *error) {
    return path_kind(from) == PATH_MISSING || file_rename(from, to) ||
           FAIL(error, "%s: cannot rename: %s", from, error_cause(errno));
}

static bool clear_the_front(const LiveGame *live, const char *latest, Error *error) {
    Text previous = path_in_home(live, PREVIOUS_GAME);
    Text earlier = path_in_home(live, EARLIER_GAMES);
    Listing names = {0};
    bool ok = folder_create(earlier.data, error) && listing_read(&names, earlier.data, error);
    int last = 0;
    for (size_t i = 0; i < names.count; i++) {
        int number;
        if (scan_number(&(const char *){names.names[i]}, &number))
            last = max_int(last, number);
    }
    text_format(&earlier, "/%06d.kifu", last + 1);
    ok = ok && rename_if_there(previous.data, earlier.data, error) &&
         rename_if_there(latest, previous.data, error);
    listing_destroy(&names);
    text_destroy(&earlier);
    text_destroy(&previous);
    return ok;
}

// The game's old file goes only once the new one is whole.
static bool write_to_front(LiveGame *live, const Text *bytes, Error *error) {
    Text latest = path_in_home(live, LATEST_GAME);
    const bool is_in_front = is_own_file(live, latest.data);
    const bool ok = (is_in_front || path_kind(latest.data) == PATH_MISSING ||
                     clear_the_front(live, latest.data, error)) &&
                    file_write_whole(latest.data, bytes->data, bytes->length, error);
    text_destroy(&latest);
    if (ok && !is_in_front) {
        Listing games = live_list_games(live);
        const size_t old = find_own_file(live, &games, 1);
        if (old < games.count)
            file_remove(games.names[old]);
        listing_destroy(&games);
    }
    return ok;
}

void live_autosave(LiveGame *live) {
    const Game *game = &live->tree.game;
    // An engine's opening move alone is not yet a game.
    const bool has_begun = live->autosaved.length > 0 ||
                           game->length > (live_is_human(live, game->start.side) ? 0 : 1);
    const bool is_due = live->needs_saving && has_begun && live->home.length > 0;
    live->needs_saving = false;
    if (!is_due)
        return;
    Text bytes = {0};
    live_write(live, &bytes);
    Error error;
    FILE *lock = lock_home(live, &error);
    const bool ok = lock && write_to_front(live, &bytes, &error);
    file_close(lock);
    if (ok)
        text_set(&live->autosaved, (StringView){bytes.data, bytes.length});
    else if (!live->autosave_has_failed)
        live->notify(live->context, LIVE_AUTOSAVE_FAILED, NULL, &error);
    live->autosave_has_failed = !ok;
    text_destroy(&bytes);
}

void live_leave(LiveGame *live) {
    live->needs_saving |= live->autosave_has_failed;
    live_autosave(live);
    Error unused; // the game is saved all the same
    FILE *lock = live->autosaved.length > 0 ? lock_home(live, &unused) : NULL;
    if (!lock)
        return;
    Listing games = live_list_games(live);
    const size_t place = find_own_file(live, &games, 0);
    if (place > 0 && place < games.count)
        write_to_front(live, &live->autosaved, &unused);
    listing_destroy(&games);
    file_close(lock);
}

bool live_resume(LiveGame *live, int64_t number, Error *error) {
    Listing games = live_list_games(live);
    const size_t own = find_own_file(live, &games, 0);
    const size_t place = number > 0 ? (size_t)number - 1 : own + 1 < games.count ? own + 1 : 0;
    Text bytes = {0};
    Record record = {0};
    const bool ok = place < games.count && (number > 0 || place != own)
                        ? file_read_whole(games.names[place], MAX_GAME_BYTES, &bytes, error) &&
                              record_parse(games.names[place],
                                           (StringView){bytes.data, bytes.length}, &record, error)
                        : FAIL(error, "there is no game to resume");
    if (ok) {
        // The list keeps its order, so that resuming again goes further back.
        text_clear(&live->autosaved);
        begin_saved_game(live, &record);
        live_pause_if_pressed(live);
        text_set(&live->autosaved, (StringView){bytes.data, bytes.length});
    }
    text_destroy(&bytes);
    record_destroy(&record);
    listing_destroy(&games);
    return ok;
}
