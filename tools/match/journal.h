// What a match is, and the result of each game so far: all that a report or a resumption needs.
// On disk it grows by a line for each game, so that a crash can tear only the last. README.md gives
// the format.
#pragma once

#include "client/referee.h"
#include "match/schedule.h"
#include "match/statistics.h"

typedef struct {
    int64_t moves, milliseconds;
} TimeSpent;

typedef struct {
    uint8_t ending;               // ENDING_NONE for a game that has not been played
    uint8_t winner;               // a Color
    uint32_t plies;               // those that the engines played
    uint64_t signature;           // of the start and every move, to find games that repeat
    TimeSpent spent[COLOR_COUNT]; // {0} unless the game was timed
} JournalEntry;

// Starts as {0}.
typedef struct {
    Text identity; // lines on the engines and settings, which must agree for results to be pooled
    Text names[MAX_PLAYERS];
    uint32_t programs[MAX_PLAYERS]; // checksums of the engines' files
    Schedule schedule;
    Sprt sprt;
    JournalEntry *entries; // by the game's index
    size_t count, capacity;
} Journal;

void journal_destroy(Journal *journal);

// NULL if the game has not been played.
const JournalEntry *journal_find(const Journal *journal, int64_t index);

// False, and nothing done, if the game is there already.
bool journal_add(Journal *journal, int64_t index, JournalEntry entry);

// Adds the games of `other` that are new, if it is of the same match.
bool journal_pool(Journal *journal, const Journal *other, Error *error);

uint64_t game_signature(const Game *game);

// Each shard writes its own journal, and a folder may hold any number.
bool journal_is_name(const char *name);

// Fills a journal that is {0}. It has no players if the journal has not been begun.
bool journal_read(const char *path, Journal *journal, Error *error);

// Sets the journal's identity from its names and schedule, and the lines of
// match_settings_describe.
void journal_identify(Journal *journal, const char *settings);

// A field, such as "seed", of the line on the openings. -1 if it has none.
int64_t journal_openings_field(const Journal *journal, const char *name);

// Starts as {0}, which takes games and keeps none.
typedef struct {
    FILE *stream;
    Text path;
} JournalFile;

// Takes the shard's journal for this process alone, creating it if need be. Close it either way.
bool journal_file_claim(JournalFile *file, const char *folder, Shard shard, Error *error);

// Cuts off a torn line, and notes a run of the journal's match.
bool journal_file_begin(JournalFile *file, const Journal *journal, Error *error);

// The same, and adds each of the journal's games that the file lacks.
bool journal_file_catch_up(JournalFile *file, const Journal *journal, Error *error);

// The game is on the disk when this returns.
bool journal_file_append(JournalFile *file, int64_t index, JournalEntry entry, Error *error);
void journal_file_close(JournalFile *file);
