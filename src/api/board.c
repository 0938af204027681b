// Boards and notation.
#include "api/api.h"
#include "record/notation.h"
#include "shogi/legality.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"

#include <string.h>

static_assert((int)TOKIN_MAX_MOVES >= (int)MAX_MOVES, "a move list must fit");
static_assert(TOKIN_SFEN_SIZE >= sizeof(SfenText), "an SFEN must fit");
static_assert(TOKIN_MOVE_SIZE >= sizeof(NotationText), "a move's text must fit");
static_assert((int)TOKIN_WHITE == (int)WHITE && (int)TOKIN_NOBODY == (int)COLOR_COUNT,
              "colours are passed on as they are");

tokin_board *api_board_of(Game game) {
    tokin_board *board = memory_zeroed(1, sizeof *board);
    board->game = game;
    board->rules.impasse = IMPASSE_27_POINTS;
    board->undos = memory_grow(NULL, &board->undo_capacity, game.length, sizeof(Undo));
    Position position = game.start;
    for (size_t i = 0; i < game.length; i++)
        position_make(&position, game.moves[i], &board->undos[i]);
    return board;
}

tokin_board *tokin_board_create(const char *position, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NULL;
    Game game = {0};
    if (api_check(&call, game_parse(&game, position, &call.cause)))
        return api_board_of(game);
    game_destroy(&game);
    return NULL;
}

tokin_board *tokin_board_copy(const tokin_board *board, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NULL;
    Game game = {0};
    game_copy(&game, &board->game);
    tokin_board *copy = api_board_of(game);
    copy->rules = board->rules;
    return copy;
}

void tokin_board_destroy(tokin_board *board) {
    if (!board)
        return;
    game_destroy(&board->game);
    memory_free(board->undos);
    memory_free(board);
}

bool tokin_board_set_rules(tokin_board *board, const char *impasse, int move_limit,
                           tokin_error *error) {
    API_CALL(call, error);
    Rules rules = {.move_limit = move_limit};
    if (!impasse_rule_parse(view_of(impasse), &rules.impasse))
        return api_check(&call, FAIL(&call.cause, "'%s' is not an impasse rule", impasse));
    if (move_limit < 0)
        return api_check(&call, FAIL(&call.cause, "the move limit %d is negative", move_limit));
    board->rules = rules;
    return true;
}

const char *tokin_board_sfen(const tokin_board *board, char sfen[TOKIN_SFEN_SIZE]) {
    const SfenText text = sfen_of_position(&board->game.position);
    return memcpy(sfen, text.text, strlen(text.text) + 1);
}

char *tokin_board_sfens(const tokin_board *board, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NULL;
    Text text = {0};
    Position position = board->game.start;
    for (size_t i = 0; i <= board->game.length; i++) {
        if (i > 0)
            position_play(&position, board->game.moves[i - 1]);
        text_append(&text, sfen_of_position(&position).text);
        text_append_char(&text, '\n');
    }
    return text.data;
}

tokin_color tokin_board_side(const tokin_board *board) {
    return (tokin_color)board->game.position.side;
}

bool tokin_board_in_check(const tokin_board *board) {
    return position_in_check(&board->game.position);
}

const char *tokin_board_piece(const tokin_board *board, int file, int rank) {
    static const char *const names[COLOR_COUNT][TYPE_COUNT] = {
        {"", "P", "L", "N", "S", "B", "R", "G", "K", "+P", "+L", "+N", "+S", "+B", "+R"},
        {"", "p", "l", "n", "s", "b", "r", "g", "k", "+p", "+l", "+n", "+s", "+b", "+r"}};
    if (file < 1 || file > FILE_COUNT || rank < 1 || rank > RANK_COUNT)
        return "";
    const Piece piece = board->game.position.board[square_at(file - 1, rank - 1)];
    return names[piece_color(piece)][piece_type(piece)];
}

int tokin_board_hand(const tokin_board *board, char piece) {
    const Piece held = sfen_piece_of_letter(piece);
    if (held == NO_PIECE || piece_type(held) == KING)
        return 0;
    return hand_count(board->game.position.hands[piece_color(held)], piece_type(held));
}

size_t tokin_board_legal_moves(const tokin_board *board, tokin_move moves[TOKIN_MAX_MOVES]) {
    return (size_t)movegen_legal(&board->game.position, moves);
}

