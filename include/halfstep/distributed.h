/* Data-parallel training: several processes, the ranks of a group, train one model. Each holds a
 * replica of it and takes a share of every batch. docs/distributed.md is the guide.
 *
 *     hst_group *group = hst_group_join(c);
 *     hst_replica_new(c, group, hst_module_parameters(c, model));
 *     ... picks = hst_group_shard(c, group, picks); ...
 *
 * A call that is marked as collective must be made by all ranks, in the same order. Ranks that do
 * different things, or find that one has left, all fail with HST_ERR_STATE. A rank whose backward
 * fails passes its error on. One that waits past the timeout fails with HST_ERR_IO. After any of
 * these the group is of no more use. One thread at a time may use a group and its replicas. */
#ifndef HALFSTEP_DISTRIBUTED_H
#define HALFSTEP_DISTRIBUTED_H

#include <halfstep/backend.h>

typedef struct hst_group hst_group;
typedef struct hst_replica hst_replica;

/* The processes that a launcher such as mpiexec started together, or else this one alone, which
 * needs no MPI. Collective. Fails with HST_ERR_UNSUPPORTED if there is a launcher, but the MPI
 * plug-in is missing or is for another MPI.
 *
 * Releasing the group leaves it, which waits until the other ranks leave too, or notice. */
HST_API hst_group *hst_group_join(hst_ctx *c);

typedef struct hst_group_options {
    uint64_t size;
    double timeout; /* 600: the seconds that a rank waits for another in a collective call */
} hst_group_options;

HST_API void hst_group_options_init(hst_group_options *options, size_t size);
HST_API hst_group *hst_group_join_with(hst_ctx *c, const hst_group_options *options);

/* This rank, from 0, and the number of ranks. Queries. */
HST_API int64_t hst_group_rank(hst_ctx *c, hst_group *group);
HST_API int64_t hst_group_size(hst_ctx *c, hst_group *group);

/* A view of this rank's run of the rows of `tensor`. The runs differ in length by one at most, the
 * longer ones first, and may be empty. */
HST_API hst_tensor *hst_group_shard(hst_ctx *c, hst_group *group, hst_tensor *tensor);

/* Replace a tensor on every rank with the sum over the ranks, which is taken in their order and in
 * f32 or wider, or with that of `root`. Collective. Autograd does not record them, and they fail
 * with HST_ERR_STATE within a backward that exchanges gradients. */
HST_API hst_status hst_group_sum_(hst_ctx *c, hst_group *group, hst_tensor *tensor);
HST_API hst_status hst_group_broadcast_(hst_ctx *c, hst_group *group, hst_tensor *tensor,
                                        int64_t root);

/* Gives every rank the values of rank 0's `parameters`. From then on, for as long as the handle
 * lives, a backward into any of them is collective, and leaves each rank with the same mean of all
 * ranks' gradients. A parameter that no rank used gets none. A scaler's step and unscale become
 * collective too, so the ranks skip together and keep one scale. So does an optimizer's first step
 * on 16-bit parameters, in which it takes rank 0's masters and seed of stochastic rounding.
 *
 * Collective. Fails with HST_ERR_SHAPE, naming the first difference, unless all ranks list the same
 * names, types and sizes, and with HST_ERR_ARGUMENT if a parameter is listed twice or is in another
 * replica. */
HST_API hst_replica *hst_replica_new(hst_ctx *c, hst_group *group, hst_list *parameters);

typedef struct hst_replica_options {
    uint64_t size;
    hst_list *buffers;    /* NULL; they too get rank 0's values, at first and in each exchange */
    int64_t dtype;        /* HST_F32; or the 16-bit type that f32 gradients travel in */
    int64_t bucket_bytes; /* 4 MiB: gradients set off once there are this many */
} hst_replica_options;

HST_API void hst_replica_options_init(hst_replica_options *options, size_t size);
HST_API hst_replica *hst_replica_new_with(hst_ctx *c, hst_group *group, hst_list *parameters,
                                          const hst_replica_options *options);

/* How many samples or tokens this rank's gradients are the mean of, which is their weight in the
 * mean over the ranks. It is 1 at first. With 0 the rank's gradients and losses are ignored. */
HST_API hst_status hst_replica_set_count(hst_ctx *c, hst_replica *replica, double count);

/* While this is set, backward only accumulates. Unset it for the last backward of a step. */
HST_API hst_status hst_replica_set_deferred(hst_ctx *c, hst_replica *replica, bool deferred);

/* Exchanges the gradients as they are, in place of that last backward. A rank that has no examples
 * calls it where the others run backward. Collective. */
HST_API hst_status hst_replica_exchange(hst_ctx *c, hst_replica *replica);

/* Transports, which carry bytes between the ranks. The core does all the arithmetic. */

/* What goes to one other rank and what comes from it. Either may have no bytes. */
typedef struct hst_parcel {
    const void *out;
    int64_t out_bytes;
    void *in;
    int64_t in_bytes; /* that rank's `out_bytes` */
} hst_parcel;

/* Every callback is required. Later versions add fields at the end. */
typedef struct hst_transport {
    uint64_t size;
    void *user;

    /* Makes a new group of all the processes. `link` is for the other callbacks. */
    hst_status (*join)(void *user, void **link, int64_t *rank, int64_t *ranks, hst_fault *fault);

    /* Begins a round, and does not wait. There is a parcel in the host's memory for each rank, and
     * its own is empty. All ranks go through the same rounds, one at a time, and the parcels last
     * until the round is over. */
    hst_status (*start)(void *link, const hst_parcel *parcels, hst_fault *fault);

    /* Makes progress, and does not wait. Gives a rank whose parcel is still under way, or -1 once
     * the round is over. */
    hst_status (*test)(void *link, int64_t *awaited, hst_fault *fault);

    /* Ends the link. Unless all ranks leave `together`, it abandons any round, must not wait for
     * the others, and should see to it that they end when this process does. */
    void (*leave)(void *link, bool together);
} hst_transport;

/* Copies `transport`, and makes later groups use it in place of MPI. */
HST_API hst_status hst_transport_register(hst_ctx *c, const hst_transport *transport);

#endif
