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
    int64_t longest;   /* that was asked for */
    const char *kind;  /* for people: "text", "documents", "completions" or "chats" */
    int64_t truncated; /* examples that were cut but still teach something */
    int64_t dropped;   /* examples with nothing to predict, after any cut */
};

/* Running text and documents are cut into sequences of `longest_text` tokens, and other examples
 * are truncated to `longest_example`. Warns once about truncated and dropped ones, with counts and
 * the first lines. Fails if no sequence results. */
void corpus_read_by_kind(hst_ctx *c, const char *path, const struct text_format *format,
                         int64_t longest_text, int64_t longest_example, struct corpus *corpus);

static inline void corpus_read(hst_ctx *c, const char *path, const struct text_format *format,
                               int64_t longest, struct corpus *corpus) {
    corpus_read_by_kind(c, path, format, longest, longest, corpus);
}

/* Accepts all zeros, and a corpus whose reading failed. */
void corpus_free(struct corpus *corpus);

#endif
