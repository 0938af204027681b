// The games and studies in the home folder, and records on their way out. A page names a file only
// by its place in a list.
#include "board/room.h"

#include "os/memory.h"
#include "record/builder.h"
#include "record/reader.h"
#include "record/writer.h"

#include <ctype.h>

static Text studies_folder(const Room *room) {
    Text folder = {0};
    path_join(&folder, text_string(&room->live.home), "studies");
    return folder;
}

// The time comes first, so that names sort by it. The rest keeps apart those of the same second.
static bool choose_study_path(Room *room, Error *error) {
    Text folder = studies_folder(room);
    const bool ok = folder_create(folder.data, error);
    if (ok) {
        Text *path = &room->study.path;
        const CalendarText now = clock_calendar();
        path_join(path, folder.data, "");
        for (const char *at = now.text; *at; at++)
            if (isdigit((unsigned char)*at))
                text_append_char(path, *at);
        text_format(path, "-%d-%06d.kifu", file_owner_id(), (int)room->version);
    }
    text_destroy(&folder);
    return ok;
}

static bool check_nesting(const Record *record, Error *error) {
    for (size_t i = 0; i < record->node_count; i++)
        if (record->nodes[i].nesting > MAX_VARIATION_NESTING)
            return room_refuse(error, "Not saved: variations lie more than 500 deep.");
    return true;
}

void library_save_study(Room *room) {
    Study *study = &room->study;
    const bool is_due = study->needs_saving && room->live.home.length > 0;
    study->needs_saving = false;
    Error error;
    if (is_due && !(check_nesting(&study->tree.record, &error) &&
                    (study->path.length > 0 || choose_study_path(room, &error)) &&
                    record_save(&study->tree.record, FORMAT_KIF, study->path.data, &error)))
        room_tell(room, error.message);
}

// Their paths, the latest first.
static Listing list_studies(const Room *room) {
    Text folder = studies_folder(room);
    Listing names = {0};
    if (room->live.home.length > 0)
        listing_read(&names, folder.data, &(Error){0});
    Listing paths = {memory_zeroed(names.count + 1, sizeof(char *)), names.count, names.count + 1};
    for (size_t i = 0; i < names.count; i++) {
        Text path = {0};
        path_join(&path, folder.data, names.names[names.count - 1 - i]);
        paths.names[i] = path.data;
    }
    listing_destroy(&names);
    text_destroy(&folder);
    return paths;
}

// Destroys the listing.
static void write_shelf(JsonWriter *json, const char *key, Listing paths, size_t count) {
    Record record = {0};
    json_begin_array(json, key);
    for (size_t i = 0; i < paths.count && i < count; i++) {
        if (!record_load(paths.names[i], &record, &(Error){0}))
            continue;
        json_begin_object(json, NULL);
        json_write_uint(json, "number", i + 1);
        json_write_string(json, "file", path_last_name(paths.names[i]));
        json_write_int(json, "length", record.nodes[record_last_move(&record)].ply);
        state_write_heading(json, &record, record_finish(&record));
        json_end_object(json);
    }
    json_end_array(json);
    record_destroy(&record);
    listing_destroy(&paths);
}

void library_write(const Room *room, size_t count, Text *text) {
    JsonWriter json = {.text = text};
    const Listing games = live_list_games(&room->live);
    const Listing studies = list_studies(room);
    json_begin_object(&json, NULL);
    json_write_bool(&json, "hasMore", games.count > count || studies.count > count);
    write_shelf(&json, "games", games, count);
    write_shelf(&json, "studies", studies, count);
    json_end_object(&json);
}

// Destroys the listing. With `edits_in_place`, changes go back into the same file.
static bool open_listed(Room *room, Order *order, Listing paths, bool edits_in_place) {
    int64_t number;
    Record record = {0};
    const bool ok = order_take_number(order, 1, (int64_t)paths.count, &number) &&
                    record_load(paths.names[number - 1], &record, order->error);
    if (ok)
        study_begin(room, &record);
    if (ok && edits_in_place)
        text_append(&room->study.path, paths.names[number - 1]);
    record_destroy(&record);
    listing_destroy(&paths);
    return ok;
}

bool library_open_game(Room *room, Order *order) {
    return open_listed(room, order, live_list_games(&room->live), false);
}

bool library_open_study(Room *room, Order *order) {
    return open_listed(room, order, list_studies(room), true);
}

static void tell_of_losses(Room *room, const Record *record, Format format) {
    Losses losses = {0};
    losses_add(&losses, record, format);
    if (losses.counts[LOSS_VARIATIONS] || losses.counts[LOSS_COMMENTS])
        room_tell(room, "That format leaves out variations or comments.");
}

bool library_export(Room *room, const char *name, Text *bytes) {
    Encoding encoding;
    const Format format = format_of_path(name, &encoding);
    if (format == FORMAT_COUNT)
        return false;
    GameTree *const trees[] = {&room->live.tree, &room->study.tree, &room->practice.tree};
    GameTree *tree = trees[room->mode];
    if (format_is_position(format)) {
        Record shown = {0};
        record_from_game(&shown, &tree->game);
        record_encode_for(&shown, format, name, bytes);
        record_destroy(&shown);
        return true;
    }
    const NodeId adjournment = room->mode == MODE_PLAY ? game_tree_adjourn(tree) : NO_NODE;
    record_encode_for(&tree->record, format, name, bytes);
    tell_of_losses(room, &tree->record, format);
    game_tree_reopen(tree, adjournment);
    return true;
}
