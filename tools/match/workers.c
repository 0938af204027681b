#include "match/workers.h"

#include "cli/arguments.h"
#include "client/interrupt.h"
#include "match/archive.h"
#include "match/display.h"
#include "os/clock.h"
#include "os/memory.h"
#include "os/thread.h"

#include <inttypes.h>
#include <stdlib.h>

// In milliseconds.
enum { TICK = 1000, REDRAW_PAUSE = 100, SHUTDOWN_SPREAD = 100 };

typedef struct {
    Match *match;
    Halt halt;
    Wakeup *news; // wakes the thread that keeps the display

    // These, and the match's entries, journal and standings, are under the monitor.
    Monitor *monitor;
    Display display;
    int64_t next_index;
    int working;
    bool failed;
    Error failure;
} Crew;

typedef struct {
    Crew *crew;
    Lineup lineup;
    Thread *thread;
} Worker;

static void halt(Crew *crew) {
    atomic_store(&crew->halt.requested, true);
    wakeup_signal(crew->halt.wakeup);
}

// Under the monitor.
static void give_up(Crew *crew, const Error *error) {
    if (!crew->failed && !interrupt_requested()) {
        crew->failed = true;
        crew->failure = *error;
    }
    halt(crew);
}

static bool take_fixture(Crew *crew, Fixture *fixture) {
    const Match *match = crew->match;
    const Schedule *schedule = &match->ledger.schedule;
    const int64_t games = schedule_games(schedule);
    monitor_lock(crew->monitor);
    int64_t index = crew->next_index;
    while (index < games &&
           (!shard_has_game(match->settings->shard, index) || ledger_find(&match->ledger, index)))
        index++;
    crew->next_index = index + 1;
    monitor_unlock(crew->monitor);
    *fixture = schedule_fixture(schedule, index);
    return index < games && !atomic_load(&crew->halt.requested);
}

static void tell_of_blame(Crew *crew, const Bout *bout, const Fixture *fixture, Color color) {
    const UsiEngine *engine = bout->engines[color];
    const Verdict *verdict = &bout->referee.verdict;
    Text what = {0};
    Text path = {0};
    if (engine->fault != ENGINE_SOUND)
        text_append(&what, engine->failure.message);
    else
        text_format(&what, "%s lost by %s: %s", text_string(&engine->name),
                    cause_name(verdict->cause), verdict->detail);
    archive_transcript_path(bout->settings->out, fixture->index, color, &path);
    display_clear(&crew->display);
    program_note(PROGRAM_NAME, "game %" PRId64 ": %s (see %s)", fixture->index + 1,
                 text_string(&what), text_string(&path));
    text_destroy(&what);
    text_destroy(&path);
}

// The journal's line is what makes a game count, so it comes after the game's files.
static bool enter_result(Crew *crew, const Bout *bout, const Fixture *fixture, const Game *opening,
                         Error *error) {
    Match *match = crew->match;
    const Referee *referee = &bout->referee;
    const Entry entry = {.cause = referee->verdict.cause,
                         .winner = referee->verdict.winner,
                         .plies = (uint32_t)(referee->game.length - opening->length),
                         .signature = game_signature(&referee->game)};
    monitor_lock(crew->monitor);
    // After a failed write the journal may end in a torn line, which nothing must follow.
    const bool ok = !crew->failed && journal_append(&match->journal, fixture->index, entry, error);
    if (ok) {
        ledger_add(&match->ledger, fixture->index, entry);
        standings_count(match->standings, fixture->index);
        for (Color color = BLACK; color < COLOR_COUNT; color++)
            if (bout_blames(bout, color))
                tell_of_blame(crew, bout, fixture, color);
        const int64_t interval = match->settings->rating_interval;
        if (interval > 0 && match->standings->games % interval == 0)
            display_keep_table(&crew->display);
    } else {
        give_up(crew, error);
    }
    if (standings_are_final(match->standings))
        halt(crew);
    monitor_unlock(crew->monitor);
    wakeup_signal(crew->news);
    return ok;
}

// A batch system that ends a job signals the engines too, and perhaps a moment before us.
static bool died_in_shutdown(const Bout *bout) {
    if (bout->referee.verdict.cause != CAUSE_CRASH)
        return false;
    clock_sleep(SHUTDOWN_SPREAD);
    return interrupt_requested();
}

// Clocks and timeouts run on while we are suspended, by Ctrl-Z or a batch system.
static bool spoiled_by_suspension(const Bout *bout) {
    const GameClock *clocks = bout->referee.clocks;
    return time_control_is_set(&clocks[BLACK].control) ||
           time_control_is_set(&clocks[WHITE].control) || bout_blames(bout, BLACK) ||
           bout_blames(bout, WHITE);
}

