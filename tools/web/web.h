// The parts that pages share: the board, the move list and the graph. The scripts know no rules
// and no notation, so each move comes to them with its words.
#pragma once

#include "record/json.h"
#include "review/review.h"

// The shared style, and the shared scripts. A page's own come after them.
void web_append_style(Text *text);
void web_append_scripts(Text *text);

// The Review of review.js.
void web_write_review(const Review *review, Notation notation, JsonWriter *json);

// The member `words`: the Japanese of the shared scripts, or else none.
void web_write_words(JsonWriter *json, bool in_japanese);

// A Move of review.js, and an array of those that follow one another.
void web_write_move(JsonWriter *json, const char *key, const Position *position, Move move,
                    Move previous);
void web_write_moves(JsonWriter *json, const char *key, Position position, Move previous,
                     const Move *moves, int count);

// The `depth` and `lines` that a Step would have at the game's present position.
void web_write_analysis(JsonWriter *json, const char *key, const Game *game,
                        const Analysis *analysis);
