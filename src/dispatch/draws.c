#include "dispatch/draws.h"

#include "core/generator.h"

bool kernel_draw(struct kernel_call *k, hst_generator *generator, int64_t count,
                 struct draws *draws) {
    if (!generator_is_supplied(generator)) {
        *draws = (struct draws){.stream = generator_next_stream(generator)};
        return true;
    }
    uint64_t *words = kernel_scratch(k, count + DRAWS_PADDING, sizeof *words);
    if (!words) {
        return false;
    }
    memset(words + count, 0, DRAWS_PADDING * sizeof *words);
    *draws = (struct draws){.supplied = words};
    return generator_draw(k->context, op_title(k->op), generator, words, count);
}

bool kernel_draw_stream(struct kernel_call *k, hst_generator *generator,
                        struct random_stream *stream) {
    struct draws draws;
    if (!kernel_draw(k, generator, 2, &draws)) {
        return false;
    }
    *stream = draws.supplied ? (struct random_stream){draws.supplied[0], draws.supplied[1]}
                             : draws.stream;
    return true;
}
