#include "match/key_values.h"

#include "client/game_clock.h"

#include <inttypes.h>
#include <string.h>

static int64_t parse_integer(const FlagGroup *group, const char *name, const char *value,
                             int64_t min, int64_t max) {
    int64_t number;
    if (!view_to_int64(view_of(value), &number) || number < min || number > max)
        program_refuse(group->program,
                       "%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'", name,
                       min, max, value);
    return number;
}

static bool parse_toggle(const FlagGroup *group, const char *name, const char *value) {
    const StringView word = view_of(value ? value : "on");
    const bool on = view_is(word, "on") || view_is(word, "true");
    if (!on && !view_is(word, "off") && !view_is(word, "false"))
        program_refuse(group->program, "%s takes on or off, not '%s'", name, word.start);
    return on;
}

static void store_value(const FlagGroup *group, const FlagKey *key, const char *name,
                        const char *value) {
    if (key->toggle)
        *key->toggle = parse_toggle(group, name, value);
    else if (!value || !*value)
        program_refuse(group->program, "%s: %s= needs a value", group->flag, name);
    else if (key->string)
        *key->string = value;
    else if (key->integer)
        *key->integer = parse_integer(group, name, value, key->min, key->max);
    else if (key->duration && !duration_parse(view_of(value), key->unit, key->duration))
        program_refuse(group->program, "%s takes a time in %s, or such as 250ms or 2s, not '%s'",
                       name, key->unit == 1 ? tr("milliseconds") : tr("seconds"), value);
    else if (key->real && !view_to_double(view_of(value), key->real))
        program_refuse(group->program, "%s takes a number, not '%s'", name, value);
}

static const FlagKey *key_named(const FlagKey *keys, StringView name) {
    while (keys->name && !view_is(name, keys->name))
        keys++;
    return keys->name ? keys : NULL;
}

void group_store_flag(const FlagGroup *group, const FlagKey *keys, StringView name) {
    const FlagKey *key = key_named(keys, name);
    if (!key)
        program_refuse(group->program, "unknown flag '%s'", group->flag);
    store_value(group, key, group->flag, group_value(group));
}

void group_store(const FlagGroup *group, const FlagKey *keys, const char *word) {
    const StringView name = {word, strcspn(word, "=")};
    const FlagKey *key = key_named(keys, name);
    if (!key)
        program_refuse(group->program, "%s: unknown setting '%.*s'", group->flag, VIEW_ARGS(name));
    store_value(group, key, key->name, word[name.length] ? word + name.length + 1 : NULL);
}

void group_store_all(const FlagGroup *group, const FlagKey *keys) {
    for (int i = 0; i < group->count; i++)
        group_store(group, keys, group->words[i]);
}

const char *group_value(const FlagGroup *group) {
    if (group->count != 1 || !group->words[0][0])
        program_refuse(group->program, "%s takes one value", group->flag);
    return group->words[0];
}

int64_t group_integer(const FlagGroup *group, int64_t min, int64_t max) {
    return parse_integer(group, group->flag, group_value(group), min, max);
}

bool group_is_second(const FlagGroup *group, const char *value, const char *first,
                     const char *second) {
    if (strcmp(value, first) != 0 && strcmp(value, second) != 0)
        program_refuse(group->program, "%s: '%s' is neither %s nor %s", group->flag, value, first,
                       second);
    return strcmp(value, second) == 0;
}
