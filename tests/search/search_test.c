#include "eval/weights_file.h"
#include "os/clock.h"
#include "search/root.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

#include <string.h>

#define MATSURI "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"
#define MATE_THREAT "sfen 4k4/9/9/9/9/9/P3p4/9/4K4 b g 1"
#define CHECKS " 2c1c 1a2a 1c2c 2a1a"
#define SHUFFLE " 2h3h 8b7b 3h2h 7b8b"

static Weights weights;
static TranspositionTable table;
static Searcher searcher;
static Game game;

static void start_searcher(int threads) {
    Error error;
    if (!table.clusters)
        CHECK(weights_load_default(&weights, &error) && tt_create(&table, 2) &&
              searcher_init(&searcher, &weights, &table));
    CHECK(searcher_set_threads(&searcher, threads));
    searcher.kernel = kernel_supported(0);
    searcher_clear(&searcher);
}

static SearchResult search(const char *position, SearchRequest request) {
    Error error;
    CHECK_THAT(game_parse(&game, position, &error), "%s", error.message);
    request.game = &game;
    return searcher_run(&searcher, &request);
}

static SearchResult search_afresh(const char *position, SearchRequest request) {
    start_searcher(1);
    return search(position, request);
}

static Position after_line(Position position, const PvLine *line) {
    for (int i = 0; i < line->length; i++) {
        CHECK(legality_allows(&position, line->moves[i]));
        position_play(&position, line->moves[i]);
    }
    return position;
}

TEST(one_thread_gives_the_same_result_with_any_kernel_and_any_past) {
    const SearchResult first = search_afresh(MATSURI, (SearchRequest){.limits.depth = 8});
    for (int kernel = 0; kernel_supported(kernel); kernel++) {
        search("startpos", (SearchRequest){.limits.depth = 5 + kernel});
        searcher_clear(&searcher);
        searcher.kernel = kernel_supported(kernel);
        const SearchResult again = search(MATSURI, (SearchRequest){.limits.depth = 8});
        CHECK_INT(again.nodes, first.nodes);
        CHECK_INT(again.line.score, first.line.score);
        CHECK_INT(again.line.moves[0], first.line.moves[0]);
    }
}

TEST(a_node_limit_is_met_exactly) {
    CHECK_INT(search_afresh(MATSURI, (SearchRequest){.limits.nodes = 12345}).nodes, 12345);
}

TEST(a_mate_in_one_gives_way_in_a_full_table) {
    search_afresh(MATE_THREAT, (SearchRequest){.limits.depth = 3});
    Error error;
    CHECK(game_parse(&game, MATE_THREAT " moves 9g9f", &error));
    const uint64_t key = position_key(&game.position);
    TTEntry entry;
    CHECK(tt_probe(&table, key, 0, &entry));
    CHECK_INT(entry.score, score_win_in(1));

    // These keys share its cluster.
    for (uint64_t i = 1; i <= CLUSTER_ENTRIES; i++)
        tt_store(&table, key ^ i, 0, (TTEntry){NO_MOVE, 0, 1, BOUND_UPPER, false});
    CHECK(!tt_probe(&table, key, 0, &entry));
}

// Whether the side to move can force a win within `plies`, by trying everything.
static bool can_win(Position *position, int plies) {
    Move moves[MAX_MOVES];
    bool wins = false;
    for (int i = movegen_legal(position, moves); i-- > 0 && !wins;) {
        Position after = *position;
        position_play(&after, moves[i]);
        Move replies[MAX_MOVES];
        int left = movegen_legal(&after, replies);
        while (left > 0 && plies > 1) {
            Position next = after;
            position_play(&next, replies[left - 1]);
            if (!can_win(&next, plies - 2))
                break;
            left--;
        }
        wins = left == 0;
    }
    return wins;
}

static int positions_seen, mates_verified;

static void verify_claims(const Position *position) {
    if (positions_seen++ % 9 != 0 || !movegen_has_move(position))
        return;
    // Limits of all sizes stop the search at all sorts of moments.
    const SearchRequest request = {.limits.nodes = 200 + (uint64_t)positions_seen % 3000};
    const PvLine line = search(sfen_of_position(position).text, request).line;
    const Position end = after_line(*position, &line);
    CHECK(line.length > 0);
    CHECK(score_is_proven(line.score) || (line.score >= -EVAL_LIMIT && line.score <= EVAL_LIMIT));
    if (score_is_proven(line.score) && line.length == score_plies_to_end(line.score))
        CHECK_THAT(!movegen_has_move(&end), "%s", sfen_of_position(position).text);
    if (line.score >= score_win_in(3)) {
        Position copy = *position;
        CHECK_THAT(can_win(&copy, score_plies_to_end(line.score)), "%s",
                   sfen_of_position(position).text);
        mates_verified++;
    }
    if (line.score == score_loss_in(2)) {
        Move moves[MAX_MOVES];
        for (int i = movegen_legal(position, moves); i-- > 0;) {
            Position after = *position;
            position_play(&after, moves[i]);
            CHECK_THAT(can_win(&after, 1), "%s", sfen_of_position(position).text);
        }
    }
}

