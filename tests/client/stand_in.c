// A USI engine for tests, which plays at once and misbehaves on request. Its moves depend only on
// the position and its arguments, each a FLAG=VALUE:
//   --seed, --skill (the percentage of moves that take a mate or a capture if there is one)
//   --moves (to play, by ply of the game; "win" and "resign" too), --score, --think (milliseconds)
//   --log (a file that gets each command), --name, --early (answers "go ponder" unasked)
//   --slow (thinks until it is told to stop)
//   --fault (see misbehave) --on (a command; "go" unless given) --after (so many of them in a game)
//   --once (a file: misbehaves only if it is missing, and makes it)
#include "cli/arguments.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/line_reader.h"
#include "os/random.h"
#include "shogi/checks.h"
#include "shogi/game.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name, *moves, *log, *fault, *on, *once;
    int64_t seed, skill, score, think, after;
    bool early, slow;
} Settings;

typedef struct {
    Settings settings;
    Game game;
    int64_t triggers, ranks;
    bool holding;
} StandIn;

static Move choose(const Settings *settings, const Position *position) {
    Random random = random_stream((uint64_t)settings->seed,
                                  position_key(position) + (uint64_t)position->move_number);
    Move moves[MAX_MOVES];
    const int count = movegen_legal(position, moves);
    if (count == 0)
        return NO_MOVE;
    const int first = (int)random_below(&random, (uint64_t)count);
    if ((int64_t)random_below(&random, 100) >= settings->skill)
        return moves[first];
    const Move mate = position_in_check(position) ? NO_MOVE : mate_in_one(position);
    for (int i = 0; i < count && !mate; i++)
        if (position_is_capture(position, moves[(first + i) % count]))
            return moves[(first + i) % count];
    return mate ? mate : moves[first];
}

static StringView scripted_move(const StandIn *self) {
    const char *cursor = self->settings.moves;
    for (size_t ply = 0; ply < self->game.length; ply++)
        word_next(&cursor);
    return word_next(&cursor);
}

static void print_lesser_lines(const StandIn *self, Move best) {
    Move moves[MAX_MOVES];
    const int count = movegen_legal(&self->game.position, moves);
    for (int i = 0, rank = 2; i < count && rank <= self->ranks; i++) {
        if (moves[i] == best)
            continue;
        printf("info depth 2 multipv %d score cp %d pv %s\n", rank,
               (int)self->settings.score - rank, sfen_of_move(moves[i]).text);
        rank++;
    }
}

static void reply(StandIn *self) {
    self->holding = false;
    const StringView script = scripted_move(self);
    Position after = self->game.position;
    const Move move = choose(&self->settings, &after);
    if (script.length > 0 || !move) {
        printf("bestmove %.*s\n", VIEW_ARGS(script.length > 0 ? script : view_of("resign")));
        return;
    }
    position_play(&after, move);
    const Move answer = choose(&self->settings, &after);
    const MoveText expected = answer ? sfen_of_move(answer) : (MoveText){""};
    printf("info depth 2 score cp %d nodes 100 pv %s %s\n", (int)self->settings.score,
           sfen_of_move(move).text, expected.text);
    print_lesser_lines(self, move);
    printf("bestmove %s%s%s\n", sfen_of_move(move).text, answer ? " ponder " : "", expected.text);
}

_Noreturn static void repeat_forever(FILE *stream, const char *text, int64_t pause) {
    char block[4096] = "";
    for (size_t at = 0; at + strlen(text) < sizeof block && (at == 0 || !pause); at += strlen(text))
        memcpy(block + at, text, strlen(text) + 1);
    for (;;) {
        fputs(block, stream);
        fflush(stream);
        clock_sleep(pause);
    }
}

