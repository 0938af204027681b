#include "record/writer.h"
#include "tsume/tsume.h"

static void comment(Record *record, NodeId id, Text *text) {
    record_add_comment(record, id, word_rest(text_string(text)));
    text_clear(text);
}

// Returns the node of the line's first move.
static NodeId add_mate(Record *record, NodeId parent, const Finding *mate) {
    NodeId first = NO_NODE;
    for (int i = 0; i < mate->length; i++) {
        parent = record_add_move(record, parent, mate->line[i]);
        first = i == 0 ? parent : first;
    }
    if (mate->length >= mate->plies)
        record_add_finish(record, parent, (Outcome){ENDING_CHECKMATE, record->nodes[parent].turn});
    return first;
}

static void add_solution(Record *record, const TsumeReport *report, Text *note) {
    const TsumeAnswer *answer = report->answer;
    if (answer->main.verdict == MATE_DISPROVEN && report->options->plies == 0)
        record_add_finish(record, START_NODE, (Outcome){ENDING_NO_MATE, COLOR_COUNT});
    if (answer->main.verdict != MATE_PROVEN)
        return;
    add_mate(record, START_NODE, &answer->main);
    for (size_t i = 0; i < answer->branch_count; i++) {
        const TsumeBranch *branch = &answer->branches[i];
        const NodeId parent = (NodeId)branch->ply;
        const NodeId first = branch->kind == BRANCH_UNSETTLED
                                 ? record_add_move(record, parent, branch->rest.line[0])
                                 : add_mate(record, parent, &branch->rest);
        tsume_describe_branch(report, branch, note);
        comment(record, first, note);
    }
}

// Those that are safe come first, so that one of them is the main line.
static void add_defences(Record *record, const Defences *defences, Text *note) {
    static const MateVerdict order[] = {MATE_DISPROVEN, MATE_UNKNOWN, MATE_PROVEN};
    for (size_t group = 0; group < COUNT_OF(order); group++) {
        for (int i = 0; i < defences->count; i++) {
            const Finding *mate = &defences->moves[i].mate;
            if (mate->verdict != order[group])
                continue;
            const NodeId id = record_add_move(record, START_NODE, defences->moves[i].move);
            if (mate->verdict == MATE_PROVEN) {
                add_mate(record, id, mate);
                text_format(note, mate->shortest ? tr("mated in %d") : tr("mated in at most %d"),
                            mate->plies);
            } else if (mate->verdict == MATE_UNKNOWN) {
                text_append(note, tr("unsettled"));
            } else {
                text_append(note, defences->moves[i].gives_check ? tr("check") : tr("safe"));
            }
            comment(record, id, note);
        }
    }
}

void tsume_write_kif(const TsumeReport *report, Text *text) {
    Position start = report->problem->game.position;
    start.move_number = 1;
    Record record = {0};
    record_reset(&record, &start);
    if (report->problem->title || report->is_one_of_many)
        record_set_header(&record, HEADER_TITLE,
                          report->problem->title ? report->problem->title : report->problem->name);
    Text note = {0};
    tsume_append_summary(report, &note);
    comment(&record, START_NODE, &note);
    if (report->options->task == TASK_DEFEND)
        add_defences(&record, &report->answer->defences, &note);
    else
        add_solution(&record, report, &note);
    record_write(&record, &(WriteOptions){.format = FORMAT_KIF, .declared = ENCODING_UTF8}, text);
    text_destroy(&note);
    record_destroy(&record);
}
