#include "autograd/recompute.h"

#include "autograd/record.h"
#include "core/generator.h"

#include <halfstep/autograd.h>

#include <inttypes.h>
#include <stdlib.h>

static const char origin[] = "hst_recompute";

enum phase {
    PHASE_FIRST_RUN,
    PHASE_WAITING,
    PHASE_SECOND_RUN,
    PHASE_FILLED,
};

struct replay {
    hst_generator *generator;
    hst_list *first;   /* its state before the block's first draw */
    hst_list *present; /* while the block runs again, the state to go back to; borrowed */
};

struct recomputation {
    struct object object;
    hst_block_callback block;
    struct user_data user;
    struct saved_list inputs;
    /* The edge of each input that had a gradient. In the second run it makes the same ops save the
     * same tensors, and no backward ever reaches it. */
    struct node *stand_in;
    struct modes modes;
    hst_module *module; /* whose forward holds the block, and names the modules that it calls */
    hst_generator *default_generator;
    struct replay *replays; /* one for each generator that the block draws from */
    int64_t replay_count, replay_capacity;

    enum phase phase;
    struct saved_tensor *places;
    int64_t place_count;
    int64_t collected;

    hst_list *notes; /* NULL until the first */
    int64_t recalled;
    struct recomputation *outer; /* while the block runs */
};

static void empty_places(struct recomputation *self) {
    for (int64_t i = 0; self->places && i < self->place_count; i++) {
        saved_tensor_release(&self->places[i]);
    }
    free(self->places);
    self->places = NULL;
}

static void destroy_recomputation(void *object) {
    struct recomputation *self = object;
    empty_places(self);
    saved_list_release(&self->inputs);
    node_release(self->stand_in);
    object_release(self->notes);
    for (int64_t i = 0; i < self->replay_count; i++) {
        object_release(self->replays[i].generator);
        object_release(self->replays[i].first);
    }
    free(self->replays);
    object_release(self->default_generator);
    modes_release(&self->modes);
    object_release(self->module);
    user_data_release(&self->user);
}

static struct object_class recomputation_class = {.name = "activation checkpoint",
                                                  .size = sizeof(struct recomputation),
                                                  .destroy = destroy_recomputation};

static void refuse_backward(hst_ctx *c, struct node *node, const struct node_run *run) {
    (void)run;
    context_fail(c, HST_ERR_GRADIENT, node->name,
                 "backward cannot leave a block that is being recomputed");
}

static const struct node_class stand_in_class = {.backward = refuse_backward};

bool recomputation_defer(struct recomputation *recomputation, struct saved_tensor *saved) {
    if (recomputation->phase != PHASE_FIRST_RUN) {
        return false;
    }
    saved->source = object_retain(recomputation);
    saved->place = recomputation->place_count++;
    return true;
}

void recomputation_collect(struct recomputation *recomputation, const struct saved_tensor *saved) {
    if (recomputation->collected < recomputation->place_count) {
        recomputation->places[recomputation->collected] = *saved;
        storage_retain(saved->storage);
    }
    recomputation->collected++;
}

void recomputation_forget(struct recomputation *recomputation, int64_t place) {
    if (recomputation->places) {
        saved_tensor_release(&recomputation->places[place]);
    }
    object_release(recomputation);
}

/* A block in its first run may lie within one in its second, which then knows the value. */
hst_tensor *recomputation_recall(hst_ctx *c) {
    struct recomputation *self = c->recomputation;
    while (self && self->phase == PHASE_FIRST_RUN) {
        self = self->outer;
    }
    bool has_note = self && self->notes && self->recalled < self->notes->count;
    return has_note ? list_tensor_at(self->notes, self->recalled++) : NULL;
}

void recomputation_note(hst_ctx *c, hst_tensor *tensor) {
    hst_value value = box_tensor(tensor);
    for (struct recomputation *self = c->recomputation; self && self->phase == PHASE_FIRST_RUN;
         self = self->outer) {
        self->notes = self->notes ? self->notes : object_new(c, &list_class, origin);
        hst_list_append(c, self->notes, NULL, &value);
    }
}

static void watch(hst_ctx *c, struct recomputation *self, hst_generator *generator) {
    for (int64_t i = 0; i < self->replay_count; i++) {
        if (self->replays[i].generator == generator) {
            return;
        }
    }
    hst_scope scope = hst_scope_begin(c);
    hst_list *state = generator_state(c, origin, generator);
    if (state && context_reserve(c, origin, &self->replays, &self->replay_capacity,
                                 self->replay_count + 1, sizeof *self->replays)) {
        self->replays[self->replay_count++] =
            (struct replay){object_retain(generator), object_retain(state), NULL};
    }
    hst_scope_end(c, scope);
}

void recomputation_watch(hst_ctx *c, hst_generator *generator) {
    for (struct recomputation *self = c->recomputation; self && self->phase == PHASE_FIRST_RUN;
         self = self->outer) {
        watch(c, self, generator);
    }
}

void recomputation_watch_call(hst_ctx *c, const struct call *call) {
    for (int index = 0; index < call->op->argument_count; index++) {
        if (call->arguments[index].kind == HST_KIND_GENERATOR) {
            recomputation_watch(c, call->arguments[index].as.generator);
        }
    }
}

/* Several supplied generators may share one state, so all are read before any is set, and the
 * earliest state is set last. */
