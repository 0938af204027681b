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
        if (view_is_any_case(view_of(name), names[i].name))
            return names[i].encoding;
    program_refuse(program, "--encoding takes utf-8 or shift_jis, not '%s'", name);
}

// Programs take a file of one of these formats for its kin, and ".txt" may hold anything.
static bool suits_extension(Format format, Format of_extension) {
    static const Format kin[FORMAT_COUNT] = {
        [FORMAT_USI] = FORMAT_USI, [FORMAT_SFEN] = FORMAT_USI, [FORMAT_KIF] = FORMAT_KIF,
        [FORMAT_KI2] = FORMAT_KIF, [FORMAT_BOD] = FORMAT_KIF,  [FORMAT_CSA] = FORMAT_CSA,
        [FORMAT_JKF] = FORMAT_JKF, [FORMAT_PSN] = FORMAT_PSN,  [FORMAT_WESTERN] = FORMAT_PSN};
    return of_extension == FORMAT_COUNT || of_extension == FORMAT_WESTERN ||
           kin[format] == kin[of_extension];
}

static void choose_format(Destination *destination, const Program *program) {
    WriteOptions *options = &destination->options;
    const char *path = destination->path && !destination->is_folder ? destination->path : "";
    const char *name = destination->format_name;
    const Format of_extension = format_of_path(path, &options->declared);
    options->format = name ? format_parse(name) : of_extension;
    if (options->format == FORMAT_COUNT && name)
        program_refuse(program, "--to takes " FORMAT_NAMES ", not '%s'", name);
    if (options->format == FORMAT_COUNT)
        program_refuse(program, "--to is needed: " FORMAT_NAMES);
    if (!suits_extension(options->format, of_extension))
        program_refuse(program, "'%s' has the extension of %s, but --to asks for %s", path,
                       format_name(of_extension), name);
    // What is written as it comes cannot be taken back, and has no need of a file's encoding.
    if (path_kind(path) == PATH_DEVICE || path_is_standard_output(path))
        options->declared = ENCODING_UTF8;
    if (destination->encoding_name)
        options->declared = encoding_of_flag(program, destination->encoding_name);
    if (options->declared != ENCODING_UTF8 && options->format == FORMAT_JKF)
        program_refuse(program, "JKF is always UTF-8");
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

    choose_format(destination, program);
    const Notation usual = {.western.long_form = options->format == FORMAT_PSN};
    options->style = style_notation(style, program, usual).western;
    if (options->declared == ENCODING_SHIFT_JIS)
        destination->codec = codec_open(ENCODING_SHIFT_JIS);
    destination->replaces_input =
        path && input_files_include(&destination->input_files, input, path);
}

static void write_positions(Destination *destination, const Record *record) {
    const Format format = destination->options.format;
    const size_t before = destination->text.length;
    NodeId id = START_NODE;
    do {
        if (!ply_selection_includes(destination->selection, record, id))
            continue;
        if (destination->text.length > before)
            text_append(&destination->text, format_separator(format));
        record_write_position(record, id, format, &destination->text);
    } while ((id = record_next_move(record, id)));
}

// The bytes last until the next call. NULL if the encoding lacks a character.
static const Text *render(Destination *destination, const Record *record, Encoding encoding,
                          Error *error) {
    Text *text = &destination->text;
    WriteOptions options = destination->options;
    options.declared = encoding;
    text_clear(text);
    if (destination->games > 0 && !destination->is_folder)
        text_append(text, format_separator(options.format));
    if (destination->selection)
        write_positions(destination, record);
    else
        record_write(record, &options, text);
    if (encoding == ENCODING_UTF8)
        return text;
    text_clear(&destination->bytes);
    return record_encode_shift_jis(destination->codec, (StringView){text->data, text->length},
                                   !destination->encoding_name, &destination->bytes, error)
               ? &destination->bytes
               : NULL;
}

static void choose_name(Destination *destination, const CollectedGame *game, Text *path) {
    path_join(path, destination->path, "");
    output_name_choose(&destination->names, game, path);
    text_format(path, ".%s",
                format_extension(destination->options.format, destination->options.declared));
}

static bool create_parent(char *path, Error *error) {
    char *slash = path + path_folder(path).length - 1;
    const char separator = *slash;
    *slash = '\0';
    const bool ok = slash == path || path_kind(path) == PATH_FOLDER || folder_create(path, error);
    *slash = separator;
    return ok;
}

