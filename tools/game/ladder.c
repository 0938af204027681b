#include "game/ladder.h"

#include "record/reader.h"
#include "shogi/handicap.h"

// "SIDE LEVEL", where the side is the person's.
#define HEADER_LEVEL "tokin-play-level"

enum { FIRST_STRIDE = 3, GAMES_READ = 40 };

int ladder_next_level(const LadderGame *games, size_t count) {
    bool is_one_sided = true;
    for (size_t i = 1; i < count; i++)
        is_one_sided &= games[i].result == games[0].result;
    const bool is_repeated =
        count > 1 && games[1].level == games[0].level && games[1].result == games[0].result;
    const int stride = is_one_sided ? FIRST_STRIDE : is_repeated ? 1 : 0;
    return clamp_int(games[0].level + stride * games[0].result, 0, FULL_STRENGTH);
}

int ladder_noted_level(const Record *record, Color *person) {
    const char *header = record_header(record, HEADER_LEVEL);
    if (!header)
        return NO_LEVEL;
    const Color side = view_is(word_next(&header), color_name(BLACK)) ? BLACK : WHITE;
    if (person)
        *person = side;
    int64_t level;
    const bool is_sound =
        view_to_int64(word_rest(header), &level) && level >= 0 && level <= FULL_STRENGTH;
    return is_sound ? (int)level : NO_LEVEL;
}

void ladder_note_level(Record *record, Color person, int level) {
    const int noted = ladder_noted_level(record, NULL);
    char header[32];
    snprintf(header, sizeof header, "%s %d", color_name(person),
             noted == NO_LEVEL ? level : min_int(noted, level));
    record_set_header(record, HEADER_LEVEL, header);
}

// A win for which moves were taken back counts as a draw.
static bool read_result(const Record *record, LadderGame *game) {
    Color person = BLACK;
    const Outcome finish = record_finish(record);
    game->level = ladder_noted_level(record, &person);
    game->result = finish.winner == person                ? record_variation_count(record) == 0
                   : finish.winner == color_other(person) ? -1
                                                          : 0;
    return game->level != NO_LEVEL && outcome_result(finish) != RESULT_UNKNOWN;
}

int ladder_suggest(LiveGame *live) {
    live_autosave(live);
    Listing paths = live_list_games(live);
    LadderGame games[GAMES_READ];
    size_t count = 0;
    Handicap start = HANDICAP_COUNT;
    Record record = {0};
    for (size_t i = 0; i < paths.count && i < GAMES_READ; i++) {
        if (!record_load(paths.names[i], &record, &(Error){0}) ||
            !read_result(&record, &games[count]))
            continue;
        // A game from a position that was set up says little of the person's strength.
        const Handicap own_start = handicap_of(&record.start);
        start = count == 0 ? own_start : start;
        count += own_start == start && start != HANDICAP_COUNT;
    }
    record_destroy(&record);
    listing_destroy(&paths);
    return count > 0 ? ladder_next_level(games, count) : NO_LEVEL;
}
