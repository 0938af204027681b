#include "play/players.h"

// False if the engine has no option that takes the level.
static bool set_level(UsiEngine *engine, int level) {
    char value[16];
    snprintf(value, sizeof value, "%d", level);
    const UsiEngineOption *option = usi_engine_find_option(engine, LEVEL_OPTION);
    Error unsuitable;
    if (!option || !usi_engine_option_check(option, value, &unsuitable))
        return false;
    usi_engine_set_option(engine, LEVEL_OPTION, value);
    return true;
}

static void offer_level(Session *session, Player *player) {
    const int level = session->settings.values[SET_LEVEL];
    if (set_level(&player->engine, level) || level == FULL_STRENGTH ||
        player->refused_level == level + 1)
        return;
    player->refused_level = level + 1;
    say(session,
        TR(session,
           "%s has no " LEVEL_OPTION " option that takes %d, so the level has no effect. "
           "Weaken it with 'depth 1' or a handicap.",
           "%sには" LEVEL_OPTION "オプション（値%d）がないため、レベルは効きません。"
           "「depth 1」や駒落ちで調整してください。"),
        text_string(&player->engine.name), level);
}

static void brief(Session *session, Role role) {
    const Settings *settings = &session->settings;
    Player *player = &session->players[role];
    usi_engine_offer_conditions(&player->engine, session_rules(session),
                                role != ADVISER && settings->values[SET_PONDER]);
    if (role == ADVISER)
        set_level(&player->engine, FULL_STRENGTH);
    else if (settings->is_chosen[SET_LEVEL])
        offer_level(session, player);
}

bool player_prepare(Session *session, Role role, Error *error) {
    Player *player = &session->players[role];
    if (!player->is_started || player->engine.fault != ENGINE_SOUND) {
        usi_engine_destroy(&player->engine);
        player->is_briefed = false;
        player->is_started = usi_engine_start(&player->engine, &player->setup, error);
    }
    if (player->is_started && !player->is_briefed && usi_engine_cancel(&player->engine, error)) {
        brief(session, role);
        player->is_briefed = usi_engine_new_game(&player->engine, error);
    }
    return player->is_briefed;
}

bool players_prepare(Session *session, Error *error) {
    for (Color color = BLACK; color <= WHITE; color++)
        if (!session_is_human(session, color) &&
            !player_prepare(session, session_role(session, color), error))
            return false;
    return true;
}

void players_silence(Session *session) {
    for (Player *player = session->players; player < session->players + ROLE_COUNT; player++) {
        Error error;
        if (player->engine.state != ENGINE_IDLE && !usi_engine_cancel(&player->engine, &error))
            say(session, "%s", error.message);
    }
}

void players_forget(Session *session) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        session->players[role].is_briefed = false;
}

Go player_limits(const Session *session, Role role, Color side) {
    const Settings *settings = &session->settings;
    // Byoyomi is the one way to give a time for a move that every engine knows.
    const Go untimed = {.has_clocks = true, .byoyomi = settings->values[SET_THINK]};
    if (role == ADVISER)
        return untimed;
    GameClock clocks[COLOR_COUNT];
    sheet_clocks(&session->sheet, settings->controls, clocks);
    Go go = game_clock_go(clocks, side);
    go.depth = settings->values[SET_DEPTH];
    return go.has_clocks || go.depth ? go : untimed;
}
