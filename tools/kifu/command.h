// What the commands share: the games that they work on, and the flags that choose, trim and style
// them.
#pragma once

#include "cli/arguments.h"
#include "cli/progress.h"
#include "record/collection.h"
#include "record/json.h"
#include "record/notation.h"
#include "record/record.h"
#include "record/strategy.h"

#include <stdio.h>

typedef struct {
    const char *letters_list;
    int64_t game;
    bool no_headers, no_comments, no_variations, no_times;

    const Program *program;
    char **paths;
    int path_count;
    const char *position_path; // a further file that the command reads, or NULL
    PieceLetters letters;
    Collection collection; // faults go to standard error unless it is given another listener
    bool shows_progress;   // even if standard output is a terminal
    Progress progress;
    bool (*visit)(void *context, const CollectedGame *game);
    void *context;
} Input;

// clang-format off
#define INPUT_FLAGS(input)                                                                         \
    {"--letters-in", .string = &(input).letters_list},                                             \
    {"--game", .integer = &(input).game, .min = 1, .max = INT32_MAX}
#define TRIM_FLAGS(input)                                                                          \
    {"--no-headers", .present = &(input).no_headers},                                              \
    {"--no-comments", .present = &(input).no_comments},                                            \
    {"--no-variations", .present = &(input).no_variations}
// clang-format on

#define INPUT_HELP                                                                                 \
    "  --game N            takes only game N of each file\n"                                       \
    "  --letters-in LIST   the piece letters of the input, for P,L,N,S,G,B,R,K\n"
#define TRIM_HELP "  --no-headers  --no-comments  --no-variations\n"

// Reads the command line, whose flags include INPUT_FLAGS. The input must not move afterwards.
void input_parse(Input *input, const Program *program, const Flag *flags, int count,
                 char **arguments);

// Visits each game that loads, until `visit` returns false.
void input_read(Input *input, bool (*visit)(void *context, const CollectedGame *game),
                void *context);

// Tells of a game that the command cannot work on, and counts it as a failure.
void input_fail(Input *input, const CollectedGame *game, const char *message);

// As program_finish, but any game that failed makes the command fail too.
int input_finish(const Input *input, bool ok, const Error *error);

// As "games.kif:12: error: ...".
void fault_print(const Fault *fault, FILE *stream);

// Ends a line of JSON, and prints it.
void json_line_print(JsonWriter *json);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

// How moves are written.
typedef struct {
    const char *notation, *letters_list;
    bool long_form, short_form, numbered;
    PieceLetters letters;
} StyleFlags;

// clang-format off
#define WESTERN_FLAGS(style)                                                                       \
    {"--long", .present = &(style).long_form},                                                     \
    {"--short", .present = &(style).short_form},                                                   \
    {"--numbered", .present = &(style).numbered},                                                  \
    {"--letters", .string = &(style).letters_list}
#define NOTATION_FLAGS(style) {"--notation", .string = &(style).notation}, WESTERN_FLAGS(style)
// clang-format on

#define WESTERN_HELP                                                                               \
    "  --long  --short     Western moves always with their origin, or only where needed\n"         \
    "  --numbered          ranks as digits: P-76, not P-7f\n"                                      \
    "  --letters LIST      piece letters for P,L,N,S,G,B,R,K, and perhaps the six promoted\n"
#define NOTATION_HELP "  --notation NAME     western, japanese, kif, usi or csa\n" WESTERN_HELP

// `usual` holds wherever the flags are silent. The result points into them.
Notation style_notation(StyleFlags *flags, const Program *program, Notation usual);

// The plies that --at names: a list of numbers, "start", "end" and "all".
enum { MAX_SELECTED_PLIES = 5000 };

typedef struct {
    int plies[MAX_SELECTED_PLIES];
    int count;
    bool has_end, has_all;
} PlySelection;

// Refuses the call if the list is wrong.
void ply_selection_parse(PlySelection *selection, const Program *program, const char *list);

// False if one lies past the end of the main line, or if they are too many.
bool ply_selection_fits(const PlySelection *selection, const Record *record, Error *error);

// Whether the position after a move of the main line, or the start, is one of them.
bool ply_selection_includes(const PlySelection *selection, const Record *record, NodeId id);

// A line about a game, for `find` and `names`: where it is, who played what, and how it ended.
typedef struct {
    const CollectedGame *game;
    Outcome finish;
    Strategies strategies;
    int reached_at; // the ply at which it reaches a position that was sought, or -1
} GameSummary;

GameSummary game_summary_of(const CollectedGame *game);

// To standard output.
void game_summary_print(const GameSummary *summary, bool japanese);
void game_summary_print_json(const GameSummary *summary);

int command_convert(int count, char **arguments);
int command_show(int count, char **arguments);
int command_check(int count, char **arguments);
int command_find(int count, char **arguments);
int command_names(int count, char **arguments);
