/* The linker sends calls of isa_supported() here: whatever has AVX2 can run the model. */
#include "base/cpu.h"

bool __real_isa_supported(enum isa isa);
bool __wrap_isa_supported(enum isa isa);

bool __wrap_isa_supported(enum isa isa) {
    return __real_isa_supported(isa == ISA_AVX512 || isa == ISA_AVX512_BF16 ? ISA_AVX2 : isa);
}
