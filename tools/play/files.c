#include "play/ui.h"

#include "record/reader.h"
#include "record/scan.h"
#include "record/writer.h"

#include <string.h>

// No shell has seen the name, which may have been dragged into the terminal with its quotes.
static Text path_as_typed(const char *typed) {
    StringView word = view_of(typed);
    if (word.length > 2 && strchr("'\"", typed[0]) && typed[word.length - 1] == typed[0])
        word = (StringView){typed + 1, word.length - 2};
    Text path = {0};
    const size_t skipped = starts_with(word.start, "~/") && user_home_folder(&path);
    text_append_bytes(&path, word.start + skipped, word.length - skipped);
    return path;
}

void files_save(PlayUi *ui, const char *path) {
    Error error;
    if (!live_save(&ui->live, path, &error)) {
        ui_say(ui, "Not saved: %s.", error.message);
        return;
    }
    ui_say(ui, "Saved %s.", path);
    Encoding encoding;
    if (format_of_path(path, &encoding) == FORMAT_CSA &&
        record_variation_count(&ui->live.tree.record) > 0)
        ui_say(ui, "That format leaves out the variations.");
    text_set(&ui->saved_path, view_of(path));
}

static void ask_for_name(PlayUi *ui) {
    ui_say(ui, "Give a file's name, such as game.kif.");
}

static void print_game(PlayUi *ui) {
    Text text = {0};
    live_write(&ui->live, &text);
    for (const char *line = text.data; *line; line += strcspn(line, "\n") + 1)
        ui_say(ui, "%.*s", (int)strcspn(line, "\n"), line);
    text_destroy(&text);
}

void command_save(PlayUi *ui, const char *typed) {
    Text *path = &ui->pending_path;
    text_destroy(path);
    *path = path_as_typed(*typed ? typed : text_string(&ui->saved_path));
    if (path->length == 0) {
        ask_for_name(ui);
        return;
    }
    if (path_is_standard_output(path->data)) {
        print_game(ui);
        return;
    }
    Encoding encoding;
    if (format_of_path(path->data, &encoding) == FORMAT_COUNT)
        text_append(path, ".kif");
    if (path_kind(path->data) == PATH_FILE && strcmp(path->data, text_string(&ui->saved_path)))
        ui->question = ASKED_TO_OVERWRITE;
    else
        files_save(ui, path->data);
}

bool files_load(PlayUi *ui, const char *path, int64_t number, Error *error) {
    bool has_more;
    if (!live_load(&ui->live, path, max_int64(number, 1), &has_more, error))
        return false;
    if (has_more && number == 0)
        ui_say(ui, "The file has several games; this is the first. 'load FILE 2' opens the next.");
    return true;
}

// The extension may be left out.
static bool find_file(const char *typed, Text *path) {
    text_destroy(path);
    *path = path_as_typed(typed);
    if (path_kind(path->data) != PATH_MISSING)
        return true;
    text_append(path, ".kif");
    const bool is_there = path_kind(path->data) != PATH_MISSING;
    if (!is_there)
        path->data[path->length -= strlen(".kif")] = '\0';
    return is_there;
}

// Takes the number off "FILE N", or gives 0.
static int64_t split_number(Text *typed) {
    const char *last = typed->data;
    for (const char *at = last; *at; typed_word_next(&at))
        last = at;
    const TypedWord word = typed_word_next(&(const char *){last});
    int64_t number;
    if (last == typed->data || !view_to_int64(view_of(word.text), &number) || number < 1)
        return 0;
    typed->data[typed->length = view_trimmed(typed->data, last).length] = '\0';
    return number;
}

void command_load(PlayUi *ui, const char *typed) {
    Text name = {0};
    Text path = {0};
    text_append(&name, typed);
    const int64_t number = find_file(name.data, &path) ? 0 : split_number(&name);
    find_file(name.data, &path);
    Error error;
    if (!*typed || path_kind(path.data) == PATH_DEVICE) {
        ask_for_name(ui);
    } else if (files_load(ui, path.data, number, &error)) {
        live_pause_if_pressed(&ui->live);
        ui_say(ui, "Loaded %s.", path.data);
    } else {
        ui_say(ui, "Not loaded: %s.", error.message);
    }
    text_destroy(&name);
    text_destroy(&path);
}

void command_resume(PlayUi *ui, const char *typed) {
    Error error;
    int64_t number = 0;
    if (*typed && (!view_to_int64(view_of(typed), &number) || number < 1))
        ui_say(ui, "Give a number that 'games' lists.");
    else if (!live_resume(&ui->live, number, &error))
        ui_say(ui, "Not resumed: %s.", error.message);
}

// The number of its last move, or -1 if the game is over or cannot be read.
static int load_unfinished(const char *path, Record *record) {
    if (!record_load(path, record, &(Error){0}) ||
        outcome_result(record_finish(record)) != RESULT_UNKNOWN)
        return -1;
    return record->start.move_number - 1 + record->nodes[record_last_move(record)].ply;
}

void command_games(PlayUi *ui) {
    static const char *const keys[] = {HEADER_START, HEADER_BLACK, HEADER_WHITE};
    Listing games = live_list_games(&ui->live);
    Record record = {0};
    for (size_t i = 0; i < games.count; i++) {
        const int move = load_unfinished(games.names[i], &record);
        if (move < 0)
            continue;
        Text line = {0};
        text_format(&line, tr("resume %zu: at move %d"), i + 1, move);
        for (size_t key = 0; key < COUNT_OF(keys); key++)
            if (record_header(&record, keys[key]))
                text_format(&line, "  %s", record_header(&record, keys[key]));
        ui_say_text(ui, &line);
    }
    if (ui->messages.length == 0)
        ui_say(ui, "No game is unfinished.");
    record_destroy(&record);
    listing_destroy(&games);
}

void files_offer_resumption(PlayUi *ui) {
    Listing games = live_list_games(&ui->live);
    Record record = {0};
    const int move = games.count > 0 ? load_unfinished(games.names[0], &record) : -1;
    if (move >= 0)
        ui_say(ui, "Your last game stopped at move %d: 'resume' goes on with it.", move);
    record_destroy(&record);
    listing_destroy(&games);
}
