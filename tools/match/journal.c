#include "match/journal.h"

#include "os/file.h"
#include "os/line_reader.h"
#include "os/memory.h"
#include "os/random.h"
#include "record/finish.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "tokin-match-journal"
#define SUFFIX ".journal"
#define LONGEST_GAME (INT64_MAX / MAX_GAMES) // in milliseconds, so that no sum overflows

enum { VERSION = 2 };

void journal_destroy(Journal *journal) {
    text_destroy(&journal->identity);
    for (int i = 0; i < MAX_PLAYERS; i++)
        text_destroy(&journal->names[i]);
    free(journal->entries);
    *journal = (Journal){0};
}

const JournalEntry *journal_find(const Journal *journal, int64_t index) {
    const bool played =
        (size_t)index < journal->count && journal->entries[index].ending != ENDING_NONE;
    return played ? &journal->entries[index] : NULL;
}

bool journal_add(Journal *journal, int64_t index, JournalEntry entry) {
    if (journal_find(journal, index))
        return false;
    journal->entries =
        memory_grow(journal->entries, &journal->capacity, (size_t)index + 1, sizeof(JournalEntry));
    while (journal->count <= (size_t)index)
        journal->entries[journal->count++] = (JournalEntry){0};
    journal->entries[index] = entry;
    return true;
}

// Without blanks at its end, which an editor may have dropped. Its length is 0 at the end.
static StringView take_line(const char **cursor) {
    StringView line = {*cursor, strcspn(*cursor, "\n")};
    *cursor += line.length + (line.start[line.length] != '\0');
    while (line.length > 0 && line.start[line.length - 1] == ' ')
        line.length--;
    return line;
}

static bool compare_identities(const char *ours, const char *theirs, Error *error) {
    while (*ours || *theirs) {
        const StringView our = take_line(&ours);
        const StringView their = take_line(&theirs);
        if (our.length != their.length || memcmp(our.start, their.start, our.length) != 0)
            return FAIL(error, "this is another match: it has '%.*s' in place of '%.*s'",
                        VIEW_ARGS(their), VIEW_ARGS(our));
    }
    return true;
}

bool journal_pool(Journal *journal, const Journal *other, Error *error) {
    if (!compare_identities(text_string(&journal->identity), text_string(&other->identity), error))
        return false;
    for (int64_t index = 0; (size_t)index < other->count; index++)
        if (journal_find(other, index))
            journal_add(journal, index, other->entries[index]);
    return true;
}

// Made from the text, which unlike our hash keys is the same in every release.
uint64_t game_signature(const Game *game) {
    Text text = {0};
    game_format(game, &text);
    uint64_t signature = 0;
    for (size_t i = 0; i < text.length; i++)
        signature = random_next(&(Random){signature ^ (unsigned char)text.data[i]});
    text_destroy(&text);
    return signature >> 1;
}

bool journal_is_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, SUFFIX) == 0;
}

static void journal_path(const char *folder, Shard shard, Text *path) {
    path_join(path, folder, "");
    if (shard.count == 1)
        text_append(path, "match" SUFFIX);
    else
        text_format(path, "shard-%" PRId64 "-of-%" PRId64 SUFFIX, shard.index, shard.count);
}

void journal_identify(Journal *journal, const char *settings) {
    for (int i = 0; i < journal->schedule.players; i++)
        text_format(&journal->identity, "engine %s\n", text_string(&journal->names[i]));
    text_format(&journal->identity, "seeds %d\n%s", journal->schedule.seeds, settings);
}

int64_t journal_openings_field(const Journal *journal, const char *name) {
    const char *rest = strstr(text_string(&journal->identity), "\nsetting openings ");
    for (StringView word; rest && (word = word_next(&rest)).length > 0;) {
        const size_t length = strcspn(word.start, "= \n");
        int64_t value;
        if (length < word.length && view_is((StringView){word.start, length}, name) &&
            view_to_int64((StringView){word.start + length + 1, word.length - length - 1}, &value))
            return value;
    }
    return -1;
}

static void format_head(const Journal *journal, Text *text) {
    text_format(text, MAGIC " %d\n%s", VERSION, text_string(&journal->identity));
}

static void format_run(const Journal *journal, Text *text) {
    const Sprt *sprt = &journal->sprt;
    text_format(text, "run rounds %" PRId64 " programs", journal->schedule.rounds);
    for (int i = 0; i < journal->schedule.players; i++)
        text_format(text, " %" PRIu32, journal->programs[i]);
    if (sprt->model != SPRT_OFF)
        text_format(text, " sprt %s %.15g %.15g %.15g %.15g", sprt_model_name(sprt->model),
                    sprt->elo0, sprt->elo1, sprt->alpha, sprt->beta);
    text_append_char(text, '\n');
}

static const GameResult results[] = {
    [BLACK] = RESULT_BLACK_WINS, [WHITE] = RESULT_WHITE_WINS, [COLOR_COUNT] = RESULT_DRAW};

