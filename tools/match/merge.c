// Puts the shards of a match together.
#include "match/runner.h"

#include "cli/arguments.h"
#include "match/archive.h"
#include "match/journal.h"
#include "match/report.h"
#include "os/file.h"
#include "os/memory.h"
#include "record/csa.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Journal journal;
    const char *folder;   // the one being read
    const char **sources; // the folder of each of the journal's games
    size_t source_capacity;
    int journals;
} Merger;

static void adopt_match(Journal *journal, const Journal *first) {
    text_append(&journal->identity, text_string(&first->identity));
    for (int player = 0; player < first->schedule.players; player++)
        text_append(&journal->names[player], text_string(&first->names[player]));
    memcpy(journal->programs, first->programs, sizeof journal->programs);
    journal->schedule = first->schedule;
}

static void note_sources(Merger *merger, const Journal *part) {
    merger->sources =
        memory_grow(merger->sources, &merger->source_capacity, part->count + 1, sizeof(char *));
    for (int64_t index = 0; (size_t)index < part->count; index++)
        if (journal_find(part, index) && !journal_find(&merger->journal, index))
            merger->sources[index] = merger->folder;
}

// Timed games differ from one playing to the next.
static void note_replays(const Journal *journal, const Journal *part, const char *folder) {
    int64_t replays = 0;
    for (int64_t index = 0; (size_t)index < part->count; index++) {
        const JournalEntry *kept = journal_find(journal, index);
        const JournalEntry *other = journal_find(part, index);
        replays +=
            kept && other && (kept->signature != other->signature || kept->winner != other->winner);
    }
    if (replays > 0)
        program_note(PROGRAM_NAME,
                     "%s: games played twice, of which only the first counts: %" PRId64, folder,
                     replays);
}

static bool take_journal(const Journal *part, void *context, Error *error) {
    Merger *merger = context;
    Journal *journal = &merger->journal;
    if (merger->journals++ == 0)
        adopt_match(journal, part);
    note_sources(merger, part);
    if (!journal_pool(journal, part, error))
        return false;
    note_replays(journal, part, merger->folder);
    archive_note_other_builds(journal, part);
    if (schedule_games(&part->schedule) > schedule_games(&journal->schedule))
        journal->schedule.rounds = part->schedule.rounds;
    if (part->sprt.model != SPRT_OFF)
        journal->sprt = part->sprt;
    return true;
}

static bool take_folder(Merger *merger, const char *folder, Error *error) {
    merger->folder = folder;
    return archive_visit_journals(folder, take_journal, merger, error);
}

static bool print_records(const Merger *merger, Error *error) {
    bool ok = true;
    const char *separator = "";
    for (int64_t index = 0; (size_t)index < merger->journal.count && ok; index++) {
        if (!journal_find(&merger->journal, index))
            continue;
        fputs(separator, stdout);
        separator = CSA_SEPARATOR;
        ok = archive_copy(merger->sources[index], "-", index, error);
    }
    return ok;
}

static bool gather(const Merger *merger, const char *out, Error *error) {
    const Journal *journal = &merger->journal;
    JournalFile file = {0};
    bool ok = archive_create(out, error) && journal_file_claim(&file, out, WHOLE_MATCH, error) &&
              archive_copy_openings(merger->folder, out, error);
    for (int64_t index = 0; (size_t)index < journal->count && ok; index++)
        if (journal_find(journal, index) && merger->sources[index] != out)
            ok = archive_copy(merger->sources[index], out, index, error);
    ok = ok && journal_file_catch_up(&file, journal, error);
    journal_file_close(&file);
    return ok;
}

bool merge_run(char *const *folders, int count, const char *out, bool json, Error *error) {
    Merger merger = {0};
    // What is in the target already comes first, so that none of its games is replaced.
    const bool prints = path_is_standard_stream(out);
    bool ok = !out || prints || path_kind(out) == PATH_MISSING || take_folder(&merger, out, error);
    for (int i = 0; i < count && ok; i++) {
        const int before = merger.journals;
        ok = take_folder(&merger, folders[i], error) &&
             (merger.journals > before || FAIL(error, "%s: holds no match", folders[i]));
    }
    ok = ok && (!out || (prints ? print_records(&merger, error) : gather(&merger, out, error)));
    if (ok) {
        Standings *standings = standings_create(&merger.journal, WHOLE_MATCH);
        standings_print(standings, json, prints ? stderr : stdout);
        if (!standings_are_final(standings))
            program_note(PROGRAM_NAME,
                         "the match is unfinished: is a shard missing, or still running?");
        free(standings);
    }
    journal_destroy(&merger.journal);
    free(merger.sources);
    return ok;
}
