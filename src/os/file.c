#include "os/file.h"

#include "os/memory.h"
#include "os/system.h"

#include <errno.h>
#include <string.h>

enum { TEMPORARY_NAMES = 100 };

static void release_file(void *file, size_t size) {
    (void)size;
    fclose(file);
}

FILE *file_open(const char *path, const char *mode, Error *error) {
    FILE *file = NULL;
    if (path_is_standard_stream(path) && !strchr(mode, '+'))
        return mode[0] == 'r' ? stdin : stdout;
    if (path_is_standard_stream(path)) {
        error_format(error, "-: this file is both read and written, so it needs a name");
        return NULL;
    }
    if (path_kind(path) == PATH_FOLDER)
        errno = EISDIR;
    else
        file = resource_track((Resource){system_open(path, mode), 0, release_file});
    if (!file)
        error_format(error, "%s: cannot open: %s", path, error_cause(errno));
    return file;
}

void file_close(FILE *file) {
    resource_untrack(file);
    if (file == stdout)
        fflush(file);
    else if (file && file != stdin)
        fclose(file);
}

bool file_read_whole(const char *path, size_t limit, Text *content, Error *error) {
    FILE *file = file_open(path, "rb", error);
    if (!file)
        return false;
    text_clear(content);
    char chunk[16384];
    size_t size;
    do {
        size = fread(chunk, 1, sizeof chunk, file);
        text_append_bytes(content, chunk, size);
    } while (size > 0 && content->length <= limit);

    bool ok = true;
    if (ferror(file))
        ok = FAIL(error, "%s: cannot read: %s", path, error_cause(errno));
    else if (content->length > limit)
        ok = FAIL(error, "%s: longer than the limit of %zu bytes", path, limit);
    file_close(file);
    return ok;
}

// Another thread may be writing the same file, or a crash may have left its draft.
static FILE *create_temporary(Draft *draft) {
    for (int i = 0; i < TEMPORARY_NAMES; i++) {
        text_clear(&draft->temporary_path);
        text_format(&draft->temporary_path, "%s.%d.tmp", draft->target.data, file_owner_id() + i);
        FILE *file = system_create_like(draft->temporary_path.data, draft->target.data);
        if (file)
            return file;
        if (errno != EEXIST)
            break;
    }
    text_clear(&draft->temporary_path);
    return NULL;
}

static FILE *open_stream(Draft *draft, const char *path) {
    if (path_is_standard_stream(path))
        return stdout;
    FILE *inherited = NULL;
    if (!system_follow_links(path, &draft->target, &inherited) || inherited)
        return inherited;
    // Renaming over /dev/null or a named pipe would destroy it, so those are written directly.
    const PathKind kind = path_kind(path);
    return kind == PATH_DEVICE || kind == PATH_FOLDER ? file_open(path, "wb", &(Error){0})
                                                      : create_temporary(draft);
}

bool draft_open(Draft *draft, const char *path, Error *error) {
    *draft = (Draft){0};
    text_append(&draft->path, path);
    draft->stream = open_stream(draft, path);
    if (draft->stream)
        return true;
    error_format(error, "%s: cannot write: %s", path, error_cause(errno));
    draft_abandon(draft);
    return false;
}

bool draft_commit(Draft *draft, Error *error) {
    const bool is_temporary = draft->temporary_path.length > 0;
    bool ok = fflush(draft->stream) == 0 && !ferror(draft->stream);
    ok = ok && (!is_temporary || file_sync(draft->stream));
    resource_untrack(draft->stream);
    ok = (draft->stream == stdout || fclose(draft->stream) == 0) && ok;
    draft->stream = NULL;
    ok = ok && (!is_temporary || system_replace(draft->temporary_path.data, draft->target.data));
    if (ok)
        text_clear(&draft->temporary_path);
    else
        error_format(error, "%s: cannot write: %s", draft->path.data, error_cause(errno));
    draft_abandon(draft);
    return ok;
}

void draft_abandon(Draft *draft) {
    file_close(draft->stream);
    draft->stream = NULL;
    if (draft->temporary_path.length > 0)
        file_remove(draft->temporary_path.data);
    text_destroy(&draft->path);
    text_destroy(&draft->target);
    text_destroy(&draft->temporary_path);
}

bool path_is_standard_output(const char *path) {
    Text target = {0};
    FILE *inherited = NULL;
    if (path)
        system_follow_links(path, &target, &inherited);
    const bool is_output = path_is_standard_stream(path) || inherited == stdout;
    file_close(inherited);
    text_destroy(&target);
    return is_output;
}

bool file_write_whole(const char *path, const void *bytes, size_t size, Error *error) {
    Draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    if (size > 0)
        fwrite(bytes, 1, size, draft.stream);
    return draft_commit(&draft, error);
}
