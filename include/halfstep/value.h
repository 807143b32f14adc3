/* Boxed values, and lists of them: what modules take and return, and how tensors get names. */
#ifndef HALFSTEP_VALUE_H
#define HALFSTEP_VALUE_H

#include <halfstep/types.h>

/* One value of any kind. It borrows whatever it points to. All zeros is "none". */
typedef struct hst_value {
    int64_t kind;  /* an hst_kind */
    int64_t count; /* the length of INTS, FLOATS, TENSORS and SCALARS */
    union {
        int64_t integer; /* INT, BOOL, DTYPE and DEVICE */
        double real;
        const char *text;
        hst_tensor *tensor;
        hst_generator *generator;
        hst_stream *stream;
        hst_list *list;
        const int64_t *integers;
        const double *reals;
        hst_tensor *const *tensors;
        const hst_scalar *scalars;
    } as;
} hst_value;

/* An empty list. Each entry is a value with an optional name. */
HST_API hst_list *hst_list_new(hst_ctx *c);

/* Adds a copy of `value`: handles are retained, and text and arrays are copied. `name` may be
 * NULL. A list cannot hold a list. */
HST_API hst_status hst_list_append(hst_ctx *c, hst_list *list, const char *name,
                                   const hst_value *value);

/* The same for a tensor, which must not be NULL. */
HST_API hst_status hst_list_append_tensor(hst_ctx *c, hst_list *list, const char *name,
                                          hst_tensor *tensor);

/* The number of entries. A query. */
HST_API int64_t hst_list_count(hst_ctx *c, hst_list *list);

/* The name of an entry, or "" if it has none. The list owns the text. */
HST_API const char *hst_list_name(hst_ctx *c, hst_list *list, int64_t index);

/* Fills `value` with an entry. What it points to stays the list's. */
HST_API hst_status hst_list_peek(hst_ctx *c, hst_list *list, int64_t index, hst_value *value);

/* The tensor at `index`. Fails with HST_ERR_TYPE if the entry is something else. */
HST_API hst_tensor *hst_list_tensor(hst_ctx *c, hst_list *list, int64_t index);

/* The first tensor called `name`. Fails with HST_ERR_NOT_FOUND if there is none. */
HST_API hst_tensor *hst_list_find_tensor(hst_ctx *c, hst_list *list, const char *name);

#endif
