// A fuzz target gives one parser any bytes, and then uses what was accepted as the programs would.
#pragma once

#include "os/text.h"
#include "shogi/position.h"

#include <stdlib.h>

#define MIDDLE_GAME "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 91"

// Starts as {0}.
typedef struct {
    Text *items;
    size_t count, capacity;
} Seeds;

typedef struct Target {
    const char *name;
    void (*seed)(Seeds *seeds);
    void (*run)(Text *input); // may change the input, whose `data` is never NULL
    int trials;               // of the seeded pass
    struct Target *next;
} Target;

#define TARGET(name, seed, run, trials)                                                            \
    __attribute__((constructor)) static void register_##name(void) {                               \
        static Target target = {#name, seed, run, trials, NULL};                                   \
        target_register(&target);                                                                  \
    }

#define REQUIRE(condition) ((condition) ? (void)0 : target_fail(__FILE__, __LINE__, #condition))

void target_register(Target *target);
const Target *target_first(void);
const Target *target_named(const char *name); // NULL if there is none
void target_run(const Target *target, const void *bytes, size_t size);
_Noreturn void target_fail(const char *file, int line, const char *condition);

void seeds_add(Seeds *seeds, const void *bytes, size_t size);
void seeds_add_string(Seeds *seeds, const char *string);
void seeds_add_sample(Seeds *seeds, const char *from_project_root);
void seeds_destroy(Seeds *seeds);

// Moves into a new temporary folder, which is removed on a normal exit.
void scratch_enter(void);

// Writes the file there, without waiting for the disk, and returns its name.
const char *scratch_write(const char *name, const Text *content);
void scratch_empty(void);

// Ends the line at *cursor with a NUL and moves past it. NULL when there are no more.
const char *input_next_line(char **cursor);

// Writes over four bytes of the input the checksum of others, if all of them are there.
void input_repair(Text *input, size_t checksum_at, size_t from, size_t end);

// A position that a parser accepts must survive its own SFEN and every legal move.
void require_sound(const Position *position);
