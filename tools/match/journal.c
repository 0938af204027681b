#include "match/journal.h"

#include "os/file.h"
#include "os/line_reader.h"
#include "record/finish.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define MAGIC "tokin-match-journal"
#define SUFFIX ".journal"

enum { VERSION = 1 };

bool journal_is_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, SUFFIX) == 0;
}

static void journal_path(const char *folder, Shard shard, Text *path) {
    if (shard.count == 1)
        text_format(path, "%s/match" SUFFIX, folder);
    else
        text_format(path, "%s/shard-%" PRId64 "-of-%" PRId64 SUFFIX, folder, shard.index,
                    shard.count);
}

void journal_identify(Ledger *ledger, const char *settings) {
    for (int i = 0; i < ledger->schedule.players; i++)
        text_format(&ledger->identity, "engine %s\n", text_string(&ledger->names[i]));
    text_format(&ledger->identity, "seeds %d\n%s", ledger->schedule.seeds, settings);
}

static void format_head(const Ledger *ledger, Text *text) {
    text_format(text, MAGIC " %d\n%s", VERSION, text_string(&ledger->identity));
}

static void format_run(const Ledger *ledger, Text *text) {
    const Sprt *sprt = &ledger->sprt;
    text_format(text, "run rounds %" PRId64 " programs", ledger->schedule.rounds);
    for (int i = 0; i < ledger->schedule.players; i++)
        text_format(text, " %" PRIu32, ledger->programs[i]);
    if (sprt->model != SPRT_OFF)
        text_format(text, " sprt %s %.15g %.15g %.15g %.15g", sprt_model_name(sprt->model),
                    sprt->elo0, sprt->elo1, sprt->alpha, sprt->beta);
    text_append_char(text, '\n');
}

static const GameResult results[] = {
    [BLACK] = RESULT_BLACK_WINS, [WHITE] = RESULT_WHITE_WINS, [COLOR_COUNT] = RESULT_DRAW};

// The cause comes last and none is the start of another, so a torn line never reads as a game.
static void format_game(int64_t index, Entry entry, Text *text) {
    text_format(text, "game %" PRId64 " %s %" PRIu32 " %" PRIu64 " %s\n", index + 1,
                result_text(results[entry.winner]), entry.plies, entry.signature,
                cause_name(entry.cause));
}

static bool take_integer(const char **cursor, int64_t min, int64_t max, int64_t *value) {
    return word_to_int64(word_next(cursor), value) && *value >= min && *value <= max;
}

static bool parse_game(const char *fields, Ledger *ledger) {
    int64_t number;
    int64_t plies;
    int64_t signature;
    GameResult result;
    if (!take_integer(&fields, 1, MAX_GAMES, &number) ||
        !result_parse(word_next(&fields), &result) || result == RESULT_UNKNOWN ||
        !take_integer(&fields, 0, INT32_MAX, &plies) ||
        !take_integer(&fields, 0, INT64_MAX, &signature))
        return false;
    Entry entry = {.cause = CAUSE_NONE + 1,
                   .winner = finish_of_result(result).winner,
                   .plies = (uint32_t)plies,
                   .signature = (uint64_t)signature};
    while (entry.cause < CAUSE_COUNT && !word_is(word_rest(fields), cause_name(entry.cause)))
        entry.cause++;
    if (entry.cause == CAUSE_COUNT || (cause_is_forfeit(entry.cause) && result == RESULT_DRAW))
        return false;
    ledger_add(ledger, number - 1, entry);
    return true;
}

static bool parse_sprt(const char *fields, Sprt *sprt) {
    const Word model = word_next(&fields);
    sprt->model = word_is(model, "logistic") ? SPRT_LOGISTIC : SPRT_NORMALIZED;
    return word_is(model, sprt_model_name(sprt->model)) &&
           word_to_double(word_next(&fields), &sprt->elo0) &&
           word_to_double(word_next(&fields), &sprt->elo1) &&
           word_to_double(word_next(&fields), &sprt->alpha) &&
           word_to_double(word_next(&fields), &sprt->beta) && sprt_is_valid(sprt);
}

static bool parse_run(const char *fields, Ledger *ledger) {
    Schedule *schedule = &ledger->schedule;
    if (schedule->seeds < 1 || schedule->seeds >= schedule->players ||
        !word_is(word_next(&fields), "rounds") ||
        !take_integer(&fields, 0, MAX_GAMES / 2 / schedule_pairings(schedule), &schedule->rounds) ||
        !word_is(word_next(&fields), "programs"))
        return false;
    for (int i = 0; i < schedule->players; i++) {
        int64_t checksum;
        if (!take_integer(&fields, 0, UINT32_MAX, &checksum))
            return false;
        ledger->programs[i] = (uint32_t)checksum;
    }
    ledger->sprt = (Sprt){0};
    const Word next = word_next(&fields);
    return next.length == 0 ||
           (word_is(next, "sprt") && schedule->players == 2 && parse_sprt(fields, &ledger->sprt));
}

static bool parse_identity(Word kind, const char *fields, Ledger *ledger) {
    const Word rest = word_rest(fields);
    int64_t seeds;
    if (word_is(kind, "engine") && ledger->schedule.players < MAX_PLAYERS)
        text_append_bytes(&ledger->names[ledger->schedule.players++], rest.start, rest.length);
    else if (word_is(kind, "seeds") && take_integer(&fields, 1, MAX_PLAYERS, &seeds))
        ledger->schedule.seeds = (int)seeds;
    else if (!word_is(kind, "setting"))
        return false;
    text_format(&ledger->identity, "%.*s %.*s\n", WORD_ARGS(kind), (int)rest.length, rest.start);
    return true;
}

