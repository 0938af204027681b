// What stands above the moves: headers, and text that is none.
#include "record/builder.h"

#include "record/japanese.h"
#include "record/notation.h"
#include "record/scan.h"

void builder_set_result(Builder *builder, StringView result) {
    text_set(&builder->result, result);
    builder->result_line = builder_line(builder);
    builder->result_is_field = true;
}

// COLOR_COUNT unless the text starts with a key such as "先手" or "△上手".
static Color scan_player_key(const char **cursor) {
    Color color = COLOR_COUNT;
    japanese_scan_side_mark(cursor, &color);
    return japanese_scan_side_name(cursor, &color) ? color
           : scan_any(cursor, "Black|Sente")       ? BLACK
           : scan_any(cursor, "White|Gote")        ? WHITE
                                                   : COLOR_COUNT;
}

static void add_header(Builder *builder, StringView key, StringView value) {
    if (builder->record->header_count == MAX_RECORD_HEADERS)
        builder_fail_game(builder, "more headers than the limit of %d", MAX_RECORD_HEADERS);
    else if (value.length > 0)
        record_add_header(builder->record, key, value);
}

// The name may be followed by the opponent's header, as in "A / 後手: B".
static void add_player(Builder *builder, Color color, StringView name) {
    static const char *const keys[COLOR_COUNT] = {HEADER_BLACK, HEADER_WHITE};
    const char *const end = name.start + name.length;
    for (const char *at = name.start; at < end && at < name.start + 300; at++) {
        const char *after = at;
        while (scan_any(&after, " |\t|　|/|／|,|、|;|vs|vs.|- "))
            continue;
        if (after == at || scan_player_key(&after) != color_other(color))
            continue;
        after = skip_blanks(after);
        if (scan_sign(&after, ':') && after <= end) {
            add_header(builder, view_of(keys[color]),
                       (StringView){name.start, (size_t)(at - name.start)});
            add_header(builder, view_of(keys[color_other(color)]), view_trimmed(after, end));
            return;
        }
    }
    add_header(builder, view_of(keys[color]), name);
}

void builder_add_header(Builder *builder, StringView key, StringView value) {
    const char *const end = key.start + key.length;
    const char *at = key.start;
    const Color player = scan_player_key(&at);
    if (player != COLOR_COUNT && at == end)
        add_player(builder, player, value);
    else
        add_header(builder, key, value);
    at = key.start;
    if (scan_any(&at, "勝者|勝敗|結果|対局結果|Winner|Result") && at == end) {
        builder_set_result(builder, value);
        builder->result_is_field = false;
    }
}

// One move may well be part of a title, unless it has a number.
static bool has_moves(StringView text) {
    int count = 0;
    for (const char *at = text.start; at < text.start + text.length && at < text.start + 300;) {
        const char *after = at;
        MovePattern pattern;
        int number;
        const bool is_numbered = scan_number(&after, &number) && scan_any(&after, " |.|. ");
        after = is_numbered ? after : at;
        const bool is_move = notation_scan_move(&after, NULL, &pattern) && !is_letter(*after) &&
                             (pattern.type != NO_TYPE || is_letter(after[-1]));
        count += is_move ? 1 + is_numbered : 0;
        at = is_move ? after : at + 1;
    }
    return count > 1;
}

void builder_pass_over(Builder *builder, StringView text, bool matters) {
    matters = matters || has_moves(text) ||
              mentions(text, "持駒|持ち駒|手番|手合|勝ち|負け|in hand|to move|to play|handicap|"
                             "sfen|startpos|wins|won|resigns");
    builder_report(builder, matters ? FAULT_WARNING : FAULT_NOTE, "passed over '%.*s'",
                   VIEW_ARGS(text));
    builder->dropped_text = true;
}
