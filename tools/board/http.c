#include "board/http.h"

#include <stdio.h>
#include <string.h>

#define LOOPBACK_PREFIX "127.0.0.1:"

// The fields that matter. `start` is NULL in those that are absent.
typedef struct {
    StringView method, path, host, origin, length, encoding;
} HttpHead;

size_t http_head_length(StringView bytes) {
    for (size_t end = 4; end <= bytes.length; end++)
        if (memcmp(bytes.start + end - 4, "\r\n\r\n", 4) == 0)
            return end;
    return 0;
}

// Takes what comes before the mark, and the mark. Without one, it takes everything.
static StringView take_until(StringView *rest, char mark) {
    const char *end = memchr(rest->start, mark, rest->length);
    const StringView taken = {rest->start, end ? (size_t)(end - rest->start) : rest->length};
    const size_t passed = taken.length + (end != NULL);
    *rest = (StringView){rest->start + passed, rest->length - passed};
    return taken;
}

static bool take_prefix(StringView *rest, const char *prefix) {
    const size_t length = strlen(prefix);
    if (rest->length < length || memcmp(rest->start, prefix, length) != 0)
        return false;
    *rest = (StringView){rest->start + length, rest->length - length};
    return true;
}

static bool take_head_line(StringView *rest, StringView *line) {
    *line = take_until(rest, '\r');
    for (size_t i = 0; i < line->length; i++)
        if ((unsigned char)line->start[i] < ' ' && line->start[i] != '\t')
            return false;
    return take_prefix(rest, "\n");
}

static bool consists_of(StringView word, const char *characters) {
    for (size_t i = 0; i < word.length; i++)
        if (!strchr(characters, word.start[i]))
            return false;
    return true;
}

static bool read_field(StringView line, HttpHead *head) {
    if (!memchr(line.start, ':', line.length))
        return false;
    const StringView name = take_until(&line, ':');
    while (take_prefix(&line, " ") || take_prefix(&line, "\t"))
        continue;
    StringView *field = view_is_any_case(name, "host")                ? &head->host
                        : view_is_any_case(name, "origin")            ? &head->origin
                        : view_is_any_case(name, "content-length")    ? &head->length
                        : view_is_any_case(name, "transfer-encoding") ? &head->encoding
                                                                      : &(StringView){0};
    const bool is_first = !field->start;
    *field = line;
    return is_first && name.length > 0 && !memchr(name.start, ' ', name.length);
}

static bool read_head(StringView rest, HttpHead *head) {
    StringView line;
    if (!take_head_line(&rest, &line))
        return false;
    head->method = take_until(&line, ' ');
    head->path = take_until(&line, ' ');
    if (!view_is(line, "HTTP/1.1") || !take_prefix(&head->path, "/"))
        return false;
    while (take_head_line(&rest, &line)) {
        if (line.length == 0)
            return head->host.start != NULL;
        if (!read_field(line, head))
            return false;
    }
    return false;
}

// Any other name may be one that a stranger's site has pointed at this machine.
static bool names_us(StringView host, const char *address) {
    StringView port = view_of(address);
    return view_is(host, address) ||
           (take_prefix(&port, LOOPBACK_PREFIX) && take_prefix(&host, "localhost:") &&
            view_is(host, port.start));
}

// Browsers name the origin of every POST.
static bool comes_from_us(const HttpHead *head, bool is_post) {
    StringView origin = head->origin;
    if (!origin.start)
        return !is_post;
    return take_prefix(&origin, "http://") && origin.length == head->host.length &&
           memcmp(origin.start, head->host.start, origin.length) == 0;
}

// Takes as long for a near miss as for a wide one.
static Visitor visitor_of(StringView secret, const Secrets *secrets) {
    for (Visitor visitor = 0; secret.length == SECRET_LENGTH && visitor < VISITOR_COUNT;
         visitor++) {
        volatile int difference = 0;
        for (size_t i = 0; i < SECRET_LENGTH; i++)
            difference |= secret.start[i] ^ secrets->of[visitor][i];
        if (difference == 0)
            return visitor;
    }
    return VISITOR_COUNT;
}

HttpStatus http_admit(StringView bytes, const char *address, const Secrets *secrets,
                      HttpRequest *request) {
    HttpHead head = {0};
    int64_t length = 0;
    if (!read_head(bytes, &head) || !consists_of(head.length, "0123456789") ||
        (head.length.start && !view_to_int64(head.length, &length)))
        return HTTP_BAD_REQUEST;
    const bool is_post = view_is(head.method, "POST");
    if (head.encoding.start || !(is_post || view_is(head.method, "GET")))
        return HTTP_NOT_IMPLEMENTED;
    StringView route = head.path;
    const Visitor visitor = visitor_of(take_until(&route, '/'), secrets);
    if (visitor == VISITOR_COUNT || !names_us(head.host, address) || !comes_from_us(&head, is_post))
        return HTTP_FORBIDDEN;
    if (route.length >= sizeof request->route || head.path.length == SECRET_LENGTH ||
        !consists_of(route, "abcdefghijklmnopqrstuvwxyz0123456789.-/"))
        return HTTP_NOT_FOUND;
    if (length > (visitor == AS_OWNER ? HTTP_OWNER_BODY_LIMIT : HTTP_GUEST_BODY_LIMIT))
        return HTTP_TOO_LARGE;
    *request = (HttpRequest){.is_post = is_post, .visitor = visitor, .body_length = (size_t)length};
    memcpy(request->route, route.start, route.length);
    return HTTP_OK;
}

static const char *status_name(HttpStatus status) {
    switch (status) {
    case HTTP_OK:
        return "OK";
    case HTTP_SEE_OTHER:
        return "See Other";
    case HTTP_FORBIDDEN:
        return "Forbidden";
    case HTTP_NOT_FOUND:
        return "Not Found";
    case HTTP_CONFLICT:
        return "Conflict";
    case HTTP_TOO_LARGE:
        return "Content Too Large";
    case HTTP_TOO_MANY:
        return "Too Many Requests";
    case HTTP_HEAD_TOO_LARGE:
        return "Request Header Fields Too Large";
    case HTTP_NOT_IMPLEMENTED:
        return "Not Implemented";
    default:
        return "Bad Request";
    }
}

void http_format_response(HttpStatus status, const char *type, StringView body, Text *bytes) {
    text_format(bytes, "HTTP/1.1 %d %s\r\n", status, status_name(status));
    if (status == HTTP_SEE_OTHER)
        text_format(bytes, "Location: %.*s\r\n", VIEW_ARGS(body));
    text_format(bytes,
                "Content-Type: %s\r\n"
                "Content-Length: %zu\r\n"
                "Connection: close\r\n"
                "Cache-Control: no-store\r\n"
                "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "
                "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
                "frame-ancestors 'none'; require-trusted-types-for 'script'\r\n"
                "Cross-Origin-Resource-Policy: same-origin\r\n"
                "Referrer-Policy: same-origin\r\n"
                "X-Content-Type-Options: nosniff\r\n\r\n",
                type, body.length);
    text_append_bytes(bytes, body.start, body.length);
}

void http_format_refusal(HttpStatus status, Text *bytes) {
    const char *words =
        status != HTTP_FORBIDDEN
            ? status_name(status)
            : "This link is not valid. Use the one that tokin-board printed.\n"
              "このリンクは無効です。tokin-boardが表示したリンクを開いてください。\n";
    http_format_response(status, "text/plain; charset=utf-8", view_of(words), bytes);
}
