#include "shogi/game.h"

#include "os/memory.h"
#include "shogi/handicap.h"
#include "shogi/movegen.h"
#include "shogi/sfen.h"

#include <string.h>

void game_destroy(Game *game) {
    memory_free(game->moves);
    memory_free(game->keys);
    *game = (Game){0};
}

static void reserve(Game *game, size_t length) {
    if (game->moves && length < game->capacity)
        return;
    size_t capacity = game->capacity;
    game->moves = memory_grow(game->moves, &capacity, length + 1, sizeof(Move));
    game->keys = memory_resize(game->keys, capacity, sizeof(RepetitionKey));
    game->capacity = capacity;
}

void game_reset(Game *game, const Position *start) {
    reserve(game, 0);
    game->position = *start;
    game->start = game->position;
    game->length = 0;
    game->keys[0] = repetition_key_of(start, NULL);
}

void game_copy(Game *game, const Game *source) {
    reserve(game, source->length);
    game->start = source->start;
    game->position = source->position;
    game->length = source->length;
    memcpy(game->moves, source->moves, source->length * sizeof(Move));
    memcpy(game->keys, source->keys, (source->length + 1) * sizeof(RepetitionKey));
}

void game_play(Game *game, Move move) {
    reserve(game, game->length + 1);
    position_play(&game->position, move);
    game->moves[game->length++] = move;
    RepetitionKey *now = &game->keys[game->length];
    *now = repetition_key_of(&game->position, game->length >= 2 ? now - 2 : NULL);
}

void game_rewind(Game *game, size_t length) {
    assert(length <= game->length);
    game->position = game->start;
    game->length = length;
    for (size_t i = 0; i < length; i++)
        position_play(&game->position, game->moves[i]);
}

static bool parse_start(const char **cursor, Position *start, Error *error) {
    if (view_is(word_peek(*cursor), "position"))
        word_next(cursor);
    const StringView first = word_peek(*cursor);
    if (view_is(first, "startpos")) {
        word_next(cursor);
        *start = handicap_position(HANDICAP_NONE);
        return true;
    }
    if (view_is(first, "sfen"))
        word_next(cursor);
    else if (!memchr(first.start, '/', first.length))
        return FAIL(error, "expected 'startpos' or 'sfen', not '%.*s'", VIEW_ARGS(first));
    return sfen_read(cursor, start, error);
}

bool game_parse(Game *game, const char *text, Error *error) {
    Position start;
    if (!parse_start(&text, &start, error))
        return false;
    game_reset(game, &start);

    const StringView keyword = word_next(&text);
    if (keyword.length > 0 && !view_is(keyword, "moves"))
        return FAIL(error, "expected 'moves', not '%.*s'", VIEW_ARGS(keyword));
    for (StringView word; (word = word_next(&text)).length > 0;) {
        if (game->length == MAX_GAME_PLIES)
            return FAIL(error, "the game is longer than the limit of %d plies", MAX_GAME_PLIES);
        const Move move = sfen_parse_legal_move(&game->position, word, error);
        if (move == NO_MOVE)
            return FAIL_AT(error, "move %zu", game->length + 1);
        game_play(game, move);
    }
    return true;
}

void game_format(const Game *game, Text *text) {
    const SfenText start = sfen_of_position(&game->start);
    if (strcmp(start.text, START_SFEN) == 0)
        text_append(text, "startpos");
    else
        text_format(text, "sfen %s", start.text);
    for (size_t i = 0; i < game->length; i++) {
        text_append(text, i == 0 ? " moves " : " ");
        text_append(text, sfen_of_move(game->moves[i]).text);
    }
}

// Counts occurrences back from now, up to `most`, and says how far back the last one counted is.
static int look_back(const Game *game, int most, ptrdiff_t *plies) {
    const RepetitionKey *now = &game->keys[game->length];
    int count = 1;
    *plies = 0;
    for (ptrdiff_t back = 2; back <= (ptrdiff_t)game->length && count < most; back += 2) {
        if (repetition_key_equals(now, now - back)) {
            count++;
            *plies = back;
        }
    }
    return count;
}

int game_occurrences(const Game *game) {
    ptrdiff_t unused;
    return look_back(game, MAX_GAME_PLIES, &unused);
}

Outcome game_outcome(const Game *game, Rules rules) {
    const Position *position = &game->position;
    const Color us = position->side;
    const Color them = color_other(us);

    const Square goal = impasse_try_square(them);
    if (rules.impasse == IMPASSE_TRY && game->length > 0 && position->kings[them] == goal &&
        move_to(game->moves[game->length - 1]) == goal)
        return (Outcome){ENDING_TRY, them};
    if (!movegen_has_move(position))
        return (Outcome){position_in_check(position) ? ENDING_CHECKMATE : ENDING_NO_MOVE, them};

    ptrdiff_t plies;
    if (look_back(game, 4, &plies) == 4) {
        const Repetition repetition = repetition_judge(&game->keys[game->length], plies);
        if (repetition == REPETITION_DRAWS)
            return (Outcome){ENDING_REPETITION, COLOR_COUNT};
        return (Outcome){ENDING_PERPETUAL_CHECK, repetition == REPETITION_WINS ? us : them};
    }
    if (rules.move_limit > 0 && position->move_number > rules.move_limit)
        return (Outcome){ENDING_MOVE_LIMIT, COLOR_COUNT};
    return (Outcome){ENDING_NONE, COLOR_COUNT};
}

// The plies back to the first of four occurrences, if the position came `ahead` plies from now.
// 0 if it has not stood three times.
static ptrdiff_t span_of_four(const Game *game, const RepetitionKey *coming, int ahead) {
    int count = 1;
    for (ptrdiff_t at = (ptrdiff_t)game->length + ahead - 2; at >= 0; at -= 2)
        if (repetition_key_equals(coming, &game->keys[at]) && ++count == 4)
            return (ptrdiff_t)game->length + ahead - at;
    return 0;
}

int game_plies_to_foul(const Game *game, Move move) {
    if (game->length < 2 || !position_gives_check(&game->position, move))
        return 0;
    const RepetitionKey *now = &game->keys[game->length];
    Position after = game->position;
    position_play(&after, move);
    RepetitionKey line[2] = {repetition_key_of(&after, now - 1)};
    ptrdiff_t span = span_of_four(game, &line[0], 1);
    if (span > 0)
        return 2 * (ptrdiff_t)line[0].continuous_checks >= span;

    Move replies[MAX_MOVES];
    const int count = movegen_legal(&after, replies);
    for (int i = 0; i < count; i++) {
        Position answered = after;
        position_play(&answered, replies[i]);
        line[1] = repetition_key_of(&answered, now);
        span = span_of_four(game, &line[1], 2);
        if (span > 0 && repetition_judge(&line[1], span) == REPETITION_LOSES)
            return 2;
    }
    return 0;
}
