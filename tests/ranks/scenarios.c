#include "ranks/scenarios.h"

#include "device/async_device.h"
#include "support/check.h"

#include "core/context.h"
#include "core/half.h"
#include "training/trainer.h"

enum {
    INPUTS = 6,
    HIDDEN = 17,
    CLASSES = 5,
};

void require_at(hst_ctx *c, bool holds, const char *text, int line) {
    if (!holds) {
        context_fail(c, HST_ERR_CALLBACK, NULL, "line %d: %s does not hold", line, text);
    }
}

void require_error(hst_ctx *c, hst_status status, const char *fragment) {
    if (hst_error(c) == status && strstr(hst_error_message(c), fragment)) {
        hst_error_clear(c);
    } else {
        context_fail(c, HST_ERR_CALLBACK, NULL, "there is no error with \"%s\"", fragment);
    }
}

static bool is_last(hst_ctx *c, hst_group *group) {
    return hst_group_rank(c, group) + 1 == hst_group_size(c, group);
}

static double greatest_gap(hst_ctx *c, hst_tensor *a, hst_tensor *b) {
    hst_tensor *gap = hst_sub(c, hst_to(c, hst_to_device(c, hst_detach(c, a), HST_CPU), HST_F64),
                              hst_to(c, hst_to_device(c, hst_detach(c, b), HST_CPU), HST_F64));
    return hst_item(c, hst_max(c, hst_abs(c, gap)));
}

static void require_same_everywhere(hst_ctx *c, hst_group *group, hst_list *tensors) {
    for (int64_t i = 0; i < hst_list_count(c, tensors) && hst_ok(c); i++) {
        hst_tensor *own = hst_detach(c, hst_list_tensor(c, tensors, i));
        hst_tensor *first = hst_clone(c, own);
        if (hst_group_rank(c, group) != 0) {
            hst_fill_(c, first, hst_int(77));
        }
        hst_group_broadcast_(c, group, first, 0);
        require(c, hst_ok(c) && same_bits(c, own, first));
    }
}

static hst_replica *replicate(hst_ctx *c, hst_group *group, hst_list *parameters, hst_dtype dtype) {
    hst_replica_options options;
    hst_replica_options_init(&options, sizeof options);
    options.dtype = dtype;
    options.bucket_bytes = 64;
    return hst_replica_new_with(c, group, parameters, &options);
}

/* Training */

struct setup {
    hst_dtype precision, exchange;
    bool at_o2, on_device;
    int64_t parts; /* of a rank's share, which it accumulates */
    double bound;
};

/* With no group it is one process on the whole of each batch. */
static hst_list *train(hst_ctx *c, hst_group *group, struct setup setup) {
    hst_seed(c, group ? (uint64_t)hst_group_rank(c, group) : 0);
    hst_module *model = make_mlp(c, INPUTS, HIDDEN, CLASSES);
    hst_list *parameters = hst_module_parameters(c, model);
    hst_replica *replica = group ? replicate(c, group, parameters, setup.exchange) : NULL;
    hst_device device =
        group && setup.on_device ? async_device(c, (int)hst_group_rank(c, group) % 2) : HST_CPU;
    hst_module_to_device(c, model, device);
    hst_optim *optim = hst_optim_sgd(c, parameters, 0.25);
    hst_optim_set_clip_norm(c, optim, 0.75);
    if (setup.at_o2) {
        hst_amp_decorate(c, model, setup.precision, &optim, 1, (const char *[]){"*.bias"}, 1);
    }
    if (setup.precision == HST_F16) {
        hst_scaler *scaler = hst_scaler_new(c);
        hst_scaler_set_scale(c, scaler, 256);
        optim = hst_optim_scaled(c, optim, scaler);
    }

    /* The first leaves all ranks but one with no example. */
    const int64_t batch_sizes[] = {1, 13, 7, 24};
    hst_seed(c, 99);
    for (int step = 0; step < COUNT_OF(batch_sizes); step++) {
        hst_tensor *inputs = random_tensor(c, HST_F32, SIZES(batch_sizes[step], INPUTS));
        hst_tensor *labels = hst_randint(c, CLASSES, SIZES(batch_sizes[step]));
        inputs = hst_to_device(c, group ? hst_group_shard(c, group, inputs) : inputs, device);
        labels = hst_to_device(c, group ? hst_group_shard(c, group, labels) : labels, device);
        int64_t count = hst_tensor_count(c, labels);
        int64_t most = divide_up(count, group ? setup.parts : 1);
        if (replica) {
            hst_replica_set_count(c, replica, (double)count);
        }
        for (int64_t first = 0; first < count; first += most) {
            int64_t length = min_i64(most, count - first);
            if (replica) {
                hst_replica_set_deferred(c, replica, first + length < count);
            }
            hst_tensor *loss =
                loss_in_region(c, setup.precision, model, hst_narrow(c, inputs, 0, first, length),
                               hst_narrow(c, labels, 0, first, length));
            hst_optim_backward(c, optim, loss, (double)length / (double)count);
        }
        if (count == 0) {
            hst_replica_exchange(c, replica);
        }
        hst_optim_step(c, optim);
        hst_optim_zero_grad(c, optim);
    }
    require(c, hst_optim_applied_steps(c, optim) == COUNT_OF(batch_sizes));
    return parameters;
}

