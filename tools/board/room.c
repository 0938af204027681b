#include "board/room.h"

#include "client/interrupt.h"
#include "record/scan.h"
#include "shogi/handicap.h"

#include <string.h>

#define JSON_TYPE "application/json"
#define TEXT_TYPE "text/plain; charset=utf-8"

// Milliseconds: between looks at the clocks, and until a page is told that nothing has changed.
enum { TICK = 100, POLL_TIME = 5000 };

extern const unsigned char index_html[], icon_svg[], style_css[], japanese_js[], connection_js[],
    display_js[], stage_js[], gestures_js[], editor_js[], scoresheet_js[], playing_js[], study_js[],
    practice_js[], dialogs_js[], main_js[];

void room_touch(Room *room) {
    room->version++;
}

void room_touch_line(Room *room) {
    room->line_version = ++room->version;
}

void room_tell(Room *room, const char *words) {
    snprintf(room->notice.message, sizeof room->notice.message, "%s", words);
    room->notice_version = ++room->version;
}

void room_enter(Room *room, RoomMode mode) {
    room->mode = mode;
    adviser_forget(&room->study.adviser);
    room_touch_line(room);
}

bool room_init(Room *room, int port, Error *error) {
    enum { USUAL_PORT = 8181 };
    const Position start = handicap_position(HANDICAP_NONE);
    Record record = {0};
    record_reset(&record, &start);
    study_begin(room, &record);
    record_reset(&record, &start);
    game_tree_adopt(&room->practice.tree, &record);
    playing_begin(room);
    room->wakeup = wakeup_create(error);
    if (!room->wakeup)
        return false;
    // A browser keeps the page's settings for one port, so the same one is tried first.
    room->server = http_server_start(port < 0 ? USUAL_PORT : port, room->wakeup, error);
    if (!room->server && port < 0)
        room->server = http_server_start(0, room->wakeup, error);
    return room->server != NULL;
}

void room_destroy(Room *room) {
    live_leave(&room->live);
    library_save_study(room);
    http_server_end(room->server);
    reviewer_clear(room);
    study_destroy(&room->study);
    practice_destroy(&room->practice);
    live_destroy(&room->live);
    if (room->wakeup)
        wakeup_destroy(room->wakeup);
}

static void answer_and_destroy(HttpExchange *exchange, const char *type, Text *body) {
    http_exchange_answer(exchange, HTTP_OK, type, (StringView){text_string(body), body->length});
    text_destroy(body);
}

static void answer_with_state(Room *room, HttpExchange *exchange, int64_t since) {
    Text state = {0};
    room_write_state(room, exchange->request.visitor, since, &state);
    answer_and_destroy(exchange, JSON_TYPE, &state);
}

static void answer_pollers(Room *room) {
    int kept = 0;
    for (const Poller *each = room->pollers; each < room->pollers + room->poller_count; each++) {
        if (each->since != room->version || clock_milliseconds() >= each->until)
            answer_with_state(room, each->exchange, each->since);
        else
            room->pollers[kept++] = *each;
    }
    room->poller_count = kept;
}

// Appends a part of the page, and returns its type. NULL if there is none of that name.
static const char *append_page_part(const char *name, Text *text) {
    static const unsigned char *const scripts[] = {
        japanese_js,   connection_js, display_js, stage_js,    gestures_js, editor_js,
        scoresheet_js, playing_js,    study_js,   practice_js, dialogs_js,  main_js};
    if (strcmp(name, "") == 0) {
        text_append(text, (const char *)index_html);
        return "text/html; charset=utf-8";
    }
    if (strcmp(name, "icon.svg") == 0) {
        text_append(text, (const char *)icon_svg);
        return "image/svg+xml";
    }
    if (strcmp(name, "style.css") == 0) {
        web_append_style(text);
        text_append(text, (const char *)style_css);
        return "text/css; charset=utf-8";
    }
    if (strcmp(name, "script.js") != 0)
        return NULL;
    text_append(text, "'use strict';\n");
    web_append_scripts(text);
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        text_append(text, (const char *)scripts[i]);
    return "text/javascript; charset=utf-8";
}

static bool is_numbered(const char *route, const char *prefix, int64_t *number) {
    return scan_take(&route, prefix) && view_to_int64(view_of(route), number) && *number >= 0;
}

static void answer_order(Room *room, HttpExchange *exchange, int64_t since) {
    Error error;
    const HttpStatus status = room_obey(room, exchange->request.visitor, &exchange->body, &error);
    playing_attend(room);
    if (status == HTTP_OK)
        answer_with_state(room, exchange, since);
    else
        http_exchange_answer(exchange, status, TEXT_TYPE, view_of(error.message));
}

static void answer_request(Room *room, HttpExchange *exchange) {
    const HttpRequest *request = &exchange->request;
    const char *route = request->route;
    const bool is_get = !request->is_post;
    const bool owner_gets = is_get && request->visitor == AS_OWNER;
    Text body = {0};
    const char *type = is_get ? append_page_part(route, &body) : NULL;
    int64_t number;
    if (type) {
        answer_and_destroy(exchange, type, &body);
        return;
    }
    room->seen_at[request->visitor] = clock_milliseconds();
    playing_attend(room);
    if (is_get && is_numbered(route, "state/", &number)) {
        room->pollers[room->poller_count++] =
            (Poller){exchange, number, clock_milliseconds() + POLL_TIME};
    } else if (!is_get && is_numbered(route, "order/", &number)) {
        answer_order(room, exchange, number);
    } else if (owner_gets && is_numbered(route, "library/", &number)) {
        library_write(room, (size_t)number, &body);
        answer_and_destroy(exchange, JSON_TYPE, &body);
    } else if (owner_gets && starts_with(route, "game.") && library_export(room, route, &body)) {
        answer_and_destroy(exchange, "application/octet-stream", &body);
    } else {
        http_exchange_answer(exchange, HTTP_NOT_FOUND, TEXT_TYPE, view_of("Not Found"));
    }
}

static void wait_for_news(Room *room) {
    UsiEngine *engines[ROLE_COUNT + 1];
    int count = 0;
    for (EngineRole role = 0; role < ROLE_COUNT; role++)
        engines[count++] = &room->live.engines[role].engine;
    if (room->study.adviser.pool.count > 0)
        engines[count++] = room->study.adviser.pool.engines;
    usi_engine_wait(engines, count, room->wakeup, TICK);
}

// The clocks are looked at before each request, so that no move comes in after its time. Pages hear
// of a move before the disk or an engine does, either of which may be slow.
void room_run(Room *room) {
    while (!interrupt_requested()) {
        wakeup_clear(room->wakeup);
        const bool game_is_busy = playing_advance(room);
        const bool study_is_busy = adviser_advance(room);
        reviewer_advance(room);
        practice_advance(room);
        HttpExchange *exchange = http_server_take(room->server);
        if (exchange)
            answer_request(room, exchange);
        answer_pollers(room);
        live_autosave(&room->live);
        library_save_study(room);
        if (!exchange && !game_is_busy && !study_is_busy)
            wait_for_news(room);
    }
}
