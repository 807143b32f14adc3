/* Texts as a batch of sparse features: each example lists the features that it has, by id. */
#ifndef BATCH_H
#define BATCH_H

#include "corpus.h"

enum feature {
    /* Floats. */
    LENGTH,             /* every text has it */
    CAPITALS,           /* their share of the letters, if there are any */
    FIRST_NUMBER,       /* its magnitude, if the text has a number */
    LINE_LENGTH,        /* the mean, if there are several lines */
    ATTRIBUTION_LENGTH, /* if it names a source */

    /* Id-score lists, of hashed n-grams. A text of one token has no pairs. */
    TOKENS,
    TOKEN_PAIRS,

    FEATURE_COUNT,
};

/* The two lists are the inputs of hst_nn_sparse_to_dense() for their kinds of feature. */
struct batch {
    hst_list *floats;
    hst_list *ngrams;
    hst_tensor *classes;
    int64_t size;
};

/* The examples of `from` that the i64 vector `picks` lists, with n-grams hashed into `rows` ids.
 * The innermost scope owns the handles. */
struct batch batch_of(hst_ctx *c, struct examples from, hst_tensor *picks, int64_t rows);

#endif
