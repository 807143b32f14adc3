#include "commands.h"
#include "flags.h"

#include "base/cpu.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <stdio.h>

void command_info(hst_ctx *c, char **words) {
    const char *description =
        "Shows the version and what Halfstep finds on this machine. The environment variable\n"
        "HALFSTEP_ISA puts another of the supported instruction sets to use.";
    flags_parse(&(struct syntax){"info", description, NULL, 0}, words);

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
        if (isa_supported(isa)) {
            printf(" %s", isa_name(isa));
        }
    }
    printf("\nin use            %s\n", isa_in_use);
    printf("threads           %" PRId64 "\n", hst_threads(c));
}
