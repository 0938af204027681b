#include "play/storage.h"

#include "client/user.h"
#include "os/file.h"
#include "play/commands.h"
#include "record/reader.h"
#include "record/scan.h"
#include "record/writer.h"

#include <string.h>

#define SETTINGS_FILE "play.conf"
#define GAME_FILE "game.kifu"
#define PREVIOUS_GAME_FILE "previous.kifu"

// Holds what a record has no place for: "VERSION PLAY CLOCK_START TIME".
#define HEADER_SITTING PROGRAM_NAME

static Text path_in_folder(const Session *session, const char *name) {
    Text path = {0};
    text_format(&path, "%s/%s", text_string(&session->folder), name);
    return path;
}

// No shell has seen the name, which may have been dragged into the terminal with its quotes.
static Text path_as_typed(const char *typed) {
    Word word = word_of(typed);
    if (word.length > 2 && strchr("'\"", typed[0]) && typed[word.length - 1] == typed[0])
        word = (Word){typed + 1, word.length - 2};
    Text path = {0};
    const size_t skipped = starts_with(word.start, "~/") && user_home_folder(&path);
    text_append_bytes(&path, word.start + skipped, word.length - skipped);
    return path;
}

static bool write_game(Session *session, Format format, const char *path, Losses *losses,
                       Error *error) {
    Sheet *sheet = &session->sheet;
    Text sitting = {0};
    text_format(&sitting, "1 %s %d %s", session->settings.texts[SET_PLAY], sheet->clock_start,
                session->settings.texts[SET_TIME]);
    record_set_header(&sheet->record, HEADER_SITTING, sitting.data);
    text_destroy(&sitting);
    const NodeId adjournment = sheet_adjourn(sheet);
    losses_add(losses, &sheet->record, format);
    const bool ok = record_save(&sheet->record, format, path, error);
    sheet_reopen(sheet, adjournment);
    return ok;
}

static bool write_position(const Session *session, Format format, const char *path, Error *error) {
    Record record = {0};
    record_from_game(&record, &session->sheet.game);
    const bool ok = record_save(&record, format, path, error);
    record_destroy(&record);
    return ok;
}

void storage_save(Session *session, const char *path) {
    Encoding encoding;
    const Format format = format_of_path(path, &encoding);
    Losses losses = {0};
    Error error;
    if (format_is_position(format) ? !write_position(session, format, path, &error)
                                   : !write_game(session, format, path, &losses, &error)) {
        say(session, TR(session, "Not saved: %s.", "保存できません：%s。"), error.message);
        return;
    }
    say(session, TR(session, "Saved %s.", "%s に保存しました。"), path);
    if (losses.counts[LOSS_VARIATIONS] > 0)
        say(session,
            TR(session, "That format leaves out the variations.", "この形式に変化は入りません。"));
    text_clear(&session->saved_path);
    text_append(&session->saved_path, path);
}

static bool has_file_name(Session *session, const char *path) {
    if (!*path || path_is_standard_stream(path))
        say(session, TR(session, "Give a file's name, such as game.kif.",
                        "game.kif のようにファイル名を指定してください。"));
    return *path && !path_is_standard_stream(path);
}

void command_save(Session *session, const char *typed) {
    typed = *typed ? typed : text_string(&session->saved_path);
    if (!has_file_name(session, typed))
        return;
    Text *path = &session->pending_path;
    text_destroy(path);
    *path = path_as_typed(typed);
    Encoding encoding;
    if (format_of_path(path->data, &encoding) == FORMAT_COUNT)
        text_append(path, ".kif");
    if (path_kind(path->data) == PATH_FILE && strcmp(path->data, text_string(&session->saved_path)))
        session->question = ASKED_TO_OVERWRITE;
    else
        storage_save(session, path->data);
}

// A game from elsewhere keeps the user's side, and gets full clocks.
static void restore_sitting(Session *session) {
    const char *sitting = record_header(&session->sheet.record, HEADER_SITTING);
    Settings settings = session->settings;
    int64_t clock_start;
    if (!sitting || !word_is(word_next(&sitting), "1") ||
        !settings_set(&settings, SET_PLAY, word_next(&sitting)) ||
        !word_to_int64(word_next(&sitting), &clock_start) ||
        !settings_set(&settings, SET_TIME, word_rest(sitting)))
        return;
    session->settings = settings;
    session->sheet.clock_start =
        (int)max_int64(min_int64(clock_start, session->sheet.clock_start), 0);
}

