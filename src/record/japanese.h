// Moves, pieces and numbers in Japanese.
#pragma once

#include "os/text.h"
#include "record/move_pattern.h"

// "▲" or "△".
const char *japanese_side_mark(Color color);

// 先手 and 後手, or in a handicap game 下手 and 上手.
const char *japanese_side_name(Color color, bool handicap);

// In a move, such as "成銀", and as the one character that a diagram has room for, such as "全".
const char *japanese_type_name(PieceType type);
const char *japanese_type_character(PieceType type);

// Files and ranks count from 0: "７" and "六".
const char *japanese_file(int file);
const char *japanese_rank(int rank);

// From 1 to 99, such as "十八".
void japanese_append_count(int count, Text *text);

// Such as "▲５八金右". `previous` may be NO_MOVE. A foul gets its origin, as in KIF.
void japanese_append_move(const Position *position, Move move, Move previous, Text *text);

// Such as "５八金(49)".
void japanese_append_kif_move(const Position *position, Move move, Move previous, Text *text);

// Each reads one thing and moves the cursor past it, or leaves the cursor and returns false.
bool japanese_scan_move(const char **cursor, MovePattern *pattern); // either form, mark or none
bool japanese_scan_side_mark(const char **cursor, Color *color);
bool japanese_scan_side_name(const char **cursor, Color *color);
bool japanese_scan_square(const char **cursor, Square *square);
bool japanese_scan_type(const char **cursor, PieceType *type); // also in full, such as 飛車
bool japanese_scan_type_character(const char **cursor, PieceType *type);
bool japanese_scan_count(const char **cursor, int *count);
