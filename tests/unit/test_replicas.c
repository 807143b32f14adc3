/* Groups and replicas with threads for ranks, on a transport that counts. It needs no MPI. */
#include "device/async_device.h"
#include "ranks/scenarios.h"
#include "support/check.h"

#include "distributed/group.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_RANKS = 4
};

struct letter {
    int64_t count;
    char bytes[];
};

/* Every round has a letter between each two ranks, so none gets more than one round ahead. */
static struct letter *_Atomic boxes[MOST_RANKS][MOST_RANKS][2];

struct rank {
    int64_t rank, ranks;
    void (*run)(hst_ctx *c, hst_group *group);
    double timeout;
    pthread_t thread;
    struct error error;

    const hst_parcel *parcels;
    int64_t received; /* in this round */
    int64_t rounds, bytes_sent;
    bool has_abandoned;
};

static hst_status join(void *user, void **link, int64_t *rank, int64_t *ranks, hst_fault *fault) {
    (void)fault;
    const struct rank *self = *link = user;
    *rank = self->rank;
    *ranks = self->ranks;
    return HST_OK;
}

static hst_status start(void *link, const hst_parcel *parcels, hst_fault *fault) {
    (void)fault;
    struct rank *self = link;
    self->parcels = parcels;
    self->received = 0;
    self->rounds++;
    for (int64_t to = 0; to < self->ranks; to++) {
        struct letter *letter = malloc(sizeof *letter + parcels[to].out_bytes);
        letter->count = parcels[to].out_bytes;
        if (letter->count > 0) {
            memcpy(letter->bytes, parcels[to].out, letter->count);
        }
        self->bytes_sent += letter->count;
        boxes[to][self->rank][self->rounds % 2] = letter;
    }
    return HST_OK;
}

static hst_status test(void *link, int64_t *awaited, hst_fault *fault) {
    (void)fault;
    struct rank *self = link;
    for (; self->received < self->ranks; self->received++) {
        const hst_parcel *parcel = &self->parcels[self->received];
        struct letter *letter =
            atomic_exchange(&boxes[self->rank][self->received][self->rounds % 2], NULL);
        if (!letter) {
            break;
        }
        bool fits = letter->count == parcel->in_bytes;
        if (fits && letter->count > 0) {
            memcpy(parcel->in, letter->bytes, letter->count);
        }
        free(letter);
        if (!fits) {
            return HST_ERR_CORRUPT;
        }
    }
    *awaited = self->received < self->ranks ? self->received : -1;
    return HST_OK;
}

static void leave(void *link, bool together) {
    ((struct rank *)link)->has_abandoned = !together;
}

static void *be_rank(void *argument) {
    struct rank *self = argument;
    hst_ctx *c = hst_ctx_new();
    hst_set_threads(c, 1);
    const hst_transport transport = {sizeof transport, self, join, start, test, leave};
    self->run(c, group_open(c, &transport, self->timeout));
    self->error = c->error;
    hst_ctx_free(c);
    return NULL;
}

static void empty_boxes(void) {
    for (int i = 0; i < 2 * MOST_RANKS * MOST_RANKS; i++) {
        free(atomic_exchange(&boxes[i / 2 / MOST_RANKS][i / 2 % MOST_RANKS][i % 2], NULL));
    }
}

static void run_ranks(struct scenario scenario, int64_t count) {
    struct rank ranks[MOST_RANKS];
    for (int64_t i = 0; i < count; i++) {
        ranks[i] = (struct rank){i, count, scenario.run, .timeout = 120};
        assert_int_equal(pthread_create(&ranks[i].thread, NULL, be_rank, &ranks[i]), 0);
    }
    int failures = 0;
    for (int64_t i = 0; i < count; i++) {
        pthread_join(ranks[i].thread, NULL);
        if (ranks[i].error.status != HST_OK || ranks[i].has_abandoned) {
            print_error("%s, rank %d of %d: %s\n", scenario.name, (int)i, (int)count,
                        ranks[i].error.message);
            failures++;
        }
    }
    empty_boxes();
    assert_int_equal(failures, 0);
}

static void every_scenario_holds_on_2_3_and_4_ranks(void **state) {
    async_device(*state, 0);
    for (const struct scenario *scenario = scenarios; scenario->name; scenario++) {
        for (int64_t count = 2; count <= MOST_RANKS; count++) {
            run_ranks(*scenario, count);
        }
    }
}

static void require_bytes_sent(hst_ctx *c, hst_tensor *gradient, hst_list *replacement,
                               void *group) {
    (void)gradient, (void)replacement;
    const struct rank *self = ((hst_group *)group)->link;
    require(c, self->bytes_sent > 0);
}

/* A rank sends 2 (R - 1) / R of the gradients, and a greeting for each bucket to each other. */
static void count_bytes(hst_ctx *c, hst_group *group) {
    enum {
        LENGTH = 4000
    };
    struct rank *self = group->link;
    for (hst_dtype dtype = HST_F32; dtype <= HST_BF16; dtype++) {
        hst_tensor *early = as_leaf(c, hst_ones(c, SIZES(LENGTH), HST_F32));
        hst_tensor *late = as_leaf(c, hst_ones(c, SIZES(LENGTH), HST_F32));
        hst_list *parameters = list_of(c, early);
        hst_list_append_tensor(c, parameters, NULL, late);
        hst_replica_options options;
        hst_replica_options_init(&options, sizeof options);
        options.dtype = dtype;
        options.bucket_bytes = LENGTH;
        hst_replica *replica = hst_replica_new_with(c, group, parameters, &options);

        self->bytes_sent = 0;
        int64_t rounds = self->rounds;
        hst_replica_set_deferred(c, replica, true);
        hst_backward(c, hst_sum(c, hst_mul(c, early, late)));
        require(c, self->rounds == rounds);

        hst_replica_set_deferred(c, replica, false);
        hst_tensor *hidden = hst_neg(c, early);
        hst_hook_add(c, hidden, require_bytes_sent, group, NULL);
        hst_backward(c, hst_sum(c, hst_mul(c, hidden, late)));
        int64_t each = 2 * 3 * LENGTH / 4 * hst_dtype_size(dtype) + 3 * 256;
        require(c, self->bytes_sent == 2 * each);
    }
}

