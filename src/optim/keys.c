#include "optim/keys.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const rule_names[RULE_COUNT] = {
    [RULE_SGD] = "sgd",
    [RULE_ADAM] = "adam",
    [RULE_ADAMW] = "adamw",
    [RULE_ADAGRAD] = "adagrad",
    [RULE_ROWWISE_ADAGRAD] = "rowwise_adagrad",
};

const char *const decay_names[DECAY_COUNT] = {[DECAY_NONE] = "constant",
                                              [DECAY_COSINE] = "cosine",
                                              [DECAY_LINEAR] = "linear",
                                              [DECAY_STEP] = "step"};

const char *const moment_names[RULE_COUNT][MAX_MOMENTS] = {
    [RULE_SGD] = {"momentum_buffer"},
    [RULE_ADAM] = {"exp_avg", "exp_avg_sq", "max_exp_avg_sq"},
    [RULE_ADAMW] = {"exp_avg", "exp_avg_sq", "max_exp_avg_sq"},
    [RULE_ADAGRAD] = {"sum"},
    [RULE_ROWWISE_ADAGRAD] = {"sum"},
};

enum {
    ROOM_ROUND_A_NAME = 96 /* for the rest of a prefix, and the longest field */
};

static int by_name_then_position(const void *a, const void *b) {
    const struct slot *first = *(const struct slot *const *)a;
    const struct slot *second = *(const struct slot *const *)b;
    int order = strcmp(first->name, second->name);
    return order != 0 ? order : (first > second) - (first < second);
}

bool keys_init(hst_ctx *c, const char *origin, struct keys *keys,
               const struct optimizer *optimizer) {
    int64_t count = optimizer->slot_count;
    const struct slot **sorted = scope_allocate(c, origin, count, sizeof(void *));
    *keys = (struct keys){.optimizer = optimizer,
                          .is_repeat = scope_allocate(c, origin, count, sizeof(bool))};
    if (!sorted || !keys->is_repeat) {
        return false;
    }
    for (int64_t i = 0; i < count; i++) {
        sorted[i] = &optimizer->slots[i];
        size_t room = strlen(sorted[i]->name) + ROOM_ROUND_A_NAME;
        keys->room = room > keys->room ? room : keys->room;
    }
    qsort(sorted, count, sizeof(void *), by_name_then_position);
    for (int64_t i = 0; i < count; i++) {
        keys->is_repeat[sorted[i] - optimizer->slots] =
            i > 0 && strcmp(sorted[i]->name, sorted[i - 1]->name) == 0;
    }
    keys->text = scope_allocate(c, origin, (int64_t)keys->room, 1);
    return keys->text != NULL;
}

void keys_enter_group(struct keys *keys, int64_t group) {
    keys->prefix_length = snprintf(keys->text, keys->room, "groups.%" PRId64 ".", group);
}

void keys_enter_slot(struct keys *keys, int64_t position) {
    const char *name = keys->optimizer->slots[position].name;
    keys->prefix_length =
        keys->is_repeat[position]
            ? snprintf(keys->text, keys->room, "state.%s#%" PRId64 ".", name, position)
            : snprintf(keys->text, keys->room, "state.%s.", name);
}

const char *keys_field(struct keys *keys, const char *field) {
    snprintf(keys->text + keys->prefix_length, keys->room - keys->prefix_length, "%s", field);
    return keys->text;
}
