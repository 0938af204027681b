#include "mate/table.h"

#include "os/clock.h"

#include <string.h>

typedef enum { ENTRY_OPEN, ENTRY_PROOF, ENTRY_DISPROOF, ENTRY_DEAD } ProofEntryKind;

// A head holds the first entry's index, and above it one bit for each board in the chain, so that
// most searches for a new position end without reading an entry. Index 0 ends a chain.
enum { INDEX_BITS = 18, INDEX_MASK = (1 << INDEX_BITS) - 1, FILTER_BITS = 32 - INDEX_BITS };

typedef struct {
    uint64_t board;
    Hand hand;
    ProofNumber proof;
    union {
        ProofNumber disproof;
        Move move;
    };
    uint32_t next : INDEX_BITS, kind : 2, looped : 1, met_pawn_ban : 1;
    uint16_t work;
    int16_t plies;
} ProofEntry;

static_assert(sizeof(ProofEntry) == CACHE_LINE / 2, "no entry should straddle two cache lines");

struct ProofShard {
    _Alignas(CACHE_LINE) uint32_t *heads;
    ProofEntry *entries;
    uint32_t head_count; // a power of two, or 0 until something is stored
    uint32_t count;      // of entries, which are numbered from 1
    atomic_bool locked;
};

enum { FIRST_HEADS = 64, SMALL_SHARD = 64 << 10, LARGE_SHARD = 4 << 20, USUAL_SHARDS = 64 };

static size_t count_shards(size_t bytes) {
    if (bytes >= (size_t)USUAL_SHARDS * LARGE_SHARD)
        return (bytes + LARGE_SHARD - 1) / LARGE_SHARD;
    return (size_t)clamp_int((int)(bytes / SMALL_SHARD), 1, USUAL_SHARDS);
}

void proof_table_init(ProofTable *table, void *memory, size_t bytes) {
    assert(bytes >= PROOF_TABLE_MIN_BYTES);
    const size_t padding = -(uintptr_t)memory % CACHE_LINE;
    const size_t count = count_shards(bytes);
    // An odd number of lines, or the shards' beginnings would all compete for one cache set.
    const size_t lines = (bytes - padding) / CACHE_LINE / count - 1;
    const size_t size = ((lines - 1) | 1) * CACHE_LINE;

    *table = (ProofTable){.shards = (ProofShard *)((char *)memory + padding),
                          .shard_count = (uint32_t)count,
                          .max_heads = FIRST_HEADS};
    while (table->max_heads * (sizeof(ProofEntry) + sizeof(uint32_t)) * 3 / 2 < size)
        table->max_heads *= 2;
    const size_t head_bytes = table->max_heads * sizeof(uint32_t);
    table->capacity = (uint32_t)((size - head_bytes) / sizeof(ProofEntry)) - 1;

    char *space = (char *)(table->shards + count);
    for (size_t i = 0; i < count; i++, space += size)
        table->shards[i] =
            (ProofShard){.heads = (uint32_t *)space, .entries = (ProofEntry *)(space + head_bytes)};
}

void proof_table_clear(ProofTable *table) {
    for (uint32_t i = 0; i < table->shard_count; i++)
        table->shards[i].head_count = table->shards[i].count = 0;
}

static inline ProofShard *shard_of(const ProofTable *table, uint64_t board) {
    return &table->shards[(board >> 32) * table->shard_count >> 32];
}

static inline uint32_t *head_of(const ProofShard *shard, uint64_t board) {
    return &shard->heads[board >> 1 & (shard->head_count - 1)];
}

static inline uint32_t filter_bit(uint64_t board) {
    return UINT32_C(1) << (INDEX_BITS + ((board >> 20 & 0xfff) * FILTER_BITS >> 12));
}

// The index at which to start looking for the board.
static inline uint32_t chain_start(const ProofShard *shard, uint64_t board) {
    if (shard->head_count == 0)
        return 0;
    const uint32_t head = *head_of(shard, board);
    return head & filter_bit(board) ? head & INDEX_MASK : 0;
}

