#include "usi/session.h"

#include "shogi/handicap.h"

#include <string.h>

// Past this many in a row, the input is some other kind of file.
enum { NAMED_UNKNOWN_COMMANDS = 10 };

bool usi_session_init(UsiSession *session, FILE *stream, Error *error) {
    // The hash table stays small for now: a GUI that only wants the options must not wait for it.
    *session = (UsiSession){
        .engine = engine_create(NULL, error), .settings = options_defaults(), .has_position = true};
    if (!session->engine || !engine_open_book(session->engine, "", error)) {
        engine_destroy(session->engine);
        return false;
    }
    output_init(&session->output, stream);
    const Position start = handicap_position(HANDICAP_NONE);
    game_reset(&session->game, &start);
    return true;
}

void usi_session_destroy(UsiSession *session) {
    text_destroy(&session->eval_file);
    text_destroy(&session->eval_dir);
    text_destroy(&session->eval_arch);
    text_destroy(&session->book_file);
    text_destroy(&session->book_dir);
    game_destroy(&session->game);
    engine_destroy(session->engine);
    output_destroy(&session->output);
}

void usi_session_allocate(UsiSession *session) {
    Engine *engine = session->engine;
    UsiSettings *settings = &session->settings;
    Error error;
    if (!engine_set_hash(engine, (size_t)settings->hash_megabytes, &error)) {
        Error unused;
        if (engine_hash_megabytes(engine) == 1)
            engine_set_hash(engine, (size_t)options_defaults().hash_megabytes, &unused);
        settings->hash_megabytes = (int)engine_hash_megabytes(engine);
        output_notice(&session->output, "USI_Hash: %s; using %d MB", error.message,
                      settings->hash_megabytes);
    }
    if (!engine_set_threads(engine, settings->threads, &error)) {
        settings->threads = engine_threads(engine);
        output_notice(&session->output, "Threads: %s; using %d", error.message, settings->threads);
    }
}

void usi_session_end_game(UsiSession *session, GameResult result) {
    Error error;
    if (!engine_end_game(session->engine, result, &error))
        output_notice(&session->output, "LearnFile: %s", error.message);
}

static void introduce(UsiSession *session) {
    output_line(&session->output, "id name Tokin " TOKIN_VERSION);
    output_line(&session->output, "id author the Tokin project");
    options_declare(&session->output);
    output_line(&session->output, "usiok");
}

static void get_ready(UsiSession *session) {
    options_have_weights(session);
    usi_session_allocate(session);
    engine_warm_up(session->engine);
    output_line(&session->output, "readyok");
}

static void start_game(UsiSession *session) {
    usi_session_end_game(session, RESULT_UNKNOWN);
    engine_clear(session->engine);
}

static void end_game(UsiSession *session, const char *arguments) {
    const StringView word = word_peek(arguments);
    const GameResult result = view_is(word, "win") ? game_result_win(session->own_side)
                              : view_is(word, "lose")
                                  ? game_result_win(color_other(session->own_side))
                              : view_is(word, "draw") ? RESULT_DRAW
                                                      : RESULT_UNKNOWN;
    if (result != RESULT_UNKNOWN)
        word_next(&arguments);
    output_unknown_word(&session->output, view_of("gameover"), arguments);
    usi_session_end_game(session, result);
}

static void set_position(UsiSession *session, const char *arguments) {
    Error error;
    session->has_position = game_parse(&session->game, arguments, &error);
    if (!session->has_position)
        output_notice(&session->output, "position: %s", error.message);
}

static void bench(UsiSession *session, const char *arguments) {
    Error error;
    if (!bench_run(session, arguments, &error))
        output_notice(&session->output, "%s", error.message);
}

static void help(UsiSession *session);

// Those without a function are the loop's, or are of the protocol's draft and mean nothing here.
static const struct {
    const char *usage, *meaning;
    void (*run)(UsiSession *session);
    void (*run_with)(UsiSession *session, const char *arguments);
} commands[] = {
    {"usi", "name the engine and list its options", .run = introduce},
    {"isready", "get ready, then answer readyok", .run = get_ready},
    {"setoption name NAME value V", "set an option", .run_with = options_set},
    {"usinewgame", "forget the last game", .run = start_game},
    {"position startpos|sfen SFEN", "set the position; add: moves 7g7f 3c3d ...",
     .run_with = set_position},
    {"go", .meaning = "search until stop, or within limits:"},
    {"go depth|nodes|movetime N", .meaning = "so far, or for so many milliseconds"},
    {"go btime MS wtime MS", .meaning = "on a clock; add: byoyomi, binc, winc, movestogo"},
    {"go infinite|ponder", .meaning = "hold the answer until stop or ponderhit"},
    {"go searchmoves MOVE ...", .meaning = "among these moves alone"},
    {"go mate MS|infinite", .meaning = "solve a mate by checks"},
    {"go perft N", .meaning = "count the move sequences of N plies"},
    {"stop", .meaning = "end the search, which then answers"},
    {"ponderhit", .meaning = "the expected move was played: start the clock"},
    {"gameover [win|lose|draw]", "stop, and learn from the game", .run_with = end_game},
    {"d", "show the board and the state of the game", .run = inspect_board},
    {"moves", "list the legal moves", .run = inspect_moves},
    {"eval", "show the static evaluation", .run = inspect_evaluation},
    {"bench [DEPTH]", "search fixed positions; print nodes and speed", .run_with = bench},
    {"help", "show this list", .run = help},
    {"quit", .meaning = "end the program"},
    {.usage = "debug"},
    {.usage = "register"},
};

static void help(UsiSession *session) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i].meaning)
            output_line(&session->output, "%-29s %s", commands[i].usage, commands[i].meaning);
}

static void name_unknown_command(UsiSession *session, StringView name) {
    if (session->unknown_in_a_row < NAMED_UNKNOWN_COMMANDS)
        output_notice(&session->output, "unknown command '%.*s'; 'help' lists the commands",
                      VIEW_ARGS(name));
    else if (session->unknown_in_a_row == NAMED_UNKNOWN_COMMANDS)
        output_notice(&session->output, "more unknown commands follow");
    session->unknown_in_a_row = min_int(session->unknown_in_a_row, NAMED_UNKNOWN_COMMANDS) + 1;
}

void usi_session_execute(UsiSession *session, const char *line) {
    const StringView name = word_next(&line);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const StringView known = word_peek(commands[i].usage);
        if (known.length != name.length || memcmp(known.start, name.start, name.length) != 0)
            continue;
        session->unknown_in_a_row = 0;
        if (commands[i].run) {
            output_unknown_word(&session->output, name, line);
            commands[i].run(session);
        } else if (commands[i].run_with) {
            commands[i].run_with(session, line);
        }
        return;
    }
    name_unknown_command(session, name);
}
