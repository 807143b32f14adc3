/* Following values that are not finite back to where they began.
 *
 * Many such values are harmless: a mask's -inf vanishes in softmax, and a derivative may divide by
 * zero and then mask the result. So each tensor that has any is marked with their source, marks
 * pass from inputs to results, and only a source whose mark reaches the loss or a gradient is at
 * fault. */
#ifndef DOCTOR_TRAIL_H
#define DOCTOR_TRAIL_H

#include "doctor/keyed.h"
#include "doctor/measure.h"

enum source_kind {
    SOURCE_MADE,   /* by an op, from finite inputs */
    SOURCE_MASK,   /* -inf that was asked for, or came from outside */
    SOURCE_INPUT,  /* NaN or +inf that came from outside */
    SOURCE_WEIGHT, /* the same in a parameter */
};

enum {
    NAME_ROOM = 96
};

struct source {
    enum source_kind kind;
    int64_t call; /* its number among the outermost calls of the pass */
    const char *module;
    char op[NAME_ROOM];
    hst_phase phase;
    hst_dtype input, result; /* of the first floating ones; HST_DTYPE_NONE if there is none */
    bool is_negative;        /* it is -inf alone */
    bool follows_mask;       /* the op was given a mask */
    bool mask_is_outside;    /* which no op had made */
    bool serves_as_mask;     /* it came to an op that takes masks, as -inf alone */
};

static inline bool op_takes_masks(const char *title) {
    return strstr(title, "softmax") || strstr(title, "attention");
}

/* All zeros is ready. */
struct trail {
    int64_t calls;
    struct source *sources;
    int64_t count, capacity;
    struct keyed source_of_storage;
    int64_t before_write; /* the source in what the running call is about to overwrite, or -1 */
};

/* An observer's two halves. */
void trail_before(hst_ctx *c, struct trail *trail, const hst_call *call);
void trail_after(hst_ctx *c, struct trail *trail, const hst_call *call);

/* The source of what is not finite in a tensor, or NULL if no op was seen to put it there. */
const struct source *trail_source(const struct trail *trail, const hst_tensor *tensor);

/* The first source in this phase that is no mask and not just -inf, or NULL. */
const struct source *trail_first(const struct trail *trail, hst_phase phase);

void trail_free(struct trail *trail);

#endif