static void wait_for_lock(ProofShard *shard) {
    enum { SPINS_BEFORE_SLEEP = 20000 };
    int spins = 0;
    while (atomic_load_explicit(&shard->locked, memory_order_relaxed) ||
           atomic_exchange_explicit(&shard->locked, true, memory_order_acquire))
        // The holder is collecting garbage, or has lost its processor.
        if (++spins > SPINS_BEFORE_SLEEP)
            clock_sleep(0);
}

static inline void lock(const ProofTable *table, ProofShard *shard) {
    if (table->shared && atomic_exchange_explicit(&shard->locked, true, memory_order_acquire))
        wait_for_lock(shard);
}

static inline void unlock(const ProofTable *table, ProofShard *shard) {
    if (table->shared)
        atomic_store_explicit(&shard->locked, false, memory_order_release);
}

void proof_table_prefetch_head(const ProofTable *table, uint64_t board) {
    const ProofShard *shard = shard_of(table, board);
    if (table->shared)
        __builtin_prefetch(shard, 1);
    else if (shard->head_count > 0)
        __builtin_prefetch(head_of(shard, board));
}

void proof_table_prefetch_entry(const ProofTable *table, uint64_t board) {
    const ProofShard *shard = shard_of(table, board);
    if (!table->shared)
        __builtin_prefetch(&shard->entries[chain_start(shard, board)]);
}

static inline ProofValue value_of(const ProofEntry *entry) {
    ProofValue value = entry->kind == ENTRY_PROOF
                           ? value_proven(entry->hand, entry->plies, entry->move)
                           : value_disproven(entry->hand, entry->plies);
    if (entry->kind == ENTRY_OPEN) {
        value.proof = entry->proof;
        value.disproof = entry->disproof;
    }
    value.work = entry->work;
    value.looped = entry->looped;
    value.met_pawn_ban = entry->met_pawn_ban;
    return value;
}

static inline ProofValue search_chain(const ProofShard *shard, MateKey key, int limit) {
    const ProofEntry *proof = NULL;
    const ProofEntry *same = NULL;
    ProofValue bounds = {.proof = 1, .disproof = 1, .plies = PLIES_ANY};
    for (uint32_t index = chain_start(shard, key.board); index != 0;) {
        const ProofEntry *entry = &shard->entries[index];
        index = entry->next;
        if (entry->board != key.board)
            continue;
        if (entry->kind == ENTRY_PROOF) {
            if (hand_covers(key.hand, entry->hand) && (!proof || entry->plies < proof->plies))
                proof = entry;
        } else if (entry->kind == ENTRY_DISPROOF) {
            if (entry->plies >= limit && hand_covers(entry->hand, key.hand))
                return value_of(entry);
        } else if (entry->hand == key.hand) {
            same = entry;
        } else if (hand_covers(entry->hand, key.hand)) {
            bounds.proof = entry->proof > bounds.proof ? entry->proof : bounds.proof;
        } else if (hand_covers(key.hand, entry->hand)) {
            bounds.disproof = entry->disproof > bounds.disproof ? entry->disproof : bounds.disproof;
        }
    }
    if (proof && proof->plies <= limit)
        return value_of(proof);
    return same ? value_of(same) : bounds;
}

ProofValue proof_table_look_up(const ProofTable *table, MateKey key, int limit) {
    ProofShard *shard = shard_of(table, key.board);
    lock(table, shard);
    const ProofValue value = search_chain(shard, key, limit);
    unlock(table, shard);
    return value;
}

static inline void link_entry(ProofShard *shard, uint32_t index) {
    ProofEntry *entry = &shard->entries[index];
    uint32_t *head = head_of(shard, entry->board);
    entry->next = *head & INDEX_MASK;
    *head = (*head & ~(uint32_t)INDEX_MASK) | filter_bit(entry->board) | index;
}

// How much an entry is worth keeping: the logarithm of its work, in half steps. A result counts
// for more than numbers, and the dead for nothing.
enum { WORTH_LEVELS = 40 };

static inline int worth(const ProofEntry *entry) {
    const uint64_t square = (uint64_t)entry->work * entry->work;
    const int bonus[] = {[ENTRY_OPEN] = 0, [ENTRY_PROOF] = 4, [ENTRY_DISPROOF] = 2};
    return entry->kind == ENTRY_DEAD ? 0 : 64 - __builtin_clzll(square | 1) + bonus[entry->kind];
}