static void rewind_generators(hst_ctx *c, struct recomputation *self) {
    for (int64_t i = 0; i < self->replay_count; i++) {
        self->replays[i].present = generator_state(c, origin, self->replays[i].generator);
    }
    for (int64_t i = self->replay_count - 1; i >= 0; i--) {
        generator_load_state(c, origin, self->replays[i].generator, self->replays[i].first);
    }
}

/* It works after an error too, and keeps the first. */
static void restore_generators(hst_ctx *c, struct recomputation *self) {
    for (int64_t i = 0; i < self->replay_count && self->replays[i].present; i++) {
        struct error error = c->error;
        error_clear(&c->error);
        generator_load_state(c, origin, self->replays[i].generator, self->replays[i].present);
        if (error.status != HST_OK) {
            c->error = error;
        }
    }
}

/* Runs the block with its saves going to `self`, or with no `self` to wherever they went before. */
static void run_block(hst_ctx *c, struct recomputation *self, hst_block_callback block,
                      hst_list *inputs, hst_list *outputs, void *user) {
    struct recomputation *outer = c->recomputation;
    hst_scope scope = scope_begin_callback(c);
    if (scope) {
        if (self) {
            self->outer = outer;
            c->recomputation = self;
        }
        block(c, inputs, outputs, user);
        c->recomputation = outer;
    }
    scope_end_callback(c, scope);
}

static void run_again(hst_ctx *c, struct recomputation *self) {
    hst_scope scope = hst_scope_begin(c);
    self->places = context_allocate(c, origin, self->place_count, sizeof *self->places);
    if (scope) {
        modes_apply(c, &self->modes);
    }
    hst_list *inputs = saved_list_open(c, &self->inputs, self->stand_in, "an input of the block");

    rewind_generators(c, self);
    hst_generator *present = c->generator;
    c->generator = object_retain(self->default_generator);
    hst_module *running = c->module;
    c->module = self->module;
    struct activity outer = c->activity;
    c->activity = (struct activity){HST_PHASE_RECOMPUTE, NULL, outer.depth};
    self->phase = PHASE_SECOND_RUN;
    self->collected = 0;
    self->recalled = 0;
    run_block(c, self, self->block, inputs, hst_list_new(c), self->user.pointer);
    c->activity = outer;
    c->module = running;
    object_release(c->generator);
    c->generator = present;
    restore_generators(c, self);
    hst_scope_end(c, scope);

    if (self->collected != self->place_count) {
        context_fail(c, HST_ERR_GRADIENT, origin,
                     "the block saved %" PRId64 " tensors in forward but %" PRId64
                     " when run again; it must do the same both times",
                     self->place_count, self->collected);
    }
    self->phase = context_ok(c) ? PHASE_FILLED : PHASE_WAITING;
    if (!context_ok(c)) {
        empty_places(self);
    }
}

const struct saved_tensor *recomputation_fetch(hst_ctx *c, const struct saved_tensor *deferred) {
    struct recomputation *self = deferred->source;
    if (self->phase == PHASE_WAITING) {
        run_again(c, self);
    }
    if (self->phase != PHASE_FILLED) {
        context_fail(c, HST_ERR_GRADIENT, origin,
                     "the block cannot run backward through its own ops");
        return NULL;
    }
    const struct saved_tensor *found = &self->places[deferred->place];
    if (found->array.dtype != deferred->array.dtype ||
        !array_same_sizes(&found->array, &deferred->array)) {
        context_fail(
            c, HST_ERR_GRADIENT, origin,
            "the block saved %s in forward but %s when run again; it must do the same both times",
            describe_array(&deferred->array).text, describe_array(&found->array).text);
        return NULL;
    }
    return found;
}

static void remember(hst_ctx *c, struct recomputation *self, const hst_list *inputs) {
    self->modes = modes_retain(c);
    self->module = object_retain(c->module);
    self->default_generator = object_retain(c->generator);
    /* The block may seed it before it draws. A supplied one need have no state unless it is used.
     */
    if (!generator_is_supplied(c->generator) || c->generator->table.get_state) {
        watch(c, self, c->generator);
    }
    self->stand_in =
        node_new(c, &stand_in_class, origin, sizeof(struct node), 0, (int)inputs->count);
    saved_list_keep(c, origin, &self->inputs, inputs);
    for (int i = 0; i < inputs->count && context_ok(c); i++) {
        const hst_tensor *tensor = list_tensor_at(inputs, i);
        if (tensor && tensor_requires_grad(tensor)) {
            self->stand_in->results[i] = tensor->array;
            self->inputs.entries[i].edge = (struct edge){self->stand_in, i};
        }
    }
}

hst_list *hst_recompute(hst_ctx *c, hst_block_callback block, hst_list *inputs, void *user,
                        hst_destructor destroy) {
    struct user_data data = {user, destroy};
    if (context_accepts(c, origin, "inputs", inputs, &list_class) && !block) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "block is NULL");
    }
    struct recomputation *self = NULL;
    if (context_ok(c) && c->modes.grad_enabled &&
        (self = object_new(c, &recomputation_class, origin))) {
        self->block = block;
        self->user = data;
        data.destroy = NULL;
        remember(c, self, inputs);
    }
    hst_list *outputs = object_new(c, &list_class, origin);
    if (outputs && block) {
        run_block(c, self, block, inputs, outputs, user);
    }
    if (self) {
        self->phase = PHASE_WAITING;
    }
    object_release(self);
    user_data_release(&data);
    return scope_adopt(c, outputs);
}
