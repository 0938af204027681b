#include "game/settings.h"

#include "cli/printable.h"
#include "client/user.h"
#include "game/japanese_words.h"
#include "messages/language.h"
#include "os/file.h"
#include "record/line_source.h"
#include "record/scan.h"
#include "record/start.h"

#include <string.h>

#define FIRST_LINE "version 1"

enum { MAX_FILE_LINES = 1000 };

typedef enum { CHOICE, NUMBER, DURATION, CONTROLS, HANDICAP, WORDS } SettingKind;

static const struct {
    const char *name, *initial;
    SettingKind kind;
    int max;
    const char *takes; // a choice's values are in the order of their indices
} table[SETTING_COUNT] = {
    [SET_PLAY] = {"play", "black", CHOICE, .takes = "none|black|white|both"},
    [SET_HANDICAP] = {"handicap", "even", HANDICAP, 0,
                      TR_LATER("a name that 'help handicap' lists")},
    [SET_LEVEL] = {"level", "20", NUMBER, FULL_STRENGTH,
                   TR_LATER("0 (weakest) to 20 (full strength)")},
    [SET_DEPTH] = {"depth", "0", NUMBER, 100, TR_LATER("1 to 100 plies, or 0 for no limit")},
    [SET_THINK] = {"think", "1", DURATION, 3600000,
                   TR_LATER("seconds for a hint or an untimed move, to 3600")},
    [SET_TIME] = {"time", "none", CONTROLS, 0, TR_LATER("none, 10m,30 or 5m+10; see 'help time'")},
    [SET_PONDER] = {"ponder", "off", CHOICE, .takes = "off|on"},
    [SET_RULE] = {"rule", "27", CHOICE, .takes = "27|24|try|none"},
    [SET_LIMIT] = {"limit", "0", NUMBER, 100000,
                   TR_LATER("moves until a draw, to 100000; 0 for no limit")},
    [SET_THINKING] = {"thinking", "off", CHOICE, .takes = "off|on"},
    [SET_PIECES] = {"pieces", "kanji", CHOICE, .takes = "letters|kanji"},
    [SET_NOTATION] = {"notation", "auto", CHOICE, .takes = "western|japanese|kif|usi|csa|auto"},
    [SET_LANGUAGE] = {"language", "en", CHOICE, .takes = "en|ja"},
    [SET_COLOR] = {"color", "on", CHOICE, .takes = "off|on"},
    [SET_NAME] = {"name", "", WORDS, 0, TR_LATER("your name, in up to 127 bytes")},
};

const char *setting_name(PlaySetting setting) {
    return table[setting].name;
}

PlaySetting setting_named(StringView name) {
    PlaySetting setting = 0;
    while (setting < SETTING_COUNT && !view_is_any_case(name, table[setting].name) &&
           !japanese_names_setting(name, setting))
        setting++;
    return setting;
}

const char *setting_takes(PlaySetting setting, bool japanese) {
    if (japanese && japanese_choices(setting))
        return japanese_choices(setting);
    return tr_if(japanese, table[setting].takes);
}

const char *setting_label(PlaySetting setting) {
    return language_is_japanese() ? japanese_setting_name(setting) : table[setting].name;
}

static StringView choice_at(const char *choices, int index) {
    while (index-- > 0)
        choices = strchr(choices, '|') + 1;
    return (StringView){choices, strcspn(choices, "|")};
}

static SettingText setting_text_of(StringView value) {
    SettingText copy;
    snprintf(copy.text, sizeof copy.text, "%.*s", (int)value.length, value.start);
    return copy;
}

SettingText setting_value_words(const PlaySettings *settings, PlaySetting setting) {
    const int value = settings->values[setting];
    const bool japanese = language_is_japanese();
    if (japanese && japanese_choices(setting))
        return setting_text_of(choice_at(japanese_choices(setting), value));
    if (japanese && table[setting].kind == HANDICAP)
        return setting_text_of(view_of(start_name(value, NAMES_OF_KIF)));
    return setting_text_of(view_of(settings->texts[setting]));
}

static int index_of(const char *value, const char *choices) {
    for (int index = 0; *choices; index++) {
        const StringView choice = {choices, strcspn(choices, "|")};
        if (view_is_any_case(choice, value))
            return index;
        choices += choice.length + (choices[choice.length] == '|');
    }
    return -1;
}

// One control for both sides, or Black's and then White's.
static bool parse_controls(const char *text, TimeControl controls[COLOR_COUNT]) {
    const StringView black = word_next(&text);
    const StringView white = word_next(&text);
    for (Color color = BLACK; color <= WHITE; color++) {
        const StringView word = color == WHITE && white.length > 0 ? white : black;
        char control[SETTING_LENGTH];
        snprintf(control, sizeof control, "%.*s", (int)word.length, word.start);
        Error unused;
        if (!time_control_parse(view_is(word, "none") ? "inf" : control, &controls[color], &unused))
            return false;
    }
    return word_peek(text).length == 0;
}

