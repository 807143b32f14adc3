/* A shared library that is no plug-in. */
#include <halfstep/types.h>

HST_API int stranger(void);

int stranger(void) {
    return 0;
}