static void compare_with_one_process(hst_ctx *c, hst_group *group, struct setup setup) {
    hst_list *alone = train(c, NULL, setup);
    hst_list *shared = train(c, group, setup);
    for (int64_t i = 0; i < hst_list_count(c, alone); i++) {
        require(c, greatest_gap(c, hst_list_tensor(c, alone, i), hst_list_tensor(c, shared, i)) <=
                       setup.bound);
    }
    require_same_everywhere(c, group, shared);
}

/* The weights are below 1, and four clipped steps move them by less than 1. So a bound is a few
 * roundings at 1 in the narrowest type that is used. */
static void ranks_match_one_process_and_hold_the_same_bits(hst_ctx *c, hst_group *group) {
    const struct setup setups[] = {
        {HST_F32, HST_F32, .parts = 1, .bound = 0x1p-21},
        {HST_F32, HST_F32, .parts = 3, .bound = 0x1p-21},
        {HST_F32, HST_BF16, .parts = 1, .bound = 0x1p-8},
        {HST_F16, HST_F16, .parts = 2, .bound = 0x1p-10},
        {HST_F16, HST_F32, .at_o2 = true, .parts = 1, .bound = 0x1p-10},
    };
    for (int i = 0; i < COUNT_OF(setups); i++) {
        compare_with_one_process(c, group, setups[i]);
    }
}

static void ranks_on_devices_match_one_process(hst_ctx *c, hst_group *group) {
    compare_with_one_process(
        c, group,
        (struct setup){HST_F32, HST_F32, .on_device = true, .parts = 2, .bound = 0x1p-21});
    compare_with_one_process(
        c, group, (struct setup){HST_F16, HST_F16, true, true, .parts = 1, .bound = 0x1p-10});
}

/* Each rank has drawn its own weights, and made its own masters or seed, before the replica. */
static void ranks_take_rank_0s_masters_and_seed_of_rounding(hst_ctx *c, hst_group *group) {
    for (int is_compact = 0; is_compact < 2; is_compact++) {
        hst_list *results[2];
        for (int is_shared = 0; is_shared < 2; is_shared++) {
            uint64_t seed = is_shared ? (uint64_t)hst_group_rank(c, group) : 0;
            hst_seed(c, seed);
            hst_module *model = make_mlp(c, INPUTS, HIDDEN, CLASSES);
            hst_list *parameters = results[is_shared] = hst_module_parameters(c, model);
            hst_optim *optim = hst_optim_adamw(c, parameters, 1e-3);
            if (is_compact) {
                hst_optim_set_compact(c, optim, seed);
            }
            hst_amp_decorate(c, model, HST_BF16, &optim, 1, NULL, 0);
            if (is_shared) {
                hst_replica_new(c, group, parameters);
            }
            for (int step = 0; step < 3; step++) {
                hst_optim_backward_step(c, optim, hst_sum(c, hst_list_tensor(c, parameters, 0)));
            }
        }
        require(c, hst_ok(c) && same_bits(c, hst_list_tensor(c, results[0], 0),
                                          hst_list_tensor(c, results[1], 0)));
    }
}