typedef struct {
    Ledger *ledger;
    enum { BEFORE_MAGIC, IN_IDENTITY, IN_GAMES } stage;
    long sound_size; // of the part that is not torn
    bool lacks_line_end;
} Reading;

static bool parse_magic(const char *line, Error *error) {
    int64_t version;
    if (!word_is(word_next(&line), MAGIC) || !take_integer(&line, 1, INT64_MAX, &version))
        return FAIL(error, "this is not a journal of tokin-match");
    return version <= VERSION ||
           FAIL(error, "version %" PRId64 " of the journal needs a newer tokin-match", version);
}

static bool parse_line(Reading *reading, const char *line, Error *error) {
    const char *fields = line;
    const Word kind = word_next(&fields);
    if (kind.length == 0)
        return true;
    if (reading->stage == BEFORE_MAGIC) {
        reading->stage = IN_IDENTITY;
        return parse_magic(line, error);
    }
    bool ok;
    if (word_is(kind, "run")) {
        reading->stage = IN_GAMES;
        ok = parse_run(fields, reading->ledger);
    } else if (reading->stage == IN_IDENTITY) {
        ok = parse_identity(kind, fields, reading->ledger);
    } else {
        ok = word_is(kind, "game") && parse_game(fields, reading->ledger);
    }
    return ok || FAIL(error, "cannot understand '%.*s'", WORD_ARGS(word_rest(line)));
}

static bool read_lines(Reading *reading, LineReader *lines, Error *error) {
    LineStatus status;
    while ((status = line_reader_next(lines)) == LINE_READ) {
        const char *line = lines->line.data;
        if (feof(lines->file)) {
            reading->lacks_line_end = reading->stage == IN_GAMES &&
                                      word_is(word_next(&line), "game") &&
                                      parse_game(line, reading->ledger);
            if (!reading->lacks_line_end)
                return true;
        } else if (!parse_line(reading, line, error)) {
            return false;
        }
        if (reading->stage == IN_GAMES)
            reading->sound_size = ftell(lines->file);
    }
    if (status == LINE_TOO_LONG)
        return FAIL(error, "the line is longer than the limit of %d bytes", LINE_LIMIT);
    return !ferror(lines->file) || FAIL(error, "cannot read: %s", strerror(errno));
}

static bool read_file(Reading *reading, FILE *file, const char *path, Error *error) {
    LineReader lines = {.file = file};
    const bool ok =
        read_lines(reading, &lines, error) || FAIL_AT(error, "%s:%zu", path, lines.number);
    line_reader_destroy(&lines);
    if (reading->stage != IN_GAMES)
        ledger_destroy(reading->ledger);
    return ok;
}

bool journal_read(const char *path, Ledger *ledger, Error *error) {
    FILE *file = file_open(path, "rb", error);
    const bool ok = file && read_file(&(Reading){.ledger = ledger}, file, path, error);
    file_close(file);
    return ok;
}

bool journal_claim(Journal *journal, const char *folder, Shard shard, Error *error) {
    journal_path(folder, shard, &journal->path);
    journal->file = file_open(journal->path.data, "a+b", error);
    if (!journal->file)
        return false;
    return file_try_lock(journal->file) ||
           FAIL(error, "%s: another tokin-match is at work on it", journal->path.data);
}

static bool append(Journal *journal, const Text *text, Error *error) {
    return (fseek(journal->file, 0, SEEK_END) == 0 &&
            fputs(text_string(text), journal->file) >= 0 && file_sync(journal->file)) ||
           FAIL(error, "%s: cannot write: %s", journal->path.data, strerror(errno));
}

static bool note_run(Journal *journal, const Ledger *ledger, bool with_games, Error *error) {
    Ledger earlier = {0};
    Reading reading = {.ledger = &earlier};
    rewind(journal->file);
    bool ok = read_file(&reading, journal->file, journal->path.data, error);
    if (ok && !file_truncate(journal->file, (uint64_t)reading.sound_size))
        ok = FAIL(error, "%s: cannot write: %s", journal->path.data, strerror(errno));

    Text text = {0};
    if (reading.sound_size == 0)
        format_head(ledger, &text);
    text_append(&text, reading.lacks_line_end ? "\n" : "");
    format_run(ledger, &text);
    for (int64_t index = 0; with_games && (size_t)index < ledger->count; index++)
        if (ledger_find(ledger, index) && !ledger_find(&earlier, index))
            format_game(index, ledger->entries[index], &text);
    ok = ok && append(journal, &text, error);
    text_destroy(&text);
    ledger_destroy(&earlier);
    return ok;
}

bool journal_begin(Journal *journal, const Ledger *ledger, Error *error) {
    return note_run(journal, ledger, false, error);
}

bool journal_catch_up(Journal *journal, const Ledger *ledger, Error *error) {
    return note_run(journal, ledger, true, error);
}

bool journal_append(Journal *journal, int64_t index, Entry entry, Error *error) {
    if (!journal->file)
        return true;
    Text text = {0};
    format_game(index, entry, &text);
    const bool ok = append(journal, &text, error);
    text_destroy(&text);
    return ok;
}

void journal_close(Journal *journal) {
    file_close(journal->file);
    text_destroy(&journal->path);
    *journal = (Journal){0};
}