static bool may_replace_in_folder(Destination *destination, const char *path, Error *error) {
    if (path_kind(path) == PATH_MISSING)
        return true;
    if (!destination->force)
        return FAIL(error, "%s exists with other content; --force replaces it", path);
    if (!input_files_include(&destination->input_files, destination->input, path))
        return true;
    hash_table_destroy(&destination->written);
    count_written_games(&destination->written, &destination->text,
                        destination->options.style.letters);
    return keeps_all_of(&destination->written, path, destination->input, error);
}

static bool write_to_folder(Destination *destination, const CollectedGame *game,
                            const Text *bytes) {
    Text path = {0};
    Error *error = &destination->error;
    choose_name(destination, game, &path);
    const bool is_there = path_kind(path.data) == PATH_FILE && file_holds(path.data, bytes);
    bool ok = true;
    if (!is_there && may_replace_in_folder(destination, path.data, error))
        ok = create_parent(path.data, error) &&
             file_write_whole(path.data, bytes->data, bytes->length, error);
    else if (!is_there)
        input_fail(destination->input, game, error->message);
    text_destroy(&path);
    return ok;
}

static bool write_to_draft(Draft *draft, const char *path, const Text *bytes, Error *error) {
    if (!draft->stream && !draft_open(draft, path, error))
        return false;
    fwrite(bytes->data, 1, bytes->length, draft->stream);
    return true;
}

static bool encoding_is_open(const Destination *destination) {
    return destination->options.declared == ENCODING_SHIFT_JIS && !destination->encoding_name;
}

static bool write_in_both_encodings(Destination *destination, const Record *record) {
    Draft *drafts = destination->drafts;
    const Text *bytes = destination->needs_utf8
                            ? NULL
                            : render(destination, record, ENCODING_SHIFT_JIS, &(Error){0});
    destination->needs_utf8 = !bytes;
    return (!bytes || write_to_draft(&drafts[ENCODING_SHIFT_JIS], destination->path, bytes,
                                     &destination->error)) &&
           write_to_draft(&drafts[ENCODING_UTF8], destination->path,
                          render(destination, record, ENCODING_UTF8, NULL), &destination->error);
}

bool destination_add(Destination *destination, const CollectedGame *game) {
    const Encoding encoding = destination->options.declared;
    Error *error = &destination->error;
    const Text *bytes = NULL;
    if ((destination->selection &&
         !ply_selection_fits(destination->selection, game->record, error)) ||
        (!encoding_is_open(destination) &&
         !(bytes = render(destination, game->record, encoding, error)))) {
        input_fail(destination->input, game, error->message);
        return true;
    }
    if (!bytes)
        destination->failed = !write_in_both_encodings(destination, game->record);
    else if (destination->is_folder)
        destination->failed = !write_to_folder(destination, game, bytes);
    else
        destination->failed =
            !write_to_draft(&destination->drafts[encoding],
                            destination->path ? destination->path : "-", bytes, error);
    if (destination->replaces_input)
        count_written_games(&destination->written, &destination->text,
                            destination->options.style.letters);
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
    if (destination->needs_utf8)
        program_note(name, "%s is in UTF-8, since Shift_JIS lacks some of its characters",
                     destination->path);
    text_destroy(&losses);
}

// A file inside a folder of inputs is passed over, since it may be the output of an earlier run.
static bool was_read(const Input *input, const char *path) {
    for (int i = 0; i < input->path_count; i++)
        if (paths_are_same(input->paths[i], path))
            return true;
    return input->position_path && paths_are_same(input->position_path, path);
}

static bool commit(Destination *destination) {
    const char *path = destination->path;
    const Input *input = destination->input;
    Error *error = &destination->error;
    Draft *draft =
        &destination
             ->drafts[destination->needs_utf8 ? ENCODING_UTF8 : destination->options.declared];
    if (!draft->stream || !path)
        return true;
    if (destination->replaces_input && (!destination->force || was_read(input, path)) &&
        !keeps_all_of(&destination->written, path, input, error))
        return false;
    if (input->collection.failures > 0 && path_kind(path) == PATH_FILE && !destination->force)
        return FAIL(error,
                    "%s is left as it was, since not every game was written; --force replaces it",
                    path);
    return draft_commit(draft, error);
}

int destination_finish(Destination *destination) {
    const bool ok = !destination->failed && commit(destination);
    fflush(stdout);
    if (ok && !destination->quiet)
        tell_losses(destination);
    for (size_t i = 0; i < COUNT_OF(destination->drafts); i++)
        draft_abandon(&destination->drafts[i]);
    codec_close(destination->codec);
    hash_table_destroy(&destination->names);
    hash_table_destroy(&destination->written);
    input_files_destroy(&destination->input_files);
    text_destroy(&destination->text);
    text_destroy(&destination->bytes);
    return input_finish(destination->input, ok, &destination->error);
}