bool api_check_move(const Position *position, Move move, Error *error) {
    const Foul foul = legality_foul(position, move);
    if (foul == FOUL_MALFORMED)
        return FAIL(error, "%u is not a move", move);
    return foul == FOUL_NONE ||
           FAIL(error, "'%s' is illegal: %s", sfen_of_move(move).text, legality_explain(foul));
}

bool tokin_board_play(tokin_board *board, tokin_move move, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return false;
    Game *game = &board->game;
    if (game->length >= MAX_GAME_PLIES)
        return api_check(
            &call, FAIL(&call.cause, "the game has the limit of %d plies already", MAX_GAME_PLIES));
    if (!api_check(&call, api_check_move(&game->position, move, &call.cause)))
        return false;
    board->undos = memory_grow(board->undos, &board->undo_capacity, game->length + 1, sizeof(Undo));
    board->undos[game->length] =
        (Undo){game->position.derived, game->position.board[move_to(move)]};
    game_play(game, move);
    return true;
}

tokin_move tokin_board_undo(tokin_board *board) {
    Game *game = &board->game;
    const Move move = game_last_move(game);
    if (move)
        position_unmake(&game->position, move, &board->undos[--game->length]);
    return move;
}

const tokin_move *tokin_board_history(const tokin_board *board, size_t *count) {
    *count = board->game.length;
    return board->game.moves;
}

int tokin_board_occurrences(const tokin_board *board) {
    return game_occurrences(&board->game);
}

tokin_outcome api_outcome_of(Outcome finish) {
    return (tokin_outcome){finish.ending == ENDING_NONE ? NULL : ending_name(finish.ending),
                           (tokin_color)finish.winner};
}

tokin_outcome tokin_board_outcome(const tokin_board *board) {
    return api_outcome_of(finish_of_outcome(game_outcome(&board->game, board->rules)));
}

tokin_color tokin_board_declaration(const tokin_board *board) {
    const Position *position = &board->game.position;
    const Declaration declaration = impasse_declare(position, board->rules.impasse);
    if (declaration == DECLARATION_DRAWS)
        return TOKIN_NOBODY;
    return (tokin_color)(declaration == DECLARATION_WINS ? position->side
                                                         : color_other(position->side));
}

tokin_move tokin_move_read(const tokin_board *board, const char *text, tokin_error *error) {
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return NO_MOVE;
    const Game *game = &board->game;
    // Programs nearly always send USI, which is much quicker to read.
    Move move = sfen_parse_move(view_of(text));
    if (!legality_allows(&game->position, move))
        move = notation_read_move(&game->position, game_last_move(game), text, NULL, &call.cause);
    api_check(&call, move != NO_MOVE);
    return move;
}

bool tokin_move_write(const tokin_board *board, tokin_move move, tokin_notation notation,
                      char text[TOKIN_MOVE_SIZE], tokin_error *error) {
    static const NotationKind kinds[] = {[TOKIN_USI] = NOTATION_USI,
                                         [TOKIN_CSA] = NOTATION_CSA,
                                         [TOKIN_KIF] = NOTATION_KIF,
                                         [TOKIN_JAPANESE] = NOTATION_JAPANESE,
                                         [TOKIN_WESTERN] = NOTATION_WESTERN};
    API_CALL(call, error);
    if (setjmp(call.guard.jump))
        return false;
    text[0] = '\0';
    if ((size_t)notation >= COUNT_OF(kinds))
        return api_check(&call, FAIL(&call.cause, "%d is not a notation", (int)notation));
    if (notation == TOKIN_USI) {
        if (legality_foul(&(Position){0}, move) == FOUL_MALFORMED)
            return api_check(&call, FAIL(&call.cause, "%u is not a move", move));
        const MoveText usi = sfen_of_move(move);
        memcpy(text, usi.text, sizeof usi.text);
        return true;
    }
    const Game *game = &board->game;
    if (!api_check(&call, api_check_move(&game->position, move, &call.cause)))
        return false;
    const NotationText written = notation_of_move((Notation){.kind = kinds[notation]},
                                                  &game->position, move, game_last_move(game));
    memcpy(text, written.text, sizeof written.text);
    return true;
}
