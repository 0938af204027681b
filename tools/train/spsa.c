#include "train/spsa.h"

#include "os/file.h"
#include "os/line_reader.h"

#include <inttypes.h>
#include <math.h>

#define HEADER "tokin-tune-1"

enum { SHIFTS_IN_RANGE = 8, MOST_LINES = 10000 };

Spsa spsa_start(void) {
    Spsa spsa = {0};
    for (int i = 0; i < TUNABLE_COUNT; i++)
        spsa.values[i] = tunables[i].value;
    return spsa;
}

void spsa_destroy(Spsa *spsa) {
    text_destroy(&spsa->retired);
}

static double within_range(int index, double value) {
    return fmin(fmax(value, tunables[index].min), tunables[index].max);
}

Trial spsa_trial(const Spsa *spsa, Random *random) {
    Trial trial = {0};
    for (int i = 0; i < TUNABLE_COUNT; i++) {
        const Tunable *tunable = &tunables[i];
        const double size = (double)(tunable->max - tunable->min) / SHIFTS_IN_RANGE;
        trial.shifts[i] = spsa->is_fixed[i] ? 0 : random_below(random, 2) ? size : -size;
        // Rounding at random lets a small whole number feel a fraction.
        const double middle = spsa->values[i] + random_fraction(random);
        *tuning_field(&trial.plus, tunable) = (int)floor(within_range(i, middle + trial.shifts[i]));
        *tuning_field(&trial.minus, tunable) =
            (int)floor(within_range(i, middle - trial.shifts[i]));
    }
    return trial;
}

void spsa_learn(Spsa *spsa, const Trial *trial, int lead, double rate) {
    for (int i = 0; i < TUNABLE_COUNT; i++)
        spsa->values[i] = within_range(i, spsa->values[i] + rate * lead * trial->shifts[i]);
    spsa->pairs++;
}

static bool parse_line(Spsa *spsa, const char *line, bool *has_header, Error *error) {
    const StringView name = word_next(&line);
    const StringView rest = word_rest(line);
    if (name.length == 0 || name.start[0] == '#')
        return true;
    if (!*has_header) {
        *has_header = true;
        return (view_is(name, HEADER) && view_to_int64(rest, &spsa->pairs) && spsa->pairs >= 0) ||
               FAIL(error, "not a tuning file, which starts with '" HEADER "' and a count");
    }
    double value;
    if (!view_to_double(rest, &value) || !isfinite(value))
        return FAIL(error, "expected a number after '%.*s'", VIEW_ARGS(name));
    const Tunable *tunable = tunable_named(name);
    if (tunable)
        spsa->values[tunable - tunables] = within_range((int)(tunable - tunables), value);
    else
        text_format(&spsa->retired, "%s\n", name.start);
    return true;
}

bool spsa_load(Spsa *spsa, const char *path, Error *error) {
    LineReader reader = {.file = file_open(path, "rb", error)};
    if (!reader.file)
        return false;
    bool has_header = false;
    bool ok = true;
    for (LineStatus status; ok && (status = line_reader_next(&reader)) != LINE_END;) {
        line_reader_tidy_blanks(&reader);
        ok = status == LINE_READ && reader.number <= MOST_LINES
                 ? parse_line(spsa, text_string(&reader.line), &has_header, error)
                 : FAIL(error, "too long for a tuning file");
    }
    if (!ok)
        ok = FAIL_AT(error, "%s:%zu", path, reader.number);
    else if (!has_header)
        ok = FAIL(error, "%s: not a tuning file: it is empty", path);
    file_close(reader.file);
    line_reader_destroy(&reader);
    return ok;
}

bool spsa_save(const Spsa *spsa, const char *path, Error *error) {
    Text text = {0};
    text_format(&text, HEADER " %" PRId64 "\n", spsa->pairs);
    for (int i = 0; i < TUNABLE_COUNT; i++)
        text_format(&text, "%s %.3f\n", tunables[i].name, spsa->values[i]);
    text_append(&text, text_string(&spsa->retired));
    const bool ok = file_write_whole(path, text.data, text.length, error);
    text_destroy(&text);
    return ok;
}
