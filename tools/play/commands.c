#include "play/ui.h"

#include "game/ladder.h"
#include "record/scan.h"
#include "shogi/handicap.h"

#include <string.h>

static void drop_marks(PlayUi *ui) {
    ui->question = ASKED_NOTHING;
    ui->picked = NOTHING_PICKED;
    memset(ui->marks, 0, sizeof ui->marks);
}

static void say_what_next(PlayUi *ui) {
    ui_say(ui, "'review' shows where the game was decided.");
    const int played = ladder_noted_level(&ui->live.tree.record, NULL);
    const int next = played == NO_LEVEL ? NO_LEVEL : ladder_suggest(&ui->live);
    if (next != NO_LEVEL && next != ui->live.settings.values[SET_LEVEL])
        ui_say(ui, "Going by your results, try 'level %d' next.", next);
}

static void hear_event(void *context, LiveEvent event, const UsiEngine *engine,
                       const Error *error) {
    PlayUi *ui = context;
    switch (event) {
    case LIVE_MOVED:
    case LIVE_JUMPED:
        drop_marks(ui);
        ui->board_is_news = ui->status_is_news = true;
        if (event == LIVE_JUMPED)
            text_clear(&ui->thinking);
        else if (ui->is_interactive && game_tree_is_over(&ui->live.tree))
            say_what_next(ui);
        break;
    case LIVE_BEGAN:
        text_clear(&ui->saved_path);
        break;
    case LIVE_THINKING:
        text_clear(&ui->thinking);
        if (engine->thinking.count > 0)
            words_append_info(ui, engine->thinking.lines, &ui->thinking);
        break;
    case LIVE_HINT:
        advice_give_hint(ui, engine);
        break;
    case LIVE_LEVEL_IGNORED:
        ui_say(ui,
               "%s has no " LEVEL_OPTION " option that takes %d, so the level has no effect. "
               "Weaken it with 'depth 1' or a handicap.",
               text_string(&engine->name), ui->live.settings.values[SET_LEVEL]);
        break;
    case LIVE_ENGINE_FAILED:
        ui_say(ui, "%s", error->message);
        break;
    case LIVE_PAUSED_BY_FAILURE:
        ui->status_is_news = true;
        ui_say(ui, "%s", error->message);
        ui_say(ui, "'go' starts the engine again.");
        break;
    case LIVE_AUTOSAVE_FAILED:
        ui_say(ui, "The game is not being kept, so 'save' it: %s.", error->message);
    }
}

static void hear_fault(void *context, const Fault *fault) {
    if (fault->severity == FAULT_WARNING)
        ui_say(context, "%s:%zu: %s", fault->file, fault->line, fault->message);
}

void ui_init(PlayUi *ui) {
    *ui = (PlayUi){.live = {hear_event, ui, {hear_fault, ui}, .settings = play_settings_default()}};
}

void ui_destroy(PlayUi *ui) {
    live_destroy(&ui->live);
    text_destroy(&ui->pending_path);
    text_destroy(&ui->messages);
    text_destroy(&ui->thinking);
    text_destroy(&ui->saved_path);
}

static void remember(PlayUi *ui, PlaySetting setting) {
    Error error;
    if (!live_remember(&ui->live, setting, &error))
        ui_say(ui, "Not remembered: %s.", error.message);
}

static void command_new(PlayUi *ui, const char *handicap) {
    if (*handicap && !play_settings_set(&ui->live.settings, SET_HANDICAP, view_of(handicap))) {
        ui_say(ui, "There is no handicap '%.100s'.", handicap);
        command_help(ui, "handicap");
        return;
    }
    if (*handicap)
        remember(ui, SET_HANDICAP);
    const Position start = handicap_position(ui->live.settings.values[SET_HANDICAP]);
    live_begin_at(&ui->live, &start);
}

static void command_undo(PlayUi *ui) {
    if (!live_undo(&ui->live))
        ui_say(ui, "There is no move to take back.");
}

static void command_redo(PlayUi *ui) {
    if (!live_redo(&ui->live))
        ui_say(ui, "There is no move to redo.");
}

static void show_ply(PlayUi *ui, int64_t ply) {
    const int first = game_tree_move_number(&ui->live.tree, 0);
    if (!live_show(&ui->live, ply))
        ui_say(ui, "The moves run from %d, the start, to %d.", first,
               first + live_length(&ui->live));
}

