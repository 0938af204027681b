// How a game ends when a king has entered the enemy camp: entering king (nyugyoku), or impasse
// (jishogi).
#pragma once

#include "os/text.h"
#include "shogi/position.h"

// The handicap forms credit White with the pieces that are out of play.
typedef enum {
    IMPASSE_NO_RULE,
    IMPASSE_24_POINTS,
    IMPASSE_24_POINTS_HANDICAP,
    IMPASSE_27_POINTS,
    IMPASSE_27_POINTS_HANDICAP,
    IMPASSE_TRY,
    IMPASSE_RULE_COUNT
} ImpasseRule;

// The values of the EnteringKingRule option.
extern const char *const impasse_rule_names[IMPASSE_RULE_COUNT];

bool impasse_rule_parse(StringView name, ImpasseRule *rule);

enum { IMPASSE_PIECES_NEEDED = 10 };

typedef struct {
    bool king_entered;
    int pieces; // in the enemy camp, besides the king
    int points; // those pieces, the hand and any handicap credit
    int points_to_win;
} ImpasseCount;

ImpasseCount impasse_count(const Position *position, Color color, ImpasseRule rule);

typedef enum { DECLARATION_LOSES, DECLARATION_DRAWS, DECLARATION_WINS } Declaration;

// What would come of the side to move declaring now.
Declaration impasse_declare(const Position *position, ImpasseRule rule);

// Under the try rule a king wins by moving to where the other king started.
static inline Square impasse_try_square(Color color) {
    return square_seen_by(color, square_at(4, 0));
}

// The legal move that does so, or NO_MOVE.
Move impasse_try_move(const Position *position);
