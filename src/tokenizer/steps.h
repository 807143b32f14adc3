/* The inside of a tokenizer: the steps that a text passes through on its way to ids.
 *
 * Each step takes pieces of text and hands pieces to the next. Nothing reaches across the edge of
 * a piece. The whole text is the first step's one piece, and the last step's pieces are words. */
#ifndef TOKENIZER_STEPS_H
#define TOKENIZER_STEPS_H

#include "tokenizer/added.h"
#include "tokenizer/normalize.h"
#include "tokenizer/tokenizer.h"
#include "tokenizer/vocabulary.h"

enum step_kind {
    STEP_ADDED_TOKENS,
    STEP_NORMALIZE,
    STEP_SPLIT,
    STEP_PREFIX_SPACE,
    STEP_MERGE,
};

/* What becomes of a delimiter: a match of the pattern, or if that is inverted, a gap. */
enum split_behavior {
    SPLIT_ISOLATED,
    SPLIT_REMOVED,
    SPLIT_MERGED_WITH_PREVIOUS,
    SPLIT_MERGED_WITH_NEXT,
    SPLIT_CONTIGUOUS,
};

struct step {
    enum step_kind kind;
    const struct added_set *added;
    enum normal_form form;
    struct pattern pattern;
    enum split_behavior behavior;
    bool is_inverted;
};

enum {
    MOST_STEPS = 32
};

struct hst_tokenizer {
    struct object object;
    struct vocabulary vocabulary;
    struct added_set raw_added, normalized_added;
    struct step steps[MOST_STEPS];
    int step_count;
    struct token_ids frame[2]; /* by enum frame_side */
};

/* Fills a tokenizer that is all zeros from the object of a tokenizer.json. */
void tokenizer_read(const struct source *source, const json_t *root, hst_tokenizer *tokenizer);

#endif
