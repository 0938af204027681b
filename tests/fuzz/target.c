#include "fuzz/target.h"

#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"

#include <string.h>
#include <unistd.h>

enum { LARGEST_SAMPLE = 1 << 20 };

static Target *first;
static Text scratch;

void target_register(Target *target) {
    Target **end = &first;
    while (*end)
        end = &(*end)->next;
    *end = target;
}

const Target *target_first(void) {
    return first;
}

const Target *target_named(const char *name) {
    const Target *target = first;
    while (target && strcmp(target->name, name) != 0)
        target = target->next;
    return target;
}

// The copy has no room to spare, so that a sanitizer sees a read past its end.
void target_run(const Target *target, const void *bytes, size_t size) {
    Text input = {memory_zeroed(size + 1, 1), size, size + 1};
    if (size > 0)
        memcpy(input.data, bytes, size);
    target->run(&input);
    text_destroy(&input);
}

void target_fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: %s\n", file, line, condition);
    abort();
}

void seeds_add(Seeds *seeds, const void *bytes, size_t size) {
    seeds->items = memory_grow(seeds->items, &seeds->capacity, seeds->count + 1, sizeof(Text));
    seeds->items[seeds->count] = (Text){0};
    text_append_bytes(&seeds->items[seeds->count++], bytes, size);
}

void seeds_add_string(Seeds *seeds, const char *string) {
    seeds_add(seeds, string, strlen(string));
}

void seeds_add_sample(Seeds *seeds, const char *from_project_root) {
    Text path = {0};
    Text content = {0};
    Error error;
    text_format(&path, "%s/%s", PROJECT_ROOT, from_project_root);
    if (!file_read_whole(path.data, LARGEST_SAMPLE, &content, &error))
        target_fail(__FILE__, __LINE__, error.message);
    seeds_add(seeds, content.data, content.length);
    text_destroy(&content);
    text_destroy(&path);
}

void seeds_destroy(Seeds *seeds) {
    for (size_t i = 0; i < seeds->count; i++)
        text_destroy(&seeds->items[i]);
    free(seeds->items);
}

void scratch_empty(void) {
    Listing listing;
    Error error;
    REQUIRE(scratch.data && listing_read(&listing, scratch.data, &error));
    Text path = {0};
    for (size_t i = 0; i < listing.count; i++) {
        text_clear(&path);
        text_format(&path, "%s/%s", scratch.data, listing.names[i]);
        file_remove(path.data);
    }
    text_destroy(&path);
    listing_destroy(&listing);
}

static void scratch_remove(void) {
    scratch_empty();
    file_remove(scratch.data);
    text_destroy(&scratch);
}

// Some readers also write, and wait for the disk, so memory is preferred.
void scratch_enter(void) {
    const char *parent = access("/dev/shm", W_OK) == 0 ? "/dev/shm" : getenv("TMPDIR");
    text_format(&scratch, "%s/tokin-fuzz-XXXXXX", parent ? parent : "/tmp");
    REQUIRE(mkdtemp(scratch.data) && chdir(scratch.data) == 0 && atexit(scratch_remove) == 0);
}

const char *scratch_write(const char *name, const Text *content) {
    FILE *file = fopen(name, "wb");
    REQUIRE(file && fwrite(content->data, 1, content->length, file) == content->length);
    REQUIRE(fclose(file) == 0);
    return name;
}

const char *input_next_line(char **cursor) {
    char *line = *cursor;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\n");
    *cursor = end + (*end != '\0');
    *end = '\0';
    return line;
}

void input_repair(Text *input, size_t checksum_at, size_t from, size_t end) {
    uint8_t *bytes = (uint8_t *)input->data;
    if (checksum_at + 4 <= input->length && from <= end && end <= input->length)
        bytes_put(bytes + checksum_at, 4, bytes_checksum(bytes + from, end - from));
}

void require_sound(const Position *position) {
    const SfenText sfen = sfen_of_position(position);
    Position again;
    Error error;
    REQUIRE(sfen_parse(sfen.text, &again, &error) &&
            again.derived.board_key == position->derived.board_key &&
            strcmp(sfen_of_position(&again).text, sfen.text) == 0);
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    for (int i = 0; i < count; i++) {
        REQUIRE(legality_allows(position, moves[i]));
        Position after = *position;
        position_play(&after, moves[i]);
    }
}
