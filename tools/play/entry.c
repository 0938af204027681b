#include "play/commands.h"

#include "play/turn.h"
#include "play/words.h"
#include "record/japanese.h"
#include "record/scan.h"
#include "shogi/sfen.h"

#include <string.h>

bool entry_is_allowed(Session *session) {
    if (sheet_is_over(&session->sheet))
        say(session,
            TR(session, "The game is over: 'undo' takes a move back, and 'new' starts another.",
               "対局は終わりました。「undo」で待った、「new」で新しい対局です。"));
    else if (session_awaits_engine(session))
        say(session, TR(session, "It is the engine's turn: 'now' makes it move at once.",
                        "エンジンの手番です。「now」ですぐに指させます。"));
    else
        return true;
    return false;
}

// As "7g", "77" or "７七".
bool entry_scan_square(const char *text, Square *square) {
    static const char *const letters[] = {"abcdefghi", "ABCDEFGHI", "123456789"};
    for (int file = 0; file < FILE_COUNT; file++) {
        const char *at = text;
        if (*at == '1' + file)
            at++;
        else if (!scan_take(&at, japanese_file(file)))
            continue;
        for (int rank = 0; rank < RANK_COUNT; rank++) {
            bool matches = !strcmp(at, japanese_rank(rank)) || !strcmp(at, japanese_file(rank));
            for (size_t i = 0; i < COUNT_OF(letters); i++)
                matches |= at[0] == letters[i][rank] && !at[1];
            *square = square_at(file, rank);
            if (matches)
                return true;
        }
    }
    return false;
}

// As "P", "P*" or "歩".
static bool scan_hand_piece(const char *text, PieceType *type) {
    if (!japanese_scan_type(&text, type))
        *type = piece_type(sfen_piece_of_letter(*text++));
    return *type >= PAWN && *type <= GOLD && (!*text || !strcmp(text, "*") || !strcmp(text, "打"));
}

static void list_marked(Session *session, char mark, const char *label) {
    Text text = {0};
    for (Square square = 0; square < SQUARE_COUNT; square++)
        if (session->marks[square] == mark)
            text_format(&text, " %s", words_square(session, square).text);
    if (text.length > 0)
        say(session, "%c %s%s", mark, label, text.data);
    text_destroy(&text);
}

static void pick(Session *session, Square origin) {
    const Position *position = session_position(session);
    int count = 0;
    for (Square to = 0; to < SQUARE_COUNT; to++) {
        const bool plain = legality_allows(position, move_of(origin, to, false));
        const bool promoting = legality_allows(position, move_of(origin, to, true));
        session->marks[to] = "\0*!+"[plain + 2 * promoting];
        count += plain || promoting;
    }
    if (origin < SQUARE_COUNT)
        session->marks[origin] = '<';
    session->picked = count > 0 ? origin : NOTHING_PICKED;
    session->board_is_news = true;
    list_marked(session, '*', TR(session, "can go to:", "行ける所："));
    list_marked(session, '+', TR(session, "may promote on:", "成れる所："));
    list_marked(session, '!', TR(session, "must promote on:", "必ず成る所："));
    if (count > 0)
        say(session, TR(session, "Type a square to go there.", "マスを入力すると指せます。"));
    else
        say(session, TR(session, "It has no legal move.", "行ける所がありません。"));
}

static void pick_from_hand(Session *session, PieceType type) {
    const Position *position = session_position(session);
    if (hand_count(position->hands[position->side], type) > 0)
        pick(session, move_from(move_drop(type, 0)));
    else
        say(session, TR(session, "%s has no %s in hand.", "%sの持ち駒に%sはありません。"),
            words_side(session, position->side),
            TR(session, type_name(type), japanese_type_name(type)));
}

static void ask_or_play(Session *session, Move move) {
    if (move_promotes(move) || !legality_allows(session_position(session), move | MOVE_PROMOTES)) {
        turn_play(session, move);
        return;
    }
    session->question = ASKED_TO_PROMOTE;
    session->pending_move = move;
}

static void refuse(Session *session, const char *typed, Foul foul) {
    say(session, TR(session, "'%.100s' is illegal: %s.", "「%.100s」は指せません：%s。"), typed,
        TR(session, legality_explain(foul), words_japanese_foul(foul)));
}

static void take_square(Session *session, const char *typed, Square square, Square picked) {
    const Position *position = session_position(session);
    const bool is_ours = bitboard_has(position->by_color[position->side], square);
    if (is_ours || picked == NOTHING_PICKED) {
        advice_on_square(session, square);
        if (is_ours)
            pick(session, square);
        return;
    }
    if (!entry_is_allowed(session))
        return;
    const Move plain = move_of(picked, square, false);
    const Foul foul = legality_foul(position, plain);
    const Move move = foul == FOUL_MUST_PROMOTE ? plain | MOVE_PROMOTES : plain;
    if (legality_allows(position, move)) {
        ask_or_play(session, move);
    } else {
        refuse(session, typed, legality_foul(position, move));
        pick(session, picked);
    }
}

// The record library explains in English, so here the same cases are told apart again.
static void refuse_in_japanese(Session *session, const char *typed, const MovePattern *pattern) {
    const Position *position = session_position(session);
    const Move previous = sheet_last_move(&session->sheet);
    const Square to = pattern->to == NO_SQUARE && previous ? move_to(previous) : pattern->to;
    Move move;
    Error unused;
    if (move_pattern_match(pattern, position, previous, &move, &unused))
        say(session, "「%.100s」：指し手の後に余分な文字があります。", typed);
    else if (move != NO_MOVE)
        refuse(session, typed, legality_foul(position, move));
    else if (pattern->color == color_other(position->side))
        say(session, "「%.100s」は指せません：%sの番です。", typed,
            words_side(session, position->side));
    else if (pattern->source == SOURCE_HAND && pattern->promotes)
        say(session, "「%.100s」は指せません：打つと同時には成れません。", typed);
    else if (to != NO_SQUARE && pattern->from == NO_SQUARE &&
             bitboard_has_several(move_origins(position, pattern->type, to)))
        say(session, "「%.100s」では駒が決まりません。右、左、上、引などを付けてください。", typed);
    else
        refuse(session, typed, FOUL_MALFORMED);
}

// A person who names no choice is asked. A script means what its notation does.
static bool states_promotion(const Session *session, const char *typed,
                             const MovePattern *pattern) {
    return !session->is_interactive || pattern->names_arriving_piece || strchr(typed, '=') ||
           strstr(typed, "不成") || strstr(typed, "生");
}

static bool take_move(Session *session, const char *typed) {
    const char *end = typed;
    MovePattern pattern;
    if (!notation_scan_move(&end, NULL, &pattern))
        return false;
    if (!entry_is_allowed(session))
        return true;
    Error error;
    const Move move = notation_read_move(session_position(session),
                                         sheet_last_move(&session->sheet), typed, NULL, &error);
    if (move == NO_MOVE && speaks_japanese(session))
        refuse_in_japanese(session, typed, &pattern);
    else if (move == NO_MOVE)
        say(session, "%s.", error.message);
    else if (states_promotion(session, typed, &pattern))
        turn_play(session, move);
    else
        ask_or_play(session, move);
    return true;
}

bool entry_take(Session *session, const char *text, Square picked) {
    Square square;
    PieceType type;
    if (entry_scan_square(text, &square))
        take_square(session, text, square, picked);
    else if (scan_hand_piece(text, &type))
        pick_from_hand(session, type);
    else
        return take_move(session, text);
    return true;
}