// Negative for a wrong value.
static int64_t parse(PlaySettings *settings, PlaySetting setting) {
    const char *text = settings->texts[setting];
    const StringView word = view_of(text);
    const int max = table[setting].max;
    int64_t number = 0;
    switch (table[setting].kind) {
    case CHOICE:
        return index_of(text, table[setting].takes);
    case NUMBER:
        return view_to_int64(word, &number) && number <= max ? number : -1;
    case DURATION:
        return duration_parse(word, 1000, &number) && number > 0 && number <= max ? number : -1;
    case CONTROLS:
        return parse_controls(text, settings->controls) ? 0 : -1;
    case HANDICAP:
        number = start_parse_name(word);
        return number < HANDICAP_COUNT ? number : -1;
    default:
        return 0;
    }
}

static void respell_japanese(PlaySetting setting, char text[SETTING_LENGTH]) {
    const int index = japanese_choices(setting) ? index_of(text, japanese_choices(setting)) : -1;
    if (index >= 0)
        snprintf(text, SETTING_LENGTH, "%.*s", VIEW_ARGS(choice_at(table[setting].takes, index)));
    if (table[setting].kind == CONTROLS)
        japanese_respell_time(text);
}

bool play_settings_set(PlaySettings *settings, PlaySetting setting, StringView value) {
    if (value.length >= SETTING_LENGTH)
        return false;
    PlaySettings changed = *settings;
    snprintf(changed.texts[setting], SETTING_LENGTH, "%.*s", (int)value.length, value.start);
    if (table[setting].kind != WORDS)
        fold_typed(changed.texts[setting]);
    respell_japanese(setting, changed.texts[setting]);
    const int64_t number = parse(&changed, setting);
    if (number < 0)
        return false;
    changed.values[setting] = (int)number;
    changed.is_chosen[setting] = true;
    *settings = changed;
    return true;
}

PlaySettings play_settings_default(void) {
    PlaySettings settings = {0};
    for (PlaySetting setting = 0; setting < SETTING_COUNT; setting++)
        play_settings_set(&settings, setting, view_of(table[setting].initial));
    if (language_is_japanese())
        play_settings_set(&settings, SET_LANGUAGE, view_of("ja"));
    if (user_refuses_color())
        play_settings_set(&settings, SET_COLOR, view_of("off"));
    memset(settings.is_chosen, 0, sizeof settings.is_chosen);
    return settings;
}

// Gives the file's lines in UTF-8, each ended by a NUL.
static bool read_lines(const char *path, Text *lines, Error *error) {
    LineSource source;
    if (path_kind(path) == PATH_MISSING)
        return true;
    if (!line_source_open(&source, path, error))
        return false;
    bool ok = true;
    for (const char *line; ok && (line = line_source_next(&source));) {
        text_append_bytes(lines, line, strlen(line) + 1);
        if (source.number > MAX_FILE_LINES)
            ok = FAIL(error, "%s: longer than the limit of %d lines", path, MAX_FILE_LINES);
        else if (view_is(word_next(&line), "version") && !view_is(word_rest(line), "1"))
            ok = FAIL(error, "%s:%zu: written by a later version", path, source.number);
    }
    ok = ok && (!source.failed || FAIL(error, "%s: %s", path, source.failure.message));
    line_source_close(&source);
    return ok;
}

static bool take_line(PlaySettings *settings, const char *line, Error *error) {
    const TypedWord typed = typed_word_next(&line);
    const StringView name = view_of(typed.text);
    if (name.length == 0 || name.start[0] == '#' || view_is(name, "version"))
        return true;
    const PlaySetting setting = setting_named(name);
    if (setting == SETTING_COUNT)
        return FAIL(error, "there is no setting '%.*s'", VIEW_ARGS(name));
    return play_settings_set(settings, setting, word_trimmed_rest(line)) ||
           FAIL(error, "%s takes %s", table[setting].name,
                setting_takes(setting, language_is_japanese()));
}

bool play_settings_read(PlaySettings *settings, const char *path, Error *error) {
    Text lines = {0};
    const bool is_readable = read_lines(path, &lines, error);
    bool ok = is_readable;
    for (size_t at = 0, number = 1; is_readable && at < lines.length; number++) {
        Error fault;
        if (!take_line(settings, lines.data + at, &fault) && ok)
            ok = FAIL(error, "%s:%zu: %s", path, number, fault.message);
        at += strlen(lines.data + at) + 1;
    }
    text_destroy(&lines);
    return ok;
}

bool play_settings_remember(const char *path, PlaySetting setting, const char *value,
                            Error *error) {
    Text lines = {0};
    Text file = {0};
    bool ok = read_lines(path, &lines, error);
    if (lines.length == 0)
        text_append(&file, FIRST_LINE "\n");
    for (size_t at = 0; at < lines.length; at += strlen(lines.data + at) + 1) {
        const TypedWord name = typed_word_next(&(const char *){lines.data + at});
        if (setting_named(view_of(name.text)) != setting)
            text_format(&file, "%s\n", lines.data + at);
    }
    text_format(&file, "%s %s\n", table[setting].name, value);
    ok = ok && file_write_whole(path, file.data, file.length, error);
    text_destroy(&lines);
    text_destroy(&file);
    return ok;
}
