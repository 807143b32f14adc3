#include "core/generator.h"

#include "core/context.h"
#include "core/list.h"
#include "core/options.h"

#include <inttypes.h>
#include <string.h>

static void destroy_generator(void *object) {
    hst_generator *generator = object;
    if (generator->destroy) {
        generator->destroy(generator->user);
    }
}

struct object_class generator_class = {
    .name = "generator", .size = sizeof(hst_generator), .destroy = destroy_generator};

hst_generator *hst_generator_new(hst_ctx *c, uint64_t seed) {
    hst_generator *generator = object_new(c, &generator_class, __func__);
    if (generator) {
        generator->seed = seed;
    }
    return scope_adopt(c, generator);
}

/* Supplied generators */

static void read_table(hst_ctx *c, const char *origin, const hst_generator_table *given,
                       hst_generator_table *table) {
    if (!context_accepts_pointer(c, origin, "table", given)) {
        return;
    }
    if (given->size == 0 || given->size % sizeof given->size != 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "table.size is %" PRIu64 "; set it to sizeof(hst_generator_table)",
                     given->size);
    }
    options_read(c, origin, table, sizeof *table, given);
    if (!table->draw) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "table.draw is NULL");
    } else if (!table->get_state != !table->set_state) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "the table must have both get_state and set_state, or neither");
    }
}

hst_generator *hst_generator_define(hst_ctx *c, const hst_generator_table *table, void *user,
                                    hst_destructor destroy) {
    hst_generator_table known = {0};
    read_table(c, __func__, table, &known);
    hst_generator *generator = object_new(c, &generator_class, __func__);
    if (generator) {
        generator->table = known;
        generator->user = user;
        generator->destroy = destroy;
    } else if (destroy) {
        destroy(user);
    }
    return scope_adopt(c, generator);
}

/* A run of one of a supplied generator's callbacks. */
struct visit {
    hst_scope scope; /* 0 if the callback must not run */
    struct recomputation *recomputation;
};

static struct visit visit_begin(hst_ctx *c, hst_generator *generator) {
    struct visit visit = {scope_begin_callback(c), c->recomputation};
    if (visit.scope) {
        c->modes.autocast = HST_F32;
        c->modes.pin.active = false;
        c->modes.grad_enabled = false;
        /* The callback's own draws are part of its state, not of a block that is recomputed. */
        c->recomputation = NULL;
    }
    /* The callback may replace the default generator, which can be its only holder. */
    scope_share(c, generator);
    return visit;
}

static bool visit_end(hst_ctx *c, struct visit visit) {
    c->recomputation = visit.recomputation;
    scope_end_callback(c, visit.scope);
    return context_ok(c);
}

bool generator_draw(hst_ctx *c, const char *origin, hst_generator *generator, uint64_t *words,
                    int64_t count) {
    static const char failure[] = "the generator failed";
    if (!context_ok(c)) {
        return false;
    }
    if (!generator_is_supplied(generator)) {
        struct random_stream stream = generator_next_stream(generator);
        for (int64_t i = 0; i < count; i++) {
            words[i] = random_wide_word(stream, i);
        }
        return true;
    }
    if (count == 0) {
        return true;
    }
    struct visit visit = visit_begin(c, generator);
    if (context_ok(c)) {
        memset(words, 0, count * sizeof *words);
        generator->table.draw(c, words, count, generator->user);
    }
    /* A generator that draws from others, or from itself, is named once. */
    if (!visit_end(c, visit) && !strstr(c->error.message, failure)) {
        struct error inner = c->error;
        error_clear(&c->error);
        context_fail(c, inner.status, origin, "%s: %s", failure, inner.message);
    }
    return context_ok(c);
}

/* Seeds and states */

hst_status hst_generator_seed(hst_ctx *c, hst_generator *generator, uint64_t seed) {
    if (!context_accepts(c, __func__, "generator", generator, &generator_class)) {
        return hst_error(c);
    }
    if (!generator_is_supplied(generator)) {
        return hst_generator_set_position(c, generator, seed, 0);
    }
    if (!generator->table.seed) {
        return context_fail(c, HST_ERR_UNSUPPORTED, __func__,
                            "the generator was supplied with no callback that seeds it");
    }
    struct visit visit = visit_begin(c, generator);
    if (context_ok(c)) {
        generator->table.seed(c, seed, generator->user);
    }
    visit_end(c, visit);
    return hst_error(c);
}

