#include "shogi/game_list.h"

#include "os/file.h"
#include "shogi/sfen.h"

enum { MAX_TITLE_LINES = 20, MAX_LINES_TO_A_GAME = 1000000 };

bool game_list_open(GameList *list, const char *path, Error *error) {
    *list = (GameList){.path = path, .lines.file = file_open(path, "rb", error)};
    return list->lines.file != NULL;
}

void game_list_close(GameList *list) {
    file_close(list->lines.file);
    line_reader_destroy(&list->lines);
    game_destroy(&list->game);
}

// Cuts the result off the end of the line.
static GameResult take_result(char *line) {
    StringView last = view_of(line);
    for (const char *cursor = line; word_peek(cursor).length > 0;)
        last = word_next(&cursor);
    GameResult result = RESULT_UNKNOWN;
    if (result_parse(last, &result))
        line[last.start - line] = '\0';
    return result;
}

// A line that was meant as a game must fail aloud, not pass for a title.
static bool looks_like_game(const char *line) {
    int slashes = 0;
    for (const char *at = line; *at; at++)
        slashes += *at == '/';
    if (slashes >= 6)
        return true;
    for (StringView word; (word = word_next(&line)).length > 0;)
        if (sfen_parse_move(word) != NO_MOVE || view_is_any_case(word, "startpos"))
            return true;
    return false;
}

GameListStatus game_list_next(GameList *list, Error *error) {
    int titles = 0;
    const size_t last_line = list->lines.number + MAX_LINES_TO_A_GAME;
    LineStatus status;
    while ((status = line_reader_next(&list->lines)) == LINE_READ) {
        if (list->lines.number > last_line) {
            error_format(error, "no game within the limit of %d lines", MAX_LINES_TO_A_GAME);
            break;
        }
        line_reader_tidy_blanks(&list->lines);
        char *line = list->lines.line.data;
        const StringView first = word_peek(line);
        if (first.length == 0 || first.start[0] == '#')
            continue;
        if (list->games_read == 0 && !looks_like_game(line) && ++titles <= MAX_TITLE_LINES)
            continue;
        list->result = take_result(line);
        if (!game_parse(&list->game, line, error))
            break;
        list->games_read++;
        return GAME_LIST_READ;
    }
    if (status == LINE_END && list->games_read > 0 && !ferror(list->lines.file))
        return GAME_LIST_END;
    if (status == LINE_END) {
        error_format(error, "%s: %s", list->path,
                     ferror(list->lines.file) ? tr("cannot read")
                                              : tr("no line is a USI position or game"));
        return GAME_LIST_FAILED;
    }
    if (status == LINE_TOO_LONG)
        error_format(error, "the line is longer than the limit of %d bytes", LINE_LIMIT);
    error_locate(error, "%s:%zu", list->path, list->lines.number);
    return GAME_LIST_FAILED;
}