// True if the command is dealt with.
static bool misbehave(const char *fault) {
    const StringView kind = view_of(fault);
    if (view_is(kind, "crash")) {
        fputs("out of cheese\n", stderr);
        _Exit(3);
    }
    if (view_is(kind, "hang"))
        repeat_forever(stdout, " ", 100000);
    if (view_is(kind, "chatter"))
        repeat_forever(stdout, "\x1b[2J\xff\xfe blah\n", 5);
    if (view_is(kind, "flood"))
        repeat_forever(stdout, "info string I have a great deal to say about this position\n", 0);
    if (view_is(kind, "endless-line"))
        repeat_forever(stdout, "x", 0);
    if (view_is(kind, "error-flood"))
        repeat_forever(stderr, "a warning that is well worth saying again and again\n", 0);
    if (view_is(kind, "nonsense"))
        puts("bestmove banana");
    if (view_is(kind, "illegal"))
        puts("bestmove 5e5d");
    if (view_is(kind, "unasked"))
        puts("bestmove resign");
    if (view_is(kind, "noise"))
        fputs("\xef\xbb\xbfwelcome\r\n\r\ninfo depth pv banana\rinfo score\n", stdout);
    return !view_is(kind, "noise") && !view_is(kind, "unasked");
}

static bool fault_is_due(StandIn *self, StringView command) {
    const Settings *settings = &self->settings;
    Error error;
    if (!settings->fault || !view_is(command, settings->on) || self->triggers++ < settings->after)
        return false;
    return !settings->once || (path_kind(settings->once) == PATH_MISSING &&
                               file_write_whole(settings->once, "", 0, &error));
}

static void introduce(const Settings *settings) {
    printf("id name %s\nid author Tokin's tests\n", settings->name);
    puts("option name USI_Ponder type check default false\n"
         "option name MultiPV type spin default 1 min 1 max 600\n"
         "option name EnteringKingRule type combo default CSARule27 var CSARule24 var CSARule27\n"
         "option name Book File type filename default <empty>\n"
         "usiok");
}

static void go(StandIn *self, const char *fields) {
    self->holding = self->settings.slow || strstr(fields, "infinite") ||
                    (strstr(fields, "ponder") && !self->settings.early);
    if (self->holding) {
        puts("info depth 1 score cp 1");
        return;
    }
    if (self->settings.think > 0)
        clock_sleep(self->settings.think);
    reply(self);
}

static bool obey(StandIn *self, const char *line) {
    const StringView command = word_next(&line);
    Error error;
    if (fault_is_due(self, command) && misbehave(self->settings.fault))
        return true;
    if (view_is(command, "usi"))
        introduce(&self->settings);
    else if (view_is(command, "isready"))
        puts("readyok");
    else if (view_is(command, "usinewgame"))
        self->triggers = 0;
    else if (view_is(command, "setoption") && strncmp(line, " name MultiPV value ", 20) == 0)
        view_to_int64(word_rest(line + 20), &self->ranks);
    else if (view_is(command, "position"))
        return game_parse(&self->game, line, &error);
    else if (view_is(command, "go"))
        go(self, line);
    else if (self->holding && (view_is(command, "stop") || view_is(command, "ponderhit")))
        reply(self);
    return !view_is(command, "quit");
}

int main(int count, char **arguments) {
    shogi_init();
    StandIn self = {.settings = {.name = "Stand-in", .moves = "", .on = "go", .skill = 100}};
    Settings *settings = &self.settings;
    const Flag flags[] = {
        {"--name", .string = &settings->name},
        {"--moves", .string = &settings->moves},
        {"--log", .string = &settings->log},
        {"--fault", .string = &settings->fault},
        {"--on", .string = &settings->on},
        {"--once", .string = &settings->once},
        {"--seed", .integer = &settings->seed, .max = 1e9},
        {"--skill", .integer = &settings->skill, .max = 100},
        {"--score", .integer = &settings->score, .min = -1e9, .max = 1e9},
        {"--think", .integer = &settings->think, .max = 1e9},
        {"--after", .integer = &settings->after, .max = 1e9},
        {"--early", .present = &settings->early},
        {"--slow", .present = &settings->slow},
        {0},
    };
    program_parse_flags(&(Program){"stand-in", "See stand_in.c.\n"}, flags, count, arguments);

    Error error;
    FILE *log = settings->log ? file_open(settings->log, "ab", &error) : NULL;
    LineReader reader = {.file = stdin};
    for (bool running = true; running && line_reader_next(&reader) == LINE_READ;) {
        if (log) {
            fprintf(log, "%s\n", reader.line.data);
            fflush(log);
        }
        running = obey(&self, reader.line.data);
        fflush(stdout);
    }
    file_close(log);
    line_reader_destroy(&reader);
    game_destroy(&self.game);
    return 0;
}
