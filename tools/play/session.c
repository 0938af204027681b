#include "play/session.h"

#include "cli/printable.h"
#include "os/clock.h"
#include "shogi/handicap.h"

void say_and_destroy(Session *session, Text *text) {
    append_printable(&session->messages, text_string(text));
    text_append_char(&session->messages, '\n');
    text_destroy(text);
}

void say(Session *session, const char *format, ...) {
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&line, format, arguments);
    va_end(arguments);
    say_and_destroy(session, &line);
}

void session_destroy(Session *session) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        usi_engine_destroy(&session->players[role].engine);
    sheet_destroy(&session->sheet);
    text_destroy(&session->pending_path);
    text_destroy(&session->messages);
    text_destroy(&session->thinking);
    text_destroy(&session->folder);
    text_destroy(&session->saved_path);
}

Rules session_rules(const Session *session) {
    static const ImpasseRule rules[][2] = {
        [RULE_27] = {IMPASSE_27_POINTS, IMPASSE_27_POINTS_HANDICAP},
        [RULE_24] = {IMPASSE_24_POINTS, IMPASSE_24_POINTS_HANDICAP},
        [RULE_TRY] = {IMPASSE_TRY, IMPASSE_TRY},
        [RULE_NONE] = {IMPASSE_NO_RULE, IMPASSE_NO_RULE},
    };
    const int *values = session->settings.values;
    const Handicap handicap = handicap_of(&session->sheet.record.start);
    const bool is_handicap = handicap_gives_pieces(handicap);
    return (Rules){rules[values[SET_RULE]][is_handicap], values[SET_LIMIT]};
}

Notation session_notation(const Session *session) {
    const int kind = session->settings.values[SET_NOTATION];
    if (kind < NOTATION_COUNT)
        return (Notation){.kind = kind};
    return (Notation){.kind = speaks_japanese(session) ? NOTATION_JAPANESE : NOTATION_WESTERN};
}

void session_append_name(const Session *session, Color color, Text *text) {
    const Settings *settings = &session->settings;
    if (session_is_human(session, color)) {
        if (settings->values[SET_PLAY] != PLAY_BOTH)
            append_printable(text, settings->texts[SET_NAME]);
        return;
    }
    const UsiEngine *engine = &session->players[session_role(session, color)].engine;
    append_printable(text, text_string(&engine->name));
    if (settings->values[SET_LEVEL] < FULL_STRENGTH && usi_engine_find_option(engine, LEVEL_OPTION))
        text_format(text, TR(session, ", level %d", " レベル%d"), settings->values[SET_LEVEL]);
}

int64_t session_elapsed(const Session *session) {
    return session->spent +
           (session->is_running ? clock_milliseconds() - session->running_since : 0);
}
