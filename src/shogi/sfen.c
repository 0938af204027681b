#include "shogi/sfen.h"

#include "shogi/legality.h"

#include <ctype.h>
#include <stdio.h>

Piece sfen_piece_of_letter(char letter) {
    for (PieceType type = PAWN; type <= KING; type++)
        if (type_letter(type) == toupper((unsigned char)letter))
            return piece_of(letter == type_letter(type) ? BLACK : WHITE, type);
    return NO_PIECE;
}

static bool parse_rank(StringView text, int rank, Position *position, Error *error) {
    int filled = 0;
    for (size_t i = 0; i < text.length && filled <= FILE_COUNT; i++) {
        if (text.start[i] >= '1' && text.start[i] <= '9') {
            filled += text.start[i] - '0';
            continue;
        }
        const bool promoted = text.start[i] == '+' && i + 1 < text.length;
        i += promoted;
        const Piece piece = sfen_piece_of_letter(text.start[i]);
        if (piece == NO_PIECE || (promoted && !type_can_promote(piece_type(piece))))
            return FAIL(error, "'%s%c' in rank %c, '%.*s', is not a piece", promoted ? "+" : "",
                        text.start[i], 'a' + rank, VIEW_ARGS(text));
        if (++filled <= FILE_COUNT)
            position->board[square_at(FILE_COUNT - filled, rank)] = piece + promoted * PROMOTION;
    }
    if (filled != FILE_COUNT)
        return FAIL(error, "rank %c, '%.*s', has %s than nine squares", 'a' + rank, VIEW_ARGS(text),
                    filled < FILE_COUNT ? tr("fewer") : tr("more"));
    return true;
}

static bool parse_board(StringView board, Position *position, Error *error) {
    int ranks = 1;
    for (size_t i = 0; i < board.length; i++)
        ranks += board.start[i] == '/';
    if (ranks != RANK_COUNT)
        return FAIL(error, "the board '%.*s' does not have nine ranks", VIEW_ARGS(board));

    const char *end = board.start + board.length;
    StringView text = {board.start, 0};
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        if (rank > 0)
            text = (StringView){text.start + text.length + 1, 0};
        while (text.start + text.length < end && text.start[text.length] != '/')
            text.length++;
        if (!parse_rank(text, rank, position, error))
            return false;
    }
    return true;
}

static bool parse_hands(StringView hands, Position *position, Error *error) {
    if (hands.length == 0 || view_is(hands, "moves"))
        return FAIL(error, "the pieces in hand are missing (write '-' for none)");
    if (view_is(hands, "-"))
        return true;
    for (size_t i = 0; i < hands.length; i++) {
        const size_t first = i;
        int count = 0;
        while (i + 1 < hands.length && i < first + 2 && isdigit((unsigned char)hands.start[i]))
            count = count * 10 + hands.start[i++] - '0';
        const Piece piece = sfen_piece_of_letter(hands.start[i]);
        const PieceType type = piece_type(piece);
        if (type == NO_TYPE || type == KING)
            return FAIL(error, "'%c' in the hands '%.*s' is not a piece that can be held",
                        hands.start[i], VIEW_ARGS(hands));
        count = i == first ? 1 : count;
        Hand *hand = &position->hands[piece_color(piece)];
        if (hand_count(*hand, type) + count > 2 * type_count_in_set(type))
            return FAIL(error, "the hands '%.*s' hold too many %ss", VIEW_ARGS(hands),
                        tr(type_name(type)));
        *hand += hand_one(type) * (Hand)count;
    }
    return true;
}

bool sfen_read(const char **cursor, Position *position, Error *error) {
    position_clear(position);
    if (!parse_board(word_next(cursor), position, error))
        return false;

    const StringView side = word_next(cursor);
    if (!view_is(side, "b") && !view_is(side, "w"))
        return FAIL(error, "the side to move must be 'b' or 'w', not '%.*s'", VIEW_ARGS(side));
    position->side = view_is(side, "b") ? BLACK : WHITE;

    if (!parse_hands(word_next(cursor), position, error))
        return false;

    int64_t number;
    if (view_to_int64(word_peek(*cursor), &number)) {
        const StringView word = word_next(cursor);
        if (number < 0 || number > MAX_MOVE_NUMBER)
            return FAIL(error, "the move number '%.*s' is not from 0 to %d", VIEW_ARGS(word),
                        MAX_MOVE_NUMBER);
        position->move_number = max_int((int)number, 1);
    }
    return position_finish(position, error);
}

