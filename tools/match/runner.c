#include "match/runner.h"

#include "cli/arguments.h"
#include "client/interrupt.h"
#include "match/archive.h"
#include "match/players.h"
#include "match/report.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/memory.h"
#include "os/random.h"
#include "os/thread.h"
#include "record/csa.h"

#include <inttypes.h>
#include <stdlib.h>

// In milliseconds.
enum { TICK = 1000, REDRAW_PAUSE = 100, SHUTDOWN_SPREAD = 100 };

typedef struct {
    const MatchSettings *settings;
    OpeningList openings;
    Players players; // the engines that were started first, for one worker to take over
    Halt halt;
    Wakeup *news; // wakes the thread that keeps the display

    // These are under the monitor, but for the journal's names and schedule, which never change.
    Monitor *monitor;
    Journal journal;
    JournalFile file;
    Standings *standings;
    Display display;
    int64_t next_index;
    int working;
    bool failed;
    Error failure;
} Match;

typedef struct {
    Match *match;
    Players players;
    Thread *thread;
} MatchWorker;

static void halt(Match *match) {
    atomic_store(&match->halt.requested, true);
    wakeup_signal(match->halt.wakeup);
}

// Under the monitor.
static void give_up(Match *match, const Error *error) {
    if (!match->failed && !interrupt_requested()) {
        match->failed = true;
        match->failure = *error;
    }
    halt(match);
}

static bool take_pairing(Match *match, Pairing *pairing) {
    const Schedule *schedule = &match->journal.schedule;
    const int64_t games = schedule_games(schedule);
    monitor_lock(match->monitor);
    int64_t index = match->next_index;
    while (index < games &&
           (!shard_has_game(match->settings->shard, index) || journal_find(&match->journal, index)))
        index++;
    match->next_index = index + 1;
    monitor_unlock(match->monitor);
    *pairing = schedule_pairing(schedule, index);
    return index < games && !atomic_load(&match->halt.requested);
}

static void tell_of_blame(Match *match, const MatchGame *game, const Pairing *pairing,
                          Color color) {
    const UsiEngine *engine = game->engines[color];
    const Outcome *verdict = &game->referee.verdict;
    Text what = {0};
    Text path = {0};
    if (engine->fault != ENGINE_SOUND)
        text_append(&what, engine->failure.message);
    else
        text_format(&what, tr("%s lost by %s: %s"), text_string(&engine->name),
                    tr(referee_ending_name(verdict->ending)), game->referee.detail);
    archive_transcript_path(game->settings->out, pairing->index, color, &path);
    display_clear(&match->display);
    program_note(PROGRAM_NAME, "game %" PRId64 ": %s (see %s)", pairing->index + 1,
                 text_string(&what), text_string(&path));
    text_destroy(&what);
    text_destroy(&path);
}

static void print_record(Match *match, const Record *record) {
    Text text = {0};
    text_append(&text, match->standings->games > 0 ? CSA_SEPARATOR : "");
    archive_format_record(record, &text);
    display_clear(&match->display);
    fputs(text.data, stdout);
    fflush(stdout);
    text_destroy(&text);
}

// The journal's line is what makes a game count, so it comes after the game's files.
static bool enter_result(Match *match, const MatchGame *game, const Pairing *pairing,
                         const Game *opening, Error *error) {
    const Referee *referee = &game->referee;
    JournalEntry entry = {.ending = referee->verdict.ending,
                          .winner = referee->verdict.winner,
                          .plies = (uint32_t)(referee->game.length - opening->length),
                          .signature = game_signature(&referee->game)};
    // Without a clock, a match gives the same result on any machine, and times would spoil that.
    for (Color color = BLACK; color < COLOR_COUNT && match_game_is_timed(game); color++)
        entry.spent[color] = game->spent[color];
    monitor_lock(match->monitor);
    // After a failed write the journal may end in a torn line, which nothing must follow.
    const bool ok =
        !match->failed && journal_file_append(&match->file, pairing->index, entry, error);
    if (ok) {
        if (match->settings->prints_records)
            print_record(match, &game->record);
        journal_add(&match->journal, pairing->index, entry);
        standings_count(match->standings, pairing->index);
        for (Color color = BLACK; color < COLOR_COUNT; color++)
            if (match_game_blames(game, color))
                tell_of_blame(match, game, pairing, color);
        const int64_t interval = match->settings->rating_interval;
        if (interval > 0 && match->standings->games % interval == 0)
            display_keep_table(&match->display);
    } else {
        give_up(match, error);
    }
    if (standings_are_final(match->standings))
        halt(match);
    monitor_unlock(match->monitor);
    wakeup_signal(match->news);
    return ok;
}

// A batch system that ends a job signals the engines too, and perhaps a moment before us.
static bool died_in_shutdown(const MatchGame *game) {
    if (game->referee.verdict.ending != ENDING_CRASH)
        return false;
    clock_sleep(SHUTDOWN_SPREAD);
    return interrupt_requested();
}

