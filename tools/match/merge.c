#include "match/merge.h"

#include "cli/arguments.h"
#include "match/archive.h"
#include "match/journal.h"
#include "match/report.h"
#include "match/settings.h"
#include "os/file.h"
#include "os/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Ledger ledger;
    const char *folder;   // the one being read
    const char **sources; // the folder of each of the ledger's games
    size_t source_capacity;
    int journals;
} Merger;

static void adopt_match(Ledger *ledger, const Ledger *first) {
    text_append(&ledger->identity, text_string(&first->identity));
    for (int player = 0; player < first->schedule.players; player++)
        text_append(&ledger->names[player], text_string(&first->names[player]));
    memcpy(ledger->programs, first->programs, sizeof ledger->programs);
    ledger->schedule = first->schedule;
}

static void note_sources(Merger *merger, const Ledger *part) {
    merger->sources =
        memory_grow(merger->sources, &merger->source_capacity, part->count + 1, sizeof(char *));
    for (int64_t index = 0; (size_t)index < part->count; index++)
        if (ledger_find(part, index) && !ledger_find(&merger->ledger, index))
            merger->sources[index] = merger->folder;
}

// Timed games differ from one playing to the next.
static void note_replays(const Ledger *ledger, const Ledger *part, const char *folder) {
    int64_t replays = 0;
    for (int64_t index = 0; (size_t)index < part->count; index++) {
        const Entry *kept = ledger_find(ledger, index);
        const Entry *other = ledger_find(part, index);
        replays +=
            kept && other && (kept->signature != other->signature || kept->winner != other->winner);
    }
    if (replays > 0)
        program_note(PROGRAM_NAME,
                     "%s: games played twice, of which only the first counts: %" PRId64, folder,
                     replays);
}

static bool take_journal(const Ledger *part, void *context, Error *error) {
    Merger *merger = context;
    Ledger *ledger = &merger->ledger;
    if (merger->journals++ == 0)
        adopt_match(ledger, part);
    note_sources(merger, part);
    if (!ledger_pool(ledger, part, error))
        return false;
    note_replays(ledger, part, merger->folder);
    archive_note_other_builds(ledger, part);
    if (schedule_games(&part->schedule) > schedule_games(&ledger->schedule))
        ledger->schedule.rounds = part->schedule.rounds;
    if (part->sprt.model != SPRT_OFF)
        ledger->sprt = part->sprt;
    return true;
}

static bool take_folder(Merger *merger, const char *folder, Error *error) {
    merger->folder = folder;
    return archive_visit_journals(folder, take_journal, merger, error);
}

static bool gather(const Merger *merger, const char *out, Error *error) {
    const Ledger *ledger = &merger->ledger;
    Journal journal = {0};
    bool ok = folder_create(out, error) && journal_claim(&journal, out, WHOLE_MATCH, error);
    for (int64_t index = 0; (size_t)index < ledger->count && ok; index++)
        if (ledger_find(ledger, index) && merger->sources[index] != out)
            ok = archive_copy(merger->sources[index], out, index, error);
    ok = ok && journal_catch_up(&journal, ledger, error);
    journal_close(&journal);
    return ok;
}

bool merge_run(char *const *folders, int count, const char *out, bool json, Error *error) {
    Merger merger = {0};
    // What is in the target already comes first, so that none of its games is replaced.
    bool ok = !out || path_kind(out) == PATH_MISSING || take_folder(&merger, out, error);
    for (int i = 0; i < count && ok; i++) {
        const int before = merger.journals;
        ok = take_folder(&merger, folders[i], error) &&
             (merger.journals > before || FAIL(error, "%s: holds no match", folders[i]));
    }
    ok = ok && (!out || gather(&merger, out, error));
    if (ok) {
        Standings *standings = standings_create(&merger.ledger, WHOLE_MATCH);
        report_print(standings, json);
        if (!standings_are_final(standings))
            program_note(PROGRAM_NAME,
                         "the match is unfinished: is a shard missing, or still running?");
        free(standings);
    }
    ledger_destroy(&merger.ledger);
    free(merger.sources);
    return ok;
}
