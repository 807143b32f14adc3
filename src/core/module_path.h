/* Module paths, such as "blocks.3.mlp". Each distinct one is stored once, for the life of the
 * process, so scopes and graph nodes keep a path as a bare pointer, and equal paths are equal
 * pointers. A model has as many as it has modules. */
#ifndef CORE_MODULE_PATH_H
#define CORE_MODULE_PATH_H

#include <halfstep/types.h>

enum {
    MODULE_PATH_ALIGNMENT = 8 /* of the address of every path */
};

/* The empty path. */
extern const char module_path_root[];

/* Appends `name`, which may be dotted or empty, to the context's path until the innermost scope
 * ends. It allocates only for a path that the process has not met before. */
bool module_path_append(hst_ctx *c, const char *origin, const char *name);

/* How many names of `path` it takes to match the fnmatch() pattern: 2 for "blocks.*" in
 * "blocks.3.mlp", and 0 for "". It is -1 if no module on the way matches, or after an error. */
int64_t module_path_match(hst_ctx *c, const char *origin, const char *pattern, const char *path);

#endif
