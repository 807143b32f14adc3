/* The tokens and merges of a byte-level BPE model. Tokens are kept as plain bytes, not in the
 * printable alphabet that the file spells them in. */
#ifndef TOKENIZER_VOCABULARY_H
#define TOKENIZER_VOCABULARY_H

#include "base/text.h"
#include "tokenizer/source.h"

struct token {
    uint32_t start, length; /* in the vocabulary's `bytes` */
    bool is_special;
};

struct merge {
    int32_t left, right;
    int32_t rank; /* from 1; 0 in an empty slot */
    int32_t result;
};

/* All zeros is empty. Both hash tables are open-addressed, and at most half full. */
struct vocabulary {
    struct token *tokens; /* by id */
    int64_t size, capacity;
    int64_t listed; /* the tokens of the model, which may leave some ids out */
    struct text bytes;
    int32_t *words; /* each token's id plus one, by the hash of its bytes */
    uint64_t word_mask;
    struct merge *merges;
    uint64_t merge_mask;
    int32_t byte_ids[256]; /* -1 for a byte that has no token */
    int32_t unknown;       /* stands for such a byte; if this is -1 too, the byte is left out */
    bool fuses_unknown;
    bool ignores_merges; /* a word that is a token stays whole */
};

/* Reads the file's "model". */
void vocabulary_read(const struct source *source, const json_t *model,
                     struct vocabulary *vocabulary);

/* Gives an id that has no token one, which merges never lead to. */
void vocabulary_add(const struct source *source, struct vocabulary *vocabulary, int64_t id,
                    const char *bytes, size_t length);

void vocabulary_free(struct vocabulary *vocabulary);

/* The id of the model's token with these bytes, or -1. */
int32_t vocabulary_find(const struct vocabulary *vocabulary, const char *bytes, size_t length);

static inline uint64_t hash_mix(uint64_t value) {
    return (value * UINT64_C(0x9E3779B97F4A7C15)) >> 32;
}

static inline uint64_t hash_bytes(const char *bytes, size_t length) {
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++) {
        hash = hash * 263 + (uint8_t)bytes[i];
    }
    return hash_mix(hash);
}

/* The slot that holds the merge of two tokens, or the empty one that would. */
static inline struct merge *vocabulary_merge(const struct vocabulary *vocabulary, int32_t left,
                                             int32_t right) {
    for (uint64_t slot = hash_mix((uint64_t)left << 24 | (uint64_t)right);; slot++) {
        struct merge *merge = &vocabulary->merges[slot & vocabulary->merge_mask];
        if (merge->rank == 0 || (merge->left == left && merge->right == right)) {
            return merge;
        }
    }
}

#endif
