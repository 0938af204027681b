#include "kifu/destination.h"

#include <string.h>

#define FORMAT_NAMES "usi, sfen, kif, ki2, csa, jkf, psn, western or bod"

static Encoding encoding_of_flag(const Program *program, const char *name) {
    static const struct {
        const char *name;
        Encoding encoding;
    } names[] = {{"utf-8", ENCODING_UTF8},          {"utf8", ENCODING_UTF8},
                 {"shift_jis", ENCODING_SHIFT_JIS}, {"shift-jis", ENCODING_SHIFT_JIS},
                 {"sjis", ENCODING_SHIFT_JIS},      {"cp932", ENCODING_SHIFT_JIS}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (word_is_any_case(word_of(name), names[i].name))
            return names[i].encoding;
    program_refuse(program, "--encoding takes utf-8 or shift_jis, not '%s'", name);
}

void destination_choose(Destination *destination, Input *input, StyleFlags *style) {
    const Program *program = input->program;
    WriteOptions *options = &destination->options;
    if (destination->path && !destination->path[0])
        program_refuse(program, "--out needs a path");
    if (path_is_standard_stream(destination->path))
        destination->path = NULL;
    const char *path = destination->path;
    destination->input = input;
    destination->is_folder = path && (path_kind(path) == PATH_FOLDER || !*path_last_name(path));
    input->collection.skipped = path;
    input->shows_progress = path != NULL;

    options->format =
        format_of_path(path && !destination->is_folder ? path : "", &options->declared);
    if (destination->format_name) {
        options->format = format_parse(destination->format_name);
        if (options->format == FORMAT_COUNT)
            program_refuse(program, "--to takes " FORMAT_NAMES ", not '%s'",
                           destination->format_name);
    }
    if (options->format == FORMAT_COUNT)
        program_refuse(program, "--to is needed: " FORMAT_NAMES);

    const Notation usual = {.western.long_form = options->format == FORMAT_PSN};
    options->style = style_notation(style, program, usual).western;

    destination->may_fall_back = !destination->encoding_name;
    if (destination->encoding_name)
        options->declared = encoding_of_flag(program, destination->encoding_name);
    if (options->declared == ENCODING_UTF8)
        return;
    if (options->format == FORMAT_JKF)
        program_refuse(program, "JKF is always UTF-8");
    destination->codec = codec_open(ENCODING_SHIFT_JIS);
    destination->failed = !destination->codec;
    if (destination->failed)
        error_format(&destination->error, "this system has no tables for Shift_JIS");
}

static void write_points(Destination *destination, const Record *record) {
    const Format format = destination->options.format;
    const size_t before = destination->text.length;
    NodeId id = START_NODE;
    do {
        if (!points_include(destination->points, record, id))
            continue;
        if (destination->text.length > before)
            text_append(&destination->text, format_separator(format));
        record_write_position(record, id, format, &destination->text);
    } while ((id = record_next_move(record, id)));
}

// The bytes last until the next call.
static const Text *render(Destination *destination, const Record *record) {
    Text *text = &destination->text;
    text_clear(text);
    if (destination->games > 0 && !destination->is_folder)
        text_append(text, format_separator(destination->options.format));
    if (destination->points)
        write_points(destination, record);
    else
        record_write(record, &destination->options, text);
    if (destination->options.declared == ENCODING_UTF8)
        return text;

    text_clear(&destination->bytes);
    const size_t replaced = record_encode_for_windows(
        destination->codec, (Word){text->data, text->length}, &destination->bytes);
    if (replaced > 0 && destination->may_fall_back && destination->games == 0) {
        program_note(destination->input->program->name,
                     "%s is in UTF-8, since Shift_JIS lacks some of its characters",
                     destination->path);
        destination->options.declared = ENCODING_UTF8;
        return render(destination, record);
    }
    destination->replaced_characters += replaced;
    return &destination->bytes;
}

// "a/game.kif" gives "a/game.csa", then "a/game-2.csa". If "a/game.ki2" comes later, it gives
// "a/game~2.csa".
static void choose_name(Destination *destination, const CollectedGame *game, Text *path) {
    const char *name = path_is_standard_stream(game->name) ? "game" : game->name;
    const char *dot = strrchr(name, '.');
    const size_t stem =
        dot && dot > name && dot >= path_last_name(name) ? (size_t)(dot - name) : strlen(name);
    const char *folder = destination->path;
    text_format(path, "%s%s", folder, *path_last_name(folder) ? "/" : "");
    text_append_bytes(path, name, stem);
    if (game->number > 1)
        text_format(path, "-%zu", game->number);
    const size_t length = path->length;
    size_t attempt = 1;
    do {
        path->length = length;
        if (attempt > 1)
            text_format(path, "~%zu", attempt);
        text_format(path, ".%s",
                    format_extension(destination->options.format, destination->options.declared));
        attempt++;
    } while (!name_set_add(&destination->names, path->data));
}

static bool holds(const char *path, const Text *bytes) {
    Text present = {0};
    Error unused;
    const bool same = file_read_whole(path, bytes->length, &present, &unused) &&
                      present.length == bytes->length &&
                      memcmp(present.data, bytes->data, bytes->length) == 0;
    text_destroy(&present);
    return same;
}

static bool create_parent(char *path, Error *error) {
    char *slash = path + (path_last_name(path) - path) - 1;
    const char separator = *slash;
    *slash = '\0';
    const bool ok = slash == path || path_kind(path) == PATH_FOLDER || folder_create(path, error);
    *slash = separator;
    return ok;
}

static bool write_to_folder(Destination *destination, const CollectedGame *game,
                            const Text *bytes) {
    Text path = {0};
    Error *error = &destination->error;
    choose_name(destination, game, &path);
    bool ok = true;
    if (path_kind(path.data) == PATH_MISSING || destination->force) {
        ok = create_parent(path.data, error) &&
             file_write_whole(path.data, bytes->data, bytes->length, error);
    } else if (!holds(path.data, bytes)) {
        error_format(error, "%s exists with other content; --force replaces it", path.data);
        input_fail(destination->input, game, error->message);
    }
    text_destroy(&path);
    return ok;
}

static bool write_to_stream(Destination *destination, const Text *bytes) {
    Draft *draft = &destination->draft;
    if (destination->path && !draft->stream &&
        !draft_open(draft, destination->path, &destination->error))
        return false;
    fwrite(bytes->data, 1, bytes->length, draft->stream ? draft->stream : stdout);
    return true;
}

bool destination_add(Destination *destination, const CollectedGame *game) {
    if (destination->failed)
        return false;
    if (destination->points &&
        !points_fit(destination->points, game->record, &destination->error)) {
        input_fail(destination->input, game, destination->error.message);
        return true;
    }
    const Text *bytes = render(destination, game->record);
    destination->failed = destination->is_folder ? !write_to_folder(destination, game, bytes)
                                                 : !write_to_stream(destination, bytes);
    destination->games++;
    losses_add(&destination->losses, game->record, destination->options.format);
    return !destination->failed;
}

static void tell_losses(const Destination *destination) {
    const char *name = destination->input->program->name;
    Text losses = {0};
    losses_format(&destination->losses, &losses);
    if (losses.length > 0)
        program_note(name, "dropped what %s cannot hold: %s",
                     format_name(destination->options.format), losses.data);
    if (destination->replaced_characters > 0)
        program_note(name, "wrote '?' for %zu character%s that Shift_JIS lacks",
                     destination->replaced_characters, plural(destination->replaced_characters));
    text_destroy(&losses);
}

static bool commit(Destination *destination) {
    const char *path = destination->path;
    if (!destination->draft.stream)
        return true;
    // The file may be one of the inputs, and then holds the only copy of the games that failed.
    if (destination->input->collection.failures > 0 && path_kind(path) == PATH_FILE &&
        !destination->force)
        return FAIL(&destination->error,
                    "%s is left as it was, since not every game was read; --force replaces it",
                    path);
    return draft_commit(&destination->draft, &destination->error);
}

int destination_finish(Destination *destination) {
    const bool ok = !destination->failed && commit(destination);
    fflush(stdout);
    if (ok && !destination->quiet)
        tell_losses(destination);
    draft_abandon(&destination->draft);
    codec_close(destination->codec);
    name_set_destroy(&destination->names);
    text_destroy(&destination->text);
    text_destroy(&destination->bytes);
    return input_finish(destination->input, ok, &destination->error);
}