// The cause comes last and none is the start of another, so a torn line never reads as a game.
static void format_game(int64_t index, JournalEntry entry, Text *text) {
    text_format(text, "game %" PRId64 " %s %" PRIu32 " %" PRIu64, index + 1,
                result_text(results[entry.winner]), entry.plies, entry.signature);
    for (Color color = BLACK; color < COLOR_COUNT; color++)
        if (entry.spent[BLACK].moves + entry.spent[WHITE].moves > 0)
            text_format(text, " spent %" PRId64 " %" PRId64, entry.spent[color].moves,
                        entry.spent[color].milliseconds);
    text_format(text, " %s\n", referee_ending_name(entry.ending));
}

static bool take_integer(const char **cursor, int64_t min, int64_t max, int64_t *value) {
    return view_to_int64(word_next(cursor), value) && *value >= min && *value <= max;
}

static bool parse_game(const char *fields, Journal *journal) {
    int64_t number;
    int64_t plies;
    int64_t signature;
    GameResult result;
    if (!take_integer(&fields, 1, MAX_GAMES, &number) ||
        !result_parse(word_next(&fields), &result) || result == RESULT_UNKNOWN ||
        !take_integer(&fields, 0, INT32_MAX, &plies) ||
        !take_integer(&fields, 0, INT64_MAX, &signature))
        return false;
    JournalEntry entry = {.ending = ENDING_NONE + 1,
                          .winner = outcome_of_result(result).winner,
                          .plies = (uint32_t)plies,
                          .signature = (uint64_t)signature};
    for (Color color = BLACK; color < COLOR_COUNT && view_is(word_peek(fields), "spent"); color++) {
        word_next(&fields);
        if (!take_integer(&fields, 0, INT32_MAX, &entry.spent[color].moves) ||
            !take_integer(&fields, 0, LONGEST_GAME, &entry.spent[color].milliseconds))
            return false;
    }
    while (entry.ending < ENDING_COUNT &&
           !view_is(word_rest(fields), referee_ending_name(entry.ending)))
        entry.ending++;
    if (entry.ending == ENDING_COUNT || (ending_is_forfeit(entry.ending) && result == RESULT_DRAW))
        return false;
    journal_add(journal, number - 1, entry);
    return true;
}

static bool parse_sprt(const char *fields, Sprt *sprt) {
    const StringView model = word_next(&fields);
    sprt->model = view_is(model, "logistic") ? SPRT_LOGISTIC : SPRT_NORMALIZED;
    return view_is(model, sprt_model_name(sprt->model)) &&
           view_to_double(word_next(&fields), &sprt->elo0) &&
           view_to_double(word_next(&fields), &sprt->elo1) &&
           view_to_double(word_next(&fields), &sprt->alpha) &&
           view_to_double(word_next(&fields), &sprt->beta) && sprt_is_valid(sprt);
}

static bool parse_run(const char *fields, Journal *journal) {
    Schedule *schedule = &journal->schedule;
    if (schedule->seeds < 1 || schedule->seeds >= schedule->players ||
        !view_is(word_next(&fields), "rounds") ||
        !take_integer(&fields, 0, MAX_GAMES / 2 / schedule_matchups(schedule), &schedule->rounds) ||
        !view_is(word_next(&fields), "programs"))
        return false;
    for (int i = 0; i < schedule->players; i++) {
        int64_t checksum;
        if (!take_integer(&fields, 0, UINT32_MAX, &checksum))
            return false;
        journal->programs[i] = (uint32_t)checksum;
    }
    journal->sprt = (Sprt){0};
    const StringView next = word_next(&fields);
    return next.length == 0 ||
           (view_is(next, "sprt") && schedule->players == 2 && parse_sprt(fields, &journal->sprt));
}

static bool parse_identity(StringView kind, const char *fields, Journal *journal) {
    const StringView rest = word_rest(fields);
    int64_t seeds;
    if (view_is(kind, "engine") && journal->schedule.players < MAX_PLAYERS)
        text_append_bytes(&journal->names[journal->schedule.players++], rest.start, rest.length);
    else if (view_is(kind, "seeds") && take_integer(&fields, 1, MAX_PLAYERS, &seeds))
        journal->schedule.seeds = (int)seeds;
    else if (!view_is(kind, "setting"))
        return false;
    text_format(&journal->identity, "%.*s %.*s\n", VIEW_ARGS(kind), (int)rest.length, rest.start);
    return true;
}

typedef struct {
    Journal *journal;
    enum { BEFORE_MAGIC, IN_IDENTITY, IN_GAMES } stage;
    long sound_size; // of the part that is not torn
    bool lacks_line_end;
} JournalReader;