bool sfen_parse(const char *sfen, Position *position, Error *error) {
    if (!sfen_read(&sfen, position, error))
        return false;
    const StringView extra = word_peek(sfen);
    return extra.length == 0 || FAIL(error, "unexpected '%.*s' after the SFEN", VIEW_ARGS(extra));
}

static char *put_piece(char *out, Piece piece) {
    if (type_is_promoted(piece_type(piece)))
        *out++ = '+';
    const char letter = type_letter(piece_type(piece));
    *out++ = (char)(piece_color(piece) == BLACK ? letter : tolower(letter));
    return out;
}

static char *put_rank(char *out, const Position *position, int rank) {
    bool in_gap = false;
    for (int file = FILE_COUNT - 1; file >= 0; file--) {
        const Piece piece = position->board[square_at(file, rank)];
        if (piece != NO_PIECE)
            out = put_piece(out, piece);
        else if (in_gap)
            out[-1]++;
        else
            *out++ = '1';
        in_gap = piece == NO_PIECE;
    }
    return out;
}

static char *put_hand(char *out, Color color, Hand hand) {
    for (size_t i = 0; i < COUNT_OF(hand_order); i++) {
        const int count = hand_count(hand, hand_order[i]);
        if (count >= 10)
            *out++ = (char)('0' + count / 10);
        if (count >= 2)
            *out++ = (char)('0' + count % 10);
        if (count >= 1)
            out = put_piece(out, piece_of(color, hand_order[i]));
    }
    return out;
}

SfenText sfen_of_position(const Position *position) {
    SfenText sfen;
    char *out = sfen.text;
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        out = put_rank(out, position, rank);
        *out++ = rank + 1 < RANK_COUNT ? '/' : ' ';
    }
    *out++ = position->side == BLACK ? 'b' : 'w';
    *out++ = ' ';
    out = put_hand(out, BLACK, position->hands[BLACK]);
    out = put_hand(out, WHITE, position->hands[WHITE]);
    if (out[-1] == ' ')
        *out++ = '-';
    snprintf(out, sizeof sfen.text - (size_t)(out - sfen.text), " %d",
             min_int(position->move_number, MAX_MOVE_NUMBER));
    return sfen;
}

static Square parse_square(const char *text) {
    if (text[0] < '1' || text[0] > '9' || text[1] < 'a' || text[1] > 'i')
        return NO_SQUARE;
    return square_at(text[0] - '1', text[1] - 'a');
}

Move sfen_parse_move(StringView word) {
    const bool promotes = word.length == 5 && word.start[4] == '+';
    const Square to = word.length == 4 || promotes ? parse_square(word.start + 2) : NO_SQUARE;
    if (to == NO_SQUARE)
        return NO_MOVE;
    if (word.start[1] == '*') {
        const Piece piece = sfen_piece_of_letter(word.start[0]);
        const bool droppable = piece >= PAWN && piece <= GOLD && !promotes;
        return droppable ? move_drop(piece_type(piece), to) : NO_MOVE;
    }
    const Square from = parse_square(word.start);
    return from == NO_SQUARE || from == to ? NO_MOVE : move_of(from, to, promotes);
}

Move sfen_parse_legal_move(const Position *position, StringView word, Error *error) {
    const Move move = sfen_parse_move(word);
    const Foul foul = legality_foul(position, move);
    if (foul == FOUL_NONE)
        return move;
    if (move == NO_MOVE)
        error_format(error, "'%.*s' is not a USI move", VIEW_ARGS(word));
    else
        error_format(error, "'%.*s' is illegal: %s", VIEW_ARGS(word), legality_explain(foul));
    return NO_MOVE;
}

MoveText sfen_of_move(Move move) {
    MoveText name = {{(char)('1' + square_file(move_from(move))),
                      (char)('a' + square_rank(move_from(move))),
                      (char)('1' + square_file(move_to(move))),
                      (char)('a' + square_rank(move_to(move))), move_promotes(move) ? '+' : '\0'}};
    if (move_is_drop(move)) {
        name.text[0] = type_letter(move_dropped_type(move));
        name.text[1] = '*';
    }
    return name;
}

MoveText sfen_of_piece(Piece piece) {
    MoveText name = {{0}};
    put_piece(name.text, piece);
    return name;
}