static void a_parameter_that_is_thawed_later_is_exchanged(hst_ctx *c, hst_group *group) {
    hst_tensor *weight = VECTOR(c, HST_F32, 1);
    hst_replica_new(c, group, list_of(c, weight));
    hst_set_requires_grad(c, weight, true);
    hst_backward(c, hst_mul_scalar(c, weight, hst_int(hst_group_rank(c, group))));
    double wanted = (double)(hst_group_size(c, group) - 1) / 2;
    require(c, fabs(hst_item(c, hst_grad(c, weight)) - wanted) <= 0x1p-22);
}

/* The counts 1, 1, 2, 4 make each weight a power of two, so the f32 sum is exact. */
static void a_16_bit_mean_is_rounded_once(hst_ctx *c, hst_group *group) {
    enum {
        LENGTH = 1001
    };
    int64_t ranks = hst_group_size(c, group);
    hst_tensor *weights = as_leaf(c, hst_zeros(c, SIZES(LENGTH), HST_F32));
    hst_replica *replica = replicate(c, group, list_of(c, weights), HST_BF16);
    double wanted[LENGTH] = {0};
    for (int64_t rank = 0; rank < ranks; rank++) {
        double count = rank == 0 ? 1 : 1 << (rank - 1);
        float own[LENGTH];
        for (int i = 0; i < LENGTH; i++) {
            own[i] = 1 + (float)((i + 1) * (37 + 50 * rank) % 509) / 509;
            wanted[i] += bf16_to_f32(f32_to_bf16(own[i])) * count / (1 << (ranks - 1));
        }
        if (rank == hst_group_rank(c, group)) {
            hst_replica_set_count(c, replica, count);
            hst_tensor *gradient = hst_tensor_from(c, own, LENGTH, HST_F32, SIZES(LENGTH));
            hst_backward(c, hst_sum(c, hst_mul(c, weights, gradient)));
        }
    }
    float mean[LENGTH] = {0};
    hst_tensor_read(c, hst_grad(c, weights), mean, LENGTH, HST_F32);
    for (int i = 0; i < LENGTH; i++) {
        require(c, mean[i] == bf16_to_f32(f64_to_bf16(wanted[i])));
    }
}

static void a_parameter_gets_a_gradient_only_if_some_rank_used_it(hst_ctx *c, hst_group *group) {
    hst_tensor *common = LEAF(c, 1), *rare = LEAF(c, 1), *unused = LEAF(c, 1);
    hst_list *parameters = list_of(c, common);
    hst_list_append_tensor(c, parameters, NULL, rare);
    hst_list_append_tensor(c, parameters, NULL, unused);
    hst_replica_new(c, group, parameters);
    hst_backward(c, is_last(c, group) ? hst_add(c, common, rare) : hst_clone(c, common));
    require(c, fabs(hst_item(c, hst_grad(c, common)) - 1) <= 0x1p-23);
    require(c, hst_item(c, hst_grad(c, rare)) == (float)(1.0 / (double)hst_group_size(c, group)));
    require(c, hst_grad(c, unused) == NULL);
}

