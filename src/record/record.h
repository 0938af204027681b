// A game record: headers, a start position, and a tree of moves with their times, comments and
// evaluations.
#pragma once

#include "record/finish.h"
#include "shogi/score.h"

// Headers go by KIF's keys, whatever the format. Any other key may be used too.
#define HEADER_BLACK "先手"
#define HEADER_WHITE "後手"
#define HEADER_EVENT "棋戦"
#define HEADER_SITE "場所"
#define HEADER_START "開始日時" // as "2025/01/31 09:00:00"
#define HEADER_END "終了日時"
#define HEADER_OPENING "戦型"
#define HEADER_TIME "持ち時間" // any text; CSA wants "MAIN+BYOYOMI+INCREMENT", in seconds
#define HEADER_BLACK_TIME "先手の持ち時間"
#define HEADER_WHITE_TIME "後手の持ち時間"
#define HEADER_MOVE_LIMIT "最大手数"
#define HEADER_IMPASSE "持将棋" // "24" or "27"
#define HEADER_TITLE "表題"
#define HEADER_NOTE "備考"

typedef struct {
    char *key, *value; // one line each
} Header;

enum { MAX_EVALUATION_LINE = 64 };

// What an engine found in the position after a node's move. Fields that are unknown are 0.
typedef struct {
    bool is_analysis; // made after the game, not by the player
    int engine;       // its number in the record's "*Engines" comments
    Score score;
    int depth, selective_depth;
    int64_t nodes, milliseconds;
    // Starts with the reply to the node's move. It is written up to its first illegal move.
    Move line[MAX_EVALUATION_LINE];
    int line_length;
} Evaluation;

// An index into Record.nodes. No link leads forward to the start, so there it stands for none.
typedef uint32_t NodeId;

enum { START_NODE = 0, NO_NODE = 0, NO_TIME = -1 };

typedef enum {
    NODE_START,
    NODE_MOVE,   // always legal
    NODE_FOUL,   // an illegal move that was really played; only a finish follows it
    NODE_FINISH, // nothing follows it
} NodeKind;

typedef struct {
    NodeKind kind;
    Move move;
    Outcome finish;
    Color turn;  // who makes the move, or is to move at the finish
    int ply;     // 0 for the start, 1 for what follows it
    int nesting; // 0 on the main line, 1 in its variations
    NodeId parent, next;
    NodeId alternative;    // the next variation that replaces this node
    uint32_t line;         // of the file that it was read from, or 0
    int64_t milliseconds;  // spent on this move, or NO_TIME
    int64_t total_seconds; // spent by this side so far, or NO_TIME to have it added up
    char *comment;         // NULL, or lines joined by "\n"
    char *bookmark;
    Evaluation *evaluation;
} Node;

// Starts as {0}; record_reset then fills it, any number of times. Adding a node may move `nodes`.
typedef struct {
    Position start;
    Header *headers;
    Node *nodes;
    size_t header_count, header_capacity, node_count, node_capacity;
} Record;

void record_destroy(Record *record);
void record_reset(Record *record, const Position *start);

// Resets the record to a game's start and moves. Move N, counted from 1, is node N.
void record_from_game(Record *record, const Game *game);

// The line from the start to a node, without a foul or finish at its end.
void record_to_game(const Record *record, NodeId id, Game *game);

// NULL if there is none.
const char *record_header(const Record *record, const char *key);

// Replaces the header with this key, if any. Line breaks become blanks.
void record_set_header(Record *record, const char *key, const char *value);

// Adds one even if the key is there already.
void record_add_header(Record *record, StringView key, StringView value);

// Each continues the line after `parent`, or becomes the last variation if it goes on already. The
// parent is the start or a move, or for a finish also a foul.
NodeId record_add_move(Record *record, NodeId parent, Move legal_move);
NodeId record_add_foul(Record *record, NodeId parent, Move illegal_move);
NodeId record_add_finish(Record *record, NodeId parent, Outcome finish);

// The node after `parent` that plays this move, or NO_NODE.
NodeId record_find_move(const Record *record, NodeId parent, Move move);

// Adds to the node's comment on a new line. In all text, control characters become blanks.
void record_add_comment(Record *record, NodeId id, StringView comment);
void record_set_bookmark(Record *record, NodeId id, StringView name);
void record_set_evaluation(Record *record, NodeId id, const Evaluation *evaluation);

// The legal move that continues the node's line, or NO_NODE.
static inline NodeId record_next_move(const Record *record, NodeId id) {
    const NodeId next = record->nodes[id].next;
    return record->nodes[next].kind == NODE_MOVE ? next : NO_NODE;
}

// Of the main line: its last legal move (or the start), and how it ends.
NodeId record_last_move(const Record *record);
Outcome record_finish(const Record *record);

// A comment's first line may be a judgement of the move: "!", "?", "!!", "??", "!?" or "?!".
// Western formats attach it to the move. Its length is 0 if there is none.
StringView record_mark(const Node *node);

size_t record_variation_count(const Record *record);

void record_drop_headers(Record *record);
void record_drop_comments(Record *record); // with bookmarks and evaluations
void record_drop_times(Record *record);
void record_drop_variations(Record *record);
