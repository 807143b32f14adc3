/* A plug-in that makes a generator which always yields 42 the loading context's default. */
#include <halfstep/plugin.h>
#include <halfstep/random.h>

static void draw(hst_ctx *c, uint64_t *words, int64_t count, void *user) {
    (void)c, (void)user;
    for (int64_t i = 0; i < count; i++) {
        words[i] = 42;
    }
}

hst_status hst_plugin_init(hst_ctx *c, const hst_core *core) {
    hst_generator_table table = {.size = sizeof table, .draw = draw};
    hst_generator *generator = HST_CORE(core, hst_generator_define)(c, &table, NULL, NULL);
    return HST_CORE(core, hst_set_default_generator)(c, generator);
}
