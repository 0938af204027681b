#include "record/strategy.h"

#include "record/board_pattern.h"
#include "shogi/handicap.h"

enum { LAST_PLY = 80, LAST_RANGING_PLY = 30 };

typedef struct {
    Position positions[LAST_PLY + 1];
    int last_ply;
} Course;

static bool has_stood(const Strategy *strategy, const Course *course, Color seat) {
    for (int ply = 0; ply <= min_int(strategy->last_ply, course->last_ply); ply++)
        if (board_pattern_holds(strategy->pattern, &course->positions[ply], seat))
            return true;
    return false;
}

// A rook that swings to the left after its king has gone there belongs to a static opening.
static int ranging_file(const Course *course, Color seat) {
    for (int ply = 0; ply <= min_int(LAST_RANGING_PLY, course->last_ply); ply++) {
        const Position *position = &course->positions[ply];
        if (!board_pattern_holds("K5|K4|K3", position, seat))
            break;
        for (char rook[] = "R5h"; rook[1] <= '8'; rook[1]++)
            if (board_pattern_holds(rook, position, seat))
                return rook[1] - '0';
    }
    return 0;
}

static const Strategy *opening_of(const Course *course) {
    int files[COLOR_COUNT] = {ranging_file(course, BLACK), ranging_file(course, WHITE)};
    const int file = files[BLACK] && files[WHITE] ? BOTH_ROOKS_RANGE : files[BLACK] + files[WHITE];
    for (const Strategy *row = strategy_openings; row->name; row++)
        for (Color seat = BLACK; seat <= WHITE && row->ranging_file == file; seat++)
            if ((file == 0 || files[seat]) && has_stood(row, course, seat))
                return row;
    return NULL;
}

static const Strategy *castle_of(const Course *course, Color seat) {
    for (const Strategy *row = strategy_castles; row->name; row++)
        if (has_stood(row, course, seat))
            return row;
    return NULL;
}

Strategies strategies_of(const Record *record) {
    Course course;
    course.positions[course.last_ply = 0] = record->start;
    for (NodeId id = START_NODE;
         course.last_ply < LAST_PLY && (id = record_next_move(record, id));) {
        Position *next = &course.positions[++course.last_ply];
        *next = next[-1];
        position_play(next, record->nodes[id].move);
    }
    const bool is_even = handicap_of(&record->start) == HANDICAP_NONE;
    return (Strategies){is_even ? opening_of(&course) : NULL,
                        {castle_of(&course, BLACK), castle_of(&course, WHITE)}};
}
