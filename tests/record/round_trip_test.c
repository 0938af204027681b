#include "record/support.h"
#include "shogi/sfen.h"
#include "support/check.h"

#include <string.h>

TEST(random_games_survive_every_format) {
    static Record record;
    PieceLetters letters;
    Error error;
    CHECK(piece_letters_parse("Pi,La,C,Ag,Ou,F,T,Ré", &letters, &error));
    for (uint64_t seed = 0; seed < 600; seed++) {
        Random random = random_stream(6, seed);
        random_record(&record, &random);
        const WesternStyle style = {seed & 1, seed & 2, seed & 4 ? &letters : NULL};
        for (Format format = 0; format < FORMAT_COUNT; format++) {
            const bool western = format == FORMAT_PSN || format == FORMAT_WESTERN;
            check_round_trip(
                &record,
                &(WriteOptions){.format = format, .style = western ? style : (WesternStyle){0}});
        }
    }
}

TEST(a_file_of_many_games_reads_as_those_games) {
    static Record record;
    static Text text;
    static Text expected;
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        Random random = {format};
        text_clear(&text);
        text_clear(&expected);
        const bool has_moves = format != FORMAT_SFEN && format != FORMAT_BOD;
        for (int i = 0; i < 100; i++) {
            random_record(&record, &random);
            text_format(&text, "%s%s", i ? format_separator(format) : "", written(&record, format));
            text_format(&expected, "%s%s", i ? " | " : "", has_moves ? moves_of(&record) : "");
        }
        CHECK_THAT(strcmp(games_of(view_of(text.data)), expected.data) == 0, "%s differs",
                   format_name(format));
    }
}

TEST(no_header_passes_for_part_of_the_game) {
    static const char *const keys[] = {"手合割",  "先手の持駒",   "上手の持駒", "変化",
                                       "手数＝3", "手数----指手", "まで1手",    "後手番",
                                       "SFEN",    "Handicap",     "手合",       "PI",
                                       "1",       "▲２六歩",      "+------",    "|"};
    static const char *const values[] = {"二枚落ち", "金", "1手", "0-1", "P-2f"};
    static Record record;
    for (size_t i = 0; i < COUNT_OF(keys) * COUNT_OF(values); i++) {
        const char *key = keys[i / COUNT_OF(values)];
        const Position start = parsed("startpos")->start;
        record_reset(&record, &start);
        record_add_move(&record, START_NODE, sfen_parse_move(view_of("7g7f")));
        record_set_header(&record, key, values[i % COUNT_OF(values)]);
        for (Format format = FORMAT_KIF; format <= FORMAT_WESTERN; format++) {
            const char *text = written(&record, format);
            CHECK_THAT(strcmp(games_of(view_of(text)), "7g7f") == 0 &&
                           strcmp(sfen_of_position(&parsed(text)->start).text, START_SFEN) == 0 &&
                           record_finish(parsed(text)).ending == ENDING_NONE,
                       "%s", text);
        }
    }
}

TEST(no_header_makes_a_file_pass_for_another_format) {
    static const char *const keys[] = {"{",        "{}",   "{\"moves", "[",
                                       "position", "sfen", "V2.2",     "N+"};
    static Record record;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Position start = parsed("startpos")->start;
        record_reset(&record, &start);
        record_add_move(&record, START_NODE, sfen_parse_move(view_of("7g7f")));
        record_set_header(&record, keys[i], "startpos");
        for (Format format = FORMAT_KIF; format <= FORMAT_WESTERN; format++) {
            const char *text = written(&record, format);
            CHECK_THAT(strcmp(games_of(view_of(text)), "7g7f") == 0, "%s", text);
        }
    }
}

TEST(no_opening_comment_makes_a_file_pass_for_another_format) {
    static const char *const comments[] = {"\"header\":{", " \"header\"", "\"moves\":[]", "V2.2"};
    static Record record;
    for (size_t i = 0; i < COUNT_OF(comments); i++) {
        const Position start = parsed("startpos")->start;
        record_reset(&record, &start);
        record_add_comment(&record, START_NODE, view_of(comments[i]));
        for (Format format = FORMAT_KIF; format <= FORMAT_WESTERN; format++)
            check_round_trip(&record, &(WriteOptions){.format = format});
    }
}

// The sanitizers do most of the checking here.
TEST(damaged_files_are_refused_or_read_to_legal_games) {
    static Record record;
    static Record copy;
    static Text text;
    Random random = {99};
    int read = 0;
    for (int i = 0; i < 2500; i++) {
        if (i % 10 == 0)
            random_record(&record, &random);
        text_clear(&text);
        text_append(&text, written(&record, (Format)random_below(&random, FORMAT_COUNT)));
        for (uint64_t left = 1 + random_below(&random, 3); left > 0; left--) {
            const size_t from = random_below(&random, text.length);
            const size_t to = random_below(&random, text.length);
            const size_t room = text.length - (from > to ? from : to);
            memmove(text.data + to, text.data + from,
                    1 + random_below(&random, room < 30 ? room : 30));
        }
        const StringView bytes = {text.data,
                                  i % 3 ? text.length : random_below(&random, text.length)};
        games_of(bytes);
        Error error;
        if (!record_parse("text", bytes, &copy, &error)) {
            CHECK_CONTAINS(error.message, "text:");
            continue;
        }
        read++;
        check_round_trip(&copy, &(WriteOptions){.format = FORMAT_USI});
        written(&copy, (Format)random_below(&random, FORMAT_COUNT));
    }
    CHECK(read > 100 && read < 2400);
}
