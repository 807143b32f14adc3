/* The plug-ins that come with Halfstep, which are loaded when they are first needed. */
#ifndef PLUGIN_BUNDLED_H
#define PLUGIN_BUNDLED_H

#include <halfstep/types.h>

/* Loads libhalfstep-NAME.so from the folder HALFSTEP_PLUGIN_PATH, or else from beside the library
 * or the program that holds it. It fails with HST_ERR_UNSUPPORTED, as "`title` is not available:"
 * and the cause. `needs` is what the plug-in must be built with. */
hst_status bundled_load(hst_ctx *c, const char *name, const char *title, const char *needs);

#endif
