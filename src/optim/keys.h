/* The names in an optimizer's state. They are part of the checkpoint format, so they never change.
 */
#ifndef OPTIM_KEYS_H
#define OPTIM_KEYS_H

#include "optim/optimizer.h"

extern const char *const rule_names[RULE_COUNT];
extern const char *const decay_names[DECAY_COUNT];

/* PyTorch's, with NULL past the last that a rule can have. */
extern const char *const moment_names[RULE_COUNT][MAX_MOMENTS];

/* Builds keys, "PREFIX.FIELD", in a buffer that the innermost scope owns. */
struct keys {
    const struct optimizer *optimizer;
    bool *is_repeat; /* for each slot: an earlier one has its name */
    char *text;
    size_t room;
    size_t prefix_length;
};

/* Starts with no prefix. */
bool keys_init(hst_ctx *c, const char *origin, struct keys *keys,
               const struct optimizer *optimizer);

/* The prefix becomes "groups.NUMBER." */
void keys_enter_group(struct keys *keys, int64_t group);

/* The prefix becomes "state.NAME.", or "state.NAME#POSITION." for a name that is a repeat. */
void keys_enter_slot(struct keys *keys, int64_t position);

/* Valid until the next call. */
const char *keys_field(struct keys *keys, const char *field);

#endif
