#include "os/file.h"
#include "shogi/game_list.h"
#include "shogi/handicap.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"
#include "support/check.h"
#include "support/positions.h"

#include <inttypes.h>
#include <string.h>

static Rules rules_from(const char *words) {
    Rules rules = {IMPASSE_27_POINTS, 0};
    int64_t limit;
    const StringView name = word_next(&words);
    CHECK(name.length == 0 || impasse_rule_parse(name, &rules.impasse));
    rules.move_limit = view_to_int64(word_next(&words), &limit) ? (int)limit : 0;
    return rules;
}

// The questions: count, perft N, sfen, outcome [RULE [LIMIT]], declare RULE, or a move.
static void answer(Game *game, const char *question, Text *text) {
    const StringView kind = word_next(&question);
    Move moves[MAX_MOVES];
    int64_t depth;
    if (view_is(kind, "count")) {
        text_format(text, "%d", movegen_legal(&game->position, moves));
    } else if (view_is(kind, "perft") && view_to_int64(word_next(&question), &depth)) {
        text_format(text, "%" PRIu64, perft_count(&game->position, (int)depth));
    } else if (view_is(kind, "sfen")) {
        text_append(text, sfen_of_position(&game->position).text);
    } else if (view_is(kind, "outcome")) {
        const Outcome outcome = game_outcome(game, rules_from(question));
        text_append(text, ending_name(outcome.ending));
        if (outcome.winner != COLOR_COUNT)
            text_format(text, ", %s", color_name(outcome.winner));
    } else if (view_is(kind, "declare")) {
        static const char *const verdicts[] = {"loses", "draws", "wins"};
        text_append(text, verdicts[impasse_declare(&game->position, rules_from(question).impasse)]);
    } else {
        text_append(text, legality_explain(legality_foul(&game->position, sfen_parse_move(kind))));
    }
}

TEST(the_table_of_rules) {
    Error error;
    LineReader reader = {.file =
                             file_open(check_source_path("tests/shogi/rules.tsv"), "rb", &error)};
    CHECK_THAT(reader.file, "%s", error.message);
    Game game = {0};
    Text text = {0};
    while (line_reader_next(&reader) == LINE_READ) {
        if (reader.line.length == 0 || reader.line.data[0] == '#')
            continue;
        const char *position = strtok(reader.line.data, "\t");
        const char *question = strtok(NULL, "\t");
        const char *expected = strtok(NULL, "\t");
        CHECK(position && question && expected);
        text_clear(&text);
        const bool parsed = game_parse(&game, position, &error);
        if (parsed)
            answer(&game, question, &text);
        else
            text_append(&text, error.message);
        const bool right = strcmp(question, "error") == 0 ? !parsed && strstr(text.data, expected)
                                                          : strcmp(text.data, expected) == 0;
        CHECK_THAT(right, "rules.tsv:%zu: '%s' is not '%s'", reader.number, text.data, expected);
    }
    CHECK(reader.number > 100);
    text_destroy(&text);
    game_destroy(&game);
    file_close(reader.file);
    line_reader_destroy(&reader);
}

static void write_and_read(const Position *position) {
    const Position again = position_from(sfen_of_position(position).text);
    CHECK(position_equals(position, &again) && position_key(position) == position_key(&again));
    Move moves[MAX_MOVES];
    for (int i = movegen_legal(position, moves); i-- > 0;)
        CHECK_INT(sfen_parse_move(view_of(sfen_of_move(moves[i]).text)), moves[i]);
}

TEST(positions_and_moves_survive_being_written) {
    visit_random_positions(5, 20, write_and_read);
}

TEST(a_position_played_past_the_last_move_number_can_be_read_back) {
    Position position;
    Error error;
    CHECK(sfen_parse("4k4/9/9/9/9/9/9/9/4K4 b - 1000000", &position, &error));
    position_play(&position, sfen_parse_move(view_of("5i5h")));
    const SfenText sfen = sfen_of_position(&position);
    CHECK_STRING(sfen.text, "4k4/9/9/9/9/9/9/4K4/9 w - 1000000");
    CHECK(sfen_parse(sfen.text, &position, &error));
}

TEST(handicaps_are_told_apart_and_start_with_white) {
    for (Handicap handicap = 0; handicap < HANDICAP_COUNT; handicap++) {
        const Position position = handicap_position(handicap);
        CHECK_INT(handicap_of(&position), handicap);
        CHECK_INT(position.side, handicap == HANDICAP_NONE ? BLACK : WHITE);
        CHECK(movegen_has_move(&position));
    }
}

// Each game's length and result, then any error.
static void check_list(const char *content, const char *expected) {
    Error error;
    const char *path = check_scratch_path("list");
    GameList list;
    CHECK(file_write_whole(path, content, strlen(content), &error) &&
          game_list_open(&list, path, &error));
    Text text = {0};
    GameListStatus status;
    while ((status = game_list_next(&list, &error)) == GAME_LIST_READ)
        text_format(&text, "%zu%c ", list.game.length, "?bwd"[list.result]);
    text_append(&text, status == GAME_LIST_END ? "end" : error.message + strlen(path));
    CHECK_STRING(text_string(&text), expected);
    text_destroy(&text);
    game_list_close(&list);
}

TEST(game_lists_pass_over_titles_but_not_mistakes) {
    check_list("\xef\xbb\xbfMy games, 2026/1/2\r\n\r\nstartpos moves 7g7f\t1-0\r\n# note\r\n"
               "position startpos 1/2-1/2\r\n" START_SFEN "\t0-1",
               "1b 0d 0w end");
    check_list("starpos moves 7g7f\nstartpos\n",
               ":1: expected 'startpos' or 'sfen', not 'starpos'");
    check_list("startpos\nthe end\n", "0? :2: expected 'startpos' or 'sfen', not 'the'");
    check_list("STARTPOS MOVES 7G7F\nstartpos\n",
               ":1: expected 'startpos' or 'sfen', not 'STARTPOS'");
    check_list("startpos\u00a0moves\u00a07g7f\t1-0\n", "1b end");
    check_list("only a title\n", ": no line is a USI position or game");
}

TEST(game_lists_refuse_endless_blank_lines) {
    Text text = {0};
    text_append(&text, "startpos\n");
    for (int i = 0; i < 1000000; i++)
        text_append_char(&text, '\n');
    check_list(text.data, "0? end");
    text_append(&text, "startpos\n");
    check_list(text.data, "0? :1000002: no game within the limit of 1000000 lines");
    text_destroy(&text);
}
