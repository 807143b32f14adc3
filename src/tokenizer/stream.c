/* Runs the steps of a tokenizer on text that comes in fragments. A step works on a fragment where
 * it lies, and copies only the end that it cannot yet decide on. */
#include "io/text_file.h"
#include "tokenizer/bpe.h"
#include "tokenizer/steps.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_WORD_MIB = 16 /* merging takes 28 bytes for each of a word's */
};

enum segment {
    SEGMENT_GAP,
    SEGMENT_MATCH,
};

/* How far one step has come with its present piece. */
struct stage {
    struct text held;    /* what is undecided, after what a search may look back at */
    size_t passed;       /* in the text at hand: all before this has been handed on */
    size_t searched;     /* likewise: no token begins before this */
    size_t retry_length; /* doubles while nothing is decided, so that the work stays linear */
    bool is_open;        /* the next step has the start of a piece, and not its end */
    enum segment last;
    struct text normalized;
};

struct token_stream {
    const hst_tokenizer *tokenizer;
    hst_ctx *c; /* this and `ids` are those of the call that is running */
    struct token_ids *ids;
    struct searcher searcher;
    struct bpe bpe;
    struct stage stages[MOST_STEPS];
};

/* A part of a piece. */
struct fragment {
    const char *text;
    size_t length;
    bool ends;
};

static void feed(struct token_stream *stream, int index, struct fragment fragment);

/* Gives the step after `index` some text, or the end of its piece, or both. */
static void hand_on(struct token_stream *stream, int index, const char *text, size_t length,
                    bool ends) {
    struct stage *stage = &stream->stages[index];
    if (length > 0 || (ends && stage->is_open)) {
        stage->is_open = !ends;
        feed(stream, index + 1, (struct fragment){text, length, ends});
    }
}

/* Hands on what has not been, up to `end`. */
static void pass(struct token_stream *stream, int index, const char *text, size_t end, bool ends) {
    struct stage *stage = &stream->stages[index];
    size_t start = stage->passed;
    stage->passed = end > start ? end : start;
    hand_on(stream, index, text + start, stage->passed - start, ends);
}

static void cut_added_tokens(struct token_stream *stream, int index, struct fragment in) {
    const struct added_set *set = stream->tokenizer->steps[index].added;
    struct stage *stage = &stream->stages[index];
    if (set->count == 0) {
        stage->searched = in.length;
    }
    while (context_ok(stream->c)) {
        struct span match;
        const struct added_token *token =
            added_search(set, in.text, in.length, stage->passed, &stage->searched, in.ends, &match);
        pass(stream, index, in.text, match.start, token || in.ends);
        if (!token) {
            return;
        }
        /* The search goes on within white space that a token took. A token that it finds there
         * counts too, unless it strips to its left and so is left with nothing. */
        if (!token->strips_left || match.end > stage->passed) {
            token_ids_append(stream->c, stream->ids, &token->id, 1);
        }
        stage->passed = match.end;
    }
}

static void normalize_piece(struct token_stream *stream, int index, struct fragment in) {
    struct stage *stage = &stream->stages[index];
    stage->passed = normalize(stream->c, stream->tokenizer->steps[index].form, in.text, in.length,
                              in.ends, &stage->normalized);
    hand_on(stream, index, stage->normalized.bytes, stage->normalized.length, in.ends);
}

static bool is_delimiter(const struct step *step, enum segment segment) {
    return (segment == SEGMENT_MATCH) != step->is_inverted;
}

/* Whether two segments that follow each other belong to one piece. */
static bool joins(const struct step *step, enum segment first, enum segment second) {
    if (first == second) {
        return first == SEGMENT_GAP || step->behavior == SPLIT_CONTIGUOUS;
    }
    return step->behavior ==
           (is_delimiter(step, second) ? SPLIT_MERGED_WITH_PREVIOUS : SPLIT_MERGED_WITH_NEXT);
}

/* Hands on the text up to `end`, which is a match, or a gap that may go on unless it `is_whole`. */
static void pass_segment(struct token_stream *stream, int index, const char *text, size_t end,
                         enum segment segment, bool is_whole) {
    const struct step *step = &stream->tokenizer->steps[index];
    struct stage *stage = &stream->stages[index];
    if (end <= stage->passed) {
        return;
    }
    if (stage->is_open && !joins(step, stage->last, segment)) {
        hand_on(stream, index, "", 0, true);
    }
    stage->last = segment;
    if (step->behavior == SPLIT_REMOVED && is_delimiter(step, segment)) {
        stage->passed = end;
        return;
    }
    /* A piece that ends at once needs no copy. */
    bool stands_alone = step->behavior == SPLIT_ISOLATED || step->behavior == SPLIT_REMOVED;
    pass(stream, index, text, end, is_whole && stands_alone);
}

static void split_piece(struct token_stream *stream, int index, struct fragment in) {
    const struct pattern *pattern = &stream->tokenizer->steps[index].pattern;
    const struct stage *stage = &stream->stages[index];
    bool found = true;
    while (found && stage->passed < in.length && context_ok(stream->c)) {
        struct span match;
        found = pattern_search(stream->c, pattern, &stream->searcher, in.text, in.length,
                               stage->passed, in.ends, &match);
        pass_segment(stream, index, in.text, match.start, SEGMENT_GAP, found || in.ends);
        if (found) {
            pass_segment(stream, index, in.text, match.end, SEGMENT_MATCH, true);
        }
    }
    hand_on(stream, index, "", 0, in.ends);
}

