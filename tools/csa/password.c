#include "csa/password.h"

#include "client/user.h"
#include "os/file.h"
#include "os/line_reader.h"

#include <errno.h>
#include <string.h>

enum { LOGIN_WORD_LIMIT = 1000, PASSWORD_FILE_LINES = 1000 };

bool is_login_word(const char *text) {
    size_t length = 0;
    while ((unsigned char)text[length] > ' ' && text[length] != 0x7f)
        length++;
    return !text[length] && length > 0 && length <= LOGIN_WORD_LIMIT;
}

// Blank lines aside, the file has one line. Taking the first of several might send a stranger
// whatever else it holds.
static bool read_lines(LineReader *lines, Text *password, Error *error) {
    LineStatus status;
    while ((status = line_reader_next(lines)) == LINE_READ) {
        const Word word = word_rest(lines->line.data);
        if ((word.length > 0 && password->length > 0) || lines->number > PASSWORD_FILE_LINES)
            break;
        text_append_bytes(password, word.start, word.length);
    }
    if (ferror(lines->file))
        return FAIL(error, "cannot read: %s", strerror(errno));
    return status == LINE_END || FAIL(error, "the file must hold the password and nothing else");
}

static bool read_file(const char *path, Text *password, Error *error) {
    LineReader lines = {.file = file_open(path, "rb", error)};
    if (!lines.file)
        return false;
    const bool ok = read_lines(&lines, password, error) || FAIL_AT(error, "%s", path);
    file_close(lines.file);
    line_reader_destroy(&lines);
    return ok;
}

bool password_read(const char *path, Text *password, Error *error) {
    const bool is_set = environment_take(PASSWORD_VARIABLE, password);
    if (!path && !is_set)
        return FAIL(error, "there is no password: give --password-file or set " PASSWORD_VARIABLE);
    if (path) {
        text_clear(password);
        if (!read_file(path, password, error))
            return false;
    }
    return is_login_word(text_string(password)) ||
           FAIL(error, "%s: the password must be one word of 1 to %d bytes",
                path ? path : PASSWORD_VARIABLE, LOGIN_WORD_LIMIT);
}
