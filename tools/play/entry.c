#include "play/ui.h"

#include "record/japanese.h"
#include "shogi/sfen.h"

#include <string.h>

bool entry_is_allowed(PlayUi *ui) {
    if (game_tree_is_over(&ui->live.tree))
        ui_say(ui, TR(ui, "The game is over: 'undo' takes a move back, and 'new' starts another.",
                      "対局は終わりました。「undo」で待った、「new」で新しい対局です。"));
    else if (live_awaits_engine(&ui->live))
        ui_say(ui, TR(ui, "It is the engine's turn: 'now' makes it move at once.",
                      "エンジンの手番です。「now」ですぐに指させます。"));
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
            text_format(&text, " %s", words_square(ui, square).text);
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
    list_marked(ui, '*', TR(ui, "can go to:", "行ける所："));
    list_marked(ui, '+', TR(ui, "may promote on:", "成れる所："));
    list_marked(ui, '!', TR(ui, "must promote on:", "必ず成る所："));
    if (count > 0)
        ui_say(ui, TR(ui, "Type a square to go there.", "マスを入力すると指せます。"));
    else
        ui_say(ui, TR(ui, "It has no legal move.", "行ける所がありません。"));
}

static void pick_from_hand(PlayUi *ui, PieceType type) {
    const Position *position = ui_position(ui);
    if (hand_count(position->hands[position->side], type) > 0)
        pick(ui, move_from(move_drop(type, 0)));
    else
        ui_say(ui, TR(ui, "%s has no %s in hand.", "%sの持ち駒に%sはありません。"),
               words_side(ui, position->side), TR(ui, type_name(type), japanese_type_name(type)));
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
    ui_say(ui, TR(ui, "'%.100s' is illegal: %s.", "「%.100s」は指せません：%s。"), typed,
           TR(ui, legality_explain(foul), words_japanese_foul(foul)));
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

// The record library explains in English, so here the same cases are told apart again.
static void refuse_in_japanese(PlayUi *ui, const char *typed, const MovePattern *pattern) {
    const Position *position = ui_position(ui);
    const Move previous = game_tree_last_move(&ui->live.tree);
    const Square to = pattern->to == NO_SQUARE && previous ? move_to(previous) : pattern->to;
    Move move;
    Error unused;
    if (move_pattern_match(pattern, position, previous, &move, &unused))
        ui_say(ui, "「%.100s」：指し手の後に余分な文字があります。", typed);
    else if (move != NO_MOVE)
        refuse(ui, typed, legality_foul(position, move));
    else if (pattern->color == color_other(position->side))
        ui_say(ui, "「%.100s」は指せません：%sの番です。", typed, words_side(ui, position->side));
    else if (pattern->source == SOURCE_HAND && pattern->promotes)
        ui_say(ui, "「%.100s」は指せません：打つと同時には成れません。", typed);
    else if (to != NO_SQUARE && pattern->from == NO_SQUARE &&
             bitboard_has_several(move_origins(position, pattern->type, to)))
        ui_say(ui, "「%.100s」では駒が決まりません。右、左、上、引などを付けてください。", typed);
    else
        refuse(ui, typed, FOUL_MALFORMED);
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
    if (move == NO_MOVE && speaks_japanese(ui))
        refuse_in_japanese(ui, typed, &pattern);
    else if (move == NO_MOVE)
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
