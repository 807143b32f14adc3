#include "training/ranks.h"

#include "core/generator.h"
#include "distributed/replica.h"
#include "nn/module.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>

void trainer_replicate(hst_ctx *c, struct trainer *trainer) {
    if (trainer->exchange == HST_F16 && trainer->precision != HST_F16) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "--exchange f16 would lose small gradients with no scaler; give --precision "
                     "f16, or --exchange bf16");
    }
    if (!context_ok(c) || !group_is_shared(trainer->group)) {
        return;
    }
    hst_replica_options options;
    hst_replica_options_init(&options, sizeof options);
    options.dtype = trainer->exchange;
    options.buffers =
        module_tensors(c, __func__, trainer->model, ROLE_PERSISTENT_BUFFER, FIRST_PATH);
    trainer->replica = hst_replica_new_with(c, trainer->group, trainer->trained, &options);

    /* Each loss is weighted by its share of the whole batch, so a token's gradient has the size
     * that it has in one process, and overflows f16 no sooner. */
    if (trainer->replica) {
        trainer->replica->sums = true;
    }
}

hst_generator *trainer_fork_generator(hst_ctx *c, const struct trainer *trainer) {
    if (!context_ok(c) || !trainer->replica) {
        return NULL;
    }
    hst_generator *shared = object_retain(c->generator);
    uint64_t seed = 0;
    generator_draw(c, __func__, shared, &seed, 1);
    hst_set_default_generator(c, hst_generator_new(c, seed + (uint64_t)trainer->group->rank));
    return shared;
}

void trainer_restore_generator(hst_ctx *c, hst_generator *shared) {
    if (shared) {
        object_release(c->generator);
        c->generator = shared;
    }
}

hst_tensor *trainer_sum_loss(hst_ctx *c, const struct trainer *trainer, hst_tensor *own) {
    if (!trainer->replica) {
        return own;
    }
    double sum = own ? hst_item(c, own) : 0;
    group_sum_numbers(c, trainer->group, &sum, 1);
    return hst_tensor_from(c, &sum, 1, HST_F64, NULL, 0);
}

void run_compare_folders(hst_ctx *c, const struct run *run) {
    group_require_same(c, run->settings.group, HST_ERR_ARGUMENT,
                       "views of --out, which all must be able to read to resume",
                       run->resumed        ? "a checkpoint"
                       : run->settings.out ? "no checkpoint"
                                           : "no --out");
}

void run_compare_ranks(hst_ctx *c, const struct run *run) {
    hst_group *group = run->settings.group;
    if (!context_ok(c) || !group_is_shared(group)) {
        return;
    }
    struct text text = {0};
    const char *name;
    const json_t *value;
    json_object_foreach(run->recipe.shared, name, value) {
        text_append(&text, "%s = %s\n", name, json_string_value(value));
    }
    text_append(&text, "steps %" PRId64 " to %" PRId64 "\n", run->steps, run_last_step(run));
    if (text.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, NULL, "out of memory: cannot describe the run");
    }
    group_require_same(c, group, HST_ERR_ARGUMENT, "runs", text.bytes);
    text_free(&text);
    if (context_ok(c) && run->plan.batch_size < group->size) {
        context_warn(c, NULL,
                     "the %" PRId64 " ranks share a batch of %" PRId64
                     ", so some are idle; raise --batch-size",
                     group->size, run->plan.batch_size);
    }
}