bool storage_load(Session *session, const char *path, Error *error) {
    RecordReader *reader = record_reader_open(path, NULL, error);
    if (!reader)
        return false;
    Record record = {0};
    const bool ok = record_reader_next(reader, &record, error) == RECORD_READ;
    if (ok) {
        control_begin(session, &record);
        restore_sitting(session);
        Error unused;
        if (record_reader_next(reader, &record, &unused) != RECORD_END)
            say(session, TR(session, "The file has several games; this is the first.",
                            "複数の棋譜のうち、最初の一局を読み込みました。"));
    }
    record_destroy(&record);
    record_reader_close(reader);
    return ok;
}

void command_load(Session *session, const char *typed) {
    if (!has_file_name(session, typed))
        return;
    Text path = path_as_typed(typed);
    if (path_kind(text_string(&path)) == PATH_MISSING) {
        text_append(&path, ".kif");
        if (path_kind(path.data) == PATH_MISSING)
            path.data[path.length -= strlen(".kif")] = '\0';
    }
    Error error;
    if (path_kind(path.data) == PATH_DEVICE || path_is_standard_stream(path.data)) {
        has_file_name(session, "");
    } else if (storage_load(session, path.data, &error)) {
        control_pause_if_pressed(session);
        say(session, TR(session, "Loaded %s.", "%s を読み込みました。"), path.data);
    } else {
        say(session, TR(session, "Not loaded: %s.", "読み込めません：%s。"), error.message);
    }
    text_destroy(&path);
}

bool storage_resume(Session *session, Error *error) {
    const bool is_latest = !session->is_kept;
    Text path = path_in_folder(session, is_latest ? GAME_FILE : PREVIOUS_GAME_FILE);
    const bool ok =
        session->folder.length > 0 && path_kind(path.data) == PATH_FILE
            ? storage_load(session, path.data, error)
            : FAIL(error, TR(session, "there is no game to resume", "前の対局はありません"));
    text_destroy(&path);
    if (ok) {
        session->is_kept = is_latest;
        session->needs_keeping = !is_latest;
        control_pause_if_pressed(session);
    }
    return ok;
}

void command_resume(Session *session) {
    Error error;
    if (!storage_resume(session, &error))
        say(session, TR(session, "Not resumed: %s.", "再開できません：%s。"), error.message);
}

void storage_offer_resumption(Session *session) {
    Text path = path_in_folder(session, GAME_FILE);
    Record record = {0};
    Error unused;
    if (session->folder.length > 0 && record_load(path.data, &record, &unused) &&
        finish_result(record_finish(&record)) == RESULT_UNKNOWN)
        say(session,
            TR(session, "Your last game stopped at move %d: 'resume' goes on with it.",
               "前回の対局は%d手目で中断しています。「resume」で再開できます。"),
            record.nodes[record_last_move(&record)].ply);
    record_destroy(&record);
    text_destroy(&path);
}

// An engine's opening move alone must not push out a game that the user is about to resume.
static bool is_worth_keeping(const Session *session) {
    const Game *game = &session->sheet.game;
    return session->is_kept || game->length > (session_is_human(session, game->start.side) ? 0 : 1);
}

void storage_keep(Session *session) {
    const bool is_due = session->needs_keeping && session->folder.length > 0;
    session->needs_keeping = false;
    if (!is_due || !is_worth_keeping(session))
        return;
    Text path = path_in_folder(session, GAME_FILE);
    Text previous = path_in_folder(session, PREVIOUS_GAME_FILE);
    if (!session->is_kept)
        file_rename(path.data, previous.data);
    session->is_kept = true;
    Error error;
    if (!folder_create(session->folder.data, &error) ||
        !write_game(session, FORMAT_KIF, path.data, &(Losses){0}, &error)) {
        say(session,
            TR(session, "Nothing more is saved unless you 'save' it: %s.",
               "自動保存を止めました。「save」で保存してください：%s。"),
            error.message);
        text_clear(&session->folder);
    }
    text_destroy(&path);
    text_destroy(&previous);
}

void storage_recall_settings(Session *session) {
    Text path = path_in_folder(session, SETTINGS_FILE);
    Error error;
    if (session->folder.length > 0 && !settings_read(&session->settings, path.data, &error))
        say(session, "%s", error.message);
    text_destroy(&path);
}

void storage_remember(Session *session, Setting setting) {
    // Whoever starts the program afresh expects an opponent.
    const int play = session->settings.values[SET_PLAY];
    if (session->folder.length == 0 ||
        (setting == SET_PLAY && (play == PLAY_NONE || play == PLAY_BOTH)))
        return;
    Text path = path_in_folder(session, SETTINGS_FILE);
    Error error;
    if (!folder_create(session->folder.data, &error) ||
        !settings_remember(path.data, setting, session->settings.texts[setting], &error))
        say(session, TR(session, "Not remembered: %s.", "設定を保存できません：%s。"),
            error.message);
    text_destroy(&path);
}
