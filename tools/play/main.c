#include "client/flags.h"
#include "client/interrupt.h"
#include "client/listener.h"
#include "os/line_reader.h"
#include "play/ui.h"

#include <stdlib.h>
#include <string.h>

static const Program program = {
    "tokin-play",
    "Plays shogi in the terminal: against Tokin or any USI engine, between two people,\n"
    "or engine against engine. Type 'help' in the game for its commands.\n"
    "\n"
    "Usage: tokin-play [RECORD] [FLAGS]\n"
    "\n"
    "Start (by default a new game):\n"
    "  --resume  --sfen POSITION  --game N (of a RECORD that has several)\n"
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
    "  --pieces kanji|letters  --color on|off  --name TEXT\n"
    "  --notation western|japanese|kif|usi|csa\n"
    "\n"
    "Engines:\n" ENGINE_FLAGS_HELP
    "  --engine2 PROGRAM    plays White against it; with --engine2-args, -dir, --option2\n"
    "\n"
    "Other:\n"
    "  --plain              scrolling text without colour, as when piped\n"
    "  --home FOLDER        for settings and games (~/.config/tokin)\n"
    "\n"
    "Examples:\n"
    "  tokin-play --level 0 --pieces letters\n"
    "  tokin-play --handicap 2-piece --time 10m,30\n"
    "  tokin-play game.kif --play both\n"
    "  echo 'save game.kif' | tokin-play --engine2 ./other --think 0.5\n",
};

typedef struct {
    const char *file, *sfen, *home;
    int64_t game_number;
    bool resumes, is_plain;
    const char *settings[SETTING_COUNT];
    EngineFlags first;
    UsiEngineSetup second;
    StringList second_options;
} PlayOptions;

static void check(const PlayOptions *options) {
    PlaySettings trial = play_settings_default();
    for (PlaySetting setting = 0; setting < SETTING_COUNT; setting++) {
        const char *value = options->settings[setting];
        if (value && !play_settings_set(&trial, setting, view_of(value)))
            program_refuse(&program, "--%s takes %s, not '%s'", setting_name(setting),
                           setting_takes(setting, language_is_japanese()), value);
    }
    if (!!options->file + !!options->sfen + options->resumes + !!options->settings[SET_HANDICAP] >
        1)
        program_refuse(&program, "give only one of a file, --sfen, --handicap and --resume");
    if (options->game_number && !options->file)
        program_refuse(&program, "--game needs a file");
    if (path_is_standard_stream(options->file))
        program_refuse(&program, "standard input is for moves and commands, so name a file");
}

static void parse_options(PlayOptions *options, int count, char **arguments) {
    const Flag own[] = {
        {"--sfen", .string = &options->sfen, .is_keyword = true},
        {"--game", .integer = &options->game_number, .min = 1, .max = 1e9},
        {"--resume", .present = &options->resumes},
        {"--plain", .present = &options->is_plain},
        {"--home", .string = &options->home},
        {"--engine2", .string = &options->second.command},
        {"--engine2-args", .string = &options->second.arguments},
        {"--engine2-dir", .string = &options->second.folder},
        {"--option2", .list = &options->second_options},
    };
    Flag flags[SETTING_COUNT + COUNT_OF(own) + 1] = {0};
    char names[SETTING_COUNT][16];
    for (PlaySetting setting = 0; setting < SETTING_COUNT; setting++) {
        snprintf(names[setting], sizeof names[0], "--%s", setting_name(setting));
        flags[setting] = (Flag){names[setting], .string = &options->settings[setting]};
    }
    memcpy(flags + SETTING_COUNT, own, sizeof own);
    const int files = engine_flags_parse(&options->first, &program, flags, count, arguments);
    if (files > 1)
        program_refuse(&program, "give at most one file");
    options->file = files > 0 ? arguments[0] : NULL;
    check(options);
    if (options->second.command && !options->settings[SET_PLAY])
        options->settings[SET_PLAY] = "none";
}

// Unless it is another program, it is like the first in all that is not given.
static UsiEngineSetup second_engine(const PlayOptions *options) {
    const UsiEngineSetup *given = &options->second;
    UsiEngineSetup setup = given->command ? *given : options->first.setup;
    setup.patience = options->first.setup.patience;
    setup.arguments = given->arguments ? given->arguments : setup.arguments;
    setup.folder = given->folder ? given->folder : setup.folder;
    if (options->second_options.count > 0) {
        setup.options = options->second_options.items;
        setup.option_count = options->second_options.count;
    }
    return setup;
}

static void apply_flags(const PlayOptions *options, PlayUi *ui) {
    for (PlaySetting setting = 0; setting < SETTING_COUNT; setting++)
        if (options->settings[setting])
            play_settings_set(&ui->live.settings, setting, view_of(options->settings[setting]));
    language_set_japanese(ui->live.settings.values[SET_LANGUAGE]);
}

static bool set_up_game(const PlayOptions *options, PlayUi *ui, Error *error) {
    ui_obey(ui, "new");
    if (options->resumes)
        return live_resume(&ui->live, 0, error);
    if (options->file)
        return files_load(ui, options->file, options->game_number, error);
    if (options->sfen)
        return live_begin_from(&ui->live, options->sfen, error) || FAIL_AT(error, "--sfen");
    return true;
}

