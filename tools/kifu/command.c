#include "kifu/command.h"

#include "os/file.h"
#include "record/scan.h"

#include <string.h>

void fault_print(const Fault *fault, FILE *stream) {
    fputs(fault->file, stream);
    if (fault->line > 0)
        fprintf(stream, ":%zu", fault->line);
    fprintf(stream, ": %s: %s\n", tr(severity_name(fault->severity)), fault->message);
}

static void tell_fault(void *context, const Fault *fault) {
    Input *input = context;
    if (fault->severity == FAULT_NOTE)
        return;
    progress_clear(&input->progress);
    fault_print(fault, stderr);
}

void json_line_print(JsonWriter *json) {
    json_end_object(json);
    puts(json->text->data);
    text_destroy(json->text);
}

static const PieceLetters *letters_of_flag(const Program *program, const char *flag,
                                           const char *list, PieceLetters *letters) {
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
    input->progress = progress_start(TR_LATER("games"), 0, 0);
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

Notation style_notation(StyleFlags *flags, const Program *program, Notation usual) {
    if (flags->notation && !notation_parse_name(flags->notation, &usual.kind))
        program_refuse(program, "--notation takes western, japanese, kif, usi or csa, not '%s'",
                       flags->notation);
    if (flags->long_form && flags->short_form)
        program_refuse(program, "--long and --short do not go together");
    usual.western = (WesternStyle){
        .long_form = flags->long_form || (usual.western.long_form && !flags->short_form),
        .numbered_ranks = flags->numbered,
        .letters = letters_of_flag(program, "--letters", flags->letters_list, &flags->letters)};
    return usual;
}

void ply_selection_parse(PlySelection *selection, const Program *program, const char *list) {
    *selection = (PlySelection){0};
    Text typed = {0};
    text_append_half_width(&typed, list);
    const char *at = text_string(&typed);
    do {
        const char *end = at + strcspn(at, ",");
        const StringView item = view_trimmed(at, end);
        int64_t ply = 0;
        if (view_is(item, "end"))
            selection->has_end = true;
        else if (view_is(item, "all"))
            selection->has_all = true;
        else if (!view_is(item, "start") && (!view_to_int64(item, &ply) || ply < 0))
            program_refuse(program, "--at takes move numbers, start, end or all, not '%.*s'",
                           VIEW_ARGS(item));
        else if (selection->count == MAX_SELECTED_PLIES)
            program_refuse(program, "--at takes at most %d numbers", MAX_SELECTED_PLIES);
        else
            selection->plies[selection->count++] = (int)min_int64(ply, INT32_MAX);
        at = end;
    } while (scan_take(&at, ","));
    text_destroy(&typed);
}

bool ply_selection_fits(const PlySelection *selection, const Record *record, Error *error) {
    const int length = record->nodes[record_last_move(record)].ply;
    if (selection->has_all && length > MAX_SELECTED_PLIES)
        return FAIL(error, "--at all is for games of at most %d moves", MAX_SELECTED_PLIES);
    for (int i = 0; i < selection->count; i++)
        if (selection->plies[i] > length)
            return FAIL(error, "--at %d is past the end: the game has %d move%s",
                        selection->plies[i], length, plural((size_t)length));
    return true;
}

bool ply_selection_includes(const PlySelection *selection, const Record *record, NodeId id) {
    for (int i = 0; i < selection->count; i++)
        if (selection->plies[i] == record->nodes[id].ply)
            return true;
    return selection->has_all || (selection->has_end && !record_next_move(record, id));
}