/* Rank r names rows 0 and r, but rank 0 none; in the second pass rank 0's gradient is dense. */
static void exchange_table(hst_ctx *c, hst_group *group, hst_device device) {
    int64_t rank = hst_group_rank(c, group), ranks = hst_group_size(c, group);
    hst_tensor *table = as_leaf(c, hst_to_device(c, hst_zeros(c, SIZES(9, 2), HST_F32), device));
    hst_replica *replica = hst_replica_new(c, group, list_of(c, table));
    hst_tensor *rows = hst_to_device(c, VECTOR(c, HST_I64, 0, (double)rank), device);
    hst_tensor *ones = hst_to_device(c, hst_ones(c, SIZES(2, 2), HST_F32), device);
    for (int has_dense = 0; has_dense < 2; has_dense++) {
        hst_set_grad(c, table, rank > 0 ? hst_sparse_new(c, rows, ones, 9) : NULL);
        if (rank == 0 && has_dense) {
            hst_backward(c, hst_sum(c, table));
        } else {
            hst_replica_exchange(c, replica);
        }
        hst_tensor *gradient = hst_grad(c, table);
        require(c, hst_tensor_layout(c, gradient) == (has_dense ? HST_STRIDED : HST_SPARSE_ROWS));
        double mean[9][2] = {0};
        hst_tensor_read(c, hst_to_dense(c, gradient), mean, 18, HST_F64);
        for (int row = 0; row < 9; row++) {
            double sum = has_dense + (row == 0 ? (double)ranks - 1 : row < ranks);
            require(c, fabs(mean[row][1] - sum / (double)ranks) <= 0x1p-22);
        }
        require_same_everywhere(c, group, list_of(c, hst_to_dense(c, gradient)));
    }
}

static void sparse_gradients_stay_sparse_unless_a_rank_has_a_dense_one(hst_ctx *c,
                                                                       hst_group *group) {
    exchange_table(c, group, HST_CPU);
    exchange_table(c, group, async_device(c, 0));
}

static void buffers_follow_rank_0(hst_ctx *c, hst_group *group) {
    double rank = (double)hst_group_rank(c, group);
    hst_tensor *weight = LEAF(c, 1);
    hst_tensor *mean = VECTOR(c, HST_F32, 5 + rank), *count = VECTOR(c, HST_I64, 7 + rank);
    hst_replica_options options;
    hst_replica_options_init(&options, sizeof options);
    options.buffers = list_of(c, mean);
    hst_list_append_tensor(c, options.buffers, NULL, count);
    hst_replica_new_with(c, group, list_of(c, weight), &options);
    require(c, hst_item(c, mean) == 5 && hst_item(c, count) == 7);
    hst_fill_(c, mean, hst_float(3 + rank));
    hst_backward(c, hst_clone(c, weight));
    require(c, hst_item(c, mean) == 3);
}

static void two_replicas_share_one_backward(hst_ctx *c, hst_group *group) {
    hst_tensor *a = LEAF(c, 1), *b = LEAF(c, 1);
    hst_replica_new(c, group, list_of(c, a));
    hst_replica_new(c, group, list_of(c, b));
    hst_replica_new(c, group, list_of(c, a));
    require_error(c, HST_ERR_ARGUMENT, "in another replica");
    hst_tensor *scaled = hst_mul_scalar(c, a, hst_int(hst_group_rank(c, group)));
    hst_backward(c, is_last(c, group) ? hst_add(c, scaled, b) : hst_add(c, b, scaled));
    double wanted = (double)(hst_group_size(c, group) - 1) / 2;
    require(c, fabs(hst_item(c, hst_grad(c, a)) - wanted) <= 0x1p-22);
    require(c, fabs(hst_item(c, hst_grad(c, b)) - 1) <= 0x1p-22);
}

static void a_sum_keeps_every_bit_of_an_integer(hst_ctx *c, hst_group *group) {
    int64_t ranks = hst_group_size(c, group);
    int64_t numbers[] = {(INT64_C(1) << 60) + 1, hst_group_rank(c, group)};
    hst_tensor *tensor = hst_tensor_from(c, numbers, 2, HST_I64, SIZES(2));
    hst_group_sum_(c, group, tensor);
    hst_tensor_read(c, tensor, numbers, 2, HST_I64);
    require(c, numbers[0] == ranks * ((INT64_C(1) << 60) + 1));
    require(c, numbers[1] == ranks * (ranks - 1) / 2);
}

