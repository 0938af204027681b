#include "record/audit.h"

#include "os/memory.h"
#include "record/notation.h"
#include "shogi/movegen.h"

typedef struct {
    const Record *record;
    const char *file;
    FaultListener listener;
    RepetitionKey *keys; // by ply, along the line in hand
} Audit;

MESSAGE_LIKE(3, 4)
static void warn(const Audit *audit, const Node *node, const char *format, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, tr(format), arguments);
    va_end(arguments);
    fault_tell(audit->listener, (Fault){FAULT_WARNING, audit->file, node->line, message.data});
    text_destroy(&message);
}

static Outcome repetition_at(const RepetitionKey *keys, int ply, Color turn) {
    const RepetitionKey *now = &keys[ply];
    int occurrences = 1;
    for (int back = 2; back <= min_int(ply, REPETITION_WINDOW); back += 2) {
        if (!repetition_key_equals(now, now - back) || ++occurrences < 4)
            continue;
        const Repetition repetition = repetition_judge(now, back);
        if (repetition == REPETITION_DRAWS)
            return (Outcome){ENDING_REPETITION, COLOR_COUNT};
        return (Outcome){ENDING_PERPETUAL_CHECK,
                         repetition == REPETITION_WINS ? turn : color_other(turn)};
    }
    return NO_OUTCOME;
}

// Records seldom say under which rule they were played, so any rule will do.
static bool can_declare(const Position *position) {
    for (ImpasseRule rule = IMPASSE_24_POINTS; rule <= IMPASSE_27_POINTS_HANDICAP; rule++)
        if (impasse_declare(position, rule) == DECLARATION_WINS)
            return true;
    return false;
}

static bool is_mate_by_custom(const Position *position, int captures_left);

static bool is_futile(const Position *position, Move reply, int captures_left) {
    const Square checker = bitboard_first(position->derived.checkers);
    if (move_from(reply) == position->kings[position->side] || move_to(reply) == checker)
        return false;
    for (int promotes = 0; promotes < 2; promotes++) {
        const Move capture = move_of(checker, move_to(reply), promotes);
        Position after = *position;
        position_play(&after, reply);
        if (!legality_allows(&after, capture))
            continue;
        position_play(&after, capture);
        if (is_mate_by_custom(&after, captures_left - 1))
            return true;
    }
    return false;
}

// Mate problems do not count an interposed piece that is simply taken, with mate again.
static bool is_mate_by_custom(const Position *position, int captures_left) {
    if (!position_in_check(position))
        return false;
    Move replies[MAX_MOVES];
    const int count = movegen_legal(position, replies);
    Bitboard dropped_on = 0; // one kind of piece stands for all
    for (int i = 0; i < count; i++) {
        const Bitboard drop = move_is_drop(replies[i]) ? bitboard_of(move_to(replies[i])) : 0;
        if (!(dropped_on & drop) &&
            (captures_left == 0 || !is_futile(position, replies[i], captures_left)))
            return false;
        dropped_on |= drop;
    }
    return true;
}

static void audit_ending(const Audit *audit, const Node *node, const Position *position,
                         Outcome repetition) {
    const Outcome stated = node->finish;
    Move moves[MAX_MOVES];
    const int replies = movegen_legal(position, moves);
    const Color mover = position->side;
    if (repetition.ending == ENDING_PERPETUAL_CHECK && stated.winner != repetition.winner)
        warn(audit, node, "wrong ending: %s has lost by perpetual check",
             tr(color_name(color_other(repetition.winner))));
    else if (stated.ending == ENDING_REPETITION && !repetition.ending)
        warn(audit, node, "wrong ending: no repetition, as the position has not stood four times");
    else if (stated.ending == ENDING_CHECKMATE && replies > 0 &&
             !is_mate_by_custom(position, FILE_COUNT - 2))
        warn(audit, node, "wrong ending: not checkmate, as %s has %d legal move%s",
             tr(color_name(mover)), replies, replies > 1 ? "s" : "");
    else if (replies == 0 && stated.winner == mover && stated.ending != ENDING_FOUL)
        warn(audit, node, "wrong ending: %s has no legal move, and so has lost",
             tr(color_name(mover)));
    else if (stated.ending == ENDING_DECLARATION && stated.winner == mover &&
             !can_declare(position))
        warn(audit, node, "wrong ending: %s does not meet the conditions for a declaration",
             tr(color_name(mover)));
}

static void audit_late_move(const Audit *audit, const Node *node, const Position *position,
                            Outcome repetition) {
    const NotationText move = notation_of_move((Notation){0}, position, node->move, NO_MOVE);
    if (repetition.ending == ENDING_REPETITION)
        warn(audit, node, "move %d, '%s', comes after a draw by fourfold repetition", node->ply,
             move.text);
    else
        warn(audit, node, "move %d, '%s', comes after %s has lost by perpetual check", node->ply,
             move.text, tr(color_name(color_other(repetition.winner))));
}

static void step(RepetitionKey *keys, Position *position, const Node *node) {
    position_play(position, node->move);
    keys[node->ply] = repetition_key_of(position, node->ply >= 2 ? &keys[node->ply - 2] : NULL);
}

// Each line is warned once of going on too long, and passes that on to its variations.
static void audit_line(const Audit *audit, NodeId first, Position position, bool warned) {
    const Node *nodes = audit->record->nodes;
    for (NodeId id = first; id; id = nodes[id].next) {
        const Node *node = &nodes[id];
        if (nodes[node->parent].next == id)
            for (NodeId other = node->alternative; other; other = nodes[other].alternative)
                audit_line(audit, other, position, warned);
        const Outcome repetition = repetition_at(audit->keys, node->ply - 1, position.side);
        if (node->kind == NODE_FINISH && !warned)
            audit_ending(audit, node, &position, repetition);
        if (node->kind != NODE_MOVE)
            return;
        if (repetition.ending && !warned)
            audit_late_move(audit, node, &position, repetition);
        warned |= repetition.ending != ENDING_NONE;
        step(audit->keys, &position, node);
    }
}

static RepetitionKey *start_footprints(const Record *record) {
    RepetitionKey *keys = memory_resize(NULL, record->node_count, sizeof(RepetitionKey));
    keys[0] = repetition_key_of(&record->start, NULL);
    return keys;
}

void audit_record(const Record *record, const char *file, FaultListener listener) {
    const Audit audit = {record, file, listener, start_footprints(record)};
    audit_line(&audit, record->nodes[START_NODE].next, record->start, false);
    memory_free(audit.keys);
}

Outcome audit_finish(const Record *record) {
    if (record_finish(record).ending != ENDING_NONE)
        return record_finish(record);
    RepetitionKey *keys = start_footprints(record);
    Position position = record->start;
    int ply = 0;
    for (NodeId id = START_NODE; (id = record_next_move(record, id)); ply++)
        step(keys, &position, &record->nodes[id]);
    const Outcome finish = movegen_has_move(&position)
                               ? repetition_at(keys, ply, position.side)
                               : (Outcome){ENDING_CHECKMATE, color_other(position.side)};
    memory_free(keys);
    return finish;
}
