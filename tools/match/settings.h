// What the command line asks for. Strings point into its arguments. Times are in milliseconds.
#pragma once

#include "client/game_clock.h"
#include "client/usi_engine.h"
#include "match/openings.h"
#include "match/schedule.h"
#include "match/statistics.h"

#define PROGRAM_NAME "tokin-match"

enum { MAX_PLAYER_OPTIONS = 256, MAX_CONCURRENCY = 1024 };

typedef struct {
    const char *name; // NULL for the engine's own
    const char *command, *arguments, *folder;
    const char *options[MAX_PLAYER_OPTIONS]; // each "Name=Value"
    size_t option_count;
    TimeControl control;
    int64_t movetime, nodes, depth;
    int64_t margin, timeout;
    bool ponders, restarts;
} PlayerSettings;

// When the engines' scores end a game. A count of 0 turns that kind off.
typedef struct {
    int64_t resign_moves, resign_score;
    bool two_sided;
    int64_t draw_after, draw_plies, draw_score;
} Adjudication;

typedef struct {
    PlayerSettings *players; // schedule.players of them
    Schedule schedule;
    OpeningChoice openings;
    Rules rules;
    Adjudication adjudication;
    Sprt sprt;
    Shard shard;
    const char *out, *event, *site; // each may be NULL
    int64_t concurrency, rating_interval;
    bool prints_records; // for "-out -", which leaves `out` NULL
    bool json;
} MatchSettings;

// Refuses a wrong call, and so exits.
void match_settings_parse(MatchSettings *settings, const Program *program, int count,
                          char **arguments);
void match_settings_destroy(MatchSettings *settings);

// Appends a line for each setting that bears on how games go. A journal holds these lines, and is
// resumed only if they are the same, so a new setting must add no line when it is not used.
void match_settings_describe(const MatchSettings *settings, const OpeningList *openings,
                             Text *text);

// What the referee holds the player to: a fixed time for each move is a byoyomi.
static inline TimeControl player_time_control(const PlayerSettings *player) {
    return player->movetime > 0 ? (TimeControl){.byoyomi = player->movetime} : player->control;
}

// As on the command line, such as "tc=10+0.1 nodes=5000".
void player_describe_limits(const PlayerSettings *player, Text *text);
