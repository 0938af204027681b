#include "analyze/index_page.h"

#include "cli/printable.h"
#include "messages/language.h"
#include "record/scan.h"
#include "record/strategy.h"
#include "web/web.h"

#include <string.h>

static const char head[] =
    "<!DOCTYPE html>\n"
    "<html>\n"
    "<head>\n"
    "<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\"\n"
    "      content=\"default-src 'none'; style-src 'unsafe-inline'\">\n";

static const char style[] = ".card { margin: 12px 0; overflow-x: auto; }\n"
                            "table { width: 100%; border-collapse: collapse; }\n"
                            "#games th, #games td { padding: 4px 8px; text-align: left; }\n"
                            "#games td { border-top: 1px solid var(--rule); }\n"
                            "a { color: var(--best); }\n";

static void append_escaped(Text *html, const char *string) {
    for (; *string; string++) {
        if (strchr("&<>\"", *string))
            text_format(html, "&#%d;", *string);
        else
            text_append_char(html, *string);
    }
}

// The string is one line of anyone's, or NULL.
static void append_element(Text *html, const char *tag, const char *string) {
    Text printable = {0};
    append_printable(&printable, string ? string : "");
    text_format(html, "<%s>", tag);
    append_escaped(html, text_string(&printable));
    text_format(html, "</%s>", tag);
    text_destroy(&printable);
}

static void append_link(Text *html, const char *name) {
    text_append(html, "<td><a href=\"./");
    for (const char *at = name; *at; at++) {
        if (is_letter(*at) || is_digit(*at) || strchr("/-_.~", *at))
            text_append_char(html, *at);
        else
            text_format(html, "%%%02X", (unsigned char)*at);
    }
    text_append(html, ".html\">");
    append_element(html, "span", name);
    text_append(html, "</a></td>");
}

void index_append_row(const Review *review, const char *name, Text *rows) {
    const Strategy *opening = strategies_of(review->record).opening;
    Text result = {0};
    review_append_result(review, &result);
    text_append(rows, "<tr>");
    append_link(rows, name);
    append_element(rows, "td", record_header(review->record, HEADER_START));
    for (Color color = BLACK; color <= WHITE; color++) {
        const PlayerSummary *summary = &review->summaries[color];
        append_element(rows, "td", review_player(review, color));
        if (summary->judged > 0)
            text_format(rows, "<td>%.1f</td>", summary->mean_loss);
        else
            text_append(rows, "<td></td>");
    }
    append_element(rows, "td", opening ? strategy_name(opening, language_is_japanese()) : NULL);
    append_element(rows, "td", text_string(&result));
    text_append(rows, "</tr>\n");
    text_destroy(&result);
}

void index_write_page(const EnginePool *pool, const Text *rows, const Text *report, Text *page) {
    const char *const title = tr("Analysed games");
    const char *const columns[] = {tr("Game"),  tr("Date"),      tr("Black"),   tr("mean loss"),
                                   tr("White"), tr("mean loss"), tr("Opening"), tr("Result")};
    text_append(page, head);
    append_element(page, "title", title);
    text_append(page, "\n<style>\n");
    web_append_style(page);
    text_format(page, "%s</style>\n</head>\n<body>\n", style);
    append_element(page, "h1", title);

    Text method = {0};
    engine_pool_describe(pool, &method);
    append_element(page, "p", text_string(&method));
    text_destroy(&method);
    if (report->length > 0) {
        text_append(page, "\n<pre class=\"card\">");
        append_escaped(page, report->data);
        text_append(page, "</pre>");
    }
    text_append(page, "\n<div class=\"card\"><table id=\"games\">\n<tr>");
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        append_element(page, "th", columns[i]);
    text_format(page, "</tr>\n%s</table></div>\n</body>\n</html>\n", text_string(rows));
}
