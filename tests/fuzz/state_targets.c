// What the tools keep between runs: a match's journal, and the settings of tokin-play.
// And what is typed to tokin-play.
#include "fuzz/peers.h"
#include "fuzz/target.h"
#include "match/journal.h"
#include "match/report.h"
#include "play/ui.h"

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
    PlaySettings settings = play_settings_default();
    Error error;
    play_settings_read(&settings, scratch_write("play.conf", input), &error);
    play_settings_remember("play.conf", SET_LEVEL, "7", &error);
    REQUIRE(settings.values[SET_LEVEL] >= 0 && settings.values[SET_LEVEL] <= FULL_STRENGTH);
}

TARGET(play_settings, seed_settings, run_settings, 1000)

static void seed_commands(Seeds *seeds) {
    seeds_add_string(seeds,
                     "7g7f\n33\n34\n８８\n2b\ny\nundo\nredo\ngoto 1\nnext\n同　銀\nP\nattacks\n"
                     "language ja\nmoves\nreturn\nresign\nback\ngo\ntime 1m+1\nhint\n");
    seeds_add_string(seeds,
                     "edit\nclear k5a ▲５四歩 5d5c +r1i x1i G*2 rest white done\nimpasse\n"
                     "declare\nnew 2-piece\nrule try\nswitch\nflip\nsfen " MIDDLE_GAME "\nhelp\n");
}

// Commands that name files or run long searches are left out.
static bool is_harmless(const char *line) {
    static const char *const others[] = {"save", "保存",   "load",  "読込",     "mate",
                                         "詰み", "defend", "受け",  "読み込み", "review",
                                         "検討", "解析",   "感想戦"};
    const TypedWord command = typed_word_next(&line);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (view_is_any_case(view_of(command.text), others[i]))
            return false;
    return true;
}

static void run_commands(Text *input) {
    peers_script_engine((StringView){0});
    language_set_japanese(false); // as an earlier input may have changed it
    PlayUi ui;
    ui_init(&ui);
    ui_obey(&ui, "play both");
    ui_obey(&ui, "new");
    Text screen = {0};
    char *cursor = input->data;
    for (const char *line; (line = input_next_line(&cursor));) {
        if (is_harmless(line))
            ui_obey(&ui, line);
        live_advance(&ui.live);
        text_clear(&screen);
        board_append(&ui, 0, &screen);
        board_append_status(&ui, &screen);
    }
    require_sound(ui_position(&ui));
    text_destroy(&screen);
    ui_destroy(&ui);
}

TARGET(play_commands, seed_commands, run_commands, 300)
