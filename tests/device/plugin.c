/* The test device as a plug-in. */
#include "machine.h"

#include <halfstep/plugin.h>

hst_status hst_plugin_init(hst_ctx *c, const hst_core *table) {
#define CORE_ADDRESS(name) core.name = HST_CORE(table, name);
    CORE_FUNCTIONS(CORE_ADDRESS)
#undef CORE_ADDRESS
    return machine_register(c);
}
