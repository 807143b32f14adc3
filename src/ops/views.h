/* What the ops that rearrange dimensions have in common. */
#ifndef OPS_VIEWS_H
#define OPS_VIEWS_H

#include "ops/shapes.h"

/* A tensor that sees `array` within the storage of `self`, owned by the innermost scope. */
hst_tensor *view_of(hst_ctx *c, const char *origin, hst_tensor *self, const struct array *array);

/* Like wrap_dim(), for ops to which a tensor of rank 0 has no dimension. */
int existing_dim(struct error *error, const char *origin, const struct array *array, int64_t dim);

/* The index that a new dimension gets, which may count from the end; -1 after an error. */
int inserted_dim(struct error *error, const char *origin, const struct array *array, int64_t dim);

/* Sizes that nothing has checked yet, with room for more than a tensor can have. */
struct size_list {
    int64_t at[2 * HST_MAX_RANK];
    int64_t count;
};

static inline struct ints size_list_ints(const struct size_list *list) {
    return (struct ints){list->at, list->count};
}

/* The sizes of `array`, with `removed` of them from `first` on replaced by `inserted`, which holds
 * at most HST_MAX_RANK. */
struct size_list sizes_spliced(const struct array *array, int first, int removed,
                               struct ints inserted);

#endif