static bool parse_magic(const char *line, Error *error) {
    int64_t version;
    if (!view_is(word_next(&line), MAGIC) || !take_integer(&line, 1, INT64_MAX, &version))
        return FAIL(error, "this is not a journal of tokin-match");
    return version <= VERSION ||
           FAIL(error, "version %" PRId64 " of the journal needs a newer tokin-match", version);
}

static bool parse_line(JournalReader *reader, const char *line, Error *error) {
    const char *fields = line;
    const StringView kind = word_next(&fields);
    if (kind.length == 0)
        return true;
    if (reader->stage == BEFORE_MAGIC) {
        reader->stage = IN_IDENTITY;
        return parse_magic(line, error);
    }
    bool ok;
    if (view_is(kind, "run")) {
        reader->stage = IN_GAMES;
        ok = parse_run(fields, reader->journal);
    } else if (reader->stage == IN_IDENTITY) {
        ok = parse_identity(kind, fields, reader->journal);
    } else {
        ok = view_is(kind, "game") && parse_game(fields, reader->journal);
    }
    return ok || FAIL(error, "cannot understand '%.*s'", VIEW_ARGS(word_rest(line)));
}

static bool read_lines(JournalReader *reader, LineReader *lines, Error *error) {
    LineStatus status;
    while ((status = line_reader_next(lines)) == LINE_READ) {
        const char *line = lines->line.data;
        if (feof(lines->file)) {
            reader->lacks_line_end = reader->stage == IN_GAMES &&
                                     view_is(word_next(&line), "game") &&
                                     parse_game(line, reader->journal);
            if (!reader->lacks_line_end)
                return true;
        } else if (!parse_line(reader, line, error)) {
            return false;
        }
        if (reader->stage == IN_GAMES)
            reader->sound_size = ftell(lines->file);
    }
    if (status == LINE_TOO_LONG)
        return FAIL(error, "the line is longer than the limit of %d bytes", LINE_LIMIT);
    return !ferror(lines->file) || FAIL(error, "cannot read: %s", error_cause(errno));
}

static bool read_file(JournalReader *reader, FILE *file, const char *path, Error *error) {
    LineReader lines = {.file = file};
    const bool ok =
        read_lines(reader, &lines, error) || FAIL_AT(error, "%s:%zu", path, lines.number);
    line_reader_destroy(&lines);
    if (reader->stage != IN_GAMES)
        journal_destroy(reader->journal);
    return ok;
}

bool journal_read(const char *path, Journal *journal, Error *error) {
    FILE *file = file_open(path, "rb", error);
    const bool ok = file && read_file(&(JournalReader){.journal = journal}, file, path, error);
    file_close(file);
    return ok;
}

bool journal_file_claim(JournalFile *file, const char *folder, Shard shard, Error *error) {
    journal_path(folder, shard, &file->path);
    file->stream = file_open(file->path.data, "a+b", error);
    if (!file->stream)
        return false;
    return file_try_lock(file->stream) ||
           FAIL(error, "%s: another tokin-match is at work on it", file->path.data);
}

static bool append(JournalFile *file, const Text *text, Error *error) {
    return (fseek(file->stream, 0, SEEK_END) == 0 && fputs(text_string(text), file->stream) >= 0 &&
            file_sync(file->stream)) ||
           FAIL(error, "%s: cannot write: %s", file->path.data, error_cause(errno));
}

static bool note_run(JournalFile *file, const Journal *journal, bool with_games, Error *error) {
    Journal earlier = {0};
    JournalReader reader = {.journal = &earlier};
    rewind(file->stream);
    bool ok = read_file(&reader, file->stream, file->path.data, error);
    if (ok && !file_truncate(file->stream, (uint64_t)reader.sound_size))
        ok = FAIL(error, "%s: cannot write: %s", file->path.data, error_cause(errno));

    Text text = {0};
    if (reader.sound_size == 0)
        format_head(journal, &text);
    text_append(&text, reader.lacks_line_end ? "\n" : "");
    format_run(journal, &text);
    for (int64_t index = 0; with_games && (size_t)index < journal->count; index++)
        if (journal_find(journal, index) && !journal_find(&earlier, index))
            format_game(index, journal->entries[index], &text);
    ok = ok && append(file, &text, error);
    text_destroy(&text);
    journal_destroy(&earlier);
    return ok;
}

bool journal_file_begin(JournalFile *file, const Journal *journal, Error *error) {
    return note_run(file, journal, false, error);
}

bool journal_file_catch_up(JournalFile *file, const Journal *journal, Error *error) {
    return note_run(file, journal, true, error);
}

bool journal_file_append(JournalFile *file, int64_t index, JournalEntry entry, Error *error) {
    if (!file->stream)
        return true;
    Text text = {0};
    format_game(index, entry, &text);
    const bool ok = append(file, &text, error);
    text_destroy(&text);
    return ok;
}

void journal_file_close(JournalFile *file) {
    file_close(file->stream);
    text_destroy(&file->path);
    *file = (JournalFile){0};
}
