#include "play/commands.h"

#include "play/players.h"
#include "play/storage.h"
#include "play/turn.h"
#include "record/scan.h"

#include <string.h>

static void command_flip(Session *session) {
    session->is_flipped = !session->is_flipped;
    session->board_is_news = true;
}

static void command_board(Session *session) {
    session->board_is_news = true;
}

static void command_quit(Session *session) {
    session->wants_to_quit = true;
}

typedef struct {
    const char *names; // between blanks
    void (*run)(Session *session);
    void (*run_with)(Session *session, const char *rest);
    bool suits_editor;
} Command;

static const Command commands[] = {
    {"attacks 利き", .run_with = command_attacks},
    {"back 前", .run = command_back},
    {"board 盤", .run = command_board, .suits_editor = true},
    {"declare 宣言", .run = command_declare},
    {"defend 受け", .run_with = command_defend},
    {"edit 編集", .run = command_edit},
    {"flip 反転", .run = command_flip, .suits_editor = true},
    {"go 再開", .run = command_go},
    {"goto 手数", .run_with = command_goto},
    {"help ? ヘルプ", .run_with = command_help, .suits_editor = true},
    {"hint ヒント", .run = command_hint},
    {"impasse 点数", .run = command_impasse},
    {"load 読込", .run_with = command_load},
    {"mate 詰み", .run_with = command_mate},
    {"moves 棋譜", .run = command_moves},
    {"new 新規", .run_with = command_new},
    {"next 次", .run = command_next},
    {"now すぐ", .run = command_now},
    {"pause 中断", .run = command_pause},
    {"quit exit q 終了", .run = command_quit, .suits_editor = true},
    {"redo 進む", .run = command_redo},
    {"resign 投了", .run = command_resign},
    {"resume 続き", .run = command_resume},
    {"return 戻る", .run = command_return},
    {"save 保存", .run_with = command_save},
    {"settings 設定", .run = command_settings},
    {"sfen", .run_with = command_sfen},
    {"switch 交代", .run = command_switch},
    {"undo 待った", .run = command_undo},
};

static bool is_among(Word word, const char *names) {
    char name[16];
    while (*names) {
        const Word next = word_next(&names);
        snprintf(name, sizeof name, "%.*s", WORD_ARGS(next));
        if (word_is_any_case(word, name))
            return true;
    }
    return false;
}

static const Command *command_named(Word name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (is_among(name, commands[i].names))
            return &commands[i];
    return NULL;
}

static void change_setting(Session *session, Setting setting, const char *value) {
    const char *name = setting_name(setting);
    const char *takes = setting_takes(setting, speaks_japanese(session));
    Settings changed = session->settings;
    if (!*value) {
        say(session, "%s %s  (%s)", name, changed.texts[setting], takes);
        return;
    }
    if (!settings_set(&changed, setting, word_of(value))) {
        say(session, TR(session, "%s takes %s.", "%sの値は %s です。"), name, takes);
        return;
    }
    if (setting < SET_THINKING) {
        turn_hold(session);
        players_forget(session);
    }
    session->settings = changed;
    session->board_is_news |= setting == SET_PIECES || setting == SET_TIME || setting == SET_PLAY;
    session->needs_keeping |= setting == SET_TIME || setting == SET_PLAY;
    if (setting == SET_TIME) {
        session->sheet.clock_start = sheet_node(&session->sheet, session->sheet.live)->ply;
        session->spent = 0;
    }
    say(session, TR(session, "%s is now %s.", "%sを%sにしました。"), name, value);
    storage_remember(session, setting);
    Error error;
    if (setting == SET_LEVEL && !players_prepare(session, &error))
        say(session, "%s", error.message);
}

// False if the line is no answer, which withdraws the question.
static bool take_answer(Session *session, Question question, Word answer) {
    const bool yes = is_among(answer, "y yes + はい 成 成る");
    if (question == ASKED_NOTHING || (!yes && !is_among(answer, "n no = いいえ 不成")))
        return false;
    if (question == ASKED_TO_PROMOTE)
        turn_play(session, session->pending_move | (yes ? MOVE_PROMOTES : 0));
    else if (yes)
        storage_save(session, text_string(&session->pending_path));
    return true;
}

static void dispatch(Session *session, const char *line, Square picked) {
    const char *rest = line;
    while (*rest && skip_blanks(rest) == rest)
        rest++;
    const Word name = {line, (size_t)(rest - line)};
    rest = skip_blanks(rest);
    const Command *command = command_named(name);
    const Setting setting = setting_named(name);

    if (session->is_editing && !(command && command->suits_editor) && setting != SET_PIECES)
        editor_obey(session, line);
    else if (command && command->run_with)
        command->run_with(session, rest);
    else if (command && *rest)
        say(session, TR(session, "'%.*s' takes nothing after it.", "「%.*s」に引数はありません。"),
            WORD_ARGS(name));
    else if (command)
        command->run(session);
    else if (setting == SET_HANDICAP && *rest)
        command_new(session, rest);
    else if (setting != SETTING_COUNT)
        change_setting(session, setting, rest);
    else if (!entry_take(session, line, picked))
        say(session,
            TR(session, "'%.*s' is no move or command. Type a move like 7g7f or P-7f, or 'help'.",
               "「%.*s」は指し手でもコマンドでもありません。例：７六歩、7776。一覧は「help」。"),
            WORD_ARGS(word_of(line)));
}

void commands_obey(Session *session, const char *line) {
    const Question question = session->question;
    const Square picked = session->picked;
    session->question = ASKED_NOTHING;
    session->picked = NOTHING_PICKED;
    memset(session->marks, 0, sizeof session->marks);
    text_clear(&session->messages);

    const Word trimmed = word_trimmed_rest(skip_blanks(line));
    if (trimmed.length == 0 || trimmed.start[0] == '#' || take_answer(session, question, trimmed))
        return;
    Text copy = {0};
    text_append_bytes(&copy, trimmed.start, trimmed.length);
    dispatch(session, copy.data, picked);
    text_destroy(&copy);
}
