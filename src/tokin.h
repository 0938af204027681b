// Tokin as a library: the rules of shogi, game records, opening books and the engine. C99 or C++.
//
// No call is needed at start-up, and none prints or exits. Text is UTF-8. Any number of threads may
// use the library, as long as an object that one of them changes is not in use by another.
#ifndef TOKIN_H
#define TOKIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// A call that fails returns false, NULL or TOKIN_NO_MOVE, leaves its objects as they were, and says
// why in its tokin_error, which may be NULL. Success sets the status to TOKIN_OK.
typedef enum { TOKIN_OK, TOKIN_BAD_INPUT, TOKIN_NO_MEMORY } tokin_status;

typedef struct {
    tokin_status status;
    char message[512];
} tokin_error;

const char *tokin_version(void);

// Releases any text that a call returned as `char *`. This and each tokin_*_destroy accept NULL.
void tokin_free(char *text);

// ---- Boards: a position, and the moves that led to it

typedef struct tokin_board tokin_board;
typedef uint16_t tokin_move;
typedef enum { TOKIN_BLACK, TOKIN_WHITE, TOKIN_NOBODY } tokin_color;

enum {
    TOKIN_NO_MOVE = 0,
    TOKIN_MAX_MOVES = 832, // in any one position
    TOKIN_MOVE_SIZE = 40,  // bytes that hold any move's text
    TOKIN_SFEN_SIZE = 240
};

// From an SFEN, or whatever USI allows after "position", such as "startpos moves 7g7f".
tokin_board *tokin_board_create(const char *position, tokin_error *error);
tokin_board *tokin_board_copy(const tokin_board *board, tokin_error *error);
void tokin_board_destroy(tokin_board *board);

// `impasse` is a value of the USI option EnteringKingRule, at first "CSARule27". The game is drawn
// once the move numbered `move_limit` is played; 0 is no limit.
bool tokin_board_set_rules(tokin_board *board, const char *impasse, int move_limit,
                           tokin_error *error);

// Returns `sfen`.
const char *tokin_board_sfen(const tokin_board *board, char sfen[TOKIN_SFEN_SIZE]);

// The SFEN of every position from the start to the present, each ended by a line feed.
char *tokin_board_sfens(const tokin_board *board, tokin_error *error);

tokin_color tokin_board_side(const tokin_board *board);
bool tokin_board_in_check(const tokin_board *board);

// As in SFEN, such as "P" or "+r", or "" for none. Square 7f has file 7 and rank 6.
const char *tokin_board_piece(const tokin_board *board, int file, int rank);

// How many are in hand: 'P' asks for Black's pawns, and 'p' for White's.
int tokin_board_hand(const tokin_board *board, char piece);

// Returns their number.
size_t tokin_board_legal_moves(const tokin_board *board, tokin_move moves[TOKIN_MAX_MOVES]);

// Refuses an illegal move, and names the rule that it breaks.
bool tokin_board_play(tokin_board *board, tokin_move move, tokin_error *error);

// Returns the move that was taken back, or TOKIN_NO_MOVE at the start.
tokin_move tokin_board_undo(tokin_board *board);

// The moves played, which last until the board changes.
const tokin_move *tokin_board_history(const tokin_board *board, size_t *count);

// How often the position has stood, this time included.
int tokin_board_occurrences(const tokin_board *board);

typedef struct {
    const char *reason; // such as "checkmate" or "repetition"; NULL if the game goes on
    tokin_color winner;
} tokin_outcome;

tokin_outcome tokin_board_outcome(const tokin_board *board);

// Who would win if the side to move declared an impasse now.
tokin_color tokin_board_declaration(const tokin_board *board);

// ---- Notation

typedef enum {
    TOKIN_USI,      // 4i5h
    TOKIN_CSA,      // +4958KI
    TOKIN_KIF,      // ▲５八金(49)
    TOKIN_JAPANESE, // ▲５八金右
    TOKIN_WESTERN   // G4i-5h
} tokin_notation;

// Reads a legal move in any notation.
tokin_move tokin_move_read(const tokin_board *board, const char *text, tokin_error *error);

// The move must be legal, except in TOKIN_USI, for which `board` may be NULL.
bool tokin_move_write(const tokin_board *board, tokin_move move, tokin_notation notation,
                      char text[TOKIN_MOVE_SIZE], tokin_error *error);

// ---- Records: headers, a start position and a tree of moves

typedef struct tokin_reader tokin_reader;
typedef struct tokin_record tokin_record;

// For games in KIF, KI2, BOD, CSA, JKF, PSN, Western notation, USI or SFEN. Bytes are copied.
tokin_reader *tokin_reader_open(const char *path, tokin_error *error);
tokin_reader *tokin_reader_open_bytes(const void *bytes, size_t size, tokin_error *error);
void tokin_reader_destroy(tokin_reader *reader);

// NULL with TOKIN_OK at the end. After TOKIN_BAD_INPUT the next call goes on with the next game;
// after TOKIN_NO_MEMORY the reader gives nothing but that.
tokin_record *tokin_reader_next(tokin_reader *reader, tokin_error *error);

// The board's moves become the main line.
tokin_record *tokin_record_create(const tokin_board *board, tokin_error *error);
void tokin_record_destroy(tokin_record *record);