// Closes up and links anew, dropping the dead and further entries, the least worth and then the
// oldest first, until at most `keep` are left.
static void rebuild(ProofShard *shard, uint32_t keep) {
    uint32_t counts[WORTH_LEVELS] = {0};
    for (uint32_t i = 1; i <= shard->count && shard->count > keep; i++)
        counts[worth(&shard->entries[i])]++;
    int64_t excess = (int64_t)shard->count - keep - counts[0];
    int border = 1;
    while (excess > counts[border])
        excess -= counts[border++];

    memset(shard->heads, 0, shard->head_count * sizeof *shard->heads);
    uint32_t kept = 0;
    for (uint32_t i = 1; i <= shard->count; i++) {
        const int level = worth(&shard->entries[i]);
        if (level < border || (level == border && excess-- > 0))
            continue;
        shard->entries[++kept] = shard->entries[i];
        link_entry(shard, kept);
    }
    shard->count = kept;
}

static void add_entry(const ProofTable *table, ProofShard *shard, const ProofEntry *entry) {
    if (UNLIKELY(shard->count == table->capacity)) {
        rebuild(shard, table->capacity / 3 * 2);
    } else if (UNLIKELY(shard->count >= shard->head_count / 2 &&
                        shard->head_count < table->max_heads)) {
        shard->head_count =
            (uint32_t)clamp_int(4 * (int)shard->head_count, FIRST_HEADS, (int)table->max_heads);
        rebuild(shard, shard->count);
    }
    shard->entries[++shard->count] = *entry;
    link_entry(shard, shard->count);
}

// Whether `strong` answers every question that `weak`, an entry for the same board, could.
static inline bool supersedes(const ProofEntry *strong, const ProofEntry *weak) {
    if (strong->kind == ENTRY_PROOF)
        return hand_covers(weak->hand, strong->hand) &&
               (weak->kind == ENTRY_OPEN ||
                (weak->kind == ENTRY_PROOF && weak->plies >= strong->plies));
    if (strong->kind == ENTRY_DISPROOF)
        return hand_covers(strong->hand, weak->hand) &&
               (weak->kind == ENTRY_OPEN ||
                (weak->kind == ENTRY_DISPROOF && weak->plies <= strong->plies));
    return weak->kind == ENTRY_OPEN && weak->hand == strong->hand;
}

// Writes over the first entry that the new one supersedes, and unlinks the others.
static inline bool replace_entries(ProofShard *shard, ProofEntry fresh) {
    bool placed = false;
    ProofEntry *previous = NULL;
    for (uint32_t index = chain_start(shard, fresh.board); index != 0;) {
        ProofEntry *entry = &shard->entries[index];
        index = entry->next;
        if (entry->board != fresh.board || !supersedes(&fresh, entry)) {
            previous = entry;
        } else if (placed) {
            entry->kind = ENTRY_DEAD;
            previous->next = index;
        } else {
            fresh.next = index;
            *entry = fresh;
            if (fresh.kind == ENTRY_OPEN)
                return true;
            placed = true;
            previous = entry;
        }
    }
    return placed;
}

void proof_table_store(ProofTable *table, MateKey key, const ProofValue *value) {
    ProofEntry entry = {.board = key.board,
                        .hand = value_is_open(value) ? key.hand : value->hand,
                        .proof = value->proof,
                        .disproof = value->disproof,
                        .kind = value_is_disproven(value) ? ENTRY_DISPROOF : ENTRY_OPEN,
                        .looped = value->looped,
                        .met_pawn_ban = value->met_pawn_ban,
                        .work = (uint16_t)clamp_int((int)value->work, 1, UINT16_MAX),
                        .plies = value->plies};
    if (value_is_proven(value)) {
        entry.kind = ENTRY_PROOF;
        entry.move = value->move;
    }
    ProofShard *shard = shard_of(table, key.board);
    lock(table, shard);
    if (!replace_entries(shard, entry))
        add_entry(table, shard, &entry);
    unlock(table, shard);
}

int proof_table_permille_full(const ProofTable *table) {
    ProofShard *sample = &table->shards[0];
    lock(table, sample);
    const uint32_t count = sample->count;
    unlock(table, sample);
    return (int)(count * 1000 / table->capacity);
}
