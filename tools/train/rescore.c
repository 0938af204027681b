#include "train/commands.h"
#include "train/labeller.h"
#include "train/source.h"

static const Program program = {
    "tokin-train rescore",
    "Usage: tokin-train rescore FILE... --out FILE [FLAGS]\n"
    "Gives every position of the games a new score by search, keeping moves and results.\n"
    "Reads what fit reads, and a game list from - for standard input.\n"
    "\n" LABEL_HELP "\n"
    "Example:\n"
    "  xz -dc games.txt.xz | tokin-train rescore - --nodes 5000 --out public.games\n"};

typedef struct {
    char **paths;
    int count, opened;
    bool is_open;
    Source source;
} Inputs;

static ReadStatus fetch(void *context, uint64_t number, LabelledGame *game, Error *error) {
    (void)number;
    Inputs *inputs = context;
    while (inputs->is_open || inputs->opened < inputs->count) {
        if (!inputs->is_open &&
            !source_open(&inputs->source, inputs->paths[inputs->opened++], error))
            return READ_FAILED;
        inputs->is_open = true;
        const ReadStatus status = source_next(&inputs->source, game, error);
        if (status == READ_GAME || status == READ_FAILED)
            return status;
        if (status == READ_CUT_SHORT)
            program_note(program.name, "%s; using the games before it", error->message);
        source_close(&inputs->source);
        inputs->is_open = false;
    }
    return READ_END;
}

static void rescore(const void *context, Player *player, LabelledGame *record) {
    (void)context;
    Game game = {0};
    game_reset(&game, &record->start);
    for (size_t i = 0; i < record->length; i++) {
        const Move played = record->labels[i].move;
        record->labels[i] = player_label(player, &game, played);
        game_play(&game, played);
    }
    game_destroy(&game);
}

int rescore_main(int count, char **arguments) {
    LabelSettings settings = label_settings_default();
    const Flag flags[] = {LABEL_FLAGS(settings), {0}};
    Inputs inputs = {.paths = arguments,
                     .count = program_parse_flags(&program, flags, count, arguments)};
    if (inputs.count == 0 || !settings.out)
        program_refuse(&program, "an input file and --out are needed");

    Text recipe = {0};
    for (int i = 0; i < inputs.count; i++)
        text_format(&recipe, "%s\n", inputs.paths[i]);
    Error error;
    const LabelJob job = {"rescore", text_string(&recipe), 0, &inputs, fetch, rescore};
    const bool ok = label_job_run(&job, &settings, &error);
    if (inputs.is_open)
        source_close(&inputs.source);
    text_destroy(&recipe);
    return program_finish(&program, ok, &error);
}
