// The staged move picker: TT move, good captures, killer move, quiet moves, bad captures.
// Hands out a position's moves, likeliest first, generating each group only when it is reached.
#pragma once

#include "search/history.h"
#include "search/tuning.h"

typedef enum {
    PICK_TT_MOVE,
    PICK_LIST_NOISY,
    PICK_GOOD_NOISY,
    PICK_LIST_QUIET,
    PICK_QUIET,
    PICK_BAD_NOISY,
    PICK_SKIPPED,
} PickStage;

enum { PICK_GROUP = 8 };

typedef struct {
    // The caller fills in the rows once the TT move is past, and may change the flags at any time.
    HistoryRows rows;
    bool skip_quiet;
    bool want_skipped; // the non-promotions that the search leaves out, which a proof of loss needs

    const Position *position;
    MoveHistory *history;
    const Tuning *tuning;
    PickStage stage;
    bool winning_captures_only;
    int see_threshold;
    Move tt_move, killer;

    // A key is a move's score above its index, so the largest key names the best move. The best of
    // each group is kept, and a pick looks only at those and at one group.
    int count, group_count;
    int32_t group_bests[MAX_MOVES / PICK_GROUP];
    int32_t keys[MAX_MOVES + PICK_GROUP];
    Move moves[MAX_MOVES];

    int bad_count, bad_taken;
    Move bad_noisy[MAX_MOVES];
} MovePicker;

// The TT move and the killer may be any bits.
void move_picker_start(MovePicker *picker, const Position *position, MoveHistory *history,
                       const Tuning *tuning, Move tt_move, Move killer);

// Only the noisy moves whose exchange reaches the threshold.
void move_picker_start_captures(MovePicker *picker, const Position *position, MoveHistory *history,
                                Move tt_move, int threshold);

// NO_MOVE at the end.
Move move_picker_next(MovePicker *picker);
