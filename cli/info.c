#include "commands.h"
#include "flags.h"

#include "base/cpu.h"
#include "core/context.h"
#include "cpu/backend.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <stdio.h>

static void print_devices(hst_ctx *c) {
    printf("devices          ");
    hst_device first;
    for (int64_t position = 0; (first = hst_backend_at(position)) != HST_DEVICE_NONE; position++) {
        for (int64_t index = 0; index < hst_device_count(first); index++) {
            printf(" %s", hst_device_name(hst_device_at(c, first, index)));
        }
    }
    printf("\n");
}

void command_info(hst_ctx *c, char **words) {
    const char *description =
        "Shows the version and what Halfstep finds on this machine. The environment variable "
        "HALFSTEP_ISA puts another of the supported instruction sets to use.";
    const char *plugin = NULL;
    struct flag flags[] = {PLUGIN_FLAG(&plugin)};
    flags_parse(&(struct syntax){"info", description, flags, 1}, words);
    if (plugin) {
        hst_plugin_load(c, plugin);
    }

    const char *isa_in_use = hst_cpu_isa(c);
    if (!hst_ok(c)) {
        return;
    }
    char processor[128];
    cpu_model_name(processor, sizeof processor);
    printf("version           %s\n", hst_version());
    printf("processor         %s\n", processor);
    printf("instruction sets ");
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        if (cpu_isa_available(isa)) {
            printf(" %s", isa_name(isa));
        }
    }
    printf("\nin use            %s\n", isa_in_use);
    printf("threads           %" PRId64 "\n", hst_threads(c));
    hst_device_parse(c, "cuda");
    struct error lack = c->error;
    hst_error_clear(c);
    print_devices(c);
    if (lack.status != HST_OK) {
        printf("                  %s\n", lack.message);
    }
}
