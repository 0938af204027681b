#include "match/game.h"
#include "match/journal.h"
#include "match/report.h"
#include "os/file.h"
#include "os/random.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

TEST(each_round_has_each_pairing_in_both_colours) {
    for (int players = 2; players <= 7; players++) {
        for (int seeds = 1; seeds < players; seeds++) {
            const Schedule schedule = {players, seeds, 3};
            int met[7][7] = {0};
            for (int64_t index = 0; index < schedule_games(&schedule); index++) {
                const Pairing pairing = schedule_pairing(&schedule, index);
                const Pairing twin = schedule_pairing(&schedule, index ^ 1);
                CHECK(twin.players[WHITE] == pairing.players[BLACK] && twin.round == pairing.round);
                CHECK_INT(met[pairing.players[BLACK]][pairing.players[WHITE]]++, pairing.round);
            }
            for (int a = 0; a < players; a++)
                for (int b = 0; b < players; b++)
                    CHECK_INT(met[a][b], a != b && min_int(a, b) < seeds ? 3 : 0);
        }
    }
}

TEST(each_game_is_in_one_shard) {
    const Schedule schedule = {3, 2, 5};
    for (int64_t count = 1; count <= 20; count++) {
        int64_t total = 0;
        for (Shard shard = {1, count}; shard.index <= count; shard.index++) {
            int64_t games = 0;
            for (int64_t index = 0; index < 30; index++)
                games += shard_has_game(shard, index);
            CHECK_INT(schedule_games_of_shard(&schedule, shard), games);
            total += games;
        }
        CHECK_INT(total, 30);
    }
}

static JournalEntry random_entry(Random *random) {
    const Ending cause = (Ending)(1 + random_below(random, ENDING_COUNT - 1));
    return (JournalEntry){
        cause,
        (uint8_t)random_below(random, ending_is_forfeit(cause) ? 2 : 3),
        (uint32_t)random_below(random, 300),
        random_next(random) >> 1,
        {{1 + (int64_t)random_below(random, 99), 7000}, {9, (int64_t)random_below(random, 9999)}}};
}

static Journal duel(void) {
    Journal journal = {.schedule = {2, 1, 200}, .sprt = {SPRT_LOGISTIC, 0, 150, 0.05, 0.05}};
    text_append(&journal.names[0], "one");
    text_append(&journal.names[1], "と金 2");
    journal_identify(&journal, "setting rule CSARule27\n");
    return journal;
}

static void check_same_report(const Standings *a, const Standings *b) {
    Text texts[2] = {0};
    standings_format_json(a, &texts[0]);
    standings_format_json(b, &texts[1]);
    CHECK_STRING(text_string(&texts[0]), text_string(&texts[1]));
    text_destroy(&texts[0]);
    text_destroy(&texts[1]);
}

TEST(the_order_in_which_games_finish_changes_nothing) {
    Random random = {4};
    Journal journal = duel();
    Standings *running = standings_create(&journal, WHOLE_MATCH);
    while (running->games < running->planned) {
        const int64_t index = (int64_t)random_below(&random, 400);
        if (journal_add(&journal, index, random_entry(&random)))
            standings_count(running, index);
    }
    Standings *afresh = standings_create(&journal, WHOLE_MATCH);
    check_same_report(running, afresh);
    CHECK_INT(afresh->sprt.decision, SPRT_ACCEPTS_H0);
    CHECK_INT(pentanomial_pairs(&afresh->totals[1].pairs), 200);
    free(running);
    free(afresh);
    journal_destroy(&journal);
}

static void write_games(const char *folder, const Journal *journal) {
    JournalFile file = {0};
    Error error;
    CHECK(journal_file_claim(&file, folder, WHOLE_MATCH, &error));
    CHECK_THAT(journal_file_catch_up(&file, journal, &error), "%s", error.message);
    journal_file_close(&file);
}

