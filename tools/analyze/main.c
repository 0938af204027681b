#include "analyze/analyze.h"

#include "cli/progress.h"
#include "os/file.h"
#include "record/scan.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_MILLISECONDS = 1000, MAX_JOBS = 1024 };

static const Program program = {
    PROGRAM_NAME,
    "Shows where a shogi game turned, or runs test positions, with any USI engine.\n"
    "\n"
    "Usage: tokin-analyze RECORD [FLAGS]\n"
    "       tokin-analyze FOLDER|RECORD... [FLAGS]\n"
    "       tokin-analyze --suite FILE [FLAGS]\n"
    "\n"
    "RECORD is in any format that tokin-kifu reads. '-' is standard input or output.\n"
    "\n"
    "Output (by default a summary and a graph):\n"
    "  --kif OUT            the record with evaluations, marks and better lines, as KIF\n"
    "                       or as its extension says: .ki2, .csa, .jkf, .psn\n"
    "  --html OUT           one page with a board and a graph, which works offline\n"
    "  --json               a line for each move or test position\n"
    "  --notation NAME      western (the default), japanese, kif, usi or csa\n"
    "  --game N             only this game of a file that has several\n"
    "\n"
    "Many games (--kif and --html then name folders; a second run does what is left):\n"
    "  --player NAME        sums up this person's games\n"
    "  --mistakes OUT       the costliest of that person's mistakes, as a suite\n"
    "  --shard I/N          only every Nth game\n"
    "  --cache FOLDER       where searches are kept (your cache folder)\n"
    "  --fresh              searches again what is kept there\n"
    "\n"
    "Search (the first limit reached ends it):\n"
    "  --time SECONDS       for each position (1, if there is no other limit)\n"
    "  --nodes N  --depth N\n"
    "  --multipv N          lines for each position (1)\n"
    "  --jobs N             engines at once (as many as fill the cores)\n"
    "\n"
    "Engine:\n" ENGINE_FLAGS_HELP "\n"
    "Marks:\n"
    "  --marks I,M,B        points of win rate that an inaccuracy, a mistake and a\n"
    "                       blunder lose at least (5,10,20)\n"
    "  --scale CP           the win rate is 1 / (1 + exp(-score / CP)) (600)\n"
    "\n"
    "Examples:\n"
    "  tokin-analyze game.kif\n"
    "  tokin-analyze game.csa --nodes 2000000 --html game.html --kif analysed.kif\n"
    "  tokin-analyze game.kif --engine ./other --option USI_Hash=512 --multipv 3 --json\n"
    "  tokin-analyze games/ --html pages/ --player alice --mistakes practice.epd\n"
    "  tokin-analyze --suite tactics.epd --time 5 > results.epd\n",
};

static bool parse_marks(const char *list, MarkThresholds *least) {
    double *const thresholds[] = {&least->inaccuracy, &least->mistake, &least->blunder};
    for (size_t i = 0; i < COUNT_OF(thresholds); i++) {
        const StringView word = {list, strcspn(list, ",")};
        const bool is_last = i + 1 == COUNT_OF(thresholds);
        if (!view_to_double(word, thresholds[i]) || is_last != (list[word.length] == '\0'))
            return false;
        list += word.length + !is_last;
    }
    return least->inaccuracy > 0 && least->inaccuracy <= least->mistake &&
           least->mistake <= least->blunder && least->blunder <= 100;
}

// A name that says nothing of its format, as ".txt" does not, gives FORMAT_COUNT.
static Format format_named_by(const char *path) {
    Encoding encoding;
    const Format format = format_of_path(path, &encoding);
    return format == FORMAT_WESTERN ? FORMAT_COUNT : format;
}

static bool names_a_page(const char *path) {
    return path_has_extension(path, "html") || path_has_extension(path, "htm");
}

static void check_outputs(AnalyzeOptions *options) {
    const char *kif = options->record_path;
    const char *html = options->page_path;
    if (options->pool.is_unrelated && (kif || html || options->game_number))
        program_refuse(&program, "--kif, --html and --game are for games, not for --suite");
    if (options->json + path_is_standard_output(kif) + path_is_standard_output(html) > 1)
        program_refuse(&program, "only one of --json, '--kif -' and '--html -' can be printed");
    if (kif && html && path_kind(kif) != PATH_DEVICE && paths_are_same(kif, html))
        program_refuse(&program, "--kif and --html name the same file");
    program_protect_input(&program, options->input, html);
    if (html && format_named_by(html) != FORMAT_COUNT)
        program_refuse(&program, "--html writes a page, but '%s' is the name of a record", html);
    if (!kif)
        return;
    const Format format = format_named_by(kif);
    options->record_format = format == FORMAT_COUNT ? FORMAT_KIF : format;
    if (options->game_number && path_kind(kif) == PATH_FILE && paths_are_same(options->input, kif))
        program_refuse(&program, "--kif would replace all the file's games with one");
    if (names_a_page(kif) || format_is_position(options->record_format))
        program_refuse(&program, "--kif writes a whole record, which '%s' cannot hold", kif);
}

static bool names_a_folder(const char *path) {
    return path && *path && (path_kind(path) == PATH_FOLDER || !*path_last_name(path));
}

static bool asks_for_batch(const AnalyzeOptions *options) {
    return options->input_count > 1 || options->player || options->mistakes_path ||
           options->shard.count || options->cache_folder || options->fresh ||
           (options->input_count == 1 &&
            (path_kind(options->input) == PATH_FOLDER || names_a_folder(options->record_path) ||
             names_a_folder(options->page_path)));
}

