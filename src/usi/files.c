#include "usi/files.h"

#include "os/file.h"
#include "usi/play.h"

#include <string.h>

// Clients start the engine in all sorts of folders, so its own is looked in first.
static bool locate(const char *path, Text *found, Error *error) {
    if (!*path || path_is_absolute(path) || !path_beside_program(path, found) ||
        path_kind(found->data) != PATH_FILE) {
        text_clear(found);
        text_append(found, path);
    }
    // Reading "-" or a pipe could swallow the commands that follow, or wait for ever.
    return (!path_is_standard_stream(found->data) && path_kind(found->data) != PATH_DEVICE) ||
           FAIL(error, "%s: not an ordinary file", found->data);
}

// The file is opened anew after a change of weights, whose results are then the ones that count.
bool files_use_lessons(Engine *engine, const char *path, Error *error) {
    play_end_game(engine, GAME_END_UNTOLD);
    Text found = {0};
    Lessons lessons = {0};
    const bool ok = !*path || (locate(path, &found, error) &&
                               lessons_open(&lessons, found.data, engine->weights.checksum, error));
    text_destroy(&found);
    if (ok) {
        lessons_close(&engine->experience.lessons);
        engine->experience.lessons = lessons;
    }
    return ok;
}

bool files_use_weights(Engine *engine, const char *path, Error *error) {
    Text found = {0};
    Weights weights;
    const bool ok = *path ? locate(path, &found, error) && weights_load(&weights, found.data, error)
                          : weights_load_default(&weights, error);
    text_destroy(&found);
    if (!ok)
        return false;
    const bool has_changed = weights.checksum != engine->weights.checksum;
    weights_destroy(&engine->weights);
    engine->weights = weights;
    if (!has_changed)
        return true;
    searcher_forget(&engine->searcher);
    return files_use_lessons(engine, text_string(&engine->experience.lessons.path), error);
}

bool files_use_book(Engine *engine, const char *path, Error *error) {
    Text found = {0};
    Book book = {0};
    // YaneuraOu's word for none, which many configurations hold.
    const bool ok = strcmp(path, "no_book") == 0 ||
                    (locate(path, &found, error) && book_open(&book, found.data, error));
    text_destroy(&found);
    if (ok && book.faults.count > 0)
        output_notice(&engine->output, "BookFile: %s (lines passed over: %zu)",
                      book.faults.first.message, book.faults.count);
    if (ok) {
        book_close(&engine->book);
        engine->book = book;
        engine->settings.book_was_asked_for |= *path != '\0';
    }
    return ok;
}

bool files_use_log(Engine *engine, const char *path, Error *error) {
    return output_set_log(&engine->output, path, error);
}
