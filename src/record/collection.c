#include "record/collection.h"

#include "os/file.h"
#include "record/scan.h"
#include "record/writer.h"

#include <string.h>

typedef struct {
    Collection *collection;
    Record record;
    Text path;
    size_t name_offset;
    bool is_wanted; // the game being read
    bool stopped;
} Walk;

// The messages of src/os start with the path, which a Fault has apart.
static void fail(Walk *walk, const char *message) {
    const FaultListener listener = walk->collection->options.listener;
    if (scan_take(&message, walk->path.data))
        scan_take(&message, ": ");
    walk->collection->failures++;
    fault_tell(listener, (Fault){FAULT_ERROR, walk->path.data, 0, message});
}

// The faults of games that were not asked for are nobody's concern.
static void pass_on_fault(void *context, const Fault *fault) {
    const Walk *walk = context;
    const FaultListener listener = walk->collection->options.listener;
    if (walk->is_wanted || fault->line == 0)
        fault_tell(listener, *fault);
}

static void read_games(Walk *walk, RecordReader *reader) {
    Collection *collection = walk->collection;
    const size_t only = collection->only_game;
    CollectedGame game = {.record = &walk->record,
                          .path = record_reader_name(reader),
                          .name = walk->path.data + walk->name_offset};
    Error error;
    while (!walk->stopped && (only == 0 || game.number < only)) {
        walk->is_wanted = only == 0 || game.number + 1 == only;
        const RecordStatus status = record_reader_next(reader, game.record, &error);
        if (status == RECORD_END && only > 0) {
            error_format(&error, "there is no game %zu: the file ends after game %zu", only,
                         game.number);
            fail(walk, error.message);
        }
        if (status == RECORD_END)
            return;
        game.number++;
        game.line = record_reader_line(reader);
        if (!walk->is_wanted)
            continue;
        collection->failures += status == RECORD_FAILED;
        collection->games += status == RECORD_READ;
        walk->stopped = status == RECORD_READ && !collection->visit(collection->context, &game);
    }
}

static void read_file(Walk *walk) {
    const ReadOptions options = {walk->collection->options.letters, {pass_on_fault, walk}};
    if (walk->collection->visit_file) {
        walk->collection->visit_file(walk->collection->context, walk->path.data);
        return;
    }
    Error error;
    RecordReader *reader = record_reader_open(walk->path.data, &options, &error);
    if (!reader) {
        fail(walk, error.message);
        return;
    }
    walk->collection->files++;
    read_games(walk, reader);
    record_reader_close(reader);
}

static bool has_record_extension(const char *path) {
    Encoding unused;
    return format_of_path(path, &unused) != FORMAT_COUNT || path_has_extension(path, "tbk");
}

static void read_folder(Walk *walk, int depth) {
    Listing listing;
    Error error;
    if (depth == MAX_FOLDER_DEPTH) {
        // Links in a loop would come here again and again.
        error_format(&error, "folders nest deeper than the limit of %d", MAX_FOLDER_DEPTH);
        fail(walk, error.message);
        walk->stopped = true;
        return;
    }
    if (!listing_read(&listing, walk->path.data, &error)) {
        fail(walk, error.message);
        return;
    }
    if (*path_last_name(walk->path.data))
        text_append_char(&walk->path, '/');
    const size_t length = walk->path.length;
    if (depth == 0)
        walk->name_offset = length;
    const char *skipped = walk->collection->skipped;
    for (size_t i = 0; i < listing.count && !walk->stopped; i++) {
        walk->path.length = length;
        text_append(&walk->path, listing.names[i]);
        if (skipped && paths_are_same(skipped, walk->path.data))
            continue;
        const PathKind kind = path_kind(walk->path.data);
        if (kind == PATH_FOLDER)
            read_folder(walk, depth + 1);
        else if (kind == PATH_FILE && has_record_extension(listing.names[i]))
            read_file(walk);
    }
    listing_destroy(&listing);
}

void collection_read(Collection *collection, char *const *paths, int count) {
    Walk walk = {.collection = collection};
    for (int i = 0; i < count && !walk.stopped; i++) {
        text_clear(&walk.path);
        text_append(&walk.path, paths[i]);
        walk.name_offset = path_folder(paths[i]).length;
        const size_t before = collection->files + collection->failures;
        if (path_kind(paths[i]) != PATH_FOLDER) {
            read_file(&walk);
            continue;
        }
        read_folder(&walk, 0);
        if (collection->files + collection->failures == before) {
            text_clear(&walk.path);
            text_append(&walk.path, paths[i]);
            fail(&walk, tr("the folder holds no record files"));
        }
    }
    record_destroy(&walk.record);
    text_destroy(&walk.path);
}