hst_status hst_seed(hst_ctx *c, uint64_t seed) {
    return hst_generator_seed(c, c ? c->generator : NULL, seed);
}

static bool accepts_built_in(hst_ctx *c, const char *origin, const hst_generator *generator) {
    if (context_accepts(c, origin, "generator", generator, &generator_class) &&
        generator_is_supplied(generator)) {
        context_fail(c, HST_ERR_UNSUPPORTED, origin,
                     "a supplied generator has no seed and position; use hst_generator_state() "
                     "and hst_generator_load_state()");
    }
    return context_ok(c);
}

hst_status hst_generator_get_position(hst_ctx *c, hst_generator *generator, uint64_t *seed,
                                      uint64_t *position) {
    bool ok = accepts_built_in(c, __func__, generator) &&
              context_accepts_pointer(c, __func__, "seed", seed) &&
              context_accepts_pointer(c, __func__, "position", position);
    if (seed) {
        *seed = ok ? generator->seed : 0;
    }
    if (position) {
        *position = ok ? generator->calls : 0;
    }
    return hst_error(c);
}

hst_status hst_generator_set_position(hst_ctx *c, hst_generator *generator, uint64_t seed,
                                      uint64_t position) {
    if (accepts_built_in(c, __func__, generator)) {
        generator->seed = seed;
        generator->calls = position;
    }
    return hst_error(c);
}

static void append_word(hst_ctx *c, hst_list *state, const char *name, uint64_t word) {
    hst_value value = {.kind = HST_KIND_INT, .as.integer = (int64_t)word};
    hst_list_append(c, state, name, &value);
}

static uint64_t find_word(hst_ctx *c, const char *origin, const hst_list *state, const char *name) {
    int64_t at = list_find(state, name);
    if (at < 0 || state->entries[at].value.kind != HST_KIND_INT) {
        context_fail(c, HST_ERR_CORRUPT, origin, "the state has no int \"%s\"", name);
        return 0;
    }
    return (uint64_t)state->entries[at].value.as.integer;
}

static void exchange_supplied_state(hst_ctx *c, const char *origin, hst_generator *generator,
                                    hst_list *state, bool loads) {
    if (!generator->table.get_state) {
        context_fail(c, HST_ERR_UNSUPPORTED, origin,
                     "the generator's draws cannot be repeated, since it was supplied without "
                     "get_state and set_state");
        return;
    }
    struct visit visit = visit_begin(c, generator);
    if (context_ok(c)) {
        (loads ? generator->table.set_state : generator->table.get_state)(c, state,
                                                                          generator->user);
    }
    visit_end(c, visit);
}

hst_list *generator_state(hst_ctx *c, const char *origin, hst_generator *generator) {
    hst_list *state = object_new(c, &list_class, origin);
    if (generator_is_supplied(generator)) {
        exchange_supplied_state(c, origin, generator, state, false);
    } else {
        append_word(c, state, "seed", generator->seed);
        append_word(c, state, "position", generator->calls);
    }
    return scope_adopt(c, state);
}

bool generator_load_state(hst_ctx *c, const char *origin, hst_generator *generator,
                          hst_list *state) {
    if (!context_accepts(c, origin, "state", state, &list_class)) {
        return false;
    }
    if (generator_is_supplied(generator)) {
        exchange_supplied_state(c, origin, generator, state, true);
    } else {
        uint64_t seed = find_word(c, origin, state, "seed");
        hst_generator_set_position(c, generator, seed, find_word(c, origin, state, "position"));
    }
    return context_ok(c);
}

hst_list *hst_generator_state(hst_ctx *c, hst_generator *generator) {
    bool ok = context_accepts(c, __func__, "generator", generator, &generator_class);
    return ok ? generator_state(c, __func__, generator) : NULL;
}

hst_status hst_generator_load_state(hst_ctx *c, hst_generator *generator, hst_list *state) {
    if (context_accepts(c, __func__, "generator", generator, &generator_class)) {
        generator_load_state(c, __func__, generator, state);
    }
    return hst_error(c);
}

/* The default */

hst_generator *hst_default_generator(hst_ctx *c) {
    return context_ok(c) ? scope_share(c, c->generator) : NULL;
}

hst_status hst_set_default_generator(hst_ctx *c, hst_generator *generator) {
    if (context_accepts(c, __func__, "generator", generator, &generator_class)) {
        hst_generator *old = c->generator;
        c->generator = object_retain(generator);
        object_release(old);
    }
    return hst_error(c);
}
