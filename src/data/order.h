/* The order in which examples are drawn: a fresh shuffle for each epoch. It depends on the seed and
 * the epoch alone, so a run can continue from any place in it. */
#ifndef DATA_ORDER_H
#define DATA_ORDER_H

#include <halfstep/types.h>

struct data_order {
    uint64_t seed;
    int64_t count; /* the examples in an epoch */
    int64_t epoch;
    int64_t sample;      /* how many of this epoch's have been drawn */
    hst_tensor *shuffle; /* this epoch's, retained; NULL until it is needed */
};

/* The indices of the next `most` examples, or of all that the epoch has left. */
hst_tensor *data_order_next(hst_ctx *c, struct data_order *order, int64_t most);

void data_order_release(struct data_order *order);

#endif
