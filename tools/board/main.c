#include "board/room.h"
#include "board/system.h"
#include "client/flags.h"
#include "client/interrupt.h"
#include "client/user.h"
#include "os/memory.h"

#include <stdlib.h>

static const Program program = {
    "tokin-board",
    "Plays and studies shogi on a board in your browser. It drives Tokin or any USI engine,\n"
    "and a second person can join from another screen.\n"
    "\n"
    "Usage: tokin-board [RECORD] [FLAGS]\n"
    "\n"
    "  --problems PATH      a file or folder of mate problems to solve\n"
    "  --book FILE          whose moves the study shows; default: Tokin's own\n"
    "  --home FOLDER        for settings, games and studies (~/.config/tokin)\n"
    "  --no-browser         only print the link\n"
    "  --port N             default: 8181, or any that is free\n"
    "  --share              let others on your network join or watch\n"
    "  --address IPV4       to share at, if this machine has several\n"
    "\n"
    "Engines:\n" ENGINE_FLAGS_HELP
    "  --engine2 PROGRAM    plays White when engines meet; with --option2\n"
    "  --jobs N             engines that share a review; default: one for each core\n"
    "\n"
    "Examples:\n"
    "  tokin-board\n"
    "  tokin-board game.kif\n"
    "  tokin-board --share\n"
    "  tokin-board --problems tsume/\n",
};

typedef struct {
    const char *file, *problems, *book, *home, *address, *second_engine;
    int64_t port, jobs;
    bool shares, has_no_browser;
    EngineFlags engine;
    StringList second_options;
} BoardOptions;

static void parse_options(BoardOptions *options, int count, char **arguments) {
    const Flag flags[] = {
        {"--problems", .string = &options->problems},
        {"--book", .string = &options->book},
        {"--home", .string = &options->home},
        {"--no-browser", .present = &options->has_no_browser},
        {"--port", .integer = &options->port, .min = 0, .max = 65535},
        {"--share", .present = &options->shares},
        {"--address", .string = &options->address, .is_keyword = true},
        {"--engine2", .string = &options->second_engine},
        {"--option2", .list = &options->second_options},
        {"--jobs", .integer = &options->jobs, .min = 1, .max = 1024},
        {0},
    };
    const int files = engine_flags_parse(&options->engine, &program, flags, count, arguments);
    if (files > 1)
        program_refuse(&program, "give at most one file");
    options->file = files > 0 ? arguments[0] : NULL;
}

static void furnish(Room *room, const BoardOptions *options) {
    room->setup = options->engine.setup;
    room->jobs = options->jobs;
    room->address = options->address;
    for (EngineRole role = 0; role < ROLE_COUNT; role++)
        room->live.engines[role].setup = room->setup;
    UsiEngineSetup *second = &room->live.engines[SECOND_ENGINE].setup;
    if (options->second_engine)
        *second = (UsiEngineSetup){.command = options->second_engine, .patience = second->patience};
    if (options->second_options.count > 0) {
        second->options = options->second_options.items;
        second->option_count = options->second_options.count;
    }
    if (options->home)
        text_append(&room->live.home, options->home);
    else
        user_settings_folder(&room->live.home);
}

static bool open_file(Room *room, const char *path, Error *error) {
    Text bytes = {0};
    const bool ok =
        file_read_whole(path, HTTP_OWNER_BODY_LIMIT, &bytes, error) &&
        study_read(room, path, (StringView){text_string(&bytes), bytes.length}, 1, error);
    text_destroy(&bytes);
    return ok;
}

static bool set_up(Room *room, const BoardOptions *options, Error *error) {
    furnish(room, options);
    return room_init(room, (int)options->port, error) &&
           book_open(&room->study.adviser.book, options->book ? options->book : "", error) &&
           (!options->problems || exercises_load(room, options->problems, error)) &&
           (!options->file || open_file(room, options->file, error)) &&
           (!options->shares || http_server_share(room->server, options->address, error)) &&
           live_prepare_engines(&room->live, error);
}

// Standard output gets the owner's link and nothing else.
static void greet(const Room *room, const BoardOptions *options) {
    Text links[VISITOR_COUNT] = {0};
    for (Visitor visitor = 0; visitor < VISITOR_COUNT; visitor++)
        http_server_append_link(room->server, visitor, &links[visitor]);
    puts(links[AS_OWNER].data);
    fflush(stdout);
    if (options->shares) {
        program_note(program.name, "a guest plays at %s", links[AS_GUEST].data);
        program_note(program.name, "others watch at %s", links[AS_WATCHER].data);
    }
    if (options->has_no_browser || !system_open_link(links[AS_TICKET].data))
        program_note(program.name, "open the link in a browser");
    program_note(program.name, "every game is saved as it goes; Ctrl-C ends the program");
    for (Visitor visitor = 0; visitor < VISITOR_COUNT; visitor++)
        text_destroy(&links[visitor]);
}

int main(int count, char **arguments) {
    shogi_init();
    BoardOptions options = {.port = -1};
    parse_options(&options, count, arguments);
    interrupt_watch();
    interrupt_watch_suspensions();

    Error error;
    Room *room = memory_zeroed(1, sizeof *room);
    const bool ok = set_up(room, &options, &error);
    if (ok) {
        greet(room, &options);
        room_run(room);
    }
    room_destroy(room);
    free(room);
    free(options.second_options.items);
    return program_finish(&program, ok, &error);
}
