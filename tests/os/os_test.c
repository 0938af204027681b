#include "os/file.h"
#include "os/line_reader.h"
#include "os/memory.h"
#include "os/numa.h"
#include "os/thread.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

// The file's lines, each followed by "|".
static void check_lines(const char *bytes, size_t size, const char *expected) {
    Error error;
    const char *path = check_scratch_path("lines");
    CHECK(file_write_whole(path, bytes, size, &error));
    LineReader reader = {.file = file_open(path, "rb", &error)};
    Text lines = {0};
    while (line_reader_next(&reader) == LINE_READ)
        text_format(&lines, "%s|", reader.line.data);
    CHECK_STRING(text_string(&lines), expected);
    text_destroy(&lines);
    file_close(reader.file);
    line_reader_destroy(&reader);
}

#define CHECK_LINES(bytes, expected) check_lines(bytes, sizeof(bytes) - 1, expected)

TEST(lines_read_alike_however_they_were_saved) {
    CHECK_LINES("x\n\ny\n", "x||y|");
    CHECK_LINES("x\r\n\r\ny", "x||y|");
    CHECK_LINES("x\r\ry\r", "x||y|");
    CHECK_LINES("\xef\xbb\xbfx\n\xef\xbb\xbfy\n", "x|y|");
    CHECK_LINES("\xff\xfex\0\r\0\n\0\x69\x6b", "x|\xe6\xad\xa9|");
    CHECK_LINES("\xfe\xff\0x\0\n\xd8\x3d\xde\x00", "x|\xf0\x9f\x98\x80|");
    CHECK_LINES("x\0y", "x?y|");
    CHECK_LINES("", "");
}

TEST(numbers_must_fill_their_word) {
    int64_t integer = 0;
    CHECK(view_to_int64(view_of("-12"), &integer) && integer == -12);
    CHECK(view_to_int64(view_of("99999999999999999999"), &integer) && integer == INT64_MAX);
    double real = 0;
    CHECK(view_to_double(view_of("1.5e3"), &real) && real == 1500);
    const char *const wrong[] = {"", "-", "1x", "0x10", "nan", "inf", "1e999", "1 "};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        CHECK_THAT(!view_to_int64(view_of(wrong[i]), &integer) &&
                       !view_to_double(view_of(wrong[i]), &real),
                   "'%s' was read", wrong[i]);
}

TEST(text_grows_through_every_length) {
    for (int length = 1; length < 600; length++) {
        Text text = {0};
        text_append(&text, "[");
        text_format(&text, "%0*d", length, 7);
        CHECK_INT(strlen(text_string(&text)), length + 1);
        CHECK_INT(text.data[length], '7');
        text_destroy(&text);
    }
}

TEST(an_abandoned_draft_leaves_the_earlier_file_and_nothing_else) {
    Error error;
    const char *path = check_scratch_path("kept");
    CHECK(file_write_whole(path, "old", 3, &error));
    Draft draft;
    CHECK(draft_open(&draft, path, &error));
    fputs("new", draft.stream);
    draft_abandon(&draft);

    Text content = {0};
    CHECK(file_read_whole(path, 3, &content, &error));
    CHECK_STRING(text_string(&content), "old");
    CHECK(!file_read_whole(path, 2, &content, &error));
    CHECK_CONTAINS(error.message, "limit of 2 bytes");
    text_destroy(&content);

    Listing listing;
    CHECK(listing_read(&listing, check_scratch_path(""), &error));
    CHECK_INT(listing.count, 1);
    listing_destroy(&listing);
}

TEST(a_joined_path_has_one_separator) {
    static const char *const cases[][3] = {
        {"a", "b", "a/b"}, {"a/", "b", "a/b"}, {"/", "b", "/b"}, {"", "b", "b"}, {"a", "", "a/"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text path = {0};
        path_join(&path, cases[i][0], cases[i][1]);
        CHECK_STRING(text_string(&path), cases[i][2]);
        text_destroy(&path);
    }
}

TEST(a_name_beside_a_file_keeps_its_folder) {
    static const char *const cases[][2] = {
        {"a/b/c", "a/b/x"}, {"a/", "a/x"}, {"/c", "/x"}, {"c", "x"}, {"", "x"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text path = {0};
        path_beside(&path, cases[i][0], "x");
        CHECK_STRING(text_string(&path), cases[i][1]);
        text_destroy(&path);
    }
}

TEST(file_errors_name_the_path) {
    Error error;
    CHECK(!file_write_whole(check_scratch_path("missing/file"), "", 0, &error));
    CHECK_CONTAINS(error.message, "missing/file: cannot write");
    CHECK(!file_open(check_scratch_path(""), "rb", &error));
    CHECK_CONTAINS(error.message, "cannot open");
}

TEST(one_file_is_known_under_two_spellings) {
    Error error;
    char *path = memory_copy_string(check_scratch_path("one"));
    CHECK(file_write_whole(path, "", 0, &error));
    CHECK(file_write_whole(check_scratch_path("two"), "", 0, &error));
    CHECK(folder_create(check_scratch_path("inner"), &error));
    CHECK(paths_are_same(path, check_scratch_path("inner/../one")));
    CHECK(!paths_are_same(path, check_scratch_path("two")));
    CHECK(!paths_are_same(path, check_scratch_path("missing")));
    free(path);
}

TEST(pages_are_zeroed_or_refused) {
    CHECK(!pages_allocate(SIZE_MAX / 2));
    const size_t size = (3 << 20) + 1;
    char *block = pages_allocate(size);
    CHECK(block && block[0] == 0 && block[size - 1] == 0);
    pages_free(block, size);
}

static void mark(void *argument, int index) {
    ((int *)argument)[index] += index + 1;
}

TEST(every_share_runs_once) {
    int marks[9] = {0};
    thread_run_all(8, mark, marks);
    for (int i = 0; i < 9; i++)
        CHECK_INT(marks[i], i < 8 ? i + 1 : 0);
}

TEST(threads_fill_processor_groups_evenly_from_home) {
    ProcessorGroup groups[] = {{64, 0}, {64, 0}, {16, 0}};
    CHECK_INT(group_with_most_room(groups, 3, 1), 1);
    for (int i = 0; i < 144; i++)
        groups[group_with_most_room(groups, 3, 1)].threads++;
    for (int i = 0; i < 3; i++)
        CHECK_INT(groups[i].threads, groups[i].processors);
}

TEST(only_a_large_team_is_spread_over_nodes) {
    const NumaLayout one = {{{128, 0}}, 1};
    const NumaLayout two = {{{32, 0}, {32, 0}}, 2};
    CHECK(!numa_spreads(&(NumaLayout){0}, 1000) && !numa_spreads(&one, 1000));
    CHECK(!numa_spreads(&two, 16) && numa_spreads(&two, 17));
}

TEST(a_team_takes_nodes_by_their_size) {
    NumaLayout layout = {{{8, 0}, {4, 0}}, 2};
    const int expected[] = {0, 0, 1, 0, 0, 1};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        CHECK_INT(numa_next_node(&layout), expected[i]);
}

static void count_processors(void *count) {
    *(int *)count = thread_processor_count();
}

TEST(a_thread_runs_on_each_node_and_gets_its_processors_back) {
    const int before = thread_processor_count();
    const NumaLayout layout = numa_layout();
    int total = 0;
    for (int node = 0; node < layout.count; node++) {
        int seen = 0;
        numa_run_on(node, count_processors, &seen);
        CHECK(seen >= layout.nodes[node].processors);
        total += layout.nodes[node].processors;
    }
    CHECK(layout.count == 0 || total == before);
    CHECK_INT(thread_processor_count(), before);
}
