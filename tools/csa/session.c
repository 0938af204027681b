#include "csa/session.h"

#include "client/interrupt.h"
#include "csa/bout.h"
#include "csa/note.h"
#include "csa/scoresheet.h"
#include "os/clock.h"
#include "os/file.h"
#include "record/scan.h"

#include <inttypes.h>
#include <string.h>

// In milliseconds. A connection that lasts so long was no failure, even if it brought no game.
enum { LONGEST_RETRY_WAIT = 60000, STEADY_CONNECTION = 60000, PAUSE_STEP = 100 };

typedef struct {
    const Settings *settings;
    UsiEngine engine;
    Server server;
    int64_t finished; // games
} Session;

static bool wants_game(const Session *session) {
    const int64_t games = session->settings->games;
    return (games == 0 || session->finished < games) && !interrupt_requested();
}

// NULL if the connection ends first, or if the user interrupts a wait that may be left.
static const char *await_line(Server *server, bool interruptible) {
    while (!(interruptible && interrupt_requested())) {
        const char *line = server_receive(server);
        if (line || server->ended)
            return line;
        server_wait(server, NULL, INT64_MAX);
    }
    return NULL;
}

// Gives up on a summary just past its size limit.
static bool await_summary(Server *server, Text *lines) {
    bool begun = false;
    for (const char *line; (line = await_line(server, true));) {
        if (strcmp(line, "BEGIN Game_Summary") == 0) {
            begun = true;
            text_clear(lines);
        } else if (begun) {
            if (strcmp(line, "END Game_Summary") == 0 || lines->length > SUMMARY_SIZE_LIMIT)
                return true;
            text_format(lines, "%s\n", line);
        }
    }
    return false;
}

// Once we have agreed, an interrupt waits for the game.
static bool await_start(Server *server) {
    for (const char *line; (line = await_line(server, false));) {
        if (starts_with(line, "START:"))
            return true;
        if (starts_with(line, "REJECT:")) {
            note("the game is off: %.300s", line);
            return false;
        }
    }
    return false;
}

static bool ready_engine(UsiEngine *engine, const Settings *settings, Rules rules, Error *error) {
    usi_engine_offer_conditions(engine, rules, settings->ponders);
    return usi_engine_new_game(engine, error);
}

static bool prepare_engine(Session *session, Rules rules, Error *error) {
    const Settings *settings = session->settings;
    if (ready_engine(&session->engine, settings, rules, error))
        return true;
    note("%s; restarting it", error->message);
    return usi_engine_restart(&session->engine, &settings->engine.setup, error) &&
           ready_engine(&session->engine, settings, rules, error);
}

static bool play(Session *session, Summary *summary, Error *error) {
    Text path = {0};
    scoresheet_begin(summary, session->settings, &path);
    note("playing %s against %s", color_name(summary->side),
         text_string(&summary->names[color_other(summary->side)]));
    bout_play(&session->server, &session->engine, summary, path.data);
    const bool saved = scoresheet_hand_in(summary, session->settings, path.data, error);
    text_destroy(&path);

    const Finish finish = record_finish(&summary->record);
    session->finished += finish.reason != FINISH_ABORT;
    Error kept_by_engine;
    usi_engine_game_over(&session->engine, summary->side, finish.winner, &kept_by_engine);
    return saved;
}

static bool read_summary(Summary *summary, const Text *lines, Error *error) {
    if (lines->length > SUMMARY_SIZE_LIMIT)
        return FAIL(error, "the server's game summary has more than %d bytes", SUMMARY_SIZE_LIMIT);
    return summary_parse(summary, text_string(lines), error) ||
           FAIL_AT(error, "the server's game summary");
}

static bool answer_summary(Session *session, const Text *lines, Error *error) {
    Summary summary = {0};
    bool ok = read_summary(&summary, lines, error) && prepare_engine(session, summary.rules, error);
    Text answer = {0};
    text_format(&answer, "%s%s%s", ok ? "AGREE" : "REJECT", summary.id.length > 0 ? " " : "",
                text_string(&summary.id));
    server_send(&session->server, answer.data);
    text_destroy(&answer);
    if (ok && await_start(&session->server))
        ok = play(session, &summary, error);
    summary_destroy(&summary);
    return ok;
}

// False only for a failure that connecting again would not cure.
static bool play_while_connected(Session *session, Error *error) {
    note("logged in as %s; waiting for a game", session->settings->user);
    Text lines = {0};
    bool ok = true;
    while (ok && wants_game(session) && await_summary(&session->server, &lines))
        ok = answer_summary(session, &lines, error);
    text_destroy(&lines);
    if (ok && session->server.ended)
        server_explain_end(&session->server, error);
    server_log_out(&session->server);
    return ok;
}

static bool pause_before_retry(const Settings *settings, int64_t failures, Error *error) {
    if (failures > settings->retries)
        return FAIL_AT(error, "giving up after %" PRId64 " failures in a row", failures);
    const int64_t doubled = settings->retry_wait << min_int64(failures - 1, 20);
    const int64_t wait = max_int64(min_int64(doubled, LONGEST_RETRY_WAIT), settings->retry_wait);
    note("%s; trying again in %g s", error->message, (double)wait / 1000);
    for (int64_t left = wait; left > 0 && !interrupt_requested(); left -= PAUSE_STEP)
        clock_sleep(min_int64(left, PAUSE_STEP));
    return true;
}

// If the very first login fails, the cause is most likely a mistake that no waiting cures.
static bool keep_connected(Session *session, Error *error) {
    int64_t failures = 0;
    for (bool first = true; wants_game(session); first = false) {
        const int64_t finished = session->finished;
        const bool logged_in = server_log_in(&session->server, session->settings, error);
        const int64_t since = clock_milliseconds();
        const bool ok = logged_in ? play_while_connected(session, error) : !first;
        server_close(&session->server);
        if (!ok)
            return false;
        if (session->finished > finished || clock_milliseconds() - since >= STEADY_CONNECTION)
            failures = 0;
        else if (wants_game(session) && !pause_before_retry(session->settings, ++failures, error))
            return false;
    }
    return true;
}

bool session_run(const Settings *settings, Error *error) {
    interrupt_watch();
    file_ignore_broken_pipes();
    Session session = {.settings = settings};
    bool ok = folder_create(settings->out, error) &&
              usi_engine_start(&session.engine, &settings->engine.setup, error) &&
              keep_connected(&session, error);
    if (session.finished < settings->games && (ok || interrupt_requested()))
        ok = FAIL(error, "interrupted after %" PRId64 " of %" PRId64 " games", session.finished,
                  settings->games);
    usi_engine_destroy(&session.engine);
    return ok;
}
