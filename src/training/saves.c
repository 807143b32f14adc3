#include "training/saves.h"

#include "core/context.h"
#include "core/list.h"
#include "io/folder.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void set_integer(hst_ctx *c, hst_checkpoint *set, const char *name, int64_t integer) {
    hst_checkpoint_set_value(c, set, name, &(hst_value){HST_KIND_INT, .as.integer = integer});
}

static void set_text(hst_ctx *c, hst_checkpoint *set, const char *name, const char *text) {
    hst_checkpoint_set_value(c, set, name, &(hst_value){HST_KIND_TEXT, .as.text = text});
}

static void reject_item(hst_ctx *c, const struct run *run, const char *name) {
    context_fail(c, HST_ERR_CORRUPT, NULL,
                 "%s was not saved by 'halfstep %s': its \"%s\" does not fit", run->checkpoint_path,
                 run->recipe.command, name);
}

/* All zeros after an error. */
static hst_value get_value(hst_ctx *c, const struct run *run, const char *name, hst_kind kind) {
    hst_value value = {0};
    if (hst_checkpoint_get_value(c, run->resumed, name, &value) == HST_OK && value.kind != kind) {
        reject_item(c, run, name);
    }
    return hst_ok(c) ? value : (hst_value){0};
}

/* The handles whose state a step changes. The optimizer's includes its scaler's. Of a model that is
 * partly frozen only the trained tensors are kept, and the recipe vouches for the rest. */
static hst_checkpoint *changing_handles(hst_ctx *c, const struct run *run) {
    const hst_list *trained = run->trainer->trained;
    hst_checkpoint *set = hst_checkpoint_new(c);
    if (hst_list_count(c, hst_module_parameters(c, run->trainer->model)) == trained->count) {
        hst_checkpoint_add(c, set, "model", run->trainer->model);
    } else {
        for (int64_t i = 0; i < trained->count; i++) {
            hst_checkpoint_add(c, set, trained->entries[i].name, list_tensor_at(trained, i));
        }
    }
    hst_checkpoint_add(c, set, "optim", run->trainer->optim);
    hst_checkpoint_add(c, set, "random", hst_default_generator(c));
    return set;
}

void saves_open(hst_ctx *c, struct run *run) {
    run->resumed = hst_checkpoint_open(c, run->checkpoint_path);
    const char *recipe = get_value(c, run, "recipe", HST_KIND_TEXT).as.text;
    run->steps = get_value(c, run, "steps", HST_KIND_INT).as.integer;
    recipe_adopt(c, &run->recipe, run->checkpoint_path, recipe);
}

static void load_progress(hst_ctx *c, struct run *run) {
    struct data_order *order = &run->order;
    hst_checkpoint_get_position(c, run->resumed, "data", &order->seed, &order->epoch,
                                &order->sample);
    run->skips_in_a_row = get_value(c, run, "skips_in_a_row", HST_KIND_INT).as.integer;
    hst_value losses = get_value(c, run, "last_losses", HST_KIND_FLOATS);
    if (run->steps < 0 || run->steps > run->plan.steps) {
        reject_item(c, run, "steps");
    } else if (order->sample < 0 || order->sample >= order->count) {
        reject_item(c, run, "data");
    } else if (losses.count != LOSS_WINDOW) {
        reject_item(c, run, "last_losses");
    } else {
        memcpy(run->last_losses, losses.as.reals, sizeof run->last_losses);
    }
}

void saves_load(hst_ctx *c, struct run *run) {
    if (run->steps != 0) {
        hst_scope scope = hst_scope_begin(c);
        load_progress(c, run);
        hst_checkpoint_load(c, changing_handles(c, run), run->resumed);
        hst_scope_end(c, scope);

        const char *saved = get_value(c, run, "isa", HST_KIND_TEXT).as.text;
        const char *kernels = trainer_kernels(c, run->trainer);
        if (hst_ok(c) && run->steps < run->plan.steps && strcmp(saved, kernels) != 0) {
            context_warn(c, NULL,
                         "the run was saved on %s and goes on with %s, which may round "
                         "differently",
                         saved, kernels);
        }
    }
    run->saved_steps = run->steps;
    hst_drop(c, run->resumed);
    run->resumed = NULL;
}

