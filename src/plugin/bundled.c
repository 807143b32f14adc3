#include "plugin/bundled.h"

#include "core/context.h"
#include "core/device.h"

#include <halfstep/plugin.h>

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Of the shared library that this code is in, or else of the program. */
static bool find_own_folder(char folder[PATH_MAX]) {
    static const char here;
    Dl_info info;
    struct link_map *map = NULL;
    bool is_library = dladdr1(&here, &info, (void **)&map, RTLD_DL_LINKMAP) && map->l_name[0];
    if (!realpath(is_library ? map->l_name : "/proc/self/exe", folder)) {
        return false;
    }
    *strrchr(folder, '/') = '\0';
    return true;
}

static bool is_in(const char *folder, const char *inner, const char *name, char path[PATH_MAX]) {
    return snprintf(path, PATH_MAX, "%s%s/libhalfstep-%s.so", folder, inner, name) < PATH_MAX &&
           access(path, F_OK) == 0;
}

hst_status bundled_load(hst_ctx *c, const char *name, const char *title, const char *needs) {
    const char *chosen = secure_getenv("HALFSTEP_PLUGIN_PATH");
    char folder[PATH_MAX] = "";
    char path[PATH_MAX];
    bool is_found =
        (chosen && chosen[0] && is_in(chosen, "", name, path)) ||
        (find_own_folder(folder) &&
         (is_in(folder, "", name, path) || is_in(folder, "/" LIBRARIES_FROM_PROGRAMS, name, path)));
    if (!is_found) {
        return context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                            "%s is not available: there is no libhalfstep-%s.so in %s, so Halfstep "
                            "was built without %s",
                            title, name, folder, needs);
    }
    if (context_ok(c) && hst_plugin_load(c, path) != HST_OK) {
        struct error cause = c->error;
        const char *after_path = strstr(cause.message, ".so: ");
        error_clear(&c->error);
        context_fail(c, HST_ERR_UNSUPPORTED, NULL, "%s is not available: %s", title,
                     after_path ? after_path + strlen(".so: ") : cause.message);
    }
    return hst_error(c);
}

hst_device hst_device_parse(hst_ctx *c, const char *text) {
    hst_device device = device_find(c, __func__, text);
    if (device == DEVICE_NOT_LOADED) {
        bundled_load(c, "cuda", "CUDA", "the CUDA toolkit and cuDNN");
        device = device_find(c, __func__, text);
    }
    if (device == DEVICE_NOT_LOADED) {
        context_fail(c, HST_ERR_NOT_FOUND, __func__, "the CUDA plug-in added no backend \"cuda\"");
    }
    return context_ok(c) ? device : HST_DEVICE_NONE;
}
