#include "os/random.h"
#include "play/sheet.h"
#include "record/reader.h"
#include "record/writer.h"
#include "shogi/handicap.h"
#include "shogi/movegen.h"
#include "support/check.h"

static void wander(Sheet *sheet, Random *random) {
    Move moves[MAX_MOVES];
    const Position *position = &sheet->game.position;
    const Node *live = sheet_node(sheet, sheet->live);
    const uint64_t dice = random_below(random, 10);
    if (sheet_is_over(sheet) || dice < 3) {
        sheet_stand(sheet, live->parent);
    } else if (dice == 3 && live->next) {
        sheet_stand(sheet, live->next);
    } else if (dice == 4) {
        sheet_end(sheet, (Finish){FINISH_RESIGNATION, color_other(position->side)});
    } else {
        // Few choices, so that moves often meet those that were taken back.
        const int count = min_int(movegen_legal(position, moves), 3);
        sheet_play(sheet, moves[random_below(random, (uint64_t)count)], 1000);
        sheet_apply_rules(sheet, (Rules){0});
    }
}

static void check_saved(Sheet *sheet, Format format) {
    const size_t nodes = sheet->record.node_count;
    const NodeId adjournment = sheet_adjourn(sheet);
    Text text = {0};
    record_write(&sheet->record, &(WriteOptions){.format = format}, &text);
    sheet_reopen(sheet, adjournment);
    CHECK_INT(sheet->record.node_count, nodes);

    Record record = {0};
    Error error;
    CHECK_THAT(record_parse("saved", word_of(text.data), &record, &error), "%s\n%s", error.message,
               text.data);
    if (format != FORMAT_CSA)
        CHECK_INT(record.node_count, nodes + (adjournment != NO_NODE));
    Sheet loaded = {0};
    sheet_adopt(&loaded, &record);
    CHECK_INT(loaded.game.length, sheet->game.length);
    CHECK(position_equals(&loaded.game.position, &sheet->game.position));
    CHECK_INT(sheet_is_over(&loaded), sheet_is_over(sheet));
    sheet_destroy(&loaded);
    text_destroy(&text);
}

TEST(a_saved_game_ends_where_play_stands_and_keeps_all_that_was_taken_back) {
    static const Format formats[] = {FORMAT_KIF, FORMAT_KI2, FORMAT_JKF, FORMAT_PSN, FORMAT_CSA};
    for (uint64_t seed = 0; seed < 16; seed++) {
        Random random = {seed};
        const Position start = handicap_position((Handicap)(seed % HANDICAP_COUNT));
        Record record = {0};
        record_reset(&record, &start);
        Sheet sheet = {0};
        sheet_adopt(&sheet, &record);
        for (size_t step = 0; step < 100; step++) {
            wander(&sheet, &random);
            check_saved(&sheet, formats[step % COUNT_OF(formats)]);
        }
        sheet_destroy(&sheet);
    }
}
