#include "client/interrupt.h"
#include "client/listener.h"
#include "os/line_reader.h"
#include "play/commands.h"
#include "play/launch.h"
#include "play/screen.h"
#include "play/storage.h"
#include "play/turn.h"

#include <stdlib.h>

static const Program program = {
    PROGRAM_NAME,
    "Plays shogi in the terminal: against Tokin or any USI engine, between two people,\n"
    "or engine against engine. Type 'help' in the game for its commands.\n"
    "\n"
    "Usage: tokin-play [RECORD] [FLAGS]\n"
    "\n"
    "Start (by default a new game):\n"
    "  --resume  --sfen POSITION\n"
    "  --handicap NAME      lance, bishop, rook, rook-lance, 2-piece to 8-piece, 10-piece\n"
    "\n"
    "Settings (typed in the game without the dashes, they are remembered):\n"
    "  --play SIDES         that you play: black (the default), white, both or none\n"
    "  --level N            from 0 to 20, which is full strength (20)\n"
    "  --depth N            the most plies that the engine searches\n"
    "  --time CONTROL       10m,30 (byoyomi), 5m+10 (increment), 40/1h,30m (stages)\n"
    "  --think SECONDS      for a hint, and for a move without clocks (1)\n"
    "  --ponder on|off  --thinking on|off\n"
    "  --rule 27|24|try|none  --limit MOVES\n"
    "  --pieces kanji|letters  --language en|ja  --color on|off  --name TEXT\n"
    "  --notation western|japanese|kif|usi|csa\n"
    "\n"
    "Engines:\n" ENGINE_FLAGS_HELP
    "  --engine2 PROGRAM    plays White against it; with --engine2-args, -dir, --option2\n"
    "\n"
    "Other:\n"
    "  --plain              scrolling text without colour, as when piped\n"
    "  --home FOLDER        for settings and the running game (~/.config/tokin)\n"
    "\n"
    "Examples:\n"
    "  tokin-play --level 0 --pieces letters\n"
    "  tokin-play --handicap 2-piece --time 10m,30\n"
    "  tokin-play game.kif --play both\n"
    "  echo 'save game.kif' | tokin-play --engine2 ./other --think 0.5\n",
};

typedef struct {
    LineReader reader;
    LineStatus status; // the listener's own, until it has ended
    Listener *listener;
    bool has_ended;
} Keyboard;

static bool read_line(void *context, Text *line) {
    Keyboard *keyboard = context;
    keyboard->status = line_reader_next(&keyboard->reader);
    text_append(line, keyboard->reader.line.data);
    return keyboard->status == LINE_READ;
}

// A person may speak at any time. A script's next line waits for the engine's move.
static bool is_listening(const Session *session) {
    const bool turn_has_begun = session->is_running || !session_is_in_play(session);
    return turn_has_begun && (session->is_interactive || !turn_is_busy(session));
}

static void publish(Session *session, Screen *screen) {
    storage_keep(session);
    screen_update(screen, session);
}

static void converse(Session *session, Screen *screen, Keyboard *keyboard) {
    Text line = {0};
    while (!session->wants_to_quit && !interrupt_requested() && !ferror(stdout)) {
        const bool has_more = turn_advance(session);
        publish(session, screen);
        const bool listens = is_listening(session);
        const ListenerStatus status =
            listens ? listener_take(keyboard->listener, &line) : LISTENER_QUIET;
        session->wants_to_quit = keyboard->has_ended = status == LISTENER_ENDED;
        if (status == LISTENER_LINE) {
            if (!screen_take_line(screen, text_string(&line)))
                commands_obey(session, text_string(&line));
            publish(session, screen);
        } else if (status == LISTENER_QUIET && !has_more) {
            turn_wait(session, listens ? listener_wakeup(keyboard->listener) : NULL);
        }
    }
    text_destroy(&line);
}

static bool play(const Launch *launch, Session *session, Keyboard *keyboard, Error *error) {
    keyboard->listener = listener_start(read_line, keyboard, error);
    if (!keyboard->listener)
        return false;
    Screen screen = {.is_plain = launch->is_plain || !session->is_interactive};
    converse(session, &screen, keyboard);
    screen_close(&screen);
    if (session->is_kept && session->is_interactive && session->folder.length > 0)
        puts(TR(session, "The game is kept: 'tokin-play --resume' opens it again.",
                "対局は保存されています。「tokin-play --resume」で再開できます。"));
    return !keyboard->has_ended || keyboard->status == LINE_END ||
           FAIL(error, "line %zu of the input is too long", keyboard->reader.number);
}

int main(int count, char **arguments) {
    shogi_init();
    Launch launch = {0};
    launch_parse(&launch, &program, count, arguments);
    interrupt_watch();
    interrupt_watch_suspensions();

    Error error;
    Session session = {0};
    Keyboard keyboard = {.reader.file = stdin};
    const bool ok =
        launch_session(&launch, &session, &error) && play(&launch, &session, &keyboard, &error);
    session_destroy(&session);
    launch_destroy(&launch);
    const int status = program_finish(&program, ok, &error);
    // An ordinary exit may wait for the thread that is still reading.
    if (keyboard.listener && !keyboard.has_ended)
        _Exit(status);
    listener_end(keyboard.listener);
    line_reader_destroy(&keyboard.reader);
    return status;
}
