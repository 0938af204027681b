#include "client/user.h"
#include "csa/session.h"
#include "os/file.h"
#include "os/line_reader.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#define PASSWORD_VARIABLE "TOKIN_CSA_PASSWORD"

enum { SHORTEST_POLITE_KEEP_ALIVE = 30 };

static const Program program = {
    "tokin-csa",
    "Plays on a CSA shogi server, such as floodgate, and saves each game.\n"
    "\n"
    "Usage: tokin-csa --host HOST --user NAME [FLAGS]\n"
    "\n"
    "Server:\n"
    "  --host HOST          there is no default\n"
    "  --port N             (4081)\n"
    "  --user NAME\n"
    "  --password-file FILE   '-' is standard input; default: $" PASSWORD_VARIABLE "\n"
    "  --game NAME          the kind of game, as floodgate and shogi-server name it\n"
    "  --games N            finished games to play; 0 for no limit (1)\n"
    "  --retries N          failed connections in a row to put up with (20)\n"
    "  --retry-wait SECONDS   before the first of them, doubling up to a minute (2)\n"
    "  --keep-alive SECONDS   of our silence before an empty line; 0 for never (60)\n"
    "\n"
    "Play:\n"
    "  --ponder             thinks on the opponent's time\n"
    "  --comments           sends each move's score and line, as floodgate accepts\n"
    "  --margin MS          kept back from the clock for the network (500)\n"
    "  --time SECONDS       for a move of a game that has no clock (10)\n"
    "\n"
    "Engine:\n" ENGINE_FLAGS_HELP "\n"
    "Output:\n"
    "  --out FOLDER         for the records (the working folder); '-' prints them\n"
    "  --log FILE           adds all talk with the server and the engine, but no password\n"
    "  --json               prints each result as a line of JSON\n"
    "\n"
    "Ctrl-C logs out after the present game. A second one leaves at once.\n"
    "\n"
    "Examples:\n"
    "  tokin-csa --host localhost --user tokin --password-file secret.txt\n"
    "  tokin-csa --host HOST --user tokin --password-file secret.txt --games 0 \\\n"
    "      --game floodgate-300-10F --ponder --comments --option Threads=4 --out games\n",
};

enum { LOGIN_WORD_LIMIT = 1000, PASSWORD_FILE_LINES = 1000 };

static bool is_login_word(const char *text) {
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
        const StringView word = word_rest(lines->line.data);
        if ((word.length > 0 && password->length > 0) || lines->number > PASSWORD_FILE_LINES)
            break;
        text_append_bytes(password, word.start, word.length);
    }
    if (ferror(lines->file))
        return FAIL(error, "cannot read: %s", error_cause(errno));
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

// From the file, or from the variable if the path is NULL. No error shows the password.
static bool password_read(const char *path, Text *password, Error *error) {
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

typedef struct {
    const char *password, *log;
} CsaPaths;

static void check_call(const CsaSettings *settings, int others) {
    // A stray word is not shown, as it may be the password.
    if (others > 0)
        program_refuse(&program, "every argument needs a flag before it");
    if (!settings->host || !*settings->host)
        program_refuse(&program, "--host is needed: there is no default server");
    if (!settings->user || !is_login_word(settings->user))
        program_refuse(&program, "--user is needed, with a name that has no blanks");
    if (settings->game_name && !is_login_word(settings->game_name))
        program_refuse(&program, "--game takes a name that has no blanks");
}

static CsaPaths parse_flags(CsaSettings *settings, int count, char **arguments) {
    *settings = (CsaSettings){.port = 4081, .games = 1, .retries = 20, .margin = 500, .out = "."};
    CsaPaths paths = {0};
    double retry_wait = 2;
    double keep_alive = 60;
    double untimed_move = 10;
    const Flag flags[] = {
        {"--host", .string = &settings->host},
        {"--port", .integer = &settings->port, .min = 1, .max = 65535},
        {"--user", .string = &settings->user},
        {"--password-file", .string = &paths.password},
        {"--game", .string = &settings->game_name},
        {"--games", .integer = &settings->games, .max = 1e9},
        {"--retries", .integer = &settings->retries, .max = 1e9},
        {"--retry-wait", .real = &retry_wait, .min = 0.01, .max = 86400},
        {"--keep-alive", .real = &keep_alive, .max = 86400},
        {"--ponder", .present = &settings->ponders},
        {"--comments", .present = &settings->comments},
        {"--margin", .integer = &settings->margin, .max = 1e6},
        {"--time", .real = &untimed_move, .min = 0.01, .max = 86400},
        {"--out", .string = &settings->out},
        {"--log", .string = &paths.log},
        {"--json", .present = &settings->json},
        {0},
    };
    check_call(settings, engine_flags_parse(&settings->engine, &program, flags, count, arguments));
    program_require_folder(&program, "--out", settings->out);
    if (paths.password)
        program_protect_input(&program, paths.password, paths.log);
    settings->retry_wait = llround(retry_wait * 1000);
    settings->keep_alive = llround(keep_alive * 1000);
    settings->untimed_move = llround(untimed_move * 1000);
    if (keep_alive > 0 && keep_alive < SHORTEST_POLITE_KEEP_ALIVE)
        note("servers may punish keep-alives less than %d s apart", SHORTEST_POLITE_KEEP_ALIVE);
    return paths;
}

int main(int count, char **arguments) {
    shogi_init();
    CsaSettings settings;
    const CsaPaths paths = parse_flags(&settings, count, arguments);
    Error error;
    bool ok = password_read(paths.password, &settings.password, &error);
    if (ok && paths.log) {
        settings.log = settings.engine.setup.log = file_open(paths.log, "ab", &error);
        ok = settings.log != NULL;
    }
    ok = ok && csa_session_run(&settings, &error);
    file_close(settings.log);
    text_destroy(&settings.password);
    return program_finish(&program, ok, &error);
}
