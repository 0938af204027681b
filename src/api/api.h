// What the files behind tokin.h share.
#pragma once

#pragma GCC visibility push(default)
#include "tokin.h"
#pragma GCC visibility pop

#include "os/memory.h"
#include "record/finish.h"

// One call into the library. Every call that allocates begins with
//
//     API_CALL(call, error);
//     if (setjmp(call.guard.jump))
//         return NULL;
//
// If memory runs out it returns from there, and all that it had acquired is released.
typedef struct {
    MemoryGuard guard;
    ResourcePool pool;
    tokin_error *error;
    Error cause;
} ApiCall;

#define API_CALL(name, error)                                                                      \
    __attribute__((cleanup(api_end))) ApiCall name;                                                \
    api_begin(&(name), error)

void api_begin(ApiCall *call, tokin_error *error);
void api_end(ApiCall *call);

// Unless `ok`, hands the call's cause to the user. Returns `ok`.
bool api_check(ApiCall *call, bool ok);

struct tokin_board {
    Game game;
    Rules rules;
    Undo *undos; // one for each move
    size_t undo_capacity;
};

// The new board takes over the game's memory.
tokin_board *api_board_of(Game game);

bool api_check_move(const Position *position, Move move, Error *error);
tokin_outcome api_outcome_of(Outcome finish);
