#include <halfstep/types.h>

#if __FINITE_MATH_ONLY__
#error "Fast maths deletes the checks for overflow. Compile Halfstep without it."
#endif

const char *hst_version(void) {
    return HALFSTEP_VERSION;
}
