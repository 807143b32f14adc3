#include "tokenizer/bpe.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_SLOTS = 1 << 15,
    WORDS_BEFORE_CACHE = 1 << 10,
};

/* A word is a linked list of these, in which a merge keeps the left one's place. */
struct symbol {
    int32_t id;             /* -1 once it is merged into the one before */
    int32_t previous, next; /* -1 at the ends */
};

/* One cache line. */
struct cached_word {
    uint8_t length, count;
    char bytes[30];
    int32_t ids[8];
};

/* The merge of the symbol at `place` with the next, or NULL. */
static const struct merge *merge_at(const struct bpe *bpe, const struct vocabulary *vocabulary,
                                    int32_t place) {
    if (place < 0 || bpe->symbols[place].id < 0 || bpe->symbols[place].next < 0) {
        return NULL;
    }
    const struct symbol *left = &bpe->symbols[place];
    const struct merge *merge = vocabulary_merge(vocabulary, left->id, bpe->symbols[left->next].id);
    return merge->rank > 0 ? merge : NULL;
}

/* The queue is a binary heap of rank << 32 | place, so of equal merges the leftmost comes first. */
static void offer(struct bpe *bpe, const struct vocabulary *vocabulary, int32_t place) {
    const struct merge *merge = merge_at(bpe, vocabulary, place);
    if (!merge) {
        return;
    }
    uint64_t entry = (uint64_t)merge->rank << 32 | (uint64_t)place;
    int64_t at = bpe->queue_count++;
    for (; at > 0 && entry < bpe->queue[(at - 1) / 2]; at = (at - 1) / 2) {
        bpe->queue[at] = bpe->queue[(at - 1) / 2];
    }
    bpe->queue[at] = entry;
}

static uint64_t take_first(struct bpe *bpe) {
    uint64_t *queue = bpe->queue;
    uint64_t first = queue[0];
    uint64_t last = queue[--bpe->queue_count];
    int64_t at = 0;
    for (int64_t child = 1; child < bpe->queue_count; child = 2 * at + 1) {
        child += child + 1 < bpe->queue_count && queue[child + 1] < queue[child];
        if (last < queue[child]) {
            break;
        }
        queue[at] = queue[child];
        at = child;
    }
    queue[at] = last;
    return first;
}

/* Makes a symbol of each byte, and gives their count. */
static int32_t spell(struct symbol *symbols, const struct vocabulary *vocabulary, const char *word,
                     size_t length) {
    int32_t count = 0;
    bool after_unknown = false;
    for (size_t i = 0; i < length; i++) {
        int32_t id = vocabulary->byte_ids[(uint8_t)word[i]];
        bool is_unknown = id < 0;
        if (is_unknown && !(after_unknown && vocabulary->fuses_unknown)) {
            id = vocabulary->unknown;
        }
        after_unknown = is_unknown;
        if (id >= 0) {
            symbols[count] = (struct symbol){id, count - 1, count + 1};
            count++;
        }
    }
    if (count > 0) {
        symbols[count - 1].next = -1;
    }
    return count;
}

static void merge_word(hst_ctx *c, struct bpe *bpe, const struct vocabulary *vocabulary,
                       const char *word, size_t length, struct token_ids *ids) {
    /* Each merge takes one entry from the queue and adds at most two. */
    if (!context_reserve(c, TOKENIZER, &bpe->symbols, &bpe->symbol_capacity, (int64_t)length,
                         sizeof *bpe->symbols) ||
        !context_reserve(c, TOKENIZER, &bpe->queue, &bpe->queue_capacity, 2 * (int64_t)length,
                         sizeof *bpe->queue)) {
        return;
    }
    struct symbol *symbols = bpe->symbols;
    int32_t count = spell(symbols, vocabulary, word, length);
    for (int32_t place = 0; place < count; place++) {
        offer(bpe, vocabulary, place);
    }
    while (bpe->queue_count > 0) {
        uint64_t entry = take_first(bpe);
        int32_t place = (int32_t)(entry & UINT32_MAX);
        const struct merge *merge = merge_at(bpe, vocabulary, place);
        if (!merge || (uint64_t)merge->rank != entry >> 32) {
            continue; /* one of the pair has been merged since */
        }
        struct symbol *left = &symbols[place];
        symbols[left->next].id = -1;
        left->id = merge->result;
        left->next = symbols[left->next].next;
        if (left->next >= 0) {
            symbols[left->next].previous = place;
        }
        offer(bpe, vocabulary, left->previous);
        offer(bpe, vocabulary, place);
    }
    for (int32_t place = count > 0 ? 0 : -1; place >= 0; place = symbols[place].next) {
        token_ids_append(c, ids, &symbols[place].id, 1);
    }
}

/* The one slot in which the word may be cached, or NULL. */
static struct cached_word *cache_slot(hst_ctx *c, struct bpe *bpe, const char *word,
                                      size_t length) {
    if (!bpe->cache && ++bpe->uncached_words == WORDS_BEFORE_CACHE) {
        bpe->cache = context_allocate(c, TOKENIZER, CACHE_SLOTS, sizeof *bpe->cache);
    }
    bool fits = bpe->cache && length <= sizeof bpe->cache->bytes;
    return fits ? &bpe->cache[hash_bytes(word, length) % CACHE_SLOTS] : NULL;
}

void bpe_encode(hst_ctx *c, struct bpe *bpe, const struct vocabulary *vocabulary, const char *word,
                size_t length, struct token_ids *ids) {
    struct cached_word *slot = cache_slot(c, bpe, word, length);
    if (slot && slot->length == length && memcmp(slot->bytes, word, length) == 0) {
        token_ids_append(c, ids, slot->ids, slot->count);
        return;
    }
    int64_t start = ids->count;
    int32_t whole = vocabulary->ignores_merges ? vocabulary_find(vocabulary, word, length) : -1;
    if (whole >= 0) {
        token_ids_append(c, ids, &whole, 1);
    } else {
        merge_word(c, bpe, vocabulary, word, length, ids);
    }
    int64_t count = ids->count - start;
    if (slot && count > 0 && count <= COUNT_OF(slot->ids)) {
        slot->length = (uint8_t)length;
        slot->count = (uint8_t)count;
        memcpy(slot->bytes, word, length);
        memcpy(slot->ids, ids->at + start, (size_t)count * sizeof *ids->at);
    }
}

void bpe_free(struct bpe *bpe) {
    free(bpe->symbols);
    free(bpe->queue);
    free(bpe->cache);
}