static struct error take_error(hst_ctx *c) {
    struct error error = c->error;
    hst_error_clear(c);
    return error;
}

static struct error write_checkpoint(hst_ctx *c, const struct run *run, const char *path) {
    hst_scope scope = hst_scope_begin(c);
    hst_checkpoint *set = run->steps ? changing_handles(c, run) : hst_checkpoint_new(c);
    char *recipe = recipe_text(c, &run->recipe);
    set_text(c, set, "recipe", recipe);
    free(recipe);
    set_integer(c, set, "steps", run->steps);
    if (run->steps) {
        const struct data_order *order = &run->order;
        hst_checkpoint_set_position(c, set, "data", order->seed, order->epoch, order->sample);
        set_integer(c, set, "skips_in_a_row", run->skips_in_a_row);
        hst_value losses = {HST_KIND_FLOATS, LOSS_WINDOW, .as.reals = run->last_losses};
        hst_checkpoint_set_value(c, set, "last_losses", &losses);
        set_text(c, set, "isa", trainer_kernels(c, run->trainer));
    }
    hst_checkpoint_save(c, set, path);
    hst_scope_end(c, scope);
    return take_error(c);
}

static struct error write_result(hst_ctx *c, const struct run *run, const char *folder) {
    hst_scope scope = hst_scope_begin(c);
    if (run->task.write) {
        run->task.write(c, run->trainer, run->task.data, folder);
    } else {
        char path[PATH_MAX];
        folder_file(c, folder, run->weights_name, path);
        trainer_write_weights(c, run->trainer, path);
    }
    hst_scope_end(c, scope);
    return take_error(c);
}

struct error saves_update(hst_ctx *c, struct run *run) {
    if (!hst_ok(c) || run->saved_steps == run->steps) {
        return (struct error){0};
    }
    struct error failure = write_checkpoint(c, run, run->checkpoint_path);
    if (failure.status == HST_OK) {
        run->saved_steps = run->steps;
    }
    return failure;
}

/* The temporary folder is often on another disk, or at least still there. It takes the checkpoint,
 * or else the result. The run then fails with `failure`, and with where its work is. */
static void rescue(hst_ctx *c, struct run *run, const struct error *failure) {
    const char *parent = getenv("TMPDIR");
    char folder[PATH_MAX];
    char path[PATH_MAX];
    folder_file(c, parent && parent[0] ? parent : "/tmp", "halfstep-rescue-XXXXXX", folder);
    bool has_folder = take_error(c).status == HST_OK && mkdtemp(folder);
    folder_file(c, has_folder ? folder : "", RUN_CHECKPOINT_NAME, path);
    if (has_folder && write_checkpoint(c, run, path).status == HST_OK) {
        memcpy(run->rescue_folder, folder, PATH_MAX);
        context_fail(c, failure->status, NULL, "%s; the checkpoint is in %s", failure->message,
                     folder);
    } else if (has_folder && !run->has_saved_weights &&
               write_result(c, run, folder).status == HST_OK) {
        context_fail(c, failure->status, NULL,
                     "%s; saved the weights alone as %s/%s instead; --resume will go back to step "
                     "%" PRId64,
                     failure->message, folder, run->weights_name, run->saved_steps);
    } else {
        if (has_folder) {
            rmdir(folder);
        }
        context_fail(c, failure->status, NULL, "%s; --resume will go back to step %" PRId64,
                     failure->message, run->saved_steps);
    }
}

void saves_finish(hst_ctx *c, struct run *run) {
    if (!hst_ok(c)) {
        return;
    }
    struct error checkpoint = saves_update(c, run);
    struct error weights = write_result(c, run, run->settings.out);
    run->has_saved_weights = weights.status == HST_OK;
    if (checkpoint.status == HST_OK) {
        if (!run->has_saved_weights) {
            context_fail(c, weights.status, NULL,
                         "%s; the checkpoint is whole, so --resume will "
                         "write them with no step lost",
                         weights.message);
        }
    } else if (run->steps == run->plan.steps && run->has_saved_weights) {
        context_fail(c, checkpoint.status, NULL, "%s; the final weights are saved all the same",
                     checkpoint.message);
    } else {
        rescue(c, run, &checkpoint);
    }
}
