/* A file of text or of JSON Lines, as sequences of tokens to train on. See docs/text-data.md. */
#ifndef DATA_CORPUS_H
#define DATA_CORPUS_H

#include "data/example.h"
#include "data/text_format.h"

/* In tokens; 2 <= length <= longest + 1. The model reads all but the last, and predicts the counted
 * ones from the second on, of which there is at least one. */
struct sequence {
    int64_t start, length;
};

struct corpus {
    uint32_t *tokens; /* ids, some with TOKEN_UNCOUNTED */
    int64_t token_count;
    struct sequence *sequences;
    int64_t sequence_count;
    const char *kind;  /* for people: "text", "documents", "completions" or "chats" */
    int64_t truncated; /* examples that were cut but still teach something */
    int64_t dropped;   /* examples with nothing to predict, after any cut */
};

/* Warns once about truncated and dropped examples, with counts and the first lines. Fails if no
 * sequence results. */
void corpus_read(hst_ctx *c, const char *path, const struct text_format *format, int64_t longest,
                 struct corpus *corpus);

/* Accepts all zeros, and a corpus whose reading failed. */
void corpus_free(struct corpus *corpus);

#endif