// Clocks and timeouts run on while we are suspended, by Ctrl-Z or a batch system.
static bool spoiled_by_suspension(const MatchGame *game) {
    return match_game_is_timed(game) || match_game_blames(game, BLACK) ||
           match_game_blames(game, WHITE);
}

typedef enum { ATTEMPT_DONE, ATTEMPT_SPOILED, ATTEMPT_FAILED } Attempt;

static Attempt attempt_game(MatchWorker *worker, const Pairing *pairing, const Game *opening,
                            Error *error) {
    Match *match = worker->match;
    if (!players_start_pairing(&worker->players, pairing, &match->journal, error))
        return ATTEMPT_FAILED;
    MatchGame game = {.settings = match->settings, .halt = &match->halt};
    for (Color color = BLACK; color < COLOR_COUNT; color++) {
        game.players[color] = &match->settings->players[pairing->players[color]];
        game.engines[color] = &worker->players.engines[pairing->players[color]];
    }

    const CalendarText started = clock_calendar();
    const int suspensions = interrupt_suspensions();
    Attempt attempt = ATTEMPT_DONE;
    if (!match_game_play(&game, opening) || died_in_shutdown(&game))
        halt(match);
    else if (interrupt_suspensions() != suspensions && spoiled_by_suspension(&game))
        attempt = ATTEMPT_SPOILED;
    else if (!archive_save(&game, pairing, &match->journal, started.text, error) ||
             !enter_result(match, &game, pairing, opening, error))
        attempt = ATTEMPT_FAILED;

    for (Color color = BLACK; color < COLOR_COUNT; color++)
        if (match_game_blames(&game, color) || game.players[color]->restarts)
            players_dismiss(&worker->players, pairing->players[color]);
    match_game_destroy(&game);
    return attempt;
}

static void work(void *argument) {
    MatchWorker *worker = argument;
    Match *match = worker->match;
    Game opening = {0};
    Error error = {0};
    Attempt attempt = ATTEMPT_DONE;
    for (Pairing pairing; attempt == ATTEMPT_DONE && take_pairing(match, &pairing);) {
        opening_list_get(&match->openings, pairing.round, &opening);
        do
            attempt = attempt_game(worker, &pairing, &opening, &error);
        while (attempt == ATTEMPT_SPOILED);
    }
    game_destroy(&opening);

    monitor_lock(match->monitor);
    if (attempt == ATTEMPT_FAILED)
        give_up(match, &error);
    match->working--;
    monitor_unlock(match->monitor);
    wakeup_signal(match->news);
    players_destroy(&worker->players);
}

static void start_worker(MatchWorker *worker) {
    Match *match = worker->match;
    monitor_lock(match->monitor);
    worker->thread = thread_start(work, worker);
    match->working += worker->thread != NULL;
    if (!worker->thread) {
        Error error;
        error_format(&error, "the system has too few threads for this -concurrency");
        give_up(match, &error);
    }
    monitor_unlock(match->monitor);
}

static void supervise(Match *match) {
    for (;;) {
        if (interrupt_requested())
            halt(match);
        wakeup_clear(match->news);
        monitor_lock(match->monitor);
        const bool done = match->working == 0;
        (done ? display_clear : display_update)(&match->display);
        monitor_unlock(match->monitor);
        if (done)
            return;
        if (match->display.progress.on_terminal)
            clock_sleep(REDRAW_PAUSE);
        process_wait(NULL, 0, match->news, TICK);
    }
}

static void run_workers(Match *match) {
    const size_t count = (size_t)min_int64(match->settings->concurrency,
                                           match->standings->planned - match->standings->games);
    MatchWorker *workers = memory_zeroed(count, sizeof *workers);
    for (size_t i = 0; i < count; i++) {
        workers[i] =
            (MatchWorker){match, i == 0 ? match->players : players_create(match->settings), NULL};
        start_worker(&workers[i]);
    }
    match->players = (Players){0};
    supervise(match);
    for (size_t i = 0; i < count; i++) {
        if (workers[i].thread)
            thread_join(workers[i].thread);
        players_destroy(&workers[i].players);
    }
    free(workers);
}

// Plays the games that the journal lacks, until the standings are final, the user interrupts or
// something fails. A game that is unfinished then leaves no trace.
static bool play_games(Match *match, Error *error) {
    if (standings_are_final(match->standings))
        return true;
    match->halt.wakeup = wakeup_create(error);
    match->news = wakeup_create(error);
    match->monitor = monitor_create();
    match->display = display_start(match->standings);
    const bool equipped = match->halt.wakeup && match->news;
    if (equipped)
        run_workers(match);
    if (match->failed)
        *error = match->failure;
    monitor_destroy(match->monitor);
    wakeup_destroy(match->halt.wakeup);
    wakeup_destroy(match->news);
    return equipped && !match->failed;
}

static bool resume_from(const Journal *earlier, void *journal, Error *error) {
    if (!journal_pool(journal, earlier, error)) {
        const Error cause = *error;
        return FAIL(error, "%s; give the same settings, or another -out", cause.message);
    }
    archive_note_other_builds(journal, earlier);
    return true;
}

