#include "play/commands.h"

#include "os/memory.h"
#include "play/players.h"
#include "play/words.h"

#include <stdlib.h>
#include <string.h>

void command_hint(Session *session) {
    Error error;
    if (!entry_is_allowed(session))
        return;
    if (!player_prepare(session, ADVISER, &error)) {
        say(session, "%s", error.message);
        return;
    }
    const Go go = player_limits(session, ADVISER, session_position(session)->side);
    usi_engine_go(&session->players[ADVISER].engine, &session->sheet.game, &go);
}

static Bitboard attackers(const Session *session, Color color, Square square) {
    const Position *position = session_position(session);
    return position_attackers(position, color, square, position_occupied(position));
}

static void append_pieces(const Session *session, Bitboard pieces, Text *text) {
    if (!pieces)
        text_append(text, TR(session, "nothing", "なし"));
    FOR_EACH_SQUARE (square, pieces) {
        if (square != bitboard_first(pieces))
            text_append(text, TR(session, ", ", "、"));
        text_append(text, words_piece(session, square).text);
    }
}

void advice_on_square(Session *session, Square square) {
    const Piece piece = session_position(session)->board[square];
    const Color owner = piece ? piece_color(piece) : WHITE;
    const Color other = color_other(owner);
    Text text = {0};
    if (piece)
        text_format(&text, TR(session, "%s's %s. Attacked by: ", "%s、%s。相手の利き："),
                    words_side(session, owner), words_piece(session, square).text);
    else
        text_format(&text, TR(session, "%s is empty. Reached by %s: ", "%sは空きマス。%sの利き："),
                    words_square(session, square).text, words_side(session, other));
    append_pieces(session, attackers(session, other, square), &text);
    if (piece)
        text_append(&text, TR(session, ". Defended by: ", "。味方の利き："));
    else
        text_format(&text, TR(session, ". By %s: ", "。%sの利き："), words_side(session, owner));
    append_pieces(session, attackers(session, owner, square), &text);
    text_append(&text, TR(session, ".", "。"));
    say_and_destroy(session, &text);
}

static void list_pieces(Session *session, Color color, char mark, const char *label) {
    Bitboard pieces = 0;
    FOR_EACH_SQUARE (square, session_position(session)->by_color[color])
        pieces |= session->marks[square] == mark ? bitboard_of(square) : 0;
    if (!pieces)
        return;
    Text text = {0};
    text_format(&text, "%c %s%s", mark, words_side(session, color), label);
    append_pieces(session, pieces, &text);
    say_and_destroy(session, &text);
}

void command_attacks(Session *session, const char *square_name) {
    const Position *position = session_position(session);
    Square asked;
    if (entry_scan_square(square_name, &asked)) {
        advice_on_square(session, asked);
        return;
    }
    if (*square_name) {
        say(session,
            TR(session, "'%.100s' is not a square like 7g.", "「%.100s」はマスではありません。"),
            square_name);
        return;
    }
    FOR_EACH_SQUARE (square, position_occupied(position)) {
        const Piece piece = position->board[square];
        const bool attacked = attackers(session, color_other(piece_color(piece)), square) != 0;
        const bool defended =
            piece_type(piece) != KING && attackers(session, piece_color(piece), square) != 0;
        session->marks[square] = "\0!=*"[attacked + 2 * defended];
    }
    session->board_is_news = true;
    if (!memchr(session->marks, '!', SQUARE_COUNT) && !memchr(session->marks, '*', SQUARE_COUNT))
        say(session, TR(session, "No piece is attacked.", "当たっている駒はありません。"));
    for (Color color = BLACK; color <= WHITE; color++) {
        list_pieces(session, color, '!',
                    TR(session, ", attacked and loose: ", "、ただで取られる駒："));
        list_pieces(session, color, '*',
                    TR(session, ", attacked but defended: ", "、ひも付きの当たり駒："));
    }
    say(session, TR(session, "= marks the pieces that are defended and not attacked.",
                    "= はひもが付いていて、当たっていない駒です。"));
}

// What counts when both sides agree to an impasse: every piece, wherever it stands.
static int points_in_all(const Position *position, Color color) {
    int points = 0;
    for (PieceType type = PAWN; type <= GOLD; type++) {
        int count = hand_count(position->hands[color], type);
        FOR_EACH_SQUARE (square, position->by_color[color])
            count += type_unpromoted(piece_type(position->board[square])) == type;
        points += count * (type == BISHOP || type == ROOK ? 5 : 1);
    }
    return points;
}

void command_impasse(Session *session) {
    const Position *position = session_position(session);
    for (Color color = BLACK; color <= WHITE; color++) {
        const ImpasseCount count = impasse_count(position, color, session_rules(session).impasse);
        say(session,
            TR(session, "%s: king %s; %d of %d pieces; %d of %d points (%d in all).",
               "%s：%s、敵陣の駒 %d/%d枚、宣言点 %d/%d点（全体で%d点）。"),
            words_side(session, color),
            count.king_entered ? TR(session, "entered", "入玉")
                               : TR(session, "not entered", "未入玉"),
            count.pieces, IMPASSE_PIECES_NEEDED, count.points, count.points_to_win,
            points_in_all(position, color));
    }
    if (session->settings.values[SET_RULE] >= RULE_TRY)
        say(session,
            TR(session, "The rule '%s' has no declarations.", "ルール「%s」に宣言はありません。"),
            session->settings.texts[SET_RULE]);
    else
        say(session,
            TR(session,
               "To declare, the king and the pieces must be in the enemy camp, and the king "
               "out of check. Points are for those pieces and the hand.",
               "宣言には、玉が敵陣にいて王手されていないことが必要です。"
               "宣言点は敵陣の駒と持ち駒の合計です。"));
}

void command_moves(Session *session) {
    enum { MOVES_A_LINE = 4 };
    const size_t length = session->sheet.game.length;
    if (length == 0)
        say(session, TR(session, "No move has been played.", "まだ指していません。"));
    Phrase *moves = memory_zeroed(length + 1, sizeof(Phrase));
    words_game_moves(session, 0, moves);
    Text line = {0};
    for (size_t ply = 0; ply < length; ply++) {
        text_format(&line, "%s%s", line.length > 0 ? "   " : "", moves[ply].text);
        if ((ply + 1) % MOVES_A_LINE == 0 || ply + 1 == length)
            say_and_destroy(session, &line);
    }
    free(moves);
}
