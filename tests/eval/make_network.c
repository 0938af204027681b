// Makes networks for benchmarks, and for holding Tokin's values against YaneuraOu's.
#include "eval/random_network.h"
#include "os/bytes.h"
#include "os/file.h"

#include <stdlib.h>
#include <string.h>

// A HalfKP 256x2-32-32 that plays roughly like a K-P one. It loses only the enemy king, and the own
// king's row is shared out among the 38 pieces.
static bool spread(const char *from, const char *to, Error *error) {
    enum { WIDTH = 256, ROW = 2 * WIDTH, PIECES = 1548, K_P_SIZE = 893752 };
    Text in = {0};
    Text out = {0};
    bool ok = file_read_whole(from, 1 << 20, &in, error) &&
              ((in.length > K_P_SIZE && bytes_get((uint8_t *)in.data + 4, 4) == 0x5C6464A9) ||
               FAIL(error, "%s: not K-P 256x2-32-32", from));
    if (ok) {
        const size_t rows_at = in.length - K_P_SIZE + 16 + ROW;
        const uint8_t *rows = (uint8_t *)in.data + rows_at;
        text_append_bytes(&out, in.data, rows_at);
        bytes_put((uint8_t *)out.data + 4, 4, 0x3E5AA6EE);
        bytes_put((uint8_t *)out.data + rows_at - ROW - 4, 4, 0x5D69D5B8 ^ 2 * WIDTH);
        for (int row = 0; row < 81 * PIECES; row++) {
            for (int i = 0; i < ROW; i += 2) {
                const int king = (int16_t)bytes_get(rows + (PIECES + row / PIECES) * ROW + i, 2);
                const int piece = (int16_t)bytes_get(rows + row % PIECES * ROW + i, 2);
                text_append_bytes(&out, &(int16_t){(int16_t)(piece + king / 38)}, 2);
            }
        }
        const size_t layers_at = rows_at + (size_t)(PIECES + 162) * ROW;
        text_append_bytes(&out, in.data + layers_at, in.length - layers_at);
        ok = file_write_whole(to, out.data, out.length, error);
    }
    text_destroy(&in);
    text_destroy(&out);
    return ok;
}

int main(int count, char **arguments) {
    Error error = {
        "usage: make-network ARCHITECTURE SEED OUT | make-network spread K-P-NETWORK OUT"};
    if (count == 4 && (strcmp(arguments[1], "spread") == 0
                           ? spread(arguments[2], arguments[3], &error)
                           : random_network_write(arguments[1], strtoull(arguments[2], NULL, 10),
                                                  arguments[3], NULL)))
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
