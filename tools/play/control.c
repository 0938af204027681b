#include "play/commands.h"

#include "play/players.h"
#include "play/storage.h"
#include "play/turn.h"
#include "shogi/handicap.h"

void control_begin(Session *session, Record *record) {
    turn_hold(session);
    players_forget(session);
    sheet_adopt(&session->sheet, record);
    session->is_paused = session->is_kept = false;
    text_clear(&session->saved_path);
    turn_restart(session);
    session->needs_keeping = false;
}

void control_begin_at(Session *session, const Position *start) {
    Record record = {0};
    record_reset(&record, start);
    control_begin(session, &record);
}

bool control_begin_from(Session *session, const char *position, Error *error) {
    Game game = {0};
    const bool ok = game_parse(&game, position, error);
    if (ok) {
        Record record = {0};
        record_from_game(&record, &game);
        control_begin(session, &record);
    }
    game_destroy(&game);
    return ok;
}

void control_pause_if_pressed(Session *session) {
    const TimeControl *control = &session->settings.controls[session_position(session)->side];
    session->is_paused = session_awaits_engine(session) || time_control_is_set(control);
}

void command_new(Session *session, const char *handicap) {
    if (*handicap && !settings_set(&session->settings, SET_HANDICAP, word_of(handicap))) {
        say(session,
            TR(session, "There is no handicap '%.100s'.", "手合割「%.100s」はありません。"),
            handicap);
        command_help(session, "handicap");
        return;
    }
    if (*handicap)
        storage_remember(session, SET_HANDICAP);
    const Position start = handicap_position(session->settings.values[SET_HANDICAP]);
    control_begin_at(session, &start);
}

// Whether undo and redo may stop here: where a person has a move to make, or if none plays, anyone.
static bool is_resting_place(Session *session, NodeId id) {
    sheet_show(&session->sheet, id);
    return !sheet_is_over(&session->sheet) &&
           game_outcome(&session->sheet.game, session_rules(session)).ending == ENDING_NONE &&
           (session_is_human(session, session_position(session)->side) ||
            session->settings.values[SET_PLAY] == PLAY_NONE);
}

static void wind_to(Session *session, NodeId id) {
    sheet_stand(&session->sheet, id);
    turn_restart(session);
    session->is_paused = session->settings.values[SET_PLAY] == PLAY_NONE;
}

void command_undo(Session *session) {
    Sheet *sheet = &session->sheet;
    turn_hold(session);
    for (NodeId id = sheet->live; id != START_NODE;) {
        id = sheet_node(sheet, id)->parent;
        if (is_resting_place(session, id)) {
            wind_to(session, id);
            return;
        }
    }
    sheet_show(sheet, sheet->live);
    say(session, TR(session, "There is no move to take back.", "戻せる手がありません。"));
}

void command_redo(Session *session) {
    const Sheet *sheet = &session->sheet;
    NodeId id = sheet_node(sheet, sheet->live)->next;
    if (id == NO_NODE) {
        say(session, TR(session, "There is no move to redo.", "やり直せる手がありません。"));
        return;
    }
    turn_hold(session);
    while (sheet_node(sheet, id)->next && !is_resting_place(session, id))
        id = sheet_node(sheet, id)->next;
    wind_to(session, id);
}

static void show(Session *session, NodeId id) {
    turn_hold(session);
    sheet_show(&session->sheet, id);
    text_clear(&session->thinking);
    session->board_is_news = true;
}

static void show_ply(Session *session, int64_t ply) {
    const Sheet *sheet = &session->sheet;
    NodeId last = sheet->live;
    while (sheet_node(sheet, last)->kind > NODE_MOVE)
        last = sheet_node(sheet, last)->parent;
    if (ply < 0 || ply > sheet_node(sheet, last)->ply) {
        say(session,
            TR(session, "The moves run from 0, the start, to %d.", "手数は0から%dまでです。"),
            sheet_node(sheet, last)->ply);
        return;
    }
    NodeId id = last;
    while (sheet_node(sheet, id)->ply > ply)
        id = sheet_node(sheet, id)->parent;
    show(session, id == last ? sheet->live : id);
}

void command_goto(Session *session, const char *ply) {
    int64_t number;
    show_ply(session, word_to_int64(word_of(ply), &number) ? number : -1);
}

void command_back(Session *session) {
    show_ply(session, (int64_t)session->sheet.game.length - 1);
}

void command_next(Session *session) {
    show_ply(session, (int64_t)session->sheet.game.length + 1);
}

void command_return(Session *session) {
    show(session, session->sheet.live);
}

void command_pause(Session *session) {
    turn_hold(session);
    session->is_paused = session->status_is_news = true;
}

void command_go(Session *session) {
    if (sheet_is_over(&session->sheet)) {
        entry_is_allowed(session);
        return;
    }
    if (sheet_is_browsed(&session->sheet))
        wind_to(session, session->sheet.shown);
    session->is_paused = false;
    session->status_is_news = true;
}

void command_now(Session *session) {
    const Role role = session_awaits_engine(session)
                          ? session_role(session, session_position(session)->side)
                          : ADVISER;
    if (turn_is_busy(session))
        usi_engine_stop(&session->players[role].engine);
    else
        say(session, TR(session, "No engine is thinking.", "エンジンは考えていません。"));
}

void command_switch(Session *session) {
    turn_hold(session);
    players_forget(session);
    // Where nobody played, the user takes the side to move; where they played both, the engine
    // does.
    const int play = session->settings.values[SET_PLAY];
    const bool black_moves = session_position(session)->side == BLACK;
    const bool takes_black = play == PLAY_WHITE || (play == PLAY_NONE && black_moves) ||
                             (play == PLAY_BOTH && !black_moves);
    settings_set(&session->settings, SET_PLAY, word_of(takes_black ? "black" : "white"));
    session->is_paused = false;
    session->board_is_news = session->needs_keeping = true;
}

void command_resign(Session *session) {
    if (entry_is_allowed(session))
        turn_end(session,
                 (Finish){FINISH_RESIGNATION, color_other(session_position(session)->side)});
}

void command_declare(Session *session) {
    if (!entry_is_allowed(session))
        return;
    const Position *position = session_position(session);
    if (impasse_declare(position, session_rules(session).impasse) != DECLARATION_LOSES) {
        turn_declare(session);
        return;
    }
    say(session, TR(session, "A declaration would lose now, so it was not made.",
                    "今は宣言の条件を満たしていません。"));
    command_impasse(session);
}
