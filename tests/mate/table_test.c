#include "mate/table.h"
#include "os/memory.h"
#include "os/random.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

enum { BYTES = 256 << 10 };

#define BOARD UINT64_C(0x123456789abcdef0)

// In memory that is neither aligned nor zeroed.
static char *start_table(ProofTable *table) {
    char *memory = memory_resize(NULL, BYTES + 1, 1);
    memset(memory, 0xa5, BYTES + 1);
    proof_table_init(table, memory + 1, BYTES);
    return memory;
}

static void store(ProofTable *table, uint64_t board, ProofValue value) {
    proof_table_store(table, (MateKey){board, value.hand}, &value);
}

static ProofValue look_up(const ProofTable *table, Hand hand, int limit) {
    return proof_table_look_up(table, (MateKey){BOARD, hand}, limit);
}

TEST(a_proof_reaches_better_hands_and_longer_limits) {
    ProofTable table;
    char *memory = start_table(&table);
    store(&table, BOARD, value_proven(hand_one(GOLD), 7, NO_MOVE));
    store(&table, BOARD, value_proven(2 * hand_one(GOLD), 3, NO_MOVE));
    CHECK_INT(look_up(&table, hand_one(GOLD) + hand_one(PAWN), 7).plies, 7);
    CHECK_INT(look_up(&table, 3 * hand_one(GOLD), PLIES_ANY).plies, 3);
    CHECK(look_up(&table, hand_one(GOLD), 5).proof > 0);
    CHECK(look_up(&table, hand_one(ROOK), PLIES_ANY).proof > 0);
    proof_table_clear(&table);
    CHECK(look_up(&table, hand_one(GOLD), 7).proof > 0);
    free(memory);
}

TEST(a_disproof_reaches_worse_hands_and_shorter_limits) {
    ProofTable table;
    char *memory = start_table(&table);
    store(&table, BOARD, value_disproven(2 * hand_one(PAWN), 9));
    CHECK_INT(look_up(&table, hand_one(PAWN), 7).disproof, 0);
    CHECK(look_up(&table, hand_one(PAWN), 11).disproof > 0);
    CHECK(look_up(&table, hand_one(LANCE), 7).disproof > 0);
    free(memory);
}

TEST(open_numbers_bound_those_of_other_hands) {
    ProofTable table;
    char *memory = start_table(&table);
    store(&table, BOARD,
          (ProofValue){.hand = hand_one(PAWN), .proof = 50, .disproof = 70, .work = 9});
    CHECK_INT(look_up(&table, hand_one(PAWN), PLIES_ANY).work, 9);
    const ProofValue poorer = look_up(&table, 0, PLIES_ANY);
    const ProofValue richer = look_up(&table, 2 * hand_one(PAWN), PLIES_ANY);
    CHECK(poorer.work == 0 && poorer.proof == 50 && poorer.disproof == 1);
    CHECK(richer.work == 0 && richer.proof == 1 && richer.disproof == 70);
    free(memory);
}

TEST(garbage_collection_keeps_what_took_most_work) {
    ProofTable table;
    char *memory = start_table(&table);
    Random random = {5};
    for (int i = 0; i < 100000; i++)
        store(&table, random_next(&random),
              (ProofValue){.proof = 1, .disproof = 1, .work = i % 100 ? 1 + i % 7 : 5000});
    CHECK(proof_table_permille_full(&table) >= 660);

    random = (Random){5};
    int cheap_left = 0;
    for (int i = 0; i < 100000; i++) {
        const ProofValue value =
            proof_table_look_up(&table, (MateKey){random_next(&random), 0}, PLIES_ANY);
        CHECK(i % 100 || value.work == 5000);
        cheap_left += i % 100 && value.work > 0;
    }
    CHECK(cheap_left > 1000 && cheap_left < BYTES / 32);
    free(memory);
}
