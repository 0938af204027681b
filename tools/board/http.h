// The part of HTTP/1.1 that the page needs, and who may use it. There is one request to a
// connection, GET or POST, with no query, escapes or chunks. Its path is /SECRET/ROUTE.
#pragma once

#include "os/text.h"

enum {
    HTTP_HEAD_LIMIT = 16 << 10,
    HTTP_OWNER_BODY_LIMIT = 16 << 20,
    HTTP_GUEST_BODY_LIMIT = 256,
    SECRET_LENGTH = 24, // of five bits each
};

typedef enum {
    HTTP_OK = 200,
    HTTP_SEE_OTHER = 303,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_TOO_MANY = 429,
    HTTP_HEAD_TOO_LARGE = 431,
    HTTP_NOT_IMPLEMENTED = 501,
} HttpStatus;

// Each has a link of its own. The browser is started with a ticket, which it can exchange once for
// the owner's link, because any user of the machine may read a command line.
typedef enum { AS_OWNER, AS_GUEST, AS_WATCHER, AS_TICKET, VISITOR_COUNT } Visitor;

typedef struct {
    char of[VISITOR_COUNT][SECRET_LENGTH + 1];
} Secrets;

typedef struct {
    bool is_post;
    Visitor visitor;
    char route[64]; // of small letters, digits, ".", "-" and "/"
    size_t body_length;
} HttpRequest;

// Up to and with the blank line, or 0 if that has not come yet.
size_t http_head_length(StringView bytes);

// Reads a head that came in at `address`, such as "127.0.0.1:8181". HTTP_OK if it is well formed,
// has one of the secrets, and is addressed to us by a page of ours.
HttpStatus http_admit(StringView bytes, const char *address, const Secrets *secrets,
                      HttpRequest *request);

// Under HTTP_SEE_OTHER, the body is the path to go to.
void http_format_response(HttpStatus status, const char *type, StringView body, Text *bytes);

// A response whose body is the name of the status.
void http_format_refusal(HttpStatus status, Text *bytes);
