// The score sheet: a record whose main line is the game. Moves that were taken back stay on it, to
// be redone, until another move makes a variation of them.
#pragma once

#include "client/game_clock.h"
#include "record/record.h"

// Starts as {0}; sheet_adopt then fills it, any number of times.
typedef struct {
    Record record;
    NodeId live;     // where play stands: a finish once the game is over
    NodeId shown;    // differs while the user looks through the game
    Game game;       // up to `shown`
    int clock_start; // the ply after which moves are charged to the clocks
} Sheet;

void sheet_destroy(Sheet *sheet);

// Takes the record over, and stands at its end. An adjournment there does not end the game.
void sheet_adopt(Sheet *sheet, Record *record);

// Both take a node of the main line.
void sheet_show(Sheet *sheet, NodeId id);
void sheet_stand(Sheet *sheet, NodeId id);

// Both go on from the position shown, which must not be over.
void sheet_play(Sheet *sheet, Move move, int64_t milliseconds);
void sheet_end(Sheet *sheet, Finish finish);

// Ends the game if the position shown does so by itself.
void sheet_apply_rules(Sheet *sheet, Rules rules);

// Between these two calls the main line stops where play stands, as a saved game should.
NodeId sheet_adjourn(Sheet *sheet);
void sheet_reopen(Sheet *sheet, NodeId adjournment);

// As they stood when the position shown arose.
void sheet_clocks(const Sheet *sheet, const TimeControl controls[COLOR_COUNT],
                  GameClock clocks[COLOR_COUNT]);

static inline const Node *sheet_node(const Sheet *sheet, NodeId id) {
    return &sheet->record.nodes[id];
}

static inline bool sheet_is_over(const Sheet *sheet) {
    return sheet_node(sheet, sheet->shown)->kind > NODE_MOVE;
}

static inline bool sheet_is_browsed(const Sheet *sheet) {
    return sheet->shown != sheet->live;
}

static inline Move sheet_last_move(const Sheet *sheet) {
    return game_last_move(&sheet->game);
}
