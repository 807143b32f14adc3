/* Added tokens, which are cut out of a text before it is split into words. */
#ifndef TOKENIZER_ADDED_H
#define TOKENIZER_ADDED_H

#include "tokenizer/pattern.h"

struct added_token {
    int32_t id;
    bool strips_left, strips_right; /* it takes the white space on that side with it */
    bool is_single_word;            /* it does not count next to a letter or a digit */
};

/* A trie of their bytes. All zeros is an empty set. */
struct added_set {
    struct added_node *nodes; /* the first is never used, so that 0 can mean none */
    int64_t count, capacity;
    int32_t roots[256]; /* by the first byte */
    bool strips_left;   /* some token does */
};

/* False if the set has these bytes already. `length` is not 0. */
bool added_insert(hst_ctx *c, struct added_set *set, const char *bytes, size_t length,
                  struct added_token token);

void added_free(struct added_set *set);

/* Finds the leftmost token from byte `*from` on, the longest of those, and moves `*from` past it.
 * `match` includes the white space that it takes, though none before `floor`. If there is no token,
 * or if one depends on text that is still to come, the result is NULL, and no match can begin
 * before `match->start`. */
const struct added_token *added_search(const struct added_set *set, const char *text, size_t length,
                                       size_t floor, size_t *from, bool ends, struct span *match);

#endif
