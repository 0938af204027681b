// Game records, typed moves and test positions. The reader tells the formats apart by itself, so
// their targets differ in their seeds.
#include "analyze/epd.h"
#include "fuzz/target.h"
#include "record/audit.h"
#include "record/notation.h"
#include "record/reader.h"
#include "record/strategy.h"
#include "record/writer.h"
#include "shogi/legality.h"
#include "shogi/sfen.h"

static void write_and_read(const Record *record, Format format) {
    Text text = {0};
    record_write(record, &(WriteOptions){.format = format}, &text);
    losses_add(&(Losses){0}, record, format);
    Record again = {0};
    Error error;
    if (!record_parse(format_name(format), (StringView){text.data, text.length}, &again, &error))
        target_fail(__FILE__, __LINE__, error.message);
    REQUIRE(format_is_position(format) || again.nodes[record_last_move(&again)].ply ==
                                              record->nodes[record_last_move(record)].ply);
    record_destroy(&again);
    text_destroy(&text);
}

// Each input is written in one format, since all of them would take nine times as long.
static void run_record(Text *input) {
    RecordReader *reader =
        record_reader_open_bytes("input", (StringView){input->data, input->length}, NULL);
    Record record = {0};
    Error error;
    for (RecordStatus status;
         (status = record_reader_next(reader, &record, &error)) != RECORD_END;) {
        if (status != RECORD_READ)
            continue;
        require_sound(&record.start);
        audit_record(&record, "input", (FaultListener){0});
        strategies_of(&record);
        write_and_read(&record, (Format)(input->length % FORMAT_COUNT));
    }
    record_destroy(&record);
    record_reader_close(reader);
}

// The kept sample, and what the format makes of others that have more in them.
static void seed_format(Seeds *seeds, Format format, const char *sample) {
    seeds_add_sample(seeds, sample);
    Seeds others = {0};
    seeds_add_sample(&others, "tests/record/samples/game.kifu");
    seeds_add_sample(&others, "tests/analyze/game.kifu");
    seeds_add_string(&others, "sfen " MIDDLE_GAME " moves 3i2h+ 2i2h G*3h");
    seeds_add_string(&others, "N+a\nPI82HI22KA\n-\n-3334FU,T1.5\n'** 30 +7776FU #9\n+7775FU\n"
                              "%ILLEGAL_MOVE\n");
    seeds_add_string(&others, "PI\n+\n+7776FU\n%SENNICHITE\n");
    Record record = {0};
    Text text = {0};
    for (const Text *other = others.items; other < others.items + others.count; other++) {
        Error error;
        if (!record_parse("seed", (StringView){other->data, other->length}, &record, &error))
            target_fail(__FILE__, __LINE__, error.message);
        text_clear(&text);
        record_write(&record, &(WriteOptions){.format = format}, &text);
        seeds_add(seeds, text.data, text.length);
    }
    text_destroy(&text);
    record_destroy(&record);
    seeds_destroy(&others);
}

#define RECORD_TARGET(name, format, extension)                                                     \
    static void seed_##name(Seeds *seeds) {                                                        \
        seed_format(seeds, format, "tests/record/samples/game." extension);                        \
    }                                                                                              \
    TARGET(name, seed_##name, run_record, 1500)

RECORD_TARGET(kif, FORMAT_KIF, "kif")
RECORD_TARGET(ki2, FORMAT_KI2, "ki2u")
RECORD_TARGET(bod, FORMAT_BOD, "bod")
RECORD_TARGET(csa, FORMAT_CSA, "csa")
RECORD_TARGET(jkf, FORMAT_JKF, "jkf")
RECORD_TARGET(psn, FORMAT_PSN, "psn")
RECORD_TARGET(western, FORMAT_WESTERN, "txt")
RECORD_TARGET(usi_record, FORMAT_USI, "usi")

static void seed_moves(Seeds *seeds) {
    seeds_add_string(seeds, "P,L,N,S,G,B,R,K\nB3ix2h+\nKx2h\nG*38\n");
    seeds_add_string(seeds, "\n△２八角成\n▲同　玉\n３八金打\n同玉(28)\n-0027GI\n3h2g\n");
    seeds_add_string(seeds, "B,L,S,Si,G,Lä,T,K\nLä-2h=\nt9h-2h\n");
}

// The first line may name the pieces.
static void run_moves(Text *input) {
    char *cursor = input->data;
    const char *names = input_next_line(&cursor);
    PieceLetters letters;
    Position position;
    Error error;
    const bool has_letters = names && piece_letters_parse(names, &letters, &error);
    REQUIRE(sfen_parse(MIDDLE_GAME, &position, &error));
    Move previous = NO_MOVE;
    for (const char *line; (line = input_next_line(&cursor));) {
        const Move move =
            notation_read_move(&position, previous, line, has_letters ? &letters : NULL, &error);
        if (!move)
            continue;
        REQUIRE(legality_allows(&position, move));
        for (NotationKind kind = 0; kind < NOTATION_COUNT; kind++) {
            const NotationText text =
                notation_of_move((Notation){.kind = kind}, &position, move, previous);
            REQUIRE(notation_read_move(&position, previous, text.text, NULL, &error) == move);
        }
        notation_of_move((Notation){.western.letters = has_letters ? &letters : NULL}, &position,
                         move, previous);
        position_play(&position, move);
        previous = move;
    }
}

TARGET(typed_moves, seed_moves, run_moves, 5000)

static void seed_epd(Seeds *seeds) {
    seeds_add_string(seeds, MIDDLE_GAME " bm G*2h, Bx2h+; am △１五歩; id \"a \\\"b;\"; ce 5;");
    seeds_add_string(seeds, "position startpos moves 7g7f　bm 3c3d;c0 none");
}

static void run_epd(Text *input) {
    Epd epd = {0};
    Error error;
    if (epd_recognises(input->data) && epd_parse(&epd, input->data, &error)) {
        require_sound(&epd.game.position);
        for (int i = 0; i < epd.best.count; i++)
            REQUIRE(legality_allows(&epd.game.position, epd.best.moves[i]));
        text_clear(input);
        epd_format(&epd, &(Analysis){0}, input);
    }
    epd_destroy(&epd);
}

TARGET(epd, seed_epd, run_epd, 5000)
