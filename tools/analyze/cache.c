#include "analyze/cache.h"

#include "client/launcher.h"
#include "client/user.h"
#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"
#include "os/random.h"
#include "record/scan.h"
#include "shogi/legality.h"

#include <inttypes.h>
#include <string.h>

// A file is its searches, then their checksum. The version is part of its name's hash.
enum { VERSION = 1, CHECKSUM_SIZE = 4, MAX_FILE_SIZE = 256 << 20 };

static uint64_t mix(uint64_t hash, uint64_t value) {
    return random_next(&(Random){hash ^ value});
}

static uint64_t mix_string(uint64_t hash, const char *string) {
    for (; string && *string; string++)
        hash = mix(hash, (unsigned char)*string);
    return mix(hash, 0);
}

static uint64_t mix_file(uint64_t hash, const char *path) {
    FILE *file = path_kind(path) == PATH_FILE ? file_open(path, "rb", &(Error){0}) : NULL;
    uint64_t words[2048] = {0};
    for (size_t size; file && (size = fread(words, 1, sizeof words, file)) > 0;)
        for (size_t i = 0; i * sizeof *words < size; i++)
            hash = mix(hash, words[i]);
    file_close(file);
    return hash;
}

// The file, or the files in the folder. Destroys the path.
static uint64_t mix_path(uint64_t hash, Text *path) {
    Listing listing = {0};
    const size_t length = path->length;
    hash = mix_file(hash, text_string(path));
    if (path_kind(text_string(path)) == PATH_FOLDER)
        listing_read(&listing, path->data, &(Error){0});
    for (size_t i = 0; i < listing.count; i++) {
        path->length = length;
        text_format(path, "/%s", listing.names[i]);
        hash = mix_file(hash, path->data);
    }
    listing_destroy(&listing);
    text_destroy(path);
    return hash;
}

// Engines take a relative path from their own folder or from the working one.
static uint64_t mix_named(uint64_t hash, const char *program, const UsiEngineSetup *setup,
                          const char *name) {
    Text path = {0};
    if (!path_is_absolute(name)) {
        path_beside(&path, program, name);
        hash = mix_path(hash, &path);
        path_join(&path, setup->folder ? setup->folder : ".", "");
    }
    text_append(&path, name);
    return mix_path(hash, &path);
}

// A new engine or network often takes the place and the name of the old, so the files count too.
static uint64_t hash_of_settings(const EnginePool *pool) {
    const PoolOptions *options = &pool->options;
    const UsiEngineSetup *setup = options->setup;
    const int64_t numbers[] = {VERSION, options->multipv, options->nodes, options->depth,
                               options->milliseconds};
    uint64_t hash = mix_string(hash_of_text(&pool->engine_name), setup->arguments);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        hash = mix(hash, (uint64_t)numbers[i]);

    Launcher launcher;
    const bool is_found =
        launcher_init(&launcher, setup->command, setup->arguments, setup->folder, &(Error){0});
    Text program = {0};
    if (is_found)
        program_locate(launcher.arguments[0], setup->folder, &program, &(Error){0});
    launcher_destroy(&launcher);
    hash = mix_file(hash, text_string(&program));
    hash = mix_named(hash, text_string(&program), setup, "engine_options.txt");
    hash = mix_named(hash, text_string(&program), setup, "eval");
    for (size_t i = 0; i < setup->option_count; i++) {
        const char *option = setup->options[i];
        const char *value = strchr(option, '=');
        hash = mix_string(hash, option);
        if (value && value[1] && (name_contains(option, "Eval") || name_contains(option, "Model")))
            hash = mix_named(hash, text_string(&program), setup, value + 1);
    }
    text_destroy(&program);
    return hash;
}

static void put(Text *bytes, int size, int64_t value) {
    uint8_t field[8];
    bytes_put(field, size, (uint64_t)value);
    text_append_bytes(bytes, field, (size_t)size);
}

// Past the end it gives 0, and leaves *at there.
static int64_t take(const Text *bytes, size_t *at, int size) {
    *at += (size_t)size;
    return *at <= bytes->length
               ? (int64_t)bytes_get((const uint8_t *)bytes->data + *at - size, size)
               : 0;
}

static void put_analysis(Text *bytes, const Analysis *analysis) {
    put(bytes, 1, analysis->kind);
    put(bytes, 4, analysis->depth);
    put(bytes, 4, analysis->selective_depth);
    put(bytes, 8, analysis->nodes);
    put(bytes, 8, analysis->milliseconds);
    put(bytes, 2, analysis->other_count);
    for (int i = 0; i <= analysis->other_count; i++) {
        const ScoredLine *line = i == 0 ? &analysis->best : &analysis->others[i - 1];
        put(bytes, 2, line->score.value);
        put(bytes, 4, line->score.plies);
        put(bytes, 1, line->length);
        for (int ply = 0; ply < line->length; ply++)
            put(bytes, 2, line->moves[ply]);
    }
}