typedef enum { ATTEMPT_DONE, ATTEMPT_SPOILED, ATTEMPT_FAILED } Attempt;

static Attempt attempt_game(Worker *worker, const Fixture *fixture, const Game *opening,
                            Error *error) {
    Crew *crew = worker->crew;
    const Match *match = crew->match;
    if (!lineup_prepare(&worker->lineup, fixture, &match->ledger, error))
        return ATTEMPT_FAILED;
    Bout bout = {.settings = match->settings, .halt = &crew->halt};
    for (Color color = BLACK; color < COLOR_COUNT; color++) {
        bout.players[color] = &match->settings->players[fixture->players[color]];
        bout.engines[color] = &worker->lineup.engines[fixture->players[color]];
    }

    const CalendarText started = clock_calendar();
    const int suspensions = interrupt_suspensions();
    Attempt attempt = ATTEMPT_DONE;
    if (!bout_play(&bout, opening) || died_in_shutdown(&bout))
        halt(crew);
    else if (interrupt_suspensions() != suspensions && spoiled_by_suspension(&bout))
        attempt = ATTEMPT_SPOILED;
    else if (!archive_save(&bout, fixture, &match->ledger, started.text, error) ||
             !enter_result(crew, &bout, fixture, opening, error))
        attempt = ATTEMPT_FAILED;

    for (Color color = BLACK; color < COLOR_COUNT; color++)
        if (bout_blames(&bout, color) || bout.players[color]->restarts)
            lineup_dismiss(&worker->lineup, fixture->players[color]);
    bout_destroy(&bout);
    return attempt;
}

static void work(void *argument) {
    Worker *worker = argument;
    Crew *crew = worker->crew;
    Game opening = {0};
    Error error = {0};
    Attempt attempt = ATTEMPT_DONE;
    for (Fixture fixture; attempt == ATTEMPT_DONE && take_fixture(crew, &fixture);) {
        openings_get(&crew->match->openings, fixture.round, &opening);
        do
            attempt = attempt_game(worker, &fixture, &opening, &error);
        while (attempt == ATTEMPT_SPOILED);
    }
    game_destroy(&opening);

    monitor_lock(crew->monitor);
    if (attempt == ATTEMPT_FAILED)
        give_up(crew, &error);
    crew->working--;
    monitor_unlock(crew->monitor);
    wakeup_signal(crew->news);
    lineup_destroy(&worker->lineup);
}

static void start_worker(Worker *worker) {
    Crew *crew = worker->crew;
    monitor_lock(crew->monitor);
    worker->thread = thread_start(work, worker);
    crew->working += worker->thread != NULL;
    if (!worker->thread)
        give_up(crew, &(Error){"the system has too few threads for this -concurrency"});
    monitor_unlock(crew->monitor);
}

static void supervise(Crew *crew) {
    for (;;) {
        if (interrupt_requested())
            halt(crew);
        wakeup_clear(crew->news);
        monitor_lock(crew->monitor);
        const bool done = crew->working == 0;
        (done ? display_clear : display_update)(&crew->display);
        monitor_unlock(crew->monitor);
        if (done)
            return;
        if (crew->display.progress.on_terminal)
            clock_sleep(REDRAW_PAUSE);
        process_wait(NULL, 0, crew->news, TICK);
    }
}

static void run_crew(Crew *crew) {
    Match *match = crew->match;
    const size_t count = (size_t)min_int64(match->settings->concurrency,
                                           match->standings->planned - match->standings->games);
    Worker *workers = memory_zeroed(count, sizeof *workers);
    for (size_t i = 0; i < count; i++) {
        workers[i] = (Worker){crew, i == 0 ? match->lineup : lineup_create(match->settings), NULL};
        start_worker(&workers[i]);
    }
    match->lineup = (Lineup){0};
    supervise(crew);
    for (size_t i = 0; i < count; i++) {
        if (workers[i].thread)
            thread_join(workers[i].thread);
        lineup_destroy(&workers[i].lineup);
    }
    free(workers);
}

bool workers_play(Match *match, Error *error) {
    if (standings_are_final(match->standings))
        return true;
    Crew crew = {.match = match,
                 .halt.wakeup = wakeup_create(error),
                 .news = wakeup_create(error),
                 .monitor = monitor_create(),
                 .display = display_start(match->standings)};
    const bool equipped = crew.halt.wakeup && crew.news;
    if (equipped)
        run_crew(&crew);
    if (crew.failed)
        *error = crew.failure;
    monitor_destroy(crew.monitor);
    wakeup_destroy(crew.halt.wakeup);
    wakeup_destroy(crew.news);
    return equipped && !crew.failed;
}
