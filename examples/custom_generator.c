/* Supplying random generators: one that always yields 42, and SplitMix64 with a state that can be
 * saved. docs/extending.md walks through it. */
#include <halfstep/halfstep.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    COUNT = 64
};

/* The least that a generator needs */

static void draw_42(hst_ctx *c, uint64_t *words, int64_t count, void *user) {
    (void)c;
    (void)user;
    for (int64_t i = 0; i < count; i++) {
        words[i] = 42;
    }
}

static const hst_generator_table always_42 = {.size = sizeof always_42, .draw = draw_42};

static void count_destruction(void *destructions) {
    ++*(int *)destructions;
}

/* One with a seed and a state */

static void splitmix_draw(hst_ctx *c, uint64_t *words, int64_t count, void *user) {
    (void)c;
    uint64_t *counter = user;
    for (int64_t i = 0; i < count; i++) {
        uint64_t z = *counter += 0x9E3779B97F4A7C15u;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
        z = (z ^ z >> 27) * 0x94D049BB133111EBu;
        words[i] = z ^ z >> 31;
    }
}

static void splitmix_seed(hst_ctx *c, uint64_t seed, void *user) {
    (void)c;
    *(uint64_t *)user = seed;
}

static void splitmix_get_state(hst_ctx *c, hst_list *state, void *user) {
    const uint64_t *counter = user;
    hst_value value = {.kind = HST_KIND_INT, .as.integer = (int64_t)*counter};
    hst_list_append(c, state, "counter", &value);
}

static void splitmix_set_state(hst_ctx *c, hst_list *state, void *user) {
    hst_value value;
    if (hst_list_count(c, state) == 1 && hst_list_peek(c, state, 0, &value) == HST_OK &&
        value.kind == HST_KIND_INT) {
        *(uint64_t *)user = (uint64_t)value.as.integer;
    } else {
        hst_error_set(c, HST_ERR_CORRUPT, "this is not a state of SplitMix64");
    }
}

static const hst_generator_table splitmix = {
    .size = sizeof splitmix,
    .draw = splitmix_draw,
    .seed = splitmix_seed,
    .get_state = splitmix_get_state,
    .set_state = splitmix_set_state,
};

static hst_generator *splitmix_new(hst_ctx *c) {
    uint64_t *counter = calloc(1, sizeof *counter);
    if (!counter) {
        hst_error_set(c, HST_ERR_NO_MEMORY, "out of memory for a generator");
    }
    return hst_generator_define(c, &splitmix, counter, free);
}

/* Using them */

static void check(hst_ctx *c, bool holds, const char *claim) {
    if (!holds) {
        hst_error_set(c, HST_ERR_CALLBACK, claim);
    } else if (hst_ok(c)) {
        printf("ok: %s\n", claim);
    }
}

static bool all_true(hst_ctx *c, hst_tensor *flags) {
    return hst_item(c, hst_sum(c, flags)) == COUNT;
}

static void fill_with_42(hst_ctx *c) {
    static int destructions;
    hst_scope scope = hst_scope_begin(c);
    hst_generator *generator =
        hst_generator_define(c, &always_42, &destructions, count_destruction);
    hst_tensor *x = hst_empty(c, (int64_t[]){COUNT}, 1, HST_I64);

    hst_random_options options;
    hst_random_options_init(&options, sizeof options);
    options.generator = generator;
    hst_random_with_(c, x, &options);
    check(c, all_true(c, hst_eq_scalar(c, x, hst_int(42))), "random_ gives 42");

    const hst_value arguments[] = {
        {.kind = HST_KIND_TENSOR, .as.tensor = x},
        {.kind = HST_KIND_INT, .as.integer = 100},
        {.kind = HST_KIND_INT, .as.integer = 110},
        {.kind = HST_KIND_GENERATOR, .as.generator = generator},
    };
    hst_op_call(c, hst_op_find(c, "random_.from"), arguments, 4, NULL, 0);
    check(c, all_true(c, hst_eq_scalar(c, x, hst_int(102))),
          "random_.from, called by name, gives 100 + 42 % 10");

    hst_scope_end(c, scope);
    check(c, destructions == 1, "the destructor ran once");
}

static void repeat_a_dropout(hst_ctx *c) {
    hst_generator *generator = splitmix_new(c);
    hst_set_default_generator(c, generator);
    hst_seed(c, 2024);

    hst_tensor *x = hst_randn(c, (int64_t[]){COUNT}, 1, HST_F32);
    hst_list *state = hst_generator_state(c, generator);
    hst_tensor *first = hst_dropout(c, x, 0.5, true);
    hst_tensor *second = hst_dropout(c, x, 0.5, true);
    check(c, !all_true(c, hst_eq(c, first, second)), "two dropouts differ");

    hst_generator_load_state(c, generator, state);
    check(c, all_true(c, hst_eq(c, first, hst_dropout(c, x, 0.5, true))),
          "a saved state repeats the first");
}

int main(void) {
    hst_ctx *c = hst_ctx_new();
    fill_with_42(c);
    repeat_a_dropout(c);

    bool failed = !hst_ok(c);
    if (failed) {
        fprintf(stderr, "failed: %s\n", hst_error_message(c));
    }
    hst_ctx_free(c);
    return failed;
}