static bool take_line(const Text *bytes, size_t *at, Position position, ScoredLine *line) {
    line->score.value = (int16_t)take(bytes, at, 2);
    line->score.plies = clamp_int((int32_t)take(bytes, at, 4), UNKNOWN_PLIES, INT32_MAX / 2);
    line->length = (int)take(bytes, at, 1);
    if (line->length > MAX_EVALUATION_LINE)
        return false;
    for (int ply = 0; ply < line->length; ply++) {
        line->moves[ply] = (Move)take(bytes, at, 2);
        if (!legality_allows(&position, line->moves[ply]))
            return false;
        position_play(&position, line->moves[ply]);
    }
    return *at <= bytes->length;
}

static bool take_analysis(const Text *bytes, size_t at, const Position *position,
                          Analysis *analysis) {
    analysis->kind = (AnalysisKind)take(bytes, &at, 1);
    analysis->depth = (int32_t)take(bytes, &at, 4);
    analysis->selective_depth = (int32_t)take(bytes, &at, 4);
    analysis->nodes = take(bytes, &at, 8);
    analysis->milliseconds = take(bytes, &at, 8);
    analysis->other_count = min_int((int)take(bytes, &at, 2), MAX_MOVES);
    if (analysis->other_count > 0)
        analysis->others = memory_zeroed((size_t)analysis->other_count, sizeof(ScoredLine));
    bool ok =
        analysis->kind <= ANALYSIS_DECLARES && take_line(bytes, &at, *position, &analysis->best);
    for (int i = 0; ok && i < analysis->other_count; i++)
        ok = take_line(bytes, &at, *position, &analysis->others[i]);
    if (!ok)
        analysis_destroy(analysis);
    return ok;
}

static uint32_t key_of(const PoolTask *task) {
    return (uint32_t)task->plies << 16 | task->extra_move;
}

static bool recall(void *store, const PoolTask *task) {
    SearchCache *cache = store;
    const size_t at = *hash_table_at(&cache->offsets, key_of(task));
    if (at == 0)
        return false;
    Position position = task->game->start;
    for (size_t ply = 0; ply < task->plies; ply++)
        position_play(&position, task->game->moves[ply]);
    if (task->extra_move)
        position_play(&position, task->extra_move);
    return take_analysis(&cache->bytes, at, &position, task->result);
}

// A search is its task's key, the size of the rest, and the analysis. One without a score is worth
// another try.
static void remember(void *store, const PoolTask *task) {
    SearchCache *cache = store;
    cache->has_news = true;
    if (task->result->kind == ANALYSIS_NONE)
        return;
    Text analysis = {0};
    put_analysis(&analysis, task->result);
    put(&cache->bytes, 4, key_of(task));
    put(&cache->bytes, 4, (int64_t)analysis.length);
    text_append_bytes(&cache->bytes, analysis.data, analysis.length);
    text_destroy(&analysis);
}

bool cache_open(SearchCache *cache, const char *folder, EnginePool *pool, Error *error) {
    Text path = {0};
    const bool is_named = folder || user_cache_folder(&path);
    text_append(&path, folder ? folder : "/analysis");
    if (!(is_named ? folder_create(path.data, error) : FAIL(error, "there is no cache folder"))) {
        text_destroy(&path);
        return false;
    }
    *cache = (SearchCache){.folder = path, .settings = hash_of_settings(pool)};
    pool->options.recall = recall;
    pool->options.remember = remember;
    pool->options.store = cache;
    return true;
}

void cache_destroy(SearchCache *cache) {
    text_destroy(&cache->folder);
    text_destroy(&cache->path);
    text_destroy(&cache->bytes);
    hash_table_destroy(&cache->offsets);
}

static uint32_t checksum_of(const Text *bytes) {
    return bytes_checksum((const uint8_t *)bytes->data, bytes->length);
}

static bool read_searches(const char *path, Text *bytes) {
    if (!file_read_whole(path, MAX_FILE_SIZE, bytes, &(Error){0}) || bytes->length < CHECKSUM_SIZE)
        return false;
    const int64_t checksum = take(bytes, &(size_t){bytes->length - CHECKSUM_SIZE}, CHECKSUM_SIZE);
    bytes->length -= CHECKSUM_SIZE;
    return checksum == checksum_of(bytes);
}

void cache_begin_game(SearchCache *cache, const Record *record, bool is_fresh) {
    if (cache->folder.length == 0)
        return;
    Game game = {0};
    Text moves = {0};
    record_to_game(record, record_last_move(record), &game);
    game_format(&game, &moves);
    text_clear(&cache->path);
    text_format(&cache->path, "%s/%016" PRIx64 ".searches", cache->folder.data,
                mix_string(cache->settings, text_string(&moves)));
    text_destroy(&moves);
    game_destroy(&game);

    hash_table_destroy(&cache->offsets);
    cache->has_news = false;
    if (is_fresh || !read_searches(cache->path.data, &cache->bytes))
        text_clear(&cache->bytes);
    for (size_t at = 0; at < cache->bytes.length;) {
        const uint64_t key = (uint64_t)take(&cache->bytes, &at, 4);
        const size_t size = (size_t)take(&cache->bytes, &at, 4);
        *hash_table_at(&cache->offsets, key) = at;
        at += size;
    }
}

bool cache_end_game(SearchCache *cache, Error *error) {
    if (!cache->has_news)
        return true;
    put(&cache->bytes, CHECKSUM_SIZE, checksum_of(&cache->bytes));
    return file_write_whole(cache->path.data, cache->bytes.data, cache->bytes.length, error);
}
