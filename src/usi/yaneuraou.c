// What a setup made for YaneuraOu counts on: its book folder, its file of options, and an answer to
// the options that Tokin does without.
#include "os/file.h"
#include "usi/session.h"

#include <string.h>

#define OPTIONS_FILE "engine_options.txt"

const char *yaneuraou_reason_to_lack(StringView option) {
    static const struct {
        const char *name, *reason;
    } lacking[] = {
        {"BookOnTheFly", "large books always stay on disk"},
        {"IgnoreBookPly", "move numbers never count"},
        {"FlippedBook", "the colours are always tried both ways"},
        {"ConsiderBookMoveCount", "counts always weigh"},
        {"NarrowBook", "counts keep rare moves rare"},
        {"BookDepthLimit", "a book move counts whatever its depth"},
        {"BookIgnoreRate", "BookMaxPly and BookVariety vary the openings"},
        {"BookPvMoves", "a book move's line comes from a search"},
        {"GenerateAllLegalMoves",
         "every legal move is accepted, and tried before a mate is claimed"},
        {"OutputFailLHPV", "only the last line can have a bound"},
        {"RoundUpToFullSecond", "time is planned to the millisecond"},
    };
    for (size_t i = 0; i < COUNT_OF(lacking); i++)
        if (view_is_any_case(option, lacking[i].name))
            return lacking[i].reason;
    return NULL;
}

// A .db may have given way to a .ybb of the same name.
static bool look_in(const char *folder, const char *name, Text *found) {
    Text path = {0};
    path_join(&path, folder, name);
    options_locate(path.data, found);
    if (path_kind(found->data) == PATH_MISSING && path_has_extension(name, "db")) {
        path.length -= strlen("db");
        text_append(&path, "ybb");
        options_locate(path.data, found);
    }
    text_destroy(&path);
    return path_kind(found->data) != PATH_MISSING;
}

bool yaneuraou_find_book(const char *folder, const char *name, Text *found) {
    const bool is_relative = !path_is_absolute(name);
    if ((is_relative && *folder && look_in(folder, name, found)) || look_in("", name, found) ||
        (is_relative && !*folder && look_in("book", name, found)))
        return true;
    text_clear(found);
    path_join(found, is_relative ? folder : "", name);
    return false;
}

static bool fix_option(void *context, StringView name, StringView value, Error *error) {
    UsiSession *session = context;
    if (options_fix(session, name, value, error))
        output_notice(&session->output, OPTIONS_FILE ": %.*s is %.*s", VIEW_ARGS(name),
                      VIEW_ARGS(value));
    else
        output_notice(&session->output, OPTIONS_FILE ": %.*s: %s", VIEW_ARGS(name), error->message);
    return true;
}

void yaneuraou_read_options(UsiSession *session) {
    Text path = {0};
    Error error;
    if (path_beside_program(OPTIONS_FILE, &path) && path_kind(path.data) == PATH_FILE &&
        !option_file_read(path.data, fix_option, session, &error))
        output_notice(&session->output, "%s", error.message);
    text_destroy(&path);
}