static void command_goto(PlayUi *ui, const char *typed) {
    int64_t number;
    const bool is_number = view_to_int64(view_of(typed), &number) && number >= 0;
    show_ply(ui, is_number ? number - game_tree_move_number(&ui->live.tree, 0) : -1);
}

static void command_back(PlayUi *ui) {
    show_ply(ui, (int64_t)ui->live.tree.game.length - 1);
}

static void command_next(PlayUi *ui) {
    show_ply(ui, (int64_t)ui->live.tree.game.length + 1);
}

static void command_return(PlayUi *ui) {
    show_ply(ui, live_length(&ui->live));
}

static void command_pause(PlayUi *ui) {
    live_hold(&ui->live);
    ui->live.is_paused = ui->status_is_news = true;
}

static void command_go(PlayUi *ui) {
    if (game_tree_is_over(&ui->live.tree)) {
        entry_is_allowed(ui);
    } else {
        live_go(&ui->live);
        ui->status_is_news = true;
    }
}

static void command_now(PlayUi *ui) {
    if (!live_move_now(&ui->live))
        ui_say(ui, "No engine is thinking.");
}

static void command_hint(PlayUi *ui) {
    Error error;
    if (entry_is_allowed(ui) && !live_ask_hint(&ui->live, &error))
        ui_say(ui, "%s", error.message);
}

static void command_switch(PlayUi *ui) {
    live_switch_sides(&ui->live);
    ui->board_is_news = true;
}

static void command_resign(PlayUi *ui) {
    if (entry_is_allowed(ui))
        live_end(&ui->live, (Outcome){ENDING_RESIGNATION, color_other(ui_position(ui)->side)});
}

static void command_declare(PlayUi *ui) {
    if (!entry_is_allowed(ui))
        return;
    const Position *position = ui_position(ui);
    if (impasse_declare(position, live_rules(&ui->live).impasse) != DECLARATION_LOSES) {
        live_declare(&ui->live);
        return;
    }
    ui_say(ui, "A declaration would lose now, so it was not made.");
    command_impasse(ui);
}

static void command_flip(PlayUi *ui) {
    ui->is_flipped = !ui->is_flipped;
    ui->board_is_news = true;
}

static void command_board(PlayUi *ui) {
    ui->board_is_news = true;
}

static void command_quit(PlayUi *ui) {
    ui->wants_to_quit = true;
}

typedef struct {
    const char *names; // between blanks
    void (*run)(PlayUi *ui);
    void (*run_with)(PlayUi *ui, const char *rest);
    bool suits_editor;
    bool takes_path; // which is not folded
} PlayCommand;

static const PlayCommand commands[] = {
    {"attacks 利き", .run_with = command_attacks},
    {"back 前", .run = command_back},
    {"board 盤", .run = command_board, .suits_editor = true},
    {"declare 宣言", .run = command_declare},
    {"defend 受け", .run_with = command_defend},
    {"edit 編集", .run = command_edit},
    {"flip 反転", .run = command_flip, .suits_editor = true},
    {"games 一覧", .run = command_games},
    {"go 再開", .run = command_go},
    {"goto 手数", .run_with = command_goto},
    {"help ? ヘルプ 使い方", .run_with = command_help, .suits_editor = true},
    {"hint ヒント", .run = command_hint},
    {"impasse 点数", .run = command_impasse},
    {"load 読込 読み込み", .run_with = command_load, .takes_path = true},
    {"mate 詰み", .run_with = command_mate},
    {"moves 棋譜", .run = command_moves},
    {"new 新規 新規対局", .run_with = command_new},
    {"next 次", .run = command_next},
    {"now すぐ", .run = command_now},
    {"pause 中断", .run = command_pause},
    {"quit exit q 終了", .run = command_quit, .suits_editor = true},
    {"redo 進む", .run = command_redo},
    {"resign 投了", .run = command_resign},
    {"resume 続き", .run_with = command_resume},
    {"return 戻る", .run = command_return},
    {"review 検討 解析 感想戦", .run_with = command_review},
    {"save 保存", .run_with = command_save, .takes_path = true},
    {"settings 設定", .run = command_settings},
    {"sfen 局面", .run_with = command_sfen},
    {"switch 交代", .run = command_switch},
    {"undo 待った", .run = command_undo},
};

