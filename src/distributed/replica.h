/* The inside of a replica, and the exchange of its gradients.
 *
 * The parameters are cut into buckets from the last to the first, which is about the order in which
 * backward finishes them. The buckets go one at a time, in that order on all ranks, each as soon as
 * its gradients are whole. Its greeting says which of them each rank has, and with what weight. */
#ifndef DISTRIBUTED_REPLICA_H
#define DISTRIBUTED_REPLICA_H

#include "autograd/watch.h"
#include "core/list.h"
#include "distributed/collectives.h"

/* What a rank has of a gradient. The greatest over the ranks says how it travels. */
enum holding {
    HOLDS_NONE,
    HOLDS_SPARSE,
    HOLDS_DENSE,
};

/* A parameter that is trained. */
struct traveller {
    hst_tensor *parameter; /* borrowed from the replica's list */
    int64_t position;      /* in that */
    enum holding holding;
};

/* A run of travellers with one device and one type to travel in. */
struct bucket {
    struct traveller *travellers;
    int64_t count; /* at most GREETING_MARKS */
    hst_dtype dtype;
};

enum exchange_phase {
    EXCHANGE_WAITS_FOR_GRADIENTS,
    EXCHANGE_GREETS,
    EXCHANGE_REDUCES,
};

struct hst_replica {
    struct watch watch;
    hst_group *group;
    hst_list *parameters, *buffers;
    hst_dtype dtype;
    int64_t bucket_bytes;
    double count;
    bool is_deferred;
    bool sums; /* the gradients are weighted already, so it adds them up and takes no mean */

    /* Each has room for every parameter, and is filled anew for each exchange, since parameters can
     * be frozen, converted and moved. */
    struct traveller *travellers;
    struct bucket *buckets;
    int64_t bucket_count;

    /* The exchange at hand */
    const struct plan *plan; /* NULL if every gradient is whole */
    int64_t current;         /* bucket */
    int64_t whole_count;     /* of its travellers */
    enum exchange_phase phase;
    struct reduction reduction;
    double *factors; /* of each rank's gradients */
};

/* replica.c */

/* Gives a list's tensors rank 0's values. It needs a bookkeeping scope. */
void replica_broadcast(hst_ctx *c, const hst_replica *replica, const hst_list *list);

/* buckets.c */

void replica_fill_buckets(hst_replica *replica);

uint64_t bucket_fingerprint(const hst_replica *replica, const struct bucket *bucket);

/* exchange.c */

extern const struct watch_class replica_watch_class;

/* The whole of an exchange, with no backward. */
void replica_exchange(hst_ctx *c, hst_replica *replica);

#endif