static void check_output_folder(const char *flag, const char *path) {
    if (path && !names_a_folder(path) &&
        (!*path || path_kind(path) != PATH_MISSING || names_a_page(path) ||
         format_named_by(path) != FORMAT_COUNT))
        program_refuse(&program, "for many games %s takes a folder, not '%s'", flag, path);
}

// Records written beside the inputs would be inputs of the next run.
static void check_records_lie_apart(const AnalyzeOptions *options) {
    Text folder = {0};
    for (int i = 0; options->record_path && i < options->input_count; i++) {
        const char *input = options->inputs[i];
        const char *end =
            path_kind(input) == PATH_FOLDER ? strchr(input, '\0') : path_last_name(input);
        text_set(&folder, (StringView){input, (size_t)(end - input)});
        if (path_kind(input) != PATH_DEVICE &&
            paths_are_same(folder.length > 0 ? folder.data : ".", options->record_path))
            program_refuse(&program, "--kif needs a folder of its own, but '%s' holds the games",
                           options->record_path);
    }
    text_destroy(&folder);
}

static void check_batch(const AnalyzeOptions *options) {
    if (options->pool.is_unrelated)
        program_refuse(&program, "the flags for many games do not go with --suite");
    if (options->player && !*skip_blanks(options->player))
        program_refuse(&program, "--player needs a name");
    if (options->mistakes_path && (!options->player || options->shard.count))
        program_refuse(&program, "--mistakes needs --player, and all the games: no --shard");
    if (options->json && path_is_standard_output(options->mistakes_path))
        program_refuse(&program, "only one of --json and '--mistakes -' can be printed");
    check_output_folder("--kif", options->record_path);
    check_output_folder("--html", options->page_path);
    check_output_folder("--cache", options->cache_folder);
    check_records_lie_apart(options);
}

static void parse_options(AnalyzeOptions *options, int count, char **arguments) {
    PoolOptions *pool = &options->pool;
    const char *marks = NULL;
    const char *notation = NULL;
    double seconds = 0;
    const Flag flags[] = {
        {"--suite", .string = &options->input},
        {"--json", .present = &options->json},
        {"--kif", .string = &options->record_path},
        {"--html", .string = &options->page_path},
        {"--game", .integer = &options->game_number, .min = 1, .max = 1e9},
        {"--player", .string = &options->player},
        {"--mistakes", .string = &options->mistakes_path},
        {"--shard", .shard = &options->shard},
        {"--cache", .string = &options->cache_folder},
        {"--fresh", .present = &options->fresh},
        {"--jobs", .integer = &pool->jobs, .min = 1, .max = MAX_JOBS},
        {"--multipv", .integer = &pool->multipv, .min = 1, .max = MAX_MOVES},
        {"--nodes", .integer = &pool->nodes, .min = 1, .max = 1e15},
        {"--depth", .integer = &pool->depth, .min = 1, .max = 1000},
        {"--time", .real = &seconds, .min = 0.001, .max = 1e6},
        {"--scale", .real = &options->thresholds.scale, .min = 1, .max = 1e4},
        {"--marks", .string = &marks, .is_keyword = true},
        {"--notation", .string = &notation, .is_keyword = true},
        {0},
    };
    const int files = engine_flags_parse(&options->engine, &program, flags, count, arguments);

    pool->is_unrelated = options->input != NULL;
    if ((files > 0) == pool->is_unrelated)
        program_refuse(&program,
                       "give game records or folders, or --suite and a file of positions");
    options->input = files > 0 ? arguments[0] : options->input;
    options->inputs = arguments;
    options->input_count = files;
    options->is_batch = asks_for_batch(options);
    if (marks && !parse_marks(marks, &options->thresholds))
        program_refuse(&program, "--marks takes three rising percentages like 5,10,20, not '%s'",
                       marks);
    if (language_is_japanese() && !options->json)
        options->notation.kind = NOTATION_JAPANESE;
    if (notation && !notation_parse_name(notation, &options->notation.kind))
        program_refuse(&program, "--notation takes western, japanese, kif, usi or csa, not '%s'",
                       notation);
    if (options->is_batch)
        check_batch(options);
    else
        check_outputs(options);
    pool->milliseconds = llround(seconds * 1000);
    if (!pool->nodes && !pool->depth && !pool->milliseconds)
        pool->milliseconds = DEFAULT_MILLISECONDS;
}

static void warn(void *context, const char *message) {
    (void)context;
    program_note(PROGRAM_NAME, "%s", message);
}

static void show_progress(void *context, const char *label, size_t done, size_t total) {
    Progress *progress = context;
    if (done == 0)
        *progress = progress_start(label, 0, total);
    else if (done < total)
        progress_update(progress, done, "");
    else
        progress_clear(progress);
}

int main(int count, char **arguments) {
    shogi_init();
    Progress progress;
    AnalyzeOptions options = {.thresholds = USUAL_MARK_THRESHOLDS};
    options.pool = (PoolOptions){&options.engine.setup, .multipv = 1, .warn = warn,
                                 .show_progress = show_progress, .context = &progress};
    parse_options(&options, count, arguments);
    Error error;
    const bool ok = options.pool.is_unrelated ? analyze_suite(&options, &error)
                    : options.is_batch        ? analyze_batch(&options, &error)
                                              : analyze_games(&options, &error);
    return program_finish(&program, ok, &error);
}
