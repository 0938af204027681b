// One person's games, summed up.
#pragma once

#include "record/collection.h"
#include "record/strategy.h"
#include "review/review.h"

typedef enum { PHASE_EARLY, PHASE_MIDDLE, PHASE_END, PHASE_COUNT } GamePhase;
typedef enum { FARED_WON, FARED_LOST, FARED_DREW, FARED_UNKNOWN, FARED_COUNT } Fared;

typedef struct {
    const Strategy *opening; // NULL where none has a name
    int games[COLOR_COUNT][FARED_COUNT];
} OpeningResults;

typedef struct {
    int judged, best;
    double loss; // in all
    int marks[MARK_COUNT];
} PhaseTotals;

typedef struct {
    char *file;
    size_t game;
    Position position; // before the move
    Move previous, move, best;
    double loss;
    MoveMark mark;
} Mistake;

enum { MAX_MISTAKES = 100, MAX_PLAYER_NAMES = 8 };

// The costliest first.
typedef struct {
    Mistake items[MAX_MISTAKES];
    int count;
} MistakeList;

// Starts as {0}.
typedef struct {
    char *names[MAX_PLAYER_NAMES]; // the first few under which the person played
    int name_count;
    OpeningResults all, *openings; // the most played first
    size_t opening_count, opening_capacity;
    PhaseTotals phases[PHASE_COUNT + 1]; // the last is their sum
    MistakeList mistakes, missed_mates;
} PlayerReport;

void player_report_destroy(PlayerReport *report);
void player_report_add(PlayerReport *report, const Review *review, const CollectedGame *game,
                       Color side);

void player_report_write(const PlayerReport *report, Notation notation, Text *text);
void player_report_write_json(const PlayerReport *report, Text *text);

// The mistakes and the missed mates, as --suite reads them.
void player_report_write_suite(const PlayerReport *report, Text *text);
