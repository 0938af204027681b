#include "play/launch.h"

#include "client/user.h"
#include "os/file.h"
#include "play/commands.h"
#include "play/players.h"
#include "play/storage.h"

#include <stdlib.h>
#include <string.h>

static void check(const Launch *launch, const Program *program) {
    Settings trial = settings_default();
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        const char *value = launch->settings[setting];
        if (value && !settings_set(&trial, setting, word_of(value)))
            program_refuse(program, "--%s takes %s, not '%s'", setting_name(setting),
                           setting_takes(setting, false), value);
    }
    if (!!launch->file + !!launch->sfen + launch->resumes + !!launch->settings[SET_HANDICAP] > 1)
        program_refuse(program, "give only one of a file, --sfen, --handicap and --resume");
    if (path_is_standard_stream(launch->file))
        program_refuse(program, "standard input is for moves and commands, so name a file");
}

void launch_parse(Launch *launch, const Program *program, int count, char **arguments) {
    const Flag own[] = {
        {"--sfen", .string = &launch->sfen},
        {"--resume", .present = &launch->resumes},
        {"--plain", .present = &launch->is_plain},
        {"--home", .string = &launch->folder},
        {"--engine2", .string = &launch->second.command},
        {"--engine2-args", .string = &launch->second.arguments},
        {"--engine2-dir", .string = &launch->second.folder},
        {"--option2", .list = &launch->second_options},
    };
    Flag flags[SETTING_COUNT + COUNT_OF(own) + 1] = {0};
    char names[SETTING_COUNT][16];
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        snprintf(names[setting], sizeof names[0], "--%s", setting_name(setting));
        flags[setting] = (Flag){names[setting], .string = &launch->settings[setting]};
    }
    memcpy(flags + SETTING_COUNT, own, sizeof own);
    const int files = engine_flags_parse(&launch->first, program, flags, count, arguments);
    if (files > 1)
        program_refuse(program, "give at most one file");
    launch->file = files > 0 ? arguments[0] : NULL;
    check(launch, program);
    if (launch->second.command && !launch->settings[SET_PLAY])
        launch->settings[SET_PLAY] = "none";
}

void launch_destroy(Launch *launch) {
    free(launch->second_options.items);
}

// Unless it is another program, it is like the first in all that is not given.
static UsiEngineSetup second_engine(const Launch *launch) {
    const UsiEngineSetup *given = &launch->second;
    UsiEngineSetup setup = given->command ? *given : launch->first.setup;
    setup.patience = launch->first.setup.patience;
    setup.arguments = given->arguments ? given->arguments : setup.arguments;
    setup.folder = given->folder ? given->folder : setup.folder;
    if (launch->second_options.count > 0) {
        setup.options = launch->second_options.items;
        setup.option_count = launch->second_options.count;
    }
    return setup;
}

static void apply_flags(const Launch *launch, Session *session) {
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (launch->settings[setting])
            settings_set(&session->settings, setting, word_of(launch->settings[setting]));
}

static bool set_up_game(const Launch *launch, Session *session, Error *error) {
    command_new(session, "");
    if (launch->resumes)
        return storage_resume(session, error);
    if (launch->file)
        return storage_load(session, launch->file, error);
    if (launch->sfen)
        return control_begin_from(session, launch->sfen, error) || FAIL_AT(error, "--sfen");
    return true;
}

static void greet(const Launch *launch, Session *session) {
    say(session,
        TR(session, "Type a move such as 7g7f, or a square such as 7g. 'help' lists all commands.",
           "７六歩や7776のように入力して指します。コマンドの一覧は「help」。"));
    if (!session->settings.is_chosen[SET_LEVEL])
        say(session, TR(session, "New to shogi? Try 'level 0', 'pieces letters' or 'new 6-piece'.",
                        "初めての方は「level 0」や「new 六枚落ち」をどうぞ。"));
    if (!launch->resumes)
        storage_offer_resumption(session);
}

bool launch_session(const Launch *launch, Session *session, Error *error) {
    session->is_interactive = file_is_terminal(stdin);
    session->players[FIRST_ENGINE].setup = session->players[ADVISER].setup = launch->first.setup;
    session->players[SECOND_ENGINE].setup = second_engine(launch);
    // A script neither depends on the user's settings nor displaces their game.
    if (launch->folder)
        text_append(&session->folder, launch->folder);
    else if ((session->is_interactive || launch->resumes) && user_settings_folder(&session->folder))
        text_append(&session->folder, "/tokin");

    session->settings = settings_default();
    storage_recall_settings(session);
    apply_flags(launch, session);
    if (!set_up_game(launch, session, error))
        return false;
    // Flags also outrank the sides and clocks that a saved game brings.
    apply_flags(launch, session);
    if (launch->settings[SET_TIME])
        session->sheet.clock_start = (int)session->sheet.game.length;
    if (session->is_interactive)
        greet(launch, session);
    return players_prepare(session, error);
}
