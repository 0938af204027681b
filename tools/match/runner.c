#include "match/runner.h"

#include "cli/arguments.h"
#include "client/interrupt.h"
#include "match/archive.h"
#include "match/report.h"
#include "match/workers.h"
#include "os/file.h"
#include "os/thread.h"

#include <inttypes.h>
#include <stdlib.h>

static bool resume_from(const Ledger *earlier, void *ledger, Error *error) {
    if (!ledger_pool(ledger, earlier, error)) {
        const Error cause = *error;
        return FAIL(error, "%s; give the same settings, or another -out", cause.message);
    }
    archive_note_other_builds(ledger, earlier);
    return true;
}

static bool open_folder(Match *match, Error *error) {
    const Settings *settings = match->settings;
    Ledger *ledger = &match->ledger;
    if (!folder_create(settings->out, error) ||
        !archive_visit_journals(settings->out, resume_from, ledger, error) ||
        !journal_claim(&match->journal, settings->out, settings->shard, error))
        return false;
    archive_sweep(settings->out, settings->shard);
    return journal_begin(&match->journal, ledger, error);
}

static bool prepare(Match *match, Error *error) {
    const Settings *settings = match->settings;
    match->ledger.schedule = settings->schedule;
    match->ledger.sprt = settings->sprt;
    if (!openings_load(&match->openings, &settings->openings, settings->rules, error) ||
        !lineup_introduce(&match->lineup, &match->ledger, error))
        return false;

    Text description = {0};
    settings_describe(settings, &match->openings, &description);
    journal_identify(&match->ledger, text_string(&description));
    text_destroy(&description);
    return !settings->out || open_folder(match, error);
}

static void note_circumstances(const Match *match) {
    const Settings *settings = match->settings;
    const Standings *standings = match->standings;
    if (standings->games > 0)
        program_note(PROGRAM_NAME, "%s: %s has %" PRId64 " of its games",
                     standings_are_final(standings) ? "the match is over" : "resuming",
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

bool runner_run(const Settings *settings, Error *error) {
    interrupt_watch();
    interrupt_watch_suspensions();
    Match match = {.settings = settings, .lineup = lineup_create(settings)};
    bool ok = prepare(&match, error);
    if (ok) {
        match.standings = standings_create(&match.ledger, settings->shard);
        note_circumstances(&match);
        ok = workers_play(&match, error);
        report_print(match.standings, settings->json);
        if (ok && !standings_are_final(match.standings))
            ok = FAIL(error, "interrupted; %s",
                      settings->out ? "the same command resumes the match"
                                    : "only a match with -out can be resumed");
    }
    free(match.standings);
    lineup_destroy(&match.lineup);
    journal_close(&match.journal);
    ledger_destroy(&match.ledger);
    openings_destroy(&match.openings);
    return ok;
}
