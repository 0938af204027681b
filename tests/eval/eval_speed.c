// Usage: eval-speed WEIGHTS GAMES
// Evaluations a second along the games of a list, each move made and then evaluated, by each
// kernel.
#include "eval/evaluator.h"
#include "eval/weights_file.h"
#include "os/clock.h"
#include "shogi/game_list.h"

#include <inttypes.h>

static bool measure(const Weights *weights, const Kernel *kernel, const char *path, Error *error) {
    static Evaluator evaluator;
    GameList list;
    if (!game_list_open(&list, path, error))
        return false;
    int64_t count = 0, microseconds = 1, sum = 0;
    GameListStatus status;
    while ((status = game_list_next(&list, error)) == GAME_LIST_READ) {
        Position position = list.game.start;
        const int64_t started = clock_microseconds();
        if (count == 0)
            evaluator_start(&evaluator, weights, kernel, &position);
        evaluator_jump(&evaluator, &position);
        for (size_t i = 0; i < list.game.length && i + 1 < EVALUATOR_PLIES; i++, count++) {
            evaluator_push(&evaluator, &position, list.game.moves[i]);
            position_play(&position, list.game.moves[i]);
            sum += eval_value(weights, evaluator_output(&evaluator, &position));
        }
        microseconds += clock_microseconds() - started;
    }
    game_list_close(&list);
    printf("%s: %" PRId64 " evaluations a second; their sum is %" PRId64 "\n", kernel->name,
           count * 1000000 / microseconds, sum);
    return status == GAME_LIST_END;
}

int main(int count, char **arguments) {
    Error error = {"usage: eval-speed WEIGHTS GAMES"};
    static Weights weights;
    bool ok = count == 3 && weights_load(&weights, arguments[1], &error);
    for (int i = 0; ok && kernel_supported(i); i++)
        ok = measure(&weights, kernel_supported(i), arguments[2], &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    return !ok;
}
