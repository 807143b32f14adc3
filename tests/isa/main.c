/* Compiled without the set's -m flags, so that it can run anywhere and decide whether the tests
 * can. An argument names an extension of TESTED_ISA to use, such as avx512-bf16. */
#include "entry.h"

#include <halfstep/halfstep.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    EXIT_SKIPPED = 77
};

int main(int count, char **arguments) {
    setenv("HALFSTEP_ISA", count > 1 ? arguments[1] : TESTED_ISA, 1);
    hst_ctx *c = hst_ctx_new();
    if (!hst_cpu_isa(c))
        puts(hst_error_message(c));
    hst_status status = hst_error(c);
    hst_ctx_free(c);
    if (status != HST_OK)
        return status == HST_ERR_UNSUPPORTED ? EXIT_SKIPPED : EXIT_FAILURE;
    return run_isa_tests() != 0;
}