static hst_tensor *loss_that_draws(hst_ctx *c, hst_module *model, const void *draws) {
    hst_tensor *inputs = random_tensor(c, HST_F32, SIZES(1, INPUTS));
    hst_list_append_tensor(c, (hst_list *)draws, NULL, inputs);
    return hst_sum(c, hst_forward(c, model, inputs));
}

/* Rank r draws r + 1 times, and yet the generator that a checkpoint saves is the same on all. */
static void a_trainers_ranks_draw_apart_and_keep_one_generator(hst_ctx *c, hst_group *group) {
    struct trainer_settings settings = {.level = HST_O1, .lr = 1e-3, .group = group};
    struct trainer trainer = trainer_new(c, settings, make_mlp(c, INPUTS, HIDDEN, CLASSES));
    hst_list *draws = hst_list_new(c);
    const struct micro_batch parts[] = {{draws, 1}, {draws, 1}, {draws, 1}, {draws, 1}};
    int64_t rank = hst_group_rank(c, group);
    trainer_accumulate(c, &trainer, loss_that_draws, parts, rank + 1);
    hst_tensor *own = hst_list_tensor(c, draws, 0), *first = hst_clone(c, own);
    hst_group_broadcast_(c, group, first, 0);
    require(c, hst_ok(c) && same_bits(c, own, first) == (rank == 0));
    require_same_everywhere(c, group, list_of(c, random_tensor(c, HST_F32, SIZES(4))));
    require_same_everywhere(c, group, trainer.trained);
}

/* Overflow */

enum form {
    NO_SCALER,
    WRAPPED,
    EXPLICIT,
    UNSCALED_FIRST,
};

static void step_in_form(hst_ctx *c, enum form form, hst_optim *optim, hst_scaler *scaler,
                         hst_tensor *loss) {
    if (form <= WRAPPED) {
        hst_optim_backward_step(c, optim, loss);
        return;
    }
    hst_backward(c, hst_scaler_scale(c, scaler, loss));
    if (form == UNSCALED_FIRST) {
        hst_scaler_unscale(c, scaler, optim);
    }
    hst_scaler_step(c, scaler, optim);
    hst_scaler_update(c, scaler);
    hst_optim_zero_grad(c, optim);
}

/* An overflow halves the scale, and a loss that is not finite leaves it. */
static void an_infinity_on_one_rank_makes_all_skip(hst_ctx *c, hst_group *group) {
    for (enum form form = NO_SCALER; form <= UNSCALED_FIRST; form++) {
        hst_tensor *weight = LEAF(c, 0);
        hst_replica_new(c, group, list_of(c, weight));
        hst_scaler *scaler = hst_scaler_new(c);
        hst_optim *optim = hst_optim_sgd(c, list_of(c, weight), 1);
        optim = form == WRAPPED ? hst_optim_scaled(c, optim, scaler) : optim;

        hst_scalar factor = hst_float(is_last(c, group) ? 1e30 : 1);
        step_in_form(c, form, optim, scaler,
                     hst_mul_scalar(c, hst_mul_scalar(c, weight, factor), factor));
        require(c, hst_optim_skipped_steps(c, optim) == 1);
        if (form != NO_SCALER) {
            require(c, hst_scaler_get_scale(c, scaler) == 32768);
            hst_scalar offset = hst_float(is_last(c, group) ? INFINITY : 0);
            step_in_form(c, form, optim, scaler, hst_add_scalar(c, weight, offset));
            require(c, hst_optim_skipped_steps(c, optim) == 2);
            require(c, hst_scaler_get_scale(c, scaler) == 32768);
        }
        require(c, hst_item(c, weight) == 0);
        step_in_form(c, form, optim, scaler, hst_clone(c, weight));
        require(c, fabs(hst_item(c, weight) + 1) <= 0x1p-23);
    }
}

/* Mistakes */

static void ranks_with_different_models_get_an_error(hst_ctx *c, hst_group *group) {
    hst_module *model = make_mlp(c, INPUTS, HIDDEN, is_last(c, group) ? 4 : 5);
    hst_replica_new(c, group, hst_module_parameters(c, model));
    require_error(c, HST_ERR_SHAPE, "different models: rank 0 has fc2.weight f32[5, 17], where");
}

