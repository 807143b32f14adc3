/* Turns a word into tokens, by merging its bytes. */
#ifndef TOKENIZER_BPE_H
#define TOKENIZER_BPE_H

#include "tokenizer/tokenizer.h"
#include "tokenizer/vocabulary.h"

/* Room to work in, and the words that were met lately. All zeros is a new one. */
struct bpe {
    struct symbol *symbols;
    int64_t symbol_capacity;
    uint64_t *queue;
    int64_t queue_count, queue_capacity;
    struct cached_word *cache; /* NULL until enough words have come to pay for it */
    int64_t uncached_words;
};

/* Appends the word's ids, in O(length log length). `length` is from 1 to 2^30. */
void bpe_encode(hst_ctx *c, struct bpe *bpe, const struct vocabulary *vocabulary, const char *word,
                size_t length, struct token_ids *ids);

void bpe_free(struct bpe *bpe);

#endif