static void buckets_set_off_during_the_last_backward_with_the_stated_bytes(void **state) {
    (void)state;
    run_ranks((struct scenario){"count_bytes", count_bytes}, 4);
}

/* Nothing else here crosses between the host and the device. */
static void exchange_on_device(hst_ctx *c, hst_group *group) {
    hst_tensor *weight = as_leaf(c, hst_ones(c, SIZES(100000), HST_F32));
    hst_list *parameters = list_of(c, weight);
    hst_replica_new(c, group, parameters);
    hst_ones_options options;
    hst_ones_options_init(&options, sizeof options);
    options.device = async_device(c, 0);
    hst_set_data(c, weight, hst_ones_with(c, SIZES(100000), HST_F32, &options));
    hst_backward(c, hst_sum(c, weight));
    require(c, async_device_counts().pinned_bytes >= 400000);
}

static void a_device_is_staged_through_pinned_memory(void **state) {
    async_device(*state, 0);
    hst_memory_empty_cache();
    assert_int_equal(async_device_counts().pinned_bytes, 0);
    run_ranks((struct scenario){"exchange_on_device", exchange_on_device}, 2);
}

static void sum_one(hst_ctx *c, hst_group *group) {
    hst_group_sum_(c, group, VECTOR(c, HST_F32, 1));
}

static void a_rank_gives_up_on_one_that_never_comes(void **state) {
    (void)state;
    struct rank alone = {0, 2, sum_one, .timeout = 0.01};
    be_rank(&alone);
    empty_boxes();
    assert_int_equal(alone.error.status, HST_ERR_IO);
    assert_non_null(strstr(alone.error.message, "waiting 0.01 s for rank 1"));
    assert_true(alone.has_abandoned);
}

/* The first poll lasts three times the timeout, and the round is over at the third. */
static hst_status test_with_a_stop(void *link, int64_t *awaited, hst_fault *fault) {
    (void)fault;
    struct rank *self = link;
    if (self->received++ == 0) {
        usleep((useconds_t)(3e6 * self->timeout));
    }
    *awaited = self->received < 3 ? 1 : -1;
    return HST_OK;
}

static void the_time_that_a_rank_was_itself_stopped_is_no_stall(void **state) {
    hst_ctx *c = *state;
    struct rank self = {0, 2, .timeout = 0.005};
    const hst_transport transport = {sizeof transport, &self, join, start, test_with_a_stop, leave};
    hst_scope scope = hst_scope_begin(c);
    hst_group *group = group_open(c, &transport, self.timeout);
    assert_true(group_start(c, group) && group_await(c, group, true));
    empty_boxes();
    hst_scope_end(c, scope);
    empty_boxes();
}

static void a_process_alone_is_a_group_of_one(void **state) {
    hst_ctx *c = *state;
    hst_group *group = hst_group_join(c);
    assert_int_equal(hst_group_rank(c, group), 0);
    assert_int_equal(hst_group_size(c, group), 1);
    hst_tensor *weight = LEAF(c, 2, 3);
    hst_replica_exchange(c, hst_replica_new(c, group, list_of(c, weight)));
    hst_backward(c, hst_sum(c, hst_square(c, hst_group_shard(c, group, weight))));
    hst_group_sum_(c, group, hst_grad(c, weight));
    expect_elements(c, hst_grad(c, weight), 4, 6);
}

static void bad_arguments_are_refused(void **state) {
    hst_ctx *c = *state;
    hst_group_join_with(c, &(hst_group_options){sizeof(hst_group_options), NAN});
    expect_error(c, HST_ERR_ARGUMENT, "timeout");
    hst_transport_register(c, &(hst_transport){sizeof(hst_transport), .join = join});
    expect_error(c, HST_ERR_ARGUMENT, "start, test and leave");

    hst_group *group = hst_group_join(c);
    hst_tensor *weight = LEAF(c, 1);
    hst_group_broadcast_(c, group, weight, 1);
    expect_error(c, HST_ERR_INDEX, "the root is 1");
    hst_group_shard(c, group, hst_sum(c, weight));
    expect_error(c, HST_ERR_SHAPE, "no rows");
    hst_list *parameters = list_of(c, weight);
    hst_replica_set_count(c, hst_replica_new(c, group, parameters), -1);
    expect_error(c, HST_ERR_ARGUMENT, "0 or more");
    hst_replica_new_with(c, group, parameters,
                         &(hst_replica_options){sizeof(hst_replica_options), NULL, HST_I32, 1});
    expect_error(c, HST_ERR_TYPE, "not in i32");
    hst_list_append_tensor(c, parameters, NULL, weight);
    hst_replica_new(c, group, parameters);
    expect_error(c, HST_ERR_ARGUMENT, "parameters[1] is listed twice");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(every_scenario_holds_on_2_3_and_4_ranks),
        CONTEXT_TEST(buckets_set_off_during_the_last_backward_with_the_stated_bytes),
        CONTEXT_TEST(a_device_is_staged_through_pinned_memory),
        CONTEXT_TEST(a_rank_gives_up_on_one_that_never_comes),
        CONTEXT_TEST(the_time_that_a_rank_was_itself_stopped_is_no_stall),
        CONTEXT_TEST(a_process_alone_is_a_group_of_one),
        CONTEXT_TEST(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
