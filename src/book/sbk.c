#include "book/sbk.h"

#include "os/memory.h"
#include "shogi/handicap.h"
#include "shogi/legality.h"
#include "shogi/sfen.h"

#include <inttypes.h>
#include <stdlib.h>

// The fields' numbers, in the book, a state and a move.
enum { AUTHOR = 1, DESCRIPTION, STATE };
enum { ID = 1, BOARD_KEY, HAND_KEY, GAMES, WON_BY_BLACK, WON_BY_WHITE, SFEN, STATE_MOVE = 9 };
enum { MOVE_CODE = 1, VERDICT, WEIGHT, NEXT_STATE };

enum { WIRE_NUMBER = 0, WIRE_8_BYTES = 1, WIRE_BYTES = 2, WIRE_4_BYTES = 5 };
enum { VERDICT_NONE, VERDICT_FORCED, VERDICT_GOOD, VERDICT_DUBIOUS, VERDICT_BAD };
enum { NO_STATE = -1 };

// A move's code. A square is a rank and then a file, from 1, in four bits each.
enum { TO_AT = 8, PROMOTES_AT = 19, CAPTURED_AT = 20, TYPE_AT = 24, COLOR_AT = 28, SIDE_AT = 31 };

static const uint8_t type_codes[TYPE_COUNT] = {[PAWN] = 1,
                                               [LANCE] = 2,
                                               [KNIGHT] = 3,
                                               [SILVER] = 4,
                                               [GOLD] = 5,
                                               [BISHOP] = 6,
                                               [ROOK] = 7,
                                               [KING] = 8,
                                               [TOKIN] = 9,
                                               [PROMOTED_LANCE] = 10,
                                               [PROMOTED_KNIGHT] = 11,
                                               [PROMOTED_SILVER] = 12,
                                               [HORSE] = 14,
                                               [DRAGON] = 15};

static Square square_of_code(uint32_t code) {
    const uint32_t file = (code >> 4 & 15) - 1;
    const uint32_t rank = (code & 15) - 1;
    return file < FILE_COUNT && rank < RANK_COUNT ? square_at((int)file, (int)rank) : NO_SQUARE;
}

static Move move_of_code(uint32_t code) {
    const Square from = square_of_code(code);
    const Square to = square_of_code(code >> TO_AT);
    for (PieceType type = PAWN; type <= GOLD && (code & 0xff) == 0; type++)
        if (type_codes[type] == (code >> TYPE_AT & 15))
            return move_drop(type, to);
    return from == NO_SQUARE ? NO_MOVE : move_of(from, to, code >> PROMOTES_AT & 1);
}

static uint32_t code_of_square(Square square) {
    return (uint32_t)((square_file(square) + 1) << 4 | (square_rank(square) + 1));
}

static int32_t code_of_move(const Position *position, Move move) {
    const bool is_drop = move_is_drop(move);
    const uint32_t side = position->side;
    const uint32_t type = type_codes[is_drop ? move_dropped_type(move)
                                             : piece_type(position->board[move_from(move)])];
    const uint32_t captured = type_codes[piece_type(position->board[move_to(move)])];
    return (int32_t)((is_drop ? 0 : code_of_square(move_from(move))) |
                     code_of_square(move_to(move)) << TO_AT |
                     (uint32_t)move_promotes(move) << PROMOTES_AT | captured << CAPTURED_AT |
                     type << TYPE_AT | side << COLOR_AT | side << SIDE_AT);
}

typedef struct {
    uint64_t id;
    uint64_t number;
    StringView bytes; // of a string or a message
} ProtoField;