// `format` is "kif", "ki2", "csa", "jkf", "psn", "western", "usi", "sfen" or "bod".
char *tokin_record_write(const tokin_record *record, const char *format, tokin_error *error);

// The extension decides the format and encoding. The file is written whole or not at all.
bool tokin_record_save(const tokin_record *record, const char *path, tokin_error *error);

// Keys are KIF's in every format, such as "先手" and "後手" for the players. False past the last
// header. Text from a record lasts until the record changes.
bool tokin_record_header(const tokin_record *record, size_t index, const char **key,
                         const char **value);
bool tokin_record_set_header(tokin_record *record, const char *key, const char *value,
                             tokin_error *error);

// Nodes go by number. The start is 0, which in `next` and `variation` means none.
typedef struct {
    uint32_t parent, next;
    uint32_t variation;    // another node that could stand in this one's place
    tokin_move move;       // TOKIN_NO_MOVE at the start and at an outcome
    bool is_foul;          // the move is illegal, but was played
    tokin_outcome outcome; // has a reason in the node that ends a line
    int64_t milliseconds;  // spent on the move, or -1
    const char *comment;   // or NULL
} tokin_node;

// False if there is no such node.
bool tokin_record_node(const tokin_record *record, uint32_t number, tokin_node *node);

// The last node of the main line.
uint32_t tokin_record_end(const tokin_record *record);

// The game up to a node, without a foul.
tokin_board *tokin_record_board(const tokin_record *record, uint32_t node, tokin_error *error);

// Each continues the line after `parent`, or adds a variation if it goes on already, and returns
// the node, or 0 on failure. `milliseconds` may be -1.
uint32_t tokin_record_add_move(tokin_record *record, uint32_t parent, tokin_move move,
                               int64_t milliseconds, tokin_error *error);
uint32_t tokin_record_add_outcome(tokin_record *record, uint32_t parent, tokin_outcome outcome,
                                  tokin_error *error);

bool tokin_record_add_comment(tokin_record *record, uint32_t node, const char *comment,
                              tokin_error *error);

// ---- Opening books

typedef struct tokin_book tokin_book;

typedef struct {
    tokin_move move, reply;
    bool is_forbidden, has_score;
    int score, depth; // the score is in centipawns for the mover
    uint32_t count;   // how often it was played
} tokin_book_move;

// In Tokin's format or YaneuraOu's; NULL for the built-in one.
tokin_book *tokin_book_open(const char *path, tokin_error *error);
void tokin_book_destroy(tokin_book *book);
bool tokin_book_probe(tokin_book *book, const tokin_board *board,
                      tokin_book_move moves[TOKIN_MAX_MOVES], size_t *count, tokin_error *error);

// ---- Engines

typedef struct tokin_engine tokin_engine;

// `weights` is a file of weights, an nn.bin or its folder, or NULL for the built-in ones.
tokin_engine *tokin_engine_create(const char *weights, int threads, size_t hash_megabytes,
                                  tokin_error *error);
void tokin_engine_destroy(tokin_engine *engine);

// Forgets earlier searches, as it also does when memory runs out. With one thread and no time
// limit, a search then always gives the same result.
void tokin_engine_clear(tokin_engine *engine);

// Scores each board without a search, in centipawns for the side to move.
bool tokin_engine_evaluate(tokin_engine *engine, const tokin_board *const *boards, size_t count,
                           int *scores, tokin_error *error);

// Zero sets no limit. For a mate, `depth` is its greatest length in plies.
typedef struct {
    uint64_t nodes;
    int64_t milliseconds;
    int depth;
    int lines; // how many of the best moves to report; 0 for one
} tokin_limits;

typedef struct {
    int rank;  // 1 for the best move
    int score; // in centipawns for the side to move, and near 32000 or -32000 if proven
    int mate;  // plies to a proven win, negative for a loss; else 0
    int depth;
    bool is_lower_bound; // the search stopped as this move took the lead, so it may be worth more
    uint64_t nodes;
    // They last until the callback returns, or until the engine's next call. There are none if the
    // game is lost, or won by declaring.
    const tokin_move *moves;
    size_t length;
} tokin_line;

// Called on a thread of the engine's while the caller waits. Returns false to stop the search.
typedef bool tokin_callback(void *context, const tokin_line *line);

// Searches under the board's rules, without a book. `callback` may be NULL.
bool tokin_engine_search(tokin_engine *engine, const tokin_board *board, tokin_limits limits,
                         tokin_callback *callback, void *context, tokin_line *best,
                         tokin_error *error);

typedef enum {
    TOKIN_MATE_UNKNOWN, // a limit was reached
    TOKIN_NO_MATE,
    TOKIN_MATE, // but a limit was reached before it was shown to be the shortest
    TOKIN_SHORTEST_MATE
} tokin_mate_verdict;

// Looks for a mate by the side to move, with a check at every move.
bool tokin_engine_solve_mate(tokin_engine *engine, const tokin_board *board, tokin_limits limits,
                             tokin_mate_verdict *verdict, tokin_line *line, tokin_error *error);

// From any thread: makes the search that is running, if one is, return its result now.
void tokin_engine_stop(tokin_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
