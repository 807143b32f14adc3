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