TEST(a_journal_torn_at_any_byte_loses_only_its_last_line_and_mends) {
    Random random = {5};
    Journal journal = duel();
    for (int64_t index = 0; index < 6; index++)
        journal_add(&journal, index, random_entry(&random));
    const char *folder = check_scratch_path("");
    const char *path = check_scratch_path("match.journal");
    write_games(folder, &journal);
    Text bytes = {0};
    Error error;
    CHECK(file_read_whole(path, 10000, &bytes, &error));
    Standings *expected = standings_create(&journal, WHOLE_MATCH);

    size_t whole_games = 0;
    for (size_t size = 0, line = 0; size < bytes.length; size++) {
        if (bytes.data[size] == '\n') {
            whole_games += strncmp(bytes.data + line, "game", 4) == 0;
            line = size + 1;
        }
        Journal torn = {0};
        CHECK(file_write_whole(path, bytes.data, size, &error));
        CHECK_THAT(journal_read(path, &torn, &error), "%s", error.message);
        CHECK_INT(torn.count, whole_games);
        journal_destroy(&torn);

        write_games(folder, &journal);
        CHECK_THAT(journal_read(path, &torn, &error), "%s", error.message);
        Standings *mended = standings_create(&torn, WHOLE_MATCH);
        check_same_report(mended, expected);
        free(mended);
        journal_destroy(&torn);
    }
    CHECK_INT(whole_games, 6);
    free(expected);
    text_destroy(&bytes);
    journal_destroy(&journal);
}

TEST(the_table_keeps_its_columns_for_any_name) {
    Journal journal = duel();
    text_append(&journal.names[0], " with a very long name, version 2");
    Standings *standings = standings_create(&journal, WHOLE_MATCH);
    Text text = {0};
    standings_format_table(standings, 2, &text);
    CHECK_CONTAINS(text_string(&text), " 1 one with a.. version 2       -");
    CHECK_CONTAINS(text_string(&text), " 2 と金 2                       -");
    text_destroy(&text);
    free(standings);
    journal_destroy(&journal);
}

// The ply, from 1, at which the scores first bring a judgement, or 0. "?" is no score.
static int ply_of_judgement(Adjudication rules, const char *scores, Adjudged expected) {
    Adjudicator adjudicator = {.rules = rules};
    for (int ply = 0; word_peek(scores).length > 0; ply++) {
        int64_t value = 0;
        const bool known = view_to_int64(word_next(&scores), &value);
        const Adjudged adjudged =
            adjudicator_judge(&adjudicator, (Color)(ply % 2), (Score){(int)value, 0},
                              known ? INFO_EXACT : INFO_NO_SCORE);
        if (adjudged != ADJUDICATE_NOTHING) {
            CHECK_INT(adjudged, expected);
            return ply + 1;
        }
    }
    return 0;
}

TEST(adjudication_needs_an_unbroken_run_of_scores) {
    Adjudication resign = {.resign_moves = 2, .resign_score = 500};
    CHECK_INT(ply_of_judgement(resign, "-500 0 -499 0 -500 0 -900", ADJUDICATE_LOSS), 7);
    CHECK_INT(ply_of_judgement(resign, "-500 0 ? 0 -500", ADJUDICATE_LOSS), 0);
    resign.two_sided = true;
    CHECK_INT(ply_of_judgement(resign, "-500 0 -500 500 -500 500 -500", ADJUDICATE_LOSS), 7);

    const Adjudication draw = {.draw_after = 4, .draw_plies = 3, .draw_score = 10};
    CHECK_INT(ply_of_judgement(draw, "0 0 0 0", ADJUDICATE_DRAW), 4);
    CHECK_INT(ply_of_judgement(draw, "0 0 ? 10 -10 11 0 0 0", ADJUDICATE_DRAW), 9);
    CHECK_INT(ply_of_judgement((Adjudication){0}, "0 -9999 0 -9999", ADJUDICATE_DRAW), 0);
}
