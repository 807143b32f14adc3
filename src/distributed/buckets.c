/* Which gradients travel together. */
#include "autograd/leaf.h"
#include "distributed/replica.h"

#include <stdlib.h>

/* A 16-bit gradient loses nothing in its own type. */
static hst_dtype travelling_type(const hst_replica *replica, const hst_tensor *parameter) {
    return parameter->array.dtype == HST_F32 ? replica->dtype : parameter->array.dtype;
}

static bool suits(const hst_replica *replica, const struct bucket *bucket,
                  const hst_tensor *parameter) {
    return travelling_type(replica, parameter) == bucket->dtype &&
           tensor_device(parameter) == tensor_device(bucket->travellers[0].parameter);
}

static void move_to_front(struct traveller *front, struct traveller *chosen) {
    struct traveller moved = *chosen;
    for (; chosen > front; chosen--) {
        chosen[0] = chosen[-1];
    }
    *front = moved;
}

/* Takes the next ones that suit the first, and keeps the others in order behind them. */
static struct bucket fill_bucket(const hst_replica *replica, struct traveller *rest,
                                 int64_t rest_count) {
    struct bucket bucket = {rest, 0, travelling_type(replica, rest->parameter)};
    int64_t bytes = 0;
    for (int64_t i = 0;
         i < rest_count && bytes < replica->bucket_bytes && bucket.count < GREETING_MARKS; i++) {
        if (suits(replica, &bucket, rest[i].parameter)) {
            bytes += array_count(&rest[i].parameter->array) * dtype_size(bucket.dtype);
            move_to_front(&rest[bucket.count++], &rest[i]);
        }
    }
    return bucket;
}

/* A bucket is ready when its last gradient is, and that is the one of the earliest parameter. */
static int by_readiness(const void *left, const void *right) {
    const struct bucket *a = left;
    const struct bucket *b = right;
    return (int)(b->travellers[b->count - 1].position - a->travellers[a->count - 1].position);
}

void replica_fill_buckets(hst_replica *replica) {
    int64_t count = 0;
    for (int64_t i = replica->parameters->count - 1; i >= 0; i--) {
        hst_tensor *parameter = list_tensor_at(replica->parameters, i);
        if (parameter->is_leaf) {
            replica->travellers[count++] = (struct traveller){parameter, i, HOLDS_NONE};
        }
    }
    replica->bucket_count = 0;
    for (int64_t first = 0; first < count;) {
        struct bucket bucket = fill_bucket(replica, &replica->travellers[first], count - first);
        replica->buckets[replica->bucket_count++] = bucket;
        first += bucket.count;
    }
    qsort(replica->buckets, replica->bucket_count, sizeof *replica->buckets, by_readiness);
}

uint64_t bucket_fingerprint(const hst_replica *replica, const struct bucket *bucket) {
    const int64_t head[] = {replica->watch.serial, replica->bucket_count, bucket->dtype};
    uint64_t fingerprint = fingerprint_add(0, head, sizeof head);
    for (int64_t i = 0; i < bucket->count; i++) {
        const struct traveller *traveller = &bucket->travellers[i];
        fingerprint = fingerprint_add(fingerprint, &traveller->position, sizeof(int64_t));
        fingerprint = fingerprint_add_tensor(fingerprint, traveller->parameter);
    }
    return fingerprint;
}
