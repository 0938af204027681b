#include "match/openings.h"

#include "os/bytes.h"
#include "os/memory.h"
#include "os/random.h"
#include "shogi/game_list.h"

#include <inttypes.h>
#include <stdlib.h>

static bool add(Openings *openings, const Game *game, Rules rules, Error *error) {
    const Ending ending = game_outcome(game, rules).ending;
    if (ending != ENDING_NONE)
        return FAIL(error, "this opening has already ended by %s", ending_name(ending));
    if (openings->count == MAX_OPENINGS)
        return FAIL(error, "there are more openings than the limit of %d", MAX_OPENINGS);
    openings->starts =
        memory_grow(openings->starts, &openings->capacity, openings->count + 1, sizeof(size_t));
    openings->starts[openings->count++] = openings->lines.length;
    game_format(game, &openings->lines);
    text_append_char(&openings->lines, '\0');
    return true;
}

static bool add_handicap(Openings *openings, Handicap handicap, Rules rules, Error *error) {
    const Position start = handicap_position(handicap);
    Game game = {0};
    game_reset(&game, &start);
    const bool ok = add(openings, &game, rules, error);
    game_destroy(&game);
    return ok;
}

static bool add_file(Openings *openings, const OpeningChoice *choice, Rules rules, Error *error) {
    GameList list;
    if (!game_list_open(&list, choice->path, error))
        return false;
    GameListStatus status;
    while ((status = game_list_next(&list, error)) == GAME_LIST_READ) {
        if (list.game.length > (size_t)choice->plies)
            game_rewind(&list.game, (size_t)choice->plies);
        if (!add(openings, &list.game, rules, error)) {
            error_locate(error, "%s:%zu", choice->path, list.lines.number);
            break;
        }
    }
    game_list_close(&list);
    return status == GAME_LIST_END;
}

static void shuffle(Openings *openings, uint64_t seed) {
    Random random = {seed};
    for (size_t left = openings->count; left > 1; left--) {
        const size_t pick = (size_t)random_below(&random, left);
        const size_t start = openings->starts[pick];
        openings->starts[pick] = openings->starts[left - 1];
        openings->starts[left - 1] = start;
    }
}

bool openings_load(Openings *openings, const OpeningChoice *choice, Rules rules, Error *error) {
    *openings = (Openings){.first = (size_t)choice->start - 1};
    if (choice->path ? !add_file(openings, choice, rules, error)
                     : !add_handicap(openings, choice->handicap, rules, error))
        return false;
    if (openings->first >= openings->count)
        return FAIL(error, "start=%" PRId64 " is past the last of the %zu openings", choice->start,
                    openings->count);
    if (choice->shuffled)
        shuffle(openings, (uint64_t)choice->seed);
    return true;
}

void openings_destroy(Openings *openings) {
    text_destroy(&openings->lines);
    free(openings->starts);
    *openings = (Openings){0};
}

void openings_get(const Openings *openings, int64_t round, Game *game) {
    const size_t at = (openings->first + (size_t)round) % openings->count;
    Error none; // we wrote the line ourselves
    game_parse(game, openings->lines.data + openings->starts[at], &none);
}

uint32_t openings_checksum(const Openings *openings) {
    return bytes_checksum((const uint8_t *)openings->lines.data, openings->lines.length);
}
