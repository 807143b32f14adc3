/* The context, its error, and the scopes that own handles.
 *
 * One thread uses a context at a time, and it may move between threads. Different contexts run in
 * parallel, and may share what they only read. */
#ifndef HALFSTEP_CONTEXT_H
#define HALFSTEP_CONTEXT_H

#include <halfstep/types.h>

/* A context with one outermost scope, a default generator with seed 0, and as many threads as the
 * process may use. Returns NULL if memory has run out; every function takes that NULL as a context
 * that holds HST_ERR_NO_MEMORY. */
HST_API hst_ctx *hst_ctx_new(void);

/* Ends every scope and frees the context. Retained handles live on. Not for use in a callback. */
HST_API void hst_ctx_free(hst_ctx *c);

/* Sets how many threads an op may use; 0 restores the default. Results do not depend on it. */
HST_API hst_status hst_set_threads(hst_ctx *c, int64_t threads);
HST_API int64_t hst_threads(hst_ctx *c);

/* Sends warnings to `warn`, in place of any earlier callback. Without one they are dropped. The
 * callback must not use the context. */
typedef void (*hst_warning_callback)(const char *message, void *user);
HST_API hst_status hst_set_warning_callback(hst_ctx *c, hst_warning_callback warn, void *user,
                                            hst_destructor destroy);

/* Whether no error is recorded. */
HST_API bool hst_ok(hst_ctx *c);

/* The first error since the last hst_error_clear(). The context owns the message, which is "" when
 * there is no error. */
HST_API hst_status hst_error(hst_ctx *c);
HST_API const char *hst_error_message(hst_ctx *c);
HST_API void hst_error_clear(hst_ctx *c);

/* Records an error, unless one is there already, and returns the one that is. This is how a
 * callback fails. */
HST_API hst_status hst_error_set(hst_ctx *c, hst_status status, const char *message);

/* Names an open scope. Zero names none: a failed begin returns it, and ending it does nothing. */
typedef uint64_t hst_scope;

/* Opens a scope, which owns every handle that is returned while it is the innermost. */
HST_API hst_scope hst_scope_begin(hst_ctx *c);

/* Opens a scope that owns nothing: the caller must hst_release() each handle that it is given.
 * This suits bindings whose language tracks ownership itself. */
HST_API hst_scope hst_unmanaged_begin(hst_ctx *c);

/* Ends `scope` and any left open inside it, releases their handles and restores the modes. It works
 * after an error too. Fails with HST_ERR_STATE if the scope has ended already, or if a callback
 * names a scope of its caller. */
HST_API void hst_scope_end(hst_ctx *c, hst_scope scope);

/* Hands `handle` from the innermost scope to the one around it, and returns it. A handle that the
 * innermost scope does not own gains a reference. */
HST_API void *hst_scope_escape(hst_ctx *c, void *handle);

/* Ends `scope`, but hands `handle` to the scope around it, and returns it. After an error it just
 * ends the scope and returns NULL. */
HST_API void *hst_scope_return(hst_ctx *c, hst_scope scope, void *handle);

/* Lets go of a scope's reference to `handle` early. NULL is ignored. */
HST_API void hst_drop(hst_ctx *c, void *handle);

/* Adds a reference that no scope owns, and returns the handle; NULL if it is NULL or dead. Any
 * thread may call these two, and a retained handle outlives its context. */
HST_API void *hst_retain(void *handle);
HST_API void hst_release(void *handle);

/* The module path says which part of a model is running, for a policy's rules and for observers. It
 * is "" at first. The outermost module that is called keeps the path as it finds it, and each
 * descendant adds its names, as in "blocks.3.mlp". Backward runs each op's derivative under the
 * path that the op had. Every distinct path is kept until the process ends, so a name should not
 * hold a step number. */

/* Opens a scope in which `name`, which may be dotted, is appended to the path. It names a part of a
 * model that is no module, or tells several models apart. Fails with HST_ERR_ARGUMENT for a dot
 * that has no name before or after it. */
HST_API hst_scope hst_module_path_begin(hst_ctx *c, const char *name);

/* Replaces the whole path until the innermost scope ends. This suits a binding that has modules of
 * its own. It fails in the same way. */
HST_API hst_status hst_module_path_set(hst_ctx *c, const char *path);

/* The present path, whose text is never freed. A query. */
HST_API const char *hst_module_path(hst_ctx *c);

/* The present modes (autocast type and policy, gradient recording, module path, streams, observers)
 * as one value. */
HST_API hst_modes *hst_modes_capture(hst_ctx *c);

/* Puts captured modes in force, on this or another context, until the innermost scope ends. */
HST_API hst_status hst_modes_apply(hst_ctx *c, hst_modes *modes);

#endif
