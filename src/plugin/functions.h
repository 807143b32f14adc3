/* Every function of the public headers, in the order of their names. The build writes the table. */
#ifndef PLUGIN_FUNCTIONS_H
#define PLUGIN_FUNCTIONS_H

#include <halfstep/plugin.h>

struct public_function {
    const char *name;
    hst_any_function address;
};

extern const struct public_function public_functions[];
extern const size_t public_function_count;

#endif
