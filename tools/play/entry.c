#include "play/ui.h"

#include "record/japanese.h"
#include "shogi/sfen.h"

#include <string.h>

bool entry_is_allowed(PlayUi *ui) {
    if (game_tree_is_over(&ui->live.tree))
        ui_say(ui, "The game is over: 'undo' takes a move back, and 'new' starts another.");
    else if (live_awaits_engine(&ui->live))
        ui_say(ui, "It is the engine's turn: 'now' makes it move at once.");
    else
        return true;
    return false;
}

// As "7g", "77" or "7七".
bool entry_scan_square(const char *text, Square *square) {
    for (int rank = 0; rank < RANK_COUNT && text[0] >= '1' && text[0] <= '9'; rank++) {
        *square = square_at(text[0] - '1', rank);
        if (!strcmp(text + 1, japanese_rank(rank)) ||
            ((text[1] == '1' + rank || (text[1] | 0x20) == 'a' + rank) && !text[2]))
            return true;
    }
    return false;
}

// As "P", "P*" or "歩".
static bool scan_hand_piece(const char *text, PieceType *type) {
    if (!japanese_scan_type(&text, type))
        *type = piece_type(sfen_piece_of_letter(*text++));
    return *type >= PAWN && *type <= GOLD && (!*text || !strcmp(text, "*") || !strcmp(text, "打"));
}

static void list_marked(PlayUi *ui, char mark, const char *label) {
    Text text = {0};
    for (Square square = 0; square < SQUARE_COUNT; square++)
        if (ui->marks[square] == mark)
            text_format(&text, " %s", square_words(square).text);
    if (text.length > 0)
        ui_say(ui, "%c %s%s", mark, label, text.data);
    text_destroy(&text);
}

static void pick(PlayUi *ui, Square origin) {
    const Position *position = ui_position(ui);
    int count = 0;
    for (Square to = 0; to < SQUARE_COUNT; to++) {
        const bool plain = legality_allows(position, move_of(origin, to, false));
        const bool promoting = legality_allows(position, move_of(origin, to, true));
        ui->marks[to] = "\0*!+"[plain + 2 * promoting];
        count += plain || promoting;
    }
    if (origin < SQUARE_COUNT)
        ui->marks[origin] = '<';
    ui->picked = count > 0 ? origin : NOTHING_PICKED;
    ui->board_is_news = true;
    list_marked(ui, '*', tr("can go to:"));
    list_marked(ui, '+', tr("may promote on:"));
    list_marked(ui, '!', tr("must promote on:"));
    if (count > 0)
        ui_say(ui, "Type a square to go there.");
    else
        ui_say(ui, "It has no legal move.");
}

static void pick_from_hand(PlayUi *ui, PieceType type) {
    const Position *position = ui_position(ui);
    if (hand_count(position->hands[position->side], type) > 0)
        pick(ui, move_from(move_drop(type, 0)));
    else
        ui_say(ui, "%s has no %s in hand.", words_side(ui, position->side), tr(type_name(type)));
}

static void ask_or_play(PlayUi *ui, Move move) {
    if (move_promotes(move) || !legality_allows(ui_position(ui), move | MOVE_PROMOTES)) {
        live_play(&ui->live, move);
        return;
    }
    ui->question = ASKED_TO_PROMOTE;
    ui->pending_move = move;
}

static void refuse(PlayUi *ui, const char *typed, Foul foul) {
    ui_say(ui, "'%.100s' is illegal: %s.", typed, legality_explain(foul));
}

static void take_square(PlayUi *ui, const char *typed, Square square, Square picked) {
    const Position *position = ui_position(ui);
    const bool is_ours = bitboard_has(position->by_color[position->side], square);
    if (is_ours || picked == NOTHING_PICKED) {
        advice_on_square(ui, square);
        if (is_ours)
            pick(ui, square);
        return;
    }
    if (!entry_is_allowed(ui))
        return;
    const Move plain = move_of(picked, square, false);
    const Foul foul = legality_foul(position, plain);
    const Move move = foul == FOUL_MUST_PROMOTE ? plain | MOVE_PROMOTES : plain;
    if (legality_allows(position, move)) {
        ask_or_play(ui, move);
    } else {
        refuse(ui, typed, legality_foul(position, move));
        pick(ui, picked);
    }
}

// A person who names no choice is asked. A script means what its notation does.
static bool states_promotion(const PlayUi *ui, const char *typed, const MovePattern *pattern) {
    return !ui->is_interactive || pattern->names_arriving_piece || strchr(typed, '=') ||
           strstr(typed, "不成") || strstr(typed, "生");
}

static bool take_move(PlayUi *ui, const char *typed) {
    const char *end = typed;
    MovePattern pattern;
    if (!notation_scan_move(&end, NULL, &pattern))
        return false;
    if (!entry_is_allowed(ui))
        return true;
    Error error;
    const Move move = notation_read_move(ui_position(ui), game_tree_last_move(&ui->live.tree),
                                         typed, NULL, &error);
    if (move == NO_MOVE)
        ui_say(ui, "%s.", error.message);
    else if (states_promotion(ui, typed, &pattern))
        live_play(&ui->live, move);
    else
        ask_or_play(ui, move);
    return true;
}

bool entry_take(PlayUi *ui, const char *text, Square picked) {
    Square square;
    PieceType type;
    if (entry_scan_square(text, &square))
        take_square(ui, text, square, picked);
    else if (scan_hand_piece(text, &type))
        pick_from_hand(ui, type);
    else
        return take_move(ui, text);
    return true;
}
