#include "core/generator.h"

#include "core/context.h"

#include <halfstep/random.h>

struct object_class generator_class = {.name = "generator", .size = sizeof(hst_generator)};

hst_generator *hst_generator_new(hst_ctx *c, uint64_t seed) {
    hst_generator *generator = object_new(c, &generator_class, __func__);
    if (generator) {
        generator->seed = seed;
    }
    return scope_adopt(c, generator);
}

hst_status hst_generator_seed(hst_ctx *c, hst_generator *generator, uint64_t seed) {
    if (context_accepts(c, __func__, "generator", generator, &generator_class)) {
        generator->seed = seed;
        generator->calls = 0;
    }
    return hst_error(c);
}

hst_status hst_seed(hst_ctx *c, uint64_t seed) {
    return hst_generator_seed(c, c ? c->generator : NULL, seed);
}

hst_status hst_generator_get_state(hst_ctx *c, hst_generator *generator, uint64_t *seed,
                                   uint64_t *position) {
    bool ok = context_accepts(c, __func__, "generator", generator, &generator_class) &&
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

hst_status hst_generator_set_state(hst_ctx *c, hst_generator *generator, uint64_t seed,
                                   uint64_t position) {
    if (context_accepts(c, __func__, "generator", generator, &generator_class)) {
        generator->seed = seed;
        generator->calls = position;
    }
    return hst_error(c);
}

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