TEST(lines_are_legal_and_short_mates_stand_up_to_exhaustive_search) {
    start_searcher(1);
    visit_random_positions(10, 24, verify_claims);
    CHECK(mates_verified > 20);
}

static int long_mates_played, beyond_alpha_beta;

static void play_out_if_long_mate(const Position *position) {
    if (long_mates_played == 4)
        return;
    searcher_clear(&searcher);
    const MateQuery query = {
        .position = position, .want = MATE_WANT_SHORTEST, .limits.nodes = 2000};
    const MateResult proof = mate_solve(searcher.mate_solver, &query);
    if (proof.verdict != MATE_PROVEN || proof.plies < 17)
        return;
    long_mates_played++;
    const SearchRequest request = {.game = &game, .limits.nodes = 100000};
    game_reset(&game, position);
    searcher.tuning.mate_share = 0;
    searcher_clear(&searcher);
    beyond_alpha_beta += !score_is_win(searcher_run(&searcher, &request).line.score);

    searcher.tuning = tuning_defaults();
    searcher_clear(&searcher);
    Random random = {7};
    for (int promised = SCORE_PROVEN; movegen_has_move(&game.position);) {
        const PvLine line = searcher_run(&searcher, &request).line;
        CHECK_THAT(line.score >= promised, "%s", sfen_of_position(&game.position).text);
        promised = line.score + 2;
        const Position end = after_line(game.position, &line);
        CHECK(line.length < score_plies_to_end(line.score) || !movegen_has_move(&end));
        game_play(&game, line.moves[0]);
        if (movegen_has_move(&game.position))
            game_play(&game, long_mates_played % 2 && line.length > 1
                                 ? line.moves[1]
                                 : random_legal_move(&game.position, &random));
    }
    CHECK(game.position.side != position->side);
}

TEST(long_mates_are_found_and_played_out) {
    start_searcher(1);
    visit_random_positions(3, 60, play_out_if_long_mate);
    CHECK_INT(long_mates_played, 4);
    CHECK(beyond_alpha_beta > 0);
}

TEST(perpetual_check_ends_the_game_only_at_the_fourth_occurrence) {
    const char *almost = "8k/9/7R1/9/9/9/9/9/K8 b - 1 moves" CHECKS CHECKS " 2c1c 1a2a 1c2c";
    const PvLine win = search_afresh(almost, (SearchRequest){.limits.depth = 6}).line;
    CHECK_STRING(sfen_of_move(win.moves[0]).text, "2a1a");
    CHECK_INT(win.score, score_win_in(1));

    const char *early = "8k/9/7R1/9/9/9/9/9/K8 b - 1 moves 2c1c 1a2a 1c2c";
    CHECK(search_afresh(early, (SearchRequest){.limits.depth = 6}).line.score < 0);
    const char *over = "8k/9/7R1/9/9/9/9/9/K8 b - 1 moves" CHECKS CHECKS CHECKS;
    CHECK_INT(search_afresh(over, (SearchRequest){.limits.depth = 6}).choice, CHOICE_RESIGN);
}

TEST(the_root_sees_repetitions_from_the_whole_game) {
    // The first three occurrences lie more than sixteen plies back.
    const char *far =
        "startpos moves" SHUFFLE SHUFFLE " 2h3h 8b7b 3h4h 7b6b 4h5h 6b5b 5h6h 5b4b 6h7h 4b3b"
        " 5i5h 5a5b 5h4h 5b6b 4h5i 6b5a 7h1h 3b9b 1h2h";
    const Move back = sfen_parse_move(view_of("9b8b"));
    const SearchRequest request = {.limits.depth = 4,
                                   .draw_score = 4321,
                                   .limits.search_moves = &back,
                                   .limits.search_move_count = 1};
    CHECK_INT(search_afresh(far, request).line.score, 4321);
}

TEST(a_second_occurrence_is_not_scored_as_a_draw) {
    const Move back = sfen_parse_move(view_of("5b5a"));
    const SearchRequest request = {
        .limits.depth = 3, .limits.search_moves = &back, .limits.search_move_count = 1};
    const char *behind =
        "4k4/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1 moves 5i5h 5a5b 5h5i";
    CHECK(search_afresh(behind, request).line.score < -1000);
}

TEST(quiescence_sees_a_mate_that_starts_with_a_safe_drop) {
    const Move idle = sfen_parse_move(view_of("9c9d"));
    const SearchRequest request = {
        .limits.depth = 1, .limits.search_moves = &idle, .limits.search_move_count = 1};
    const SearchResult result = search_afresh("9/4k4/p8/4P4/9/9/9/9/4K4 w 2G 1", request);
    CHECK_INT(result.line.score, score_loss_in(4));
}

static void verify_no_extension_is_left_over(const Position *position) {
    if (position->move_number % 16 != 0 || !movegen_has_move(position))
        return;
    search(sfen_of_position(position).text, (SearchRequest){.limits.nodes = 3000});
    CHECK_INT(stack_frame(&searcher.threads[0]->worker.stack, 1)->extensions, 0);
}

