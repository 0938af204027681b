#include "os/file.h"
#include "record/support.h"
#include "shogi/sfen.h"
#include "support/check.h"

#include <string.h>

static const char *shared_record(const char *name) {
    static Text path;
    text_clear(&path);
    text_format(&path, "%s/%s", check_source_path("../shared/data/records"), name);
    return path.data;
}

static char *next_field(char **cursor) {
    char *field = *cursor;
    *cursor += strcspn(field, "\t");
    if (**cursor)
        *(*cursor)++ = '\0';
    return field;
}

// Where expected.tsv is not the truth, and what holds instead: an error, or a line of the summary.
static const struct {
    const char *name, *ours;
} differences[] = {
    // Nine pawns on one file, down to the last rank, which the referee lets pass.
    {"_9fu", "impossible: White's pawn on 2i can never move"},
    // It takes a second move "5" for a variation, in which Black moves White's silver.
    {"kif_fork-test.kif", "\t2"},
    // It drops the first move, which full-width blanks precede, and reads on with the sides
    // swapped.
    {"KifFixtures_01_81dojo.kif", "b - 1\t7g7f 3c3d 2g2f 2b3c 8h3c+ "},
    // It counts an ending after the ending as a variation.
    {"KifFixtures_06.kif", "G*4f\t0"},
    // A game of chu shogi, in which it finds no moves.
    {"KifFixtures_09.ki2", ":2: move 1, '▲7八歩兵', is illegal"},
    // It ignores the diagram's "手数＝4".
    {"kakinoki_26.kif", " b b 5\t\t0"},
};

// As the columns of expected.tsv, or the error.
static const char *summary_of(const char *name) {
    static Record record;
    static Text text;
    Error error;
    text_clear(&text);
    if (record_load(shared_record(name), &record, &error))
        text_format(&text, "%s\t%s\t%zu", sfen_of_position(&record.start).text, moves_of(&record),
                    record_variation_count(&record));
    else
        text_append(&text, error.message);
    return text.data;
}

TEST(public_records_read_as_the_referee_reads_them) {
    static LineReader lines;
    lines.file = check_open_shared("records/expected.tsv");
    int same = 0;
    while (line_reader_next(&lines) == LINE_READ) {
        char *expected = lines.line.data;
        const char *name = next_field(&expected);
        size_t i = 0;
        while (i < COUNT_OF(differences) && !strstr(name, differences[i].name))
            i++;
        if (i < COUNT_OF(differences)) {
            CHECK_CONTAINS(summary_of(name), differences[i].ours);
        } else if (name[0] != '#') {
            CHECK_STRING(summary_of(name), expected);
            same++;
        }
    }
    printf("# %d files agree\n", same);
    CHECK(same >= 180);
}

static void check_every_format(const Record *record) {
    for (Format format = 0; format < FORMAT_COUNT; format++)
        check_round_trip(record, &(WriteOptions){.format = format});
}

TEST(public_records_survive_every_format) {
    static LineReader lines;
    static Record record;
    lines.file = check_open_shared("records/MANIFEST.tsv");
    int games = 0;
    while (line_reader_next(&lines) == LINE_READ) {
        char *cursor = lines.line.data;
        Error error;
        RecordReader *reader = record_reader_open(shared_record(next_field(&cursor)), NULL, &error);
        for (RecordStatus status;
             reader && (status = record_reader_next(reader, &record, &error)) != RECORD_END;) {
            if (status == RECORD_READ)
                check_every_format(&record);
            games += status == RECORD_READ;
        }
        record_reader_close(reader);
    }
    printf("# %d games\n", games);
    CHECK(games > 650);
}

TEST(public_games_survive_every_format) {
    printf("# %d games\n", visit_public_games(40, check_every_format));
}

// The referee fails on these, or does not know their format.
TEST(public_records_that_the_referee_cannot_read) {
    static const struct {
        const char *name, *summary;
    } files[] = {
        {"db2crawler/kifu_test1.csa", "b - 1\t7g7f 8c8d 7i6h 3c3d 6h7g "},
        {"embedded/scalashogi_CsaFixtures_01.csa", "b - 1\t2g2f 8c8d 2f2e 8d8e 7g7f "},
        {"kifu-for-js/ki2_7mai.ki2u",
         "2sgkg3/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1\t7a8b 7g7f\t"},
        {"mate-problems/2022-05-18_mate5-sol.psn", " 1\tG*5a 6a5a 2d5a+ 4a5a G*5b\t0"},
        {"mate-problems/2022-05-19_dpm.psn", "7nk/9/6PB1/6NP1/9/9/9/9/9 b P2rb4g4s2n4l15p 1\t\t0"},
        {"shogi-reader/games_recorded_diamond_yagura.txt", "b - 1\t6i7h 3c3d 7g7f 4c4d "},
    };
    check_open_shared("records/MANIFEST.tsv");
    for (size_t i = 0; i < COUNT_OF(files); i++)
        CHECK_CONTAINS(summary_of(files[i].name), files[i].summary);
}

TEST(gnu_shogis_book_reads_but_for_its_one_misprint) {
    static Text book;
    Error error;
    check_open_shared("records/MANIFEST.tsv");
    CHECK(file_read_whole(shared_record("gnushogi-book/book_book.tbk"), 1 << 20, &book, &error));
    const char *faults = faults_of(book.data);
    CHECK_CONTAINS(faults, "405: error: move 34");
    CHECK(!strstr(strstr(faults, "error") + 1, "error"));
}