static void greet(const PlayOptions *options, PlayUi *ui) {
    ui_say(ui, "Type a move such as 7g7f, or a square such as 7g. 'help' lists all commands.");
    if (!ui->live.settings.is_chosen[SET_LEVEL])
        ui_say(ui, "New to shogi? Try 'level 0', 'pieces letters' or 'new 6-piece'.");
    if (!options->resumes)
        files_offer_resumption(ui);
}

static bool set_up(const PlayOptions *options, PlayUi *ui, Error *error) {
    ui->is_interactive = file_is_terminal(stdin);
    ui->live.engines[FIRST_ENGINE].setup = ui->live.engines[HINT_ENGINE].setup =
        options->first.setup;
    ui->live.engines[SECOND_ENGINE].setup = second_engine(options);
    // A script neither depends on the user's settings nor displaces their game.
    if (options->home)
        text_append(&ui->live.home, options->home);
    else if (ui->is_interactive || options->resumes)
        user_settings_folder(&ui->live.home);

    Error damage;
    const bool is_damaged = !live_recall_settings(&ui->live, &damage);
    apply_flags(options, ui);
    if (!set_up_game(options, ui, error))
        return false;
    if (is_damaged)
        ui_say(ui, "%s", damage.message);
    // Flags also outrank the sides and clocks that a saved game brings.
    apply_flags(options, ui);
    if (options->settings[SET_TIME])
        ui->live.tree.clock_start = (int)ui->live.tree.game.length;
    if (ui->is_interactive)
        greet(options, ui);
    return live_prepare_engines(&ui->live, error);
}

typedef struct {
    LineReader reader;
    bool is_endless; // the listener's own, until it has ended
    Listener *listener;
    bool has_ended;
} Keyboard;

// No line that was typed can be this.
#define LINE_WAS_TOO_LONG "\n"

static bool read_line(void *context, Text *line) {
    Keyboard *keyboard = context;
    const LineStatus status = line_reader_next(&keyboard->reader);
    text_append(line,
                status == LINE_TOO_LONG ? LINE_WAS_TOO_LONG : text_string(&keyboard->reader.line));
    keyboard->is_endless = status == LINE_TOO_LONG && !line_reader_skip_rest(&keyboard->reader);
    return status != LINE_END && !keyboard->is_endless;
}

// A person may speak at any time. A script's next line waits for the engine's move.
static bool is_listening(const PlayUi *ui) {
    const bool turn_has_begun = ui->live.is_running || !live_is_in_play(&ui->live);
    return turn_has_begun && (ui->is_interactive || !live_is_busy(&ui->live));
}

static void publish(PlayUi *ui, Screen *screen) {
    live_autosave(&ui->live);
    screen_update(screen, ui);
}

static void converse(PlayUi *ui, Screen *screen, Keyboard *keyboard) {
    Text line = {0};
    while (!ui->wants_to_quit && !interrupt_requested() && !ferror(stdout)) {
        const bool has_more = live_advance(&ui->live);
        publish(ui, screen);
        const bool listens = is_listening(ui);
        const ListenerStatus status =
            listens ? listener_take(keyboard->listener, &line) : LISTENER_QUIET;
        ui->wants_to_quit = keyboard->has_ended = status == LISTENER_ENDED;
        if (status == LISTENER_LINE) {
            const bool turns_page = screen_take_line(screen, text_string(&line));
            if (strcmp(text_string(&line), LINE_WAS_TOO_LONG) == 0)
                ui_say(ui, "That line is too long.");
            else if (!turns_page)
                ui_obey(ui, text_string(&line));
            publish(ui, screen);
        } else if (status == LISTENER_QUIET && !has_more) {
            live_wait(&ui->live, listens ? listener_wakeup(keyboard->listener) : NULL);
        }
    }
    text_destroy(&line);
}

static bool play(const PlayOptions *options, PlayUi *ui, Keyboard *keyboard, Error *error) {
    keyboard->listener = listener_start(read_line, keyboard, error);
    if (!keyboard->listener)
        return false;
    Screen screen = {.is_plain = options->is_plain || !ui->is_interactive};
    converse(ui, &screen, keyboard);
    live_leave(&ui->live);
    screen_close(&screen);
    if (ui->live.autosaved.length > 0 && !ui->live.autosave_has_failed && ui->is_interactive)
        puts(tr("The game is kept: 'tokin-play --resume' opens it again."));
    return !keyboard->has_ended || !keyboard->is_endless ||
           FAIL(error, "line %zu of the input has no end", keyboard->reader.number);
}

int main(int count, char **arguments) {
    shogi_init();
    PlayOptions options = {0};
    parse_options(&options, count, arguments);
    interrupt_watch();
    interrupt_watch_suspensions();

    Error error;
    PlayUi ui;
    ui_init(&ui);
    Keyboard keyboard = {.reader.file = stdin};
    const bool ok = set_up(&options, &ui, &error) && play(&options, &ui, &keyboard, &error);
    ui_destroy(&ui);
    free(options.second_options.items);
    const int status = program_finish(&program, ok, &error);
    // An ordinary exit may wait for the thread that is still reading.
    if (keyboard.listener && !keyboard.has_ended)
        _Exit(status);
    listener_end(keyboard.listener);
    line_reader_destroy(&keyboard.reader);
    return status;
}
