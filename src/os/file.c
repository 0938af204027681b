#include "os/file.h"

#include "os/system.h"

#include <errno.h>
#include <string.h>

FILE *file_open(const char *path, const char *mode, Error *error) {
    if (mode[0] == 'r' && path_is_standard_stream(path))
        return stdin;
    FILE *file = NULL;
    if (path_kind(path) == PATH_FOLDER)
        errno = EISDIR;
    else
        file = system_open(path, mode);
    if (!file)
        error_format(error, "%s: cannot open: %s", path, strerror(errno));
    return file;
}

void file_close(FILE *file) {
    if (file && file != stdin)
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
        ok = FAIL(error, "%s: cannot read: %s", path, strerror(errno));
    else if (content->length > limit)
        ok = FAIL(error, "%s: longer than the limit of %zu bytes", path, limit);
    file_close(file);
    return ok;
}

bool draft_open(Draft *draft, const char *path, Error *error) {
    *draft = (Draft){0};
    text_append(&draft->path, path);
    // Renaming over /dev/null or a named pipe would destroy it, so those are written directly.
    const PathKind kind = path_kind(path);
    const bool direct = kind == PATH_DEVICE || kind == PATH_FOLDER;
    if (!direct)
        text_format(&draft->temporary_path, "%s.%d.tmp", path, file_owner_id());
    draft->stream = file_open(direct ? path : draft->temporary_path.data, "wb", error);
    if (draft->stream)
        return true;
    error_format(error, "%s: cannot write: %s", path, strerror(errno));
    draft_abandon(draft);
    return false;
}

bool draft_commit(Draft *draft, Error *error) {
    const char *temporary = draft->temporary_path.data;
    bool ok = fflush(draft->stream) == 0 && !ferror(draft->stream);
    ok = ok && (!temporary || file_sync(draft->stream));
    ok = fclose(draft->stream) == 0 && ok;
    draft->stream = NULL;
    ok = ok && (!temporary || file_rename(temporary, draft->path.data));
    if (ok)
        text_destroy(&draft->temporary_path);
    else
        error_format(error, "%s: cannot write: %s", draft->path.data, strerror(errno));
    draft_abandon(draft);
    return ok;
}

void draft_abandon(Draft *draft) {
    if (draft->stream)
        fclose(draft->stream);
    draft->stream = NULL;
    if (draft->temporary_path.data)
        file_remove(draft->temporary_path.data);
    text_destroy(&draft->path);
    text_destroy(&draft->temporary_path);
}

bool file_write_whole(const char *path, const void *bytes, size_t size, Error *error) {
    Draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    if (size > 0)
        fwrite(bytes, 1, size, draft.stream);
    return draft_commit(&draft, error);
}