static bool take_number(StringView *rest, uint64_t *number) {
    *number = 0;
    for (int shift = 0; shift < 64 && rest->length > 0; shift += 7) {
        const uint8_t byte = (uint8_t)*rest->start++;
        rest->length--;
        *number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

// False at the end of the message, or at damage, which `message` then starts with.
static bool take_field(StringView *message, ProtoField *field) {
    StringView rest = *message;
    uint64_t tag;
    if (!take_number(&rest, &tag) || tag >> 3 == 0)
        return false;
    *field = (ProtoField){.id = tag >> 3};
    const int wire = tag & 7;
    uint64_t size = wire == WIRE_8_BYTES ? 8 : wire == WIRE_4_BYTES ? 4 : 0;
    const bool ok = wire == WIRE_NUMBER  ? take_number(&rest, &field->number)
                    : wire == WIRE_BYTES ? take_number(&rest, &size)
                                         : size > 0;
    if (!ok || size > rest.length)
        return false;
    field->bytes = (StringView){rest.start, (size_t)size};
    *message = (StringView){rest.start + size, rest.length - (size_t)size};
    return true;
}

typedef struct {
    StringView bytes, sfen;
    size_t entry; // 1 + its index in the table, once the position is known
    bool has_moves;
} SbkState;

typedef struct {
    BookTable *table;
    BookFaults *faults;
    SbkState *states;
    size_t count, capacity;
    size_t *queue, queued; // the states whose positions are known
} SbkLoader;

static bool is_whole(StringView message) {
    for (ProtoField field; take_field(&message, &field);)
        continue;
    return message.length == 0;
}

static bool add_state(SbkLoader *loader, StringView bytes) {
    SbkState state = {.bytes = bytes};
    for (ProtoField field; take_field(&bytes, &field);) {
        if (field.id == STATE_MOVE && !is_whole(field.bytes))
            return false;
        state.has_moves |= field.id == STATE_MOVE;
        state.sfen = field.id == SFEN ? field.bytes : state.sfen;
    }
    loader->states =
        memory_grow(loader->states, &loader->capacity, loader->count + 1, sizeof state);
    loader->states[loader->count++] = state;
    return bytes.length == 0;
}

static bool list_states(SbkLoader *loader, StringView book, Error *error) {
    StringView rest = book;
    StringView sound = rest;
    for (ProtoField field;
         take_field(&rest, &field) && (field.id != STATE || add_state(loader, field.bytes));)
        sound = rest;
    return (sound.length == 0 && book.length > 0) ||
           FAIL(error, "not a ShogiGUI book, or damaged after byte %zu",
                book.length - sound.length);
}

static void reach(SbkLoader *loader, size_t index, const Position *position) {
    const BookEntry *entry = book_table_add(loader->table, position);
    loader->states[index].entry = (size_t)(entry - loader->table->entries) + 1;
    loader->queue[loader->queued++] = index;
}

typedef struct {
    Move move;
    int32_t verdict, weight, next;
} SbkMove;

static SbkMove parse_move(StringView bytes) {
    int32_t values[NEXT_STATE + 1] = {0};
    for (ProtoField field; take_field(&bytes, &field);)
        if (field.id <= NEXT_STATE)
            values[field.id] = (int32_t)field.number;
    return (SbkMove){move_of_code((uint32_t)values[MOVE_CODE]), values[VERDICT], values[WEIGHT],
                     values[NEXT_STATE]};
}

static bool has_forced_move(StringView state) {
    for (ProtoField field; take_field(&state, &field);)
        if (field.id == STATE_MOVE && parse_move(field.bytes).verdict == VERDICT_FORCED)
            return true;
    return false;
}

static void load_state(SbkLoader *loader, const SbkState *state) {
    const Position position = book_entry_position(&loader->table->entries[state->entry - 1]);
    const bool is_forced = has_forced_move(state->bytes);
    StringView rest = state->bytes;
    for (ProtoField field; take_field(&rest, &field);) {
        if (field.id != STATE_MOVE)
            continue;
        const SbkMove given = parse_move(field.bytes);
        BookMove move = {.move = given.move,
                         .score = BOOK_NO_SCORE,
                         .is_forbidden = is_forced ? given.verdict != VERDICT_FORCED
                                                   : given.verdict >= VERDICT_DUBIOUS,
                         .count = (uint32_t)max_int(given.weight, 0)};
        book_table_take_legal(loader->table, &position, &(BookEntry){.count = 1, .moves = &move},
                              loader->faults);
        if (given.next < 0 || (size_t)given.next >= loader->count ||
            loader->states[given.next].entry || !legality_allows(&position, move.move))
            continue;
        Position next = position;
        position_play(&next, move.move);
        reach(loader, (size_t)given.next, &next);
    }
}

// Without a position of its own, the first state is the even start.
static void start_from(SbkLoader *loader, size_t index) {
    Position position = handicap_position(HANDICAP_NONE);
    Text sfen = {0};
    Error error;
    if (loader->states[index].sfen.length > 0)
        text_set(&sfen, loader->states[index].sfen);
    const char *cursor = sfen.data;
    if (cursor ? sfen_read(&cursor, &position, &error) : index == 0)
        reach(loader, index, &position);
    else if (cursor && loader->faults->count++ == 0)
        error_format(&loader->faults->first, "position %" PRIu64 ": %s", (uint64_t)index + 1,
                     error.message);
    text_destroy(&sfen);
}

bool sbk_load(StringView bytes, BookTable *table, BookFaults *faults, Error *error) {
    SbkLoader loader = {.table = table, .faults = faults};
    const bool ok = list_states(&loader, bytes, error);
    loader.queue = memory_zeroed(loader.count + 1, sizeof(size_t));
    for (size_t index = 0, loaded = 0; ok && index < loader.count; index++) {
        if (!loader.states[index].entry)
            start_from(&loader, index);
        while (loaded < loader.queued)
            load_state(&loader, &loader.states[loader.queue[loaded++]]);
    }
    size_t unreached = 0;
    for (size_t i = 0; ok && i < loader.count; i++)
        unreached += !loader.states[i].entry && loader.states[i].has_moves;
    if (unreached > 0 && faults->count == 0)
        error_format(&faults->first, "no line of play leads to %zu of its positions", unreached);
    faults->count += unreached;
    memory_free(loader.states);
    memory_free(loader.queue);
    return ok;
}

static void put_number(Text *message, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        text_append_char(message, (char)(number | 0x80));
    text_append_char(message, (char)number);
}

static void put_integer(Text *message, unsigned id, int32_t value) {
    put_number(message, id << 3 | WIRE_NUMBER);
    put_number(message, (uint64_t)(int64_t)value);
}

static void put_bytes(Text *message, unsigned id, StringView bytes) {
    put_number(message, id << 3 | WIRE_BYTES);
    put_number(message, bytes.length);
    text_append_bytes(message, bytes.start, bytes.length);
}

// Destroys the inner message.
static void put_message(Text *message, unsigned id, Text *inner) {
    put_bytes(message, id, (StringView){inner->data, inner->length});
    text_destroy(inner);
}

typedef struct {
    const BookTable *table;
    int32_t *ids;  // by entry; NO_STATE until it has one
    size_t *order; // the entries that have
    size_t count, root_count;
} SbkPlan;

static const BookEntry *entry_after(const BookTable *table, Position position, Move move) {
    position_play(&position, move);
    const BookEntry *entry = book_table_find(table, &position);
    return entry && entry->count > 0 ? entry : NULL;
}

static void give_id(SbkPlan *plan, const BookEntry *entry) {
    const size_t index = (size_t)(entry - plan->table->entries);
    if (plan->ids[index] == NO_STATE && entry->count > 0) {
        plan->ids[index] = (int32_t)plan->count;
        plan->order[plan->count++] = index;
    }
}

// Numbers all that follows from the states from `first` on.
static void follow(SbkPlan *plan, size_t first) {
    for (size_t id = first; id < plan->count; id++) {
        const BookEntry *entry = &plan->table->entries[plan->order[id]];
        const Position position = book_entry_position(entry);
        for (int i = 0; i < entry->count; i++) {
            const BookEntry *next = entry_after(plan->table, position, entry->moves[i].move);
            if (next)
                give_id(plan, next);
        }
    }
}

static void forget_ids(SbkPlan *plan) {
    plan->count = 0;
    for (size_t i = 0; i < plan->table->count; i++)
        plan->ids[i] = NO_STATE;
}

// Black moves first in the even game, which is to come before the handicaps.
static int compare_starts(const void *left, const void *right) {
    const BookEntry *a = *(const BookEntry *const *)left;
    const BookEntry *b = *(const BookEntry *const *)right;
    const int sides = (a->key.bytes[0] & 1) - (b->key.bytes[0] & 1);
    return a->move_number != b->move_number ? a->move_number - b->move_number
           : sides != 0                     ? sides
                                            : book_key_compare(&a->key, &b->key);
}

// Readers expect the roots first, and it takes a first numbering to find them.
static void number_states(SbkPlan *plan) {
    const BookTable *table = plan->table;
    const BookEntry **roots = memory_zeroed(table->count + 1, sizeof(const BookEntry *));
    for (size_t i = 0; i < table->count; i++)
        roots[i] = &table->entries[i];
    qsort(roots, table->count, sizeof(const BookEntry *), compare_starts);
    forget_ids(plan);
    for (size_t i = 0; i < table->count; i++) {
        const size_t first = plan->count;
        give_id(plan, roots[i]);
        if (plan->count > first)
            roots[plan->root_count++] = roots[i];
        follow(plan, first);
    }
    forget_ids(plan);
    for (size_t i = 0; i < plan->root_count; i++)
        give_id(plan, roots[i]);
    follow(plan, 0);
    memory_free(roots);
}

// ShogiGUI's own keys are not published. Other writers leave them 0 too.
static void put_state(Text *book, const SbkPlan *plan, size_t id) {
    const BookEntry *entry = &plan->table->entries[plan->order[id]];
    Position position = book_entry_position(entry);
    position.move_number = 1;
    Text state = {0};
    put_integer(&state, ID, (int32_t)id);
    for (unsigned unknown = BOARD_KEY; unknown <= WON_BY_WHITE; unknown++)
        put_integer(&state, unknown, 0);
    if (id < plan->root_count)
        put_bytes(&state, SFEN, view_of(sfen_of_position(&position).text));
    for (const BookMove *move = entry->moves; move < entry->moves + entry->count; move++) {
        const BookEntry *next = entry_after(plan->table, position, move->move);
        Text inner = {0};
        put_integer(&inner, MOVE_CODE, code_of_move(&position, move->move));
        put_integer(&inner, VERDICT, move->is_forbidden ? VERDICT_BAD : VERDICT_NONE);
        put_integer(&inner, WEIGHT, (int32_t)min_int64(move->count, INT32_MAX));
        put_integer(&inner, NEXT_STATE, next ? plan->ids[next - plan->table->entries] : NO_STATE);
        put_message(&state, STATE_MOVE, &inner);
    }
    put_message(book, STATE, &state);
}

void sbk_write(const BookTable *table, FILE *file) {
    SbkPlan plan = {.table = table,
                    .ids = memory_zeroed(table->count + 1, sizeof(int32_t)),
                    .order = memory_zeroed(table->count + 1, sizeof(size_t))};
    number_states(&plan);
    Text bytes = {0};
    put_bytes(&bytes, AUTHOR, view_of(""));
    put_bytes(&bytes, DESCRIPTION, view_of(""));
    fwrite(bytes.data, 1, bytes.length, file);
    for (size_t id = 0; id < plan.count; id++) {
        text_clear(&bytes);
        put_state(&bytes, &plan, id);
        fwrite(bytes.data, 1, bytes.length, file);
    }
    text_destroy(&bytes);
    memory_free(plan.ids);
    memory_free(plan.order);
}
