#include "client/launcher.h"

#include "client/user.h"
#include "os/file.h"
#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

static bool look_in(StringView folder, const char *name, Text *path) {
    text_clear(path);
    text_format(path, "%.*s/%s", (int)folder.length, folder.start, name);
    return folder.length > 0 && path_names_program(path);
}

static bool look_on_path(const char *name, Text *path) {
    Text folders = {0};
    environment_get("PATH", &folders);
    bool found = false;
    for (const char *at = text_string(&folders); *at && !found; at += *at != '\0') {
        const StringView folder = {at, strcspn(at, path_list_separator)};
        found = look_in(folder, name, path);
        at += folder.length;
    }
    text_destroy(&folders);
    return found;
}

static bool find_program(const char *name, const char *folder, Text *path) {
    const bool bare = path_last_name(name) == name;
    if (bare && look_on_path(name, path))
        return true;
    const bool may_be_in_folder = folder && !path_is_absolute(name);
    if (bare && may_be_in_folder && look_in(view_of(folder), name, path))
        return true;
    text_clear(path);
    text_append(path, name);
    if (path_names_program(path) || (!bare && path_kind(name) != PATH_MISSING))
        return true;
    if (!bare && may_be_in_folder && look_in(view_of(folder), name, path))
        return true;
    text_clear(path);
    if (bare)
        return path_beside_program(name, path) && path_names_program(path);
    // The system's own refusal says best what is wrong with a path.
    text_append(path, name);
    return true;
}

bool program_locate(const char *name, const char *folder, Text *path, Error *error) {
    if (folder && path_kind(folder) != PATH_FOLDER)
        return FAIL(error, "%s: no such folder", folder);
    return find_program(name, folder, path) ||
           FAIL(error, "%s: cannot start: no such program", name);
}

// Appends each argument with its NUL. A backslash is itself, as in Windows paths.
static bool split_arguments(const char *text, Text *words, Error *error) {
    for (const char *at = word_peek(text).start; *at; at = word_peek(at).start) {
        char quote = '\0';
        for (; *at && (quote || word_peek(at).start == at); at++) {
            if (quote ? *at == quote : *at == '"' || *at == '\'')
                quote = (char)(quote ? '\0' : *at);
            else
                text_append_char(words, *at);
        }
        if (quote)
            return FAIL(error, "a quote is not closed in the arguments '%s'", text);
        text_append_char(words, '\0');
    }
    return true;
}

static bool may_be_relative_path(const char *argument) {
    const char *equals = strchr(argument, '=');
    const char *value = equals ? equals + 1 : argument;
    double number;
    return *value && *value != '-' && !path_is_absolute(value) &&
           !view_to_double(view_of(value), &number);
}

// GUIs start an engine in its own folder, so that is where it looks for its files. But an argument
// such as "engine.py" or "--log=talk.txt" holds only in the folder where the user typed it.
static void choose_folder(const char *const *arguments, Text *folder) {
    for (const char *const *argument = arguments + 1; *argument; argument++)
        if (may_be_relative_path(*argument))
            return;
    Text path = {0};
    if (find_program(arguments[0], NULL, &path) && path_names_program(&path))
        text_append_bytes(folder, path.data, path_folder(path.data).length);
    if (folder->length == 0 || paths_are_same(folder->data, "."))
        text_destroy(folder);
    text_destroy(&path);
}

bool launcher_init(Launcher *launcher, const char *command, const char *arguments,
                   const char *folder, Error *error) {
    *launcher = (Launcher){0};
    Text *words = &launcher->words;
    if (command || !path_beside_program("tokin", words))
        text_append(words, command ? command : "tokin");
    text_append_char(words, '\0');
    if (!split_arguments(arguments ? arguments : "", words, error))
        return false;
    launcher->arguments = memory_zeroed(words->length + 1, sizeof *launcher->arguments);
    for (size_t at = 0, count = 0; at < words->length; at += strlen(words->data + at) + 1)
        launcher->arguments[count++] = words->data + at;
    if (folder)
        text_append(&launcher->folder, folder);
    else
        choose_folder(launcher->arguments, &launcher->folder);
    return true;
}

void launcher_destroy(Launcher *launcher) {
    text_destroy(&launcher->words);
    text_destroy(&launcher->folder);
    free(launcher->arguments);
}
