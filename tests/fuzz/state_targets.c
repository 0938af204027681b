// What the tools keep between runs: a match's journal, and the settings of tokin-play.
#include "fuzz/target.h"
#include "match/journal.h"
#include "match/report.h"
#include "play/settings.h"

static void seed_journal(Seeds *seeds) {
    seeds_add_sample(seeds, "tests/match/samples/version-1.journal");
    seeds_add_string(seeds,
                     "tokin-match-journal 1\nengine a\nengine b\nengine c\nseeds 2\n"
                     "run rounds 0 programs 1 2 3\ngame 6 1-0 9 1 crash\ngame 5 0-1 9 1 cra");
}

static void run_journal(Text *input) {
    enum { MOST_GAMES_REPORTED = 10000 };
    Journal journal = {0};
    Error error;
    if (journal_read(scratch_write("match.journal", input), &journal, &error) &&
        journal.schedule.players > 0 && journal.count <= MOST_GAMES_REPORTED) {
        Standings *standings = standings_create(&journal, WHOLE_MATCH);
        standings_print(standings, false, stdout);
        standings_print(standings, true, stdout);
        free(standings);
    }
    journal_destroy(&journal);
}

TARGET(journal, seed_journal, run_journal, 1000)

static void seed_settings(Seeds *seeds) {
    seeds_add_sample(seeds, "tests/play/samples/play.conf");
    seeds_add_string(seeds, "time 40/1h,30m\nthink 0.5\nlevel 3\nhandicap 2-piece\nlimit 256\n"
                            "time 5m+10\nrule try\ndepth 4\n");
}

static void run_settings(Text *input) {
    Settings settings = settings_default();
    Error error;
    settings_read(&settings, scratch_write("play.conf", input), &error);
    settings_remember("play.conf", SET_LEVEL, "7", &error);
    REQUIRE(settings.values[SET_LEVEL] >= 0 && settings.values[SET_LEVEL] <= FULL_STRENGTH);
}

TARGET(play_settings, seed_settings, run_settings, 1000)