TEST(one_root_move_does_not_use_up_the_extensions_of_the_next) {
    start_searcher(1);
    visit_random_positions(7, 20, verify_no_extension_is_left_over);
}

TEST(the_move_limit_draws_unless_the_last_move_mates) {
    const SearchRequest request = {.limits.depth = 5, .rules.move_limit = 100, .draw_score = -7};
    CHECK_INT(search_afresh("4k4/9/9/9/9/9/9/9/4K4 b 2R2B 99", request).line.score, -7);
    CHECK_INT(search_afresh("4k4/9/4P4/9/9/9/9/9/4K4 b G 100", request).line.score,
              score_win_in(1));
    CHECK(search_afresh("4k4/9/9/9/9/9/9/9/4K4 b 2R2B 101", request).line.score > 500);
}

TEST(it_plays_for_a_try_and_for_a_declaration) {
    const SearchRequest try_rule = {.limits.depth = 6, .rules.impasse = IMPASSE_TRY};
    CHECK_INT(search_afresh("9/9/4K4/9/k8/9/9/9/9 b - 1", try_rule).line.score, score_win_in(3));

    const SearchRequest points = {.limits.depth = 4, .rules.impasse = IMPASSE_27_POINTS};
    const SearchResult nine =
        search_afresh("K8/+P+P+P+P+P+P+P+P+P/9/9/9/4k4/9/9/9 b 2R2B 1", points);
    CHECK(nine.choice == CHOICE_MOVE && nine.line.score == score_win_in(3));
    CHECK_INT(search_afresh("K7+P/+P+P+P+P+P+P+P+P+P/9/9/9/9/9/9/8k b 2R2B 1", points).choice,
              CHOICE_DECLARE);
}

static int wanted_lines, final_reports;

static void check_lines(void *context, const SearchReport *report) {
    (void)context;
    final_reports += report->is_final;
    CHECK(report->line_count == 0 || report->line_count == wanted_lines);
    for (int i = 0; i < report->line_count; i++) {
        const PvLine *line = report->lines[i];
        after_line(game.position, line);
        for (int j = 0; j < i; j++)
            CHECK(report->lines[j]->moves[0] != line->moves[0]);
        CHECK_INT(line->depth, report->lines[0]->depth);
        CHECK(i == 0 || line->score <= report->lines[i - 1]->score);
    }
}

TEST(several_lines_are_distinct_sorted_and_as_deep_wherever_the_search_stops) {
    wanted_lines = 5;
    final_reports = 0;
    for (uint64_t nodes = 1; nodes < 20000; nodes += 997)
        search_afresh("startpos moves 7g7f 3c3d", (SearchRequest){.limits.nodes = nodes,
                                                                  .multi_pv = wanted_lines,
                                                                  .observer.report = check_lines});
    CHECK_INT(final_reports, 21);
}

static Move leader; // of the last whole iteration

static void note_leader(void *context, const SearchReport *report) {
    (void)context;
    if (report->line_count > 0 && !report->is_final) {
        CHECK(!report->lines[0]->is_lower_bound);
        leader = report->lines[0]->moves[0];
    }
}

TEST(a_stopped_search_has_a_whole_line_or_a_bound_for_a_new_move) {
    start_searcher(1);
    searcher.tuning.aspiration_window = 8; // so that it often fails
    const SearchRequest request = {
        .game = &game, .limits.nodes = 3000, .observer.report = note_leader};
    int bounds = 0;
    for (PvLine line = search("startpos", request).line; game.length < 60;) {
        CHECK(line.is_lower_bound ? line.moves[0] != leader : line.length > 1);
        bounds += line.is_lower_bound;
        game_play(&game, line.moves[0]);
        line = searcher_run(&searcher, &request).line;
    }
    searcher.tuning = tuning_defaults();
    CHECK(bounds > 0);
}

static void hold_up_at_depth_2(void *context, const SearchReport *report) {
    (void)context;
    if (report->line_count > 0 && report->lines[0]->depth == 2)
        clock_sleep(50);
}

TEST(a_stall_is_remembered_from_game_to_game) {
    start_searcher(1);
    searcher.stall = 0;
    search("startpos",
           (SearchRequest){.limits.nodes = 3000, .observer.report = hold_up_at_depth_2});
    search_afresh("startpos", (SearchRequest){.limits.depth = 1});
    CHECK(searcher.stall >= 40);
}

TEST(sixteen_threads_agree_on_a_mate_and_stop_at_a_limit) {
    start_searcher(16);
    const char *three = "3sks3/9/4S4/9/9/8B/9/9/K8 b S 1";
    CHECK_INT(search(three, (SearchRequest){.limits.depth = 6}).line.score, score_win_in(3));
    for (int i = 0; i < 5; i++) {
        const SearchResult result = search(MATSURI, (SearchRequest){.limits.nodes = 20000});
        CHECK(result.nodes >= 20000 && result.line.length > 0);
        after_line(game.position, &result.line);
    }
}