static void ranks_that_do_different_things_get_an_error(hst_ctx *c, hst_group *group) {
    hst_tensor *weight = LEAF(c, 1);
    hst_replica_new(c, group, list_of(c, weight));
    if (is_last(c, group)) {
        hst_group_sum_(c, group, VECTOR(c, HST_F32, 1));
    } else {
        hst_backward(c, hst_clone(c, weight));
    }
    require_error(c, HST_ERR_STATE, "rank 0 exchanges gradients, but rank");
    hst_group_sum_(c, group, VECTOR(c, HST_F32, 1));
    require_error(c, HST_ERR_STATE, "has ended");
}

static void ranks_with_different_scales_get_an_error(hst_ctx *c, hst_group *group) {
    hst_tensor *weight = LEAF(c, 1);
    hst_replica_new(c, group, list_of(c, weight));
    hst_scaler *scaler = hst_scaler_new(c);
    hst_scaler_set_scale(c, scaler, is_last(c, group) ? 8 : 4);
    step_in_form(c, EXPLICIT, hst_optim_sgd(c, list_of(c, weight), 1), scaler, weight);
    require_error(c, HST_ERR_STATE, "rank 0 has the scale 4");
    require(c, hst_item(c, weight) == 1);
}

static void a_rank_that_leaves_early_is_noticed(hst_ctx *c, hst_group *group) {
    if (!is_last(c, group)) {
        hst_group_sum_(c, group, VECTOR(c, HST_F32, 1));
        require_error(c, HST_ERR_STATE, "has left the group");
    }
}

static void use_group(hst_ctx *c, hst_tensor *gradient, hst_list *replacement, void *group) {
    (void)replacement;
    hst_group_sum_(c, group, hst_clone(c, gradient));
}

/* By the time of the hook, the last layer's buckets have set off. */
static void an_error_in_backward_reaches_every_rank(hst_ctx *c, hst_group *group) {
    hst_module *model = make_mlp(c, INPUTS, HIDDEN, CLASSES);
    hst_list *parameters = hst_module_parameters(c, model);
    replicate(c, group, parameters, HST_F32);
    if (is_last(c, group)) {
        hst_hook_add(c, hst_list_tensor(c, parameters, 0), use_group, group, NULL);
    }
    hst_backward(c, hst_sum(c, hst_forward(c, model, hst_ones(c, SIZES(1, INPUTS), HST_F32))));
    require_error(c, HST_ERR_STATE, "cannot be used within a backward");
    hst_optim_step(c, hst_optim_sgd(c, parameters, 1));
    require_error(c, HST_ERR_STATE, "may be partial");
}

#define SCENARIO(function) \
    { #function, function }

const struct scenario scenarios[] = {
    SCENARIO(ranks_match_one_process_and_hold_the_same_bits),
    SCENARIO(ranks_on_devices_match_one_process),
    SCENARIO(ranks_take_rank_0s_masters_and_seed_of_rounding),
    SCENARIO(a_parameter_that_is_thawed_later_is_exchanged),
    SCENARIO(a_16_bit_mean_is_rounded_once),
    SCENARIO(a_parameter_gets_a_gradient_only_if_some_rank_used_it),
    SCENARIO(sparse_gradients_stay_sparse_unless_a_rank_has_a_dense_one),
    SCENARIO(buffers_follow_rank_0),
    SCENARIO(two_replicas_share_one_backward),
    SCENARIO(a_sum_keeps_every_bit_of_an_integer),
    SCENARIO(a_trainers_ranks_draw_apart_and_keep_one_generator),
    SCENARIO(an_infinity_on_one_rank_makes_all_skip),
    SCENARIO(ranks_with_different_models_get_an_error),
    SCENARIO(ranks_that_do_different_things_get_an_error),
    SCENARIO(ranks_with_different_scales_get_an_error),
    SCENARIO(a_rank_that_leaves_early_is_noticed),
    SCENARIO(an_error_in_backward_reaches_every_rank),
    {0},
};
