#include "csa/session.h"

#include "client/interrupt.h"
#include "csa/game.h"
#include "csa/scoresheet.h"
#include "os/clock.h"
#include "os/file.h"
#include "record/scan.h"

#include <inttypes.h>
#include <string.h>

// In milliseconds. A connection that lasts so long was no failure, even if it brought no game.
enum {
    LONGEST_RETRY_WAIT = 60000,
    STEADY_CONNECTION = 60000,
    PAUSE_STEP = 100,
    NEXT_OFFER_WAIT = 1000
};

typedef struct {
    const CsaSettings *settings;
    UsiEngine engine;
    Server server;
    int64_t started, finished; // games
    int64_t offer_wait;        // for the next summary on this connection
} CsaSession;

static bool wants_game(const CsaSession *session) {
    const int64_t games = session->settings->games;
    return (games == 0 || session->finished < games) && !interrupt_requested();
}

// Gives up on a summary just past its size limit.
static bool await_summary(CsaSession *session, Text *lines) {
    Server *server = &session->server;
    if (!server_await(server, "BEGIN Game_Summary", session->offer_wait, true))
        return false;
    text_clear(lines);
    for (const char *line; (line = server_await(server, "", INT64_MAX, true));) {
        if (strcmp(line, "END Game_Summary") == 0 || lines->length > SUMMARY_SIZE_LIMIT)
            return true;
        if (strcmp(line, "BEGIN Game_Summary") == 0)
            text_clear(lines);
        else
            text_format(lines, "%s\n", line);
    }
    return false;
}

// Once we have agreed, an interrupt waits for the game.
static bool await_start(Server *server) {
    for (const char *line; (line = server_await(server, "", INT64_MAX, false));) {
        if (starts_with(line, "START:"))
            return true;
        if (starts_with(line, "REJECT:")) {
            note("the game is off: %.300s", line);
            return false;
        }
    }
    return false;
}

static bool ready_engine(CsaSession *session, const Summary *summary, Error *error) {
    // A server sees no mate, only a resignation, and calls the draw as soon as the last ply is
    // played. Engines count a mate on the last ply that they are told of.
    Rules rules = summary->rules;
    rules.move_limit -= rules.move_limit > 1;
    const GameClock clock = summary_start_clock(summary, summary->side);
    usi_engine_offer_conditions(&session->engine, rules, session->settings->ponders);
    usi_engine_offer_margins(&session->engine, game_clock_allowance(&clock));
    return usi_engine_new_game(&session->engine, error);
}

static bool prepare_engine(CsaSession *session, const Summary *summary, Error *error) {
    if (ready_engine(session, summary, error))
        return true;
    note("%s; restarting it", error->message);
    return usi_engine_restart(&session->engine, &session->settings->engine.setup, error) &&
           ready_engine(session, summary, error);
}

static bool play(CsaSession *session, Summary *summary, Error *error) {
    Text path = {0};
    scoresheet_begin(summary, session->settings, &path);
    note("playing %s against %s", tr(color_name(summary->side)),
         text_string(&summary->names[color_other(summary->side)]));
    csa_game_play(&session->server, &session->engine, summary, path.data);
    const bool saved =
        scoresheet_hand_in(summary, session->settings, path.data, session->started++ == 0, error);
    text_destroy(&path);

    const Outcome finish = record_finish(&summary->record);
    session->finished += finish.ending != ENDING_ABORT;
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

static bool answer_summary(CsaSession *session, const Text *lines, Error *error) {
    Summary summary = {0};
    bool ok = read_summary(&summary, lines, error) && prepare_engine(session, &summary, error);
    Text answer = {0};
    text_format(&answer, "%s%s%s", ok ? "AGREE" : "REJECT", summary.id.length > 0 ? " " : "",
                text_string(&summary.id));
    server_send(&session->server, answer.data);
    text_destroy(&answer);
    if (ok && await_start(&session->server))
        ok = play(session, &summary, error);
    // shogi-server offers one game a login, yet may leave the connection open for a minute, in
    // which a floodgate round would pass. With any server, a new login is the sure way to go on.
    session->offer_wait = summary.is_from_shogi_server ? 0 : NEXT_OFFER_WAIT;
    summary_destroy(&summary);
    return ok;
}

// False only for a failure that connecting again would not cure.
static bool play_while_connected(CsaSession *session, Error *error) {
    note("logged in as %s; waiting for a game", session->settings->user);
    Text lines = {0};
    bool ok = true;
    session->offer_wait = INT64_MAX;
    while (ok && wants_game(session) && await_summary(session, &lines))
        ok = answer_summary(session, &lines, error);
    text_destroy(&lines);
    if (ok && session->server.ended)
        server_explain_end(&session->server, error);
    else if (ok)
        error_format(error, "no game was played");
    server_log_out(&session->server);
    return ok;
}

static void pause_before_retry(const CsaSettings *settings, int64_t doublings, const Error *cause) {
    const int64_t doubled = settings->retry_wait << min_int64(doublings, 20);
    const int64_t wait = max_int64(min_int64(doubled, LONGEST_RETRY_WAIT), settings->retry_wait);
    note("%s; trying again in %g s", cause->message, (double)wait / 1000);
    for (int64_t left = wait; left > 0 && !interrupt_requested(); left -= PAUSE_STEP)
        clock_sleep(min_int64(left, PAUSE_STEP));
}

// A server gives no reason, and keeps the login of a game that was cut off until that game ends.
static void explain_refusal(bool is_first, Error *error) {
    const Error refusal = *error;
    error_format(error, "%.400s: %s", refusal.message,
                 is_first
                     ? tr("either that name is still logged in, or the name or password is wrong")
                     : tr("it probably still holds the earlier login"));
}

// If the very first login fails, the cause is most likely a mistake that no waiting cures.
static bool keep_connected(CsaSession *session, Error *error) {
    int64_t failures = 0;
    int64_t waits = 0; // since the last good login
    for (bool first = true; wants_game(session); first = false) {
        const int64_t started = session->started;
        const bool logged_in = server_log_in(&session->server, session->settings, error);
        const int64_t since = clock_milliseconds();
        const bool ok = logged_in ? play_while_connected(session, error) : !first;
        if (session->server.refused)
            explain_refusal(first, error);
        server_close(&session->server);
        if (!ok)
            return false;
        waits = logged_in ? 0 : waits;
        if (session->started > started || clock_milliseconds() - since >= STEADY_CONNECTION)
            failures = 0;
        else if (wants_game(session) && ++failures > session->settings->retries)
            return FAIL_AT(error, "giving up after %" PRId64 " failures in a row", failures);
        else if (wants_game(session))
            pause_before_retry(session->settings, waits++, error);
    }
    return true;
}

bool csa_session_run(const CsaSettings *settings, Error *error) {
    interrupt_watch();
    file_ignore_broken_pipes();
    CsaSession session = {.settings = settings};
    bool ok = (path_is_standard_stream(settings->out) || folder_create(settings->out, error)) &&
              usi_engine_start(&session.engine, &settings->engine.setup, error) &&
              keep_connected(&session, error);
    if (session.finished < settings->games && (ok || interrupt_requested()))
        ok = FAIL(error, "interrupted after %" PRId64 " of %" PRId64 " games", session.finished,
                  settings->games);
    usi_engine_destroy(&session.engine);
    return ok;
}