static bool open_folder(Match *match, const char *openings_path, Error *error) {
    const MatchSettings *settings = match->settings;
    const bool keeps_openings = !settings->openings.path && match->openings.count > 1;
    if (!archive_create(settings->out, error) ||
        !archive_visit_journals(settings->out, resume_from, &match->journal, error) ||
        !journal_file_claim(&match->file, settings->out, settings->shard, error) ||
        (keeps_openings && !opening_list_save(&match->openings, openings_path, error)))
        return false;
    archive_sweep(settings->out, settings->shard);
    return journal_file_begin(&match->file, &match->journal, error);
}

// What an earlier run in the folder chose. The count is -1 if there was none.
typedef struct {
    int64_t count, seed;
} EarlierOpenings;

static bool recall_openings(const Journal *journal, void *earlier, Error *error) {
    (void)error;
    *(EarlierOpenings *)earlier = (EarlierOpenings){journal_openings_field(journal, "count"),
                                                    journal_openings_field(journal, "seed")};
    return true;
}

// Shards cannot talk to each other, so they must not draw.
static int64_t choose_seed(const MatchSettings *settings) {
    if (settings->shard.count > 1) {
        program_note(PROGRAM_NAME, "all shards use seed=1; give -srand N for other openings");
        return 1;
    }
    Random random = random_stream((uint64_t)clock_microseconds(), (uint64_t)file_owner_id());
    const int64_t seed = (int64_t)random_below(&random, INT32_MAX);
    program_note(PROGRAM_NAME, "shuffling the openings with seed=%" PRId64, seed);
    return seed;
}

static bool load_openings(Match *match, const char *kept_path, Error *error) {
    const MatchSettings *settings = match->settings;
    EarlierOpenings earlier = {-1, NO_SEED};
    if (settings->out && path_kind(settings->out) == PATH_FOLDER &&
        !archive_visit_journals(settings->out, recall_openings, &earlier, error))
        return false;
    OpeningChoice choice = settings->openings;
    const bool from_book = !choice.path;
    // A match that began from the bare position goes on from there.
    if (from_book && earlier.count == 1)
        choice.plies = 0;
    else if (from_book && earlier.count > 1 && path_kind(kept_path) == PATH_FILE)
        choice.path = kept_path;
    if (!opening_list_load(&match->openings, &choice, settings->rules, error))
        return false;
    if (choice.order == ORDER_RANDOM ||
        (choice.order == ORDER_USUAL && from_book && match->openings.count > 1))
        opening_list_shuffle(&match->openings, choice.seed != NO_SEED    ? choice.seed
                                               : earlier.seed != NO_SEED ? earlier.seed
                                                                         : choose_seed(settings));
    return true;
}

static bool prepare(Match *match, Error *error) {
    const MatchSettings *settings = match->settings;
    match->journal.schedule = settings->schedule;
    match->journal.sprt = settings->sprt;
    Text openings_path = {0};
    Text description = {0};
    if (settings->out)
        path_join(&openings_path, settings->out, ARCHIVE_OPENINGS);
    bool ok = load_openings(match, text_string(&openings_path), error) &&
              players_introduce(&match->players, &match->journal, error);
    if (ok) {
        match_settings_describe(settings, &match->openings, &description);
        journal_identify(&match->journal, text_string(&description));
        ok = !settings->out || open_folder(match, openings_path.data, error);
    }
    text_destroy(&openings_path);
    text_destroy(&description);
    return ok;
}

static void note_circumstances(const Match *match) {
    const MatchSettings *settings = match->settings;
    const Standings *standings = match->standings;
    if (standings->games > 0)
        program_note(PROGRAM_NAME, "%s: %s has %" PRId64 " of its games",
                     standings_are_final(standings) ? tr("the match is over") : tr("resuming"),
                     settings->out, standings->games);

    bool timed = false;
    for (int i = 0; i < settings->schedule.players; i++)
        timed |=
            time_control_is_set(&settings->players[i].control) || settings->players[i].movetime;
    if (timed && settings->concurrency > thread_processor_count())
        program_note(PROGRAM_NAME,
                     "%" PRId64 " games at once on %d processors will be short of time",
                     settings->concurrency, thread_processor_count());
}

bool runner_run(const MatchSettings *settings, Error *error) {
    interrupt_watch();
    interrupt_watch_suspensions();
    Match match = {.settings = settings, .players = players_create(settings)};
    bool ok = prepare(&match, error);
    if (ok) {
        match.standings = standings_create(&match.journal, settings->shard);
        note_circumstances(&match);
        ok = play_games(&match, error);
        standings_print(match.standings, settings->json,
                        settings->prints_records ? stderr : stdout);
        if (ok && !standings_are_final(match.standings))
            ok = FAIL(error, "interrupted; %s",
                      settings->out ? tr("the same command resumes the match")
                                    : tr("only a match with -out can be resumed"));
    }
    free(match.standings);
    players_destroy(&match.players);
    journal_file_close(&match.file);
    journal_destroy(&match.journal);
    opening_list_destroy(&match.openings);
    return ok;
}
