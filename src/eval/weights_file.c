#include "eval/weights_file.h"

#include "eval/evaluator.h"
#include "eval/nn_bin.h"
#include "eval/own_format.h"
#include "os/file.h"
#include "os/line_reader.h"

// Written by the build from eval/tokin.bin.
extern const uint8_t default_weights[];
extern const size_t default_weights_size;

enum { MAX_OPTION_LINES = 10000 };

bool weights_load_default(Weights *weights, Error *error) {
    return weights_parse(weights, default_weights, default_weights_size, error) ||
           FAIL_AT(error, "the built-in weights");
}

bool weights_have_magic(const uint8_t *bytes, size_t size) {
    return own_format_has_magic(bytes, size) || nn_bin_has_magic(bytes, size);
}

// Sets `found` to a name in the folder `path`, or beside the file `path`. False if it is no file.
static bool find_beside(const char *path, const char *name, Text *found) {
    text_clear(found);
    if (path_kind(path) == PATH_FOLDER)
        path_join(found, path, name);
    else
        path_beside(found, path, name);
    return !path_is_standard_stream(path) && path_kind(found->data) == PATH_FILE;
}

// "NAME VALUE", "NAME = VALUE", or the line with which an engine announces the option.
static bool read_option(Text *line, EvalOptionVisitor *visit, void *context, Error *error) {
    for (size_t i = 0; i < line->length && line->data[i] != '"'; i++)
        if (line->data[i] == '=')
            line->data[i] = ' ';
    const char *cursor = text_string(line);
    StringView name = word_next(&cursor);
    StringView value = word_peek(cursor);
    // A path with blanks stands in quotes.
    const char *closing = *value.start == '"' ? strchr(value.start + 1, '"') : NULL;
    value.length = closing ? (size_t)(closing + 1 - value.start) : value.length;
    if (view_is(name, "option")) {
        for (StringView key; (key = word_next(&cursor)).length > 0;) {
            const StringView given = word_next(&cursor);
            name = view_is(key, "name") ? given : name;
            value = view_is(key, "default") ? given : value;
        }
    }
    return name.length == 0 || *name.start == '#' || *name.start == '/' ||
           visit(context, name, value, error);
}

bool option_file_read(const char *path, EvalOptionVisitor *visit, void *context, Error *error) {
    LineReader reader = {.file = file_open(path, "rb", error)};
    bool ok = reader.file != NULL;
    for (LineStatus status; ok && (status = line_reader_next(&reader)) != LINE_END;) {
        line_reader_tidy_blanks(&reader);
        ok = status == LINE_READ && reader.number <= MAX_OPTION_LINES
                 ? read_option(&reader.line, visit, context, error)
                 : FAIL(error, "too long for a list of options");
        if (!ok)
            error_locate(error, "%s:%zu", path, reader.number);
    }
    file_close(reader.file);
    line_reader_destroy(&reader);
    return ok;
}

bool eval_options_read(const char *path, EvalOptionVisitor *visit, void *context, Error *error) {
    Text found = {0};
    const bool ok = !find_beside(path, "eval_options.txt", &found) ||
                    option_file_read(found.data, visit, context, error);
    text_destroy(&found);
    return ok;
}

typedef struct {
    int64_t fv_scale;
    Text architecture;
} FolderOptions;

static bool note_option(void *context, StringView name, StringView value, Error *error) {
    FolderOptions *options = context;
    if (view_is_any_case(name, "EvalArch"))
        text_set(&options->architecture, value);
    return !view_is_any_case(name, "FV_SCALE") ||
           (view_to_int64(value, &options->fv_scale) && options->fv_scale >= 1 &&
            options->fv_scale <= MAX_FV_SCALE) ||
           FAIL(error, "FV_SCALE must be a number from 1 to %d, not '%.*s'", MAX_FV_SCALE,
                VIEW_ARGS(value));
}

static bool load_nn_bin(Weights *weights, FILE *file, const char *path, WeightsOptions given,
                        Error *error) {
    FolderOptions options = {.fv_scale = given.fv_scale};
    text_append(&options.architecture, given.architecture ? given.architecture : "");
    Text progress = {0};
    const bool has_progress = find_beside(path, "progress.bin", &progress);
    const bool ok =
        eval_options_read(path, note_option, &options, error) &&
        (nn_bin_read(weights, file, text_string(&options.architecture),
                     has_progress ? progress.data : NULL, (int)options.fv_scale, error) ||
         FAIL_AT(error, "%s", path));
    text_destroy(&progress);
    text_destroy(&options.architecture);
    return ok;
}

static bool load_file(Weights *weights, const char *path, WeightsOptions options, Error *error) {
    FILE *file = file_open(path, "rb", error);
    if (!file)
        return false;
    uint8_t start[TOKIN_HEADER_SIZE];
    const size_t size = fread(start, 1, sizeof start, file);
    bool ok;
    if (own_format_has_magic(start, size))
        ok = own_format_read(weights, start, size, file, error) || FAIL_AT(error, "%s", path);
    else if (!nn_bin_has_magic(start, size))
        ok = FAIL(error, "%s: %s", path,
                  size == 0 ? tr("the file is empty")
                            : tr("not a Tokin weights file, nor a YaneuraOu NNUE network"));
    else if (path_kind(path) != PATH_FILE)
        ok = FAIL(error, "%s: a YaneuraOu network must be an ordinary file", path);
    else
        ok = load_nn_bin(weights, file, path, options, error);
    file_close(file);
    return ok;
}

bool weights_load_with(Weights *weights, const char *path, WeightsOptions options, Error *error) {
    if (path_kind(path) != PATH_FOLDER)
        return load_file(weights, path, options, error);
    Text found = {0};
    bool ok;
    if (find_beside(path, "nn.bin", &found))
        ok = load_file(weights, found.data, options, error);
    else if (find_beside(path, "KPP_synthesized.bin", &found) ||
             find_beside(path, "KK_synthesized.bin", &found))
        ok = FAIL(error,
                  "%s: holds a KPPT evaluation, which Tokin does not read; it needs an NNUE "
                  "network (nn.bin)",
                  path);
    else
        ok = FAIL(error, "%s: no nn.bin in this folder", path);
    text_destroy(&found);
    return ok;
}
