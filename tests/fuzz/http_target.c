// The heads of requests to tokin-board.
#include "board/http.h"
#include "fuzz/target.h"

#include <string.h>

#define OWNER "aaaaaaaaaaaaaaaaaaaaaaaa"
#define GUEST "bbbbbbbbbbbbbbbbbbbbbbbb"

static void seed_http(Seeds *seeds) {
    seeds_add_string(seeds, "GET /" OWNER "/state/12 HTTP/1.1\r\nHost: localhost:8181\r\n"
                            "Accept: */*\r\n\r\n");
    seeds_add_string(seeds,
                     "POST /" GUEST "/order/3 HTTP/1.1\r\nHost: 127.0.0.1:8181\r\n"
                     "Origin: http://127.0.0.1:8181\r\nContent-Length: 11\r\n\r\nmove 0 7g7f");
}

static bool holds(StringView head, const char *string) {
    return memmem(head.start, head.length, string, strlen(string)) != NULL;
}

static void run_http(Text *input) {
    static const Secrets secrets = {
        {OWNER, GUEST, "cccccccccccccccccccccccc", "dddddddddddddddddddddddd"}};
    const size_t length = http_head_length((StringView){input->data, input->length});
    REQUIRE(length <= input->length);
    const StringView head = {input->data, length ? length : input->length};
    HttpRequest request;
    if (http_admit(head, "127.0.0.1:8181", &secrets, &request) != HTTP_OK)
        return;
    REQUIRE(length > 0 && holds(head, secrets.of[request.visitor]));
    REQUIRE(holds(head, "127.0.0.1:8181\r\n") || holds(head, "localhost:8181\r\n"));
    REQUIRE(!request.is_post || holds(head, "http://"));
    REQUIRE(holds(head, request.route));
    REQUIRE(request.body_length <=
            (request.visitor == AS_OWNER ? HTTP_OWNER_BODY_LIMIT : HTTP_GUEST_BODY_LIMIT));
}

TARGET(http, seed_http, run_http, 20000)
