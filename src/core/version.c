#include <halfstep/types.h>

const char *hst_version(void) {
    return HALFSTEP_VERSION;
}
