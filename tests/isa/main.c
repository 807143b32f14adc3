/* Compiled without the set's -m flags, so that it can run anywhere and decide whether the tests
 * can. */
#include "base/cpu.h"
#include "entry.h"

#include <stdio.h>

enum {
    EXIT_SKIPPED = 77
};

#if defined(ISA_IS_AVX512)
static const enum isa needed = ISA_AVX512;
#elif defined(ISA_IS_AVX2)
static const enum isa needed = ISA_AVX2;
#else
static const enum isa needed = ISA_PORTABLE;
#endif

int main(void) {
    if (!isa_supported(needed)) {
        printf("skipped: this machine has no %s\n", isa_name(needed));
        return EXIT_SKIPPED;
    }
    return run_isa_tests() != 0;
}