static void prefix_space(struct token_stream *stream, int index, struct fragment in) {
    if (!stream->stages[index].is_open && in.length > 0 && in.text[0] != ' ') {
        hand_on(stream, index, " ", 1, false);
    }
    pass(stream, index, in.text, in.length, in.ends);
}

static void check_length(hst_ctx *c, size_t length) {
    if (length > (size_t)LONGEST_WORD_MIB << 20) {
        context_fail(c, HST_ERR_UNSUPPORTED, TOKENIZER, "the text has a word of more than %d MiB",
                     LONGEST_WORD_MIB);
    }
}

static void merge_piece(struct token_stream *stream, struct fragment in) {
    check_length(stream->c, in.length);
    if (in.ends && in.length > 0 && context_ok(stream->c)) {
        bpe_encode(stream->c, &stream->bpe, &stream->tokenizer->vocabulary, in.text, in.length,
                   stream->ids);
    }
}

static void run_step(struct token_stream *stream, int index, struct fragment in) {
    switch (stream->tokenizer->steps[index].kind) {
    case STEP_ADDED_TOKENS:
        cut_added_tokens(stream, index, in);
        break;
    case STEP_NORMALIZE:
        normalize_piece(stream, index, in);
        break;
    case STEP_SPLIT:
        split_piece(stream, index, in);
        break;
    case STEP_PREFIX_SPACE:
        prefix_space(stream, index, in);
        break;
    case STEP_MERGE:
        merge_piece(stream, in);
        break;
    }
}

static void hold(hst_ctx *c, struct stage *stage, const char *text, size_t length) {
    text_append_bytes(&stage->held, text, length);
    if (stage->held.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, TOKENIZER, "out of memory for a word");
    }
}

/* Keeps the end of the text at hand, which may be what is held already. */
static void keep_undecided(hst_ctx *c, const struct step *step, struct stage *stage,
                           struct fragment in) {
    size_t start = stage->passed;
    size_t reach = step->pattern.reach;
    if (step->kind == STEP_ADDED_TOKENS) {
        start = stage->searched < start ? stage->searched : start;
        reach = step->added->count > 0;
    }
    check_length(c, in.length - start);
    start = start > reach ? start - reach : 0;
    start = start < in.length ? utf8_start(in.text, start) : start;
    if (in.text == stage->held.bytes) {
        stage->held.length -= start;
        memmove(stage->held.bytes, in.text + start, stage->held.length);
    } else {
        hold(c, stage, in.text + start, in.length - start);
    }
    stage->passed -= start;
    stage->searched -= step->kind == STEP_ADDED_TOKENS ? start : 0;
    stage->retry_length = 2 * (stage->held.length - stage->passed);
}

static void feed(struct token_stream *stream, int index, struct fragment fragment) {
    struct stage *stage = &stream->stages[index];
    if (stage->held.length > 0) {
        hold(stream->c, stage, fragment.text, fragment.length);
        fragment.text = stage->held.bytes;
        fragment.length = stage->held.length;
        if (!fragment.ends && fragment.length < stage->retry_length) {
            return;
        }
    }
    if (!context_ok(stream->c)) {
        return;
    }
    run_step(stream, index, fragment);
    if (fragment.ends) {
        stage->held.length = stage->passed = stage->searched = 0;
    } else if (context_ok(stream->c)) {
        keep_undecided(stream->c, &stream->tokenizer->steps[index], stage, fragment);
    }
}

struct token_stream *token_stream_new(hst_ctx *c, const hst_tokenizer *tokenizer) {
    struct token_stream *stream = context_allocate(c, TOKENIZER, 1, sizeof *stream);
    if (!stream) {
        return NULL;
    }
    stream->tokenizer = tokenizer;
    searcher_start(c, &stream->searcher);
    if (!context_ok(c)) {
        token_stream_free(stream);
        return NULL;
    }
    return stream;
}

void token_stream_feed(hst_ctx *c, struct token_stream *stream, const char *text, size_t length,
                       bool ends, struct token_ids *ids) {
    if (!context_ok(c)) {
        return;
    }
    size_t valid = utf8_valid_length(text, length);
    if (valid < length) {
        context_fail(c, HST_ERR_ARGUMENT, TOKENIZER, "byte %zu of the text, 0x%02X, is not UTF-8",
                     valid, (uint8_t)text[valid]);
        return;
    }
    stream->c = c;
    stream->ids = ids;
    searcher_allow_for(&stream->searcher, length);
    feed(stream, 0, (struct fragment){length > 0 ? text : "", length, ends});
}

bool token_stream_read(hst_ctx *c, struct token_stream *stream, struct text_file *file,
                       struct token_ids *ids) {
    size_t length;
    const char *text = text_file_peek(c, file, &length);
    token_stream_feed(c, stream, text, length, length == 0, ids);
    if (length > 0) {
        text_file_skip(file, length);
    }
    return length > 0 && context_ok(c);
}

void token_stream_free(struct token_stream *stream) {
    if (!stream) {
        return;
    }
    for (int i = 0; i < MOST_STEPS; i++) {
        text_free(&stream->stages[i].held);
        text_free(&stream->stages[i].normalized);
    }
    searcher_free(&stream->searcher);
    bpe_free(&stream->bpe);
    free(stream);
}