static const PlayCommand *command_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (word_is_among(name, commands[i].names))
            return &commands[i];
    return NULL;
}

static void change_setting(PlayUi *ui, PlaySetting setting, const char *value) {
    const char *name = setting_label(setting);
    const char *takes = setting_takes(setting, language_is_japanese());
    Error error;
    if (!*value) {
        ui_say(ui, "%s %s  (%s)", name, setting_value_words(&ui->live.settings, setting).text,
               takes);
    } else if (!live_set(&ui->live, setting, view_of(value))) {
        ui_say(ui, "%s takes %s.", name, takes);
    } else {
        ui->board_is_news |= setting == SET_PIECES || setting == SET_TIME || setting == SET_PLAY;
        ui_say(ui, "%s is now %s.", setting_label(setting), value);
        remember(ui, setting);
        if (setting == SET_LEVEL && !live_prepare_engines(&ui->live, &error))
            ui_say(ui, "%s", error.message);
    }
}

// False if the line is no answer, which withdraws the question.
static bool take_answer(PlayUi *ui, PendingQuestion question, const char *answer) {
    const bool yes = word_is_among(answer, "y yes + はい 成 成る");
    if (question == ASKED_NOTHING || (!yes && !word_is_among(answer, "n no = ん いいえ 不成")))
        return false;
    if (question == ASKED_TO_PROMOTE)
        live_play(&ui->live, ui->pending_move | (yes ? MOVE_PROMOTES : 0));
    else if (yes)
        files_save(ui, text_string(&ui->pending_path));
    return true;
}

// Japanese puts no blank before an argument, as in "レベル5". Returns the length of the longest
// such name that starts the word, or 0.
static size_t joined_name_length(TypedWord word) {
    for (size_t length = strlen(word.text); length > 0 && word.text[0] & 0x80; length--) {
        word.text[length] = '\0';
        const PlayCommand *command = command_named(word.text);
        if ((command && command->run_with) || setting_named(view_of(word.text)) != SETTING_COUNT)
            return length;
    }
    return 0;
}

// `typed` is the line as it came, for names and paths, and `line` the same folded.
static void dispatch(PlayUi *ui, const char *typed, const char *line, Square picked) {
    const char *rest = line;
    TypedWord name = typed_word_next(&rest);
    const size_t joined = joined_name_length(name);
    if (joined > 0) {
        name.text[joined] = '\0';
        rest = skip_blanks(line + joined);
        typed = skip_blanks(typed + joined);
    } else {
        typed_word_next(&typed);
    }
    const PlayCommand *command = command_named(name.text);
    const PlaySetting setting = setting_named(view_of(name.text));
    if (setting == SET_NAME || (command && command->takes_path))
        rest = typed;

    if (ui->live.is_editing && !(command && command->suits_editor) && setting != SET_PIECES)
        editor_obey(ui, line);
    else if (command && command->run_with)
        command->run_with(ui, rest);
    else if (command && *rest)
        ui_say(ui, "'%s' takes nothing after it.", name.text);
    else if (command)
        command->run(ui);
    else if (setting == SET_HANDICAP && *rest)
        command_new(ui, rest);
    else if (setting != SETTING_COUNT)
        change_setting(ui, setting, rest);
    else if (!entry_take(ui, line, picked))
        ui_say(ui, "'%.*s' is no move or command. Type a move like 7g7f or P-7f, or 'help'.",
               VIEW_ARGS(view_of(line)));
}

void ui_obey(PlayUi *ui, const char *typed) {
    const PendingQuestion question = ui->question;
    const Square picked = ui->picked;
    drop_marks(ui);
    text_clear(&ui->messages);
    Text trimmed = {0};
    Text folded = {0};
    text_set(&trimmed, word_trimmed_rest(typed));
    text_append(&folded, trimmed.data);
    const char *line = fold_typed(folded.data);
    if (*line && *line != '#' && !take_answer(ui, question, line))
        dispatch(ui, trimmed.data, line, picked);
    text_destroy(&trimmed);
    text_destroy(&folded);
}
