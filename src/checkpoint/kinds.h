/* What a checkpoint can hold. Every item comes down to a state: a list of named values. */
#ifndef CHECKPOINT_KINDS_H
#define CHECKPOINT_KINDS_H

#include "core/list.h"

/* In the order in which loads commit, so that an optimizer finds its parameters loaded. A
 * generator is first, since a supplied one may yet refuse. */
enum item_kind {
    ITEM_GENERATOR,
    ITEM_MODULE,
    ITEM_TENSOR,
    ITEM_SCALER,
    ITEM_OPTIMIZER,
    ITEM_VALUE,
    ITEM_POSITION,
    ITEM_KIND_COUNT,
};

struct item {
    char *name;
    enum item_kind kind;
    void *handle; /* for a value or a position, its state */
};

struct item_class {
    const char *name; /* as files have it */

    /* A value and a position have none of the rest. */
    const struct object_class *handles;
    /* The state shares the handle's memory, and the innermost scope owns it. */
    hst_list *(*state)(hst_ctx *c, const char *origin, void *handle);
    /* Does every check and allocation of a load, in a no-grad scope that then owns the result.
     * It may use up `state`. */
    void *(*prepare)(hst_ctx *c, const char *origin, const struct item *item, hst_list *state);
    void (*commit)(void *prepared);
};

extern const struct item_class item_classes[ITEM_KIND_COUNT];

/* These two serve states that are all ints, one for each of `keys`, which ends with NULL. */
hst_list *state_of_integers(hst_ctx *c, const char *const *keys, const int64_t *integers);
bool integers_of_state(hst_ctx *c, const char *origin, const hst_list *state,
                       const char *const *keys, int64_t *integers);

extern const char *const position_keys[];

#endif
