#include "kifu/input.h"

#include "os/file.h"

void fault_print(const Fault *fault, FILE *stream) {
    fputs(fault->file, stream);
    if (fault->line > 0)
        fprintf(stream, ":%zu", fault->line);
    fprintf(stream, ": %s: %s\n", severity_name(fault->severity), fault->message);
}

static void tell_fault(void *context, const Fault *fault) {
    Input *input = context;
    if (fault->severity == FAULT_NOTE)
        return;
    progress_clear(&input->progress);
    fault_print(fault, stderr);
}

const PieceLetters *letters_of_flag(const Program *program, const char *flag, const char *list,
                                    PieceLetters *letters) {
    Error error;
    if (list && !piece_letters_parse(list, letters, &error))
        program_refuse(program, "%s: %s", flag, error.message);
    return list ? letters : NULL;
}

void input_parse(Input *input, const Program *program, const Flag *flags, int count,
                 char **arguments) {
    input->program = program;
    input->paths = arguments;
    input->path_count = program_parse_flags(program, flags, count, arguments);
    input->collection.only_game = (size_t)input->game;
    input->collection.options = (ReadOptions){
        letters_of_flag(program, "--letters-in", input->letters_list, &input->letters),
        {tell_fault, input}};
}

static bool trim_and_visit(void *context, const CollectedGame *game) {
    Input *input = context;
    if (input->no_headers)
        record_drop_headers(game->record);
    if (input->no_comments)
        record_drop_comments(game->record);
    if (input->no_variations)
        record_drop_variations(game->record);
    if (input->no_times)
        record_drop_times(game->record);
    // A bar would tear the lines of results on the same terminal.
    if (input->shows_progress)
        progress_update(&input->progress, input->collection.games, "");
    return input->visit(input->context, game) && !ferror(stdout);
}

void input_read(Input *input, bool (*visit)(void *context, const CollectedGame *game),
                void *context) {
    if (input->path_count == 0)
        program_refuse(input->program, "a file or folder is needed, or - for standard input");
    input->visit = visit;
    input->context = context;
    input->collection.visit = trim_and_visit;
    input->collection.context = input;
    input->shows_progress |= !file_is_terminal(stdout);
    input->progress = progress_start("games", 0, 0);
    collection_read(&input->collection, input->paths, input->path_count);
    progress_clear(&input->progress);
}

void input_fail(Input *input, const CollectedGame *game, const char *message) {
    input->collection.failures++;
    tell_fault(input, &(Fault){FAULT_ERROR, game->path, game->line, message});
}

int input_finish(const Input *input, bool ok, const Error *error) {
    const int status = program_finish(input->program, ok, error);
    return input->collection.failures > 0 ? EXIT_FAILED : status;
}
