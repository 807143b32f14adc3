/* The public calls that register kernels, composites and derivatives. */
#include "dispatch/outside.h"
#include "dispatch/registration.h"

static int backend_named(hst_ctx *c, const char *origin, const char *name) {
    if (name && strchr(name, ':')) {
        context_fail(
            c, HST_ERR_ARGUMENT, origin,
            "a kernel serves all the devices of a backend, so \"%.64s\" must have no index", name);
    }
    return name ? device_backend_number(hst_device_parse(c, name)) : EVERY_BACKEND;
}

static void check_kernel(hst_ctx *c, const char *origin, const struct service *service) {
    const struct op *op = service->op;
    bool is_for_all = service->backend == EVERY_BACKEND;
    if (is_for_all && !service->kernel.outside.boxed) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "a plain kernel needs a backend, since it touches that backend's memory");
    } else if (op->element) {
        context_fail(c, HST_ERR_UNSUPPORTED, origin, "%s takes no kernel here; override %s",
                     op->full_name, op_main_form(op->element)->full_name);
    } else if ((op->composite || op->generic) &&
               (is_for_all || service->backend == device_backend_number(HST_CPU))) {
        context_fail(c, HST_ERR_UNSUPPORTED, origin,
                     "%s is written in other ops, so it has no kernel to override; a trace shows "
                     "which it calls",
                     op->full_name);
    }
}

/* A table of an unknown size has `user` in its place too, if it reaches that far. */
static void *user_of(const hst_kernel *kernel) {
    bool has_one = kernel && kernel->size >= offsetof(hst_kernel, user) + sizeof kernel->user;
    return has_one ? kernel->user : NULL;
}

hst_registration *hst_kernel_register(hst_ctx *c, const char *backend, const hst_kernel *kernel,
                                      hst_destructor destroy) {
    struct service service = {.role = ROLE_KERNEL, .user = {user_of(kernel), destroy}};
    service.backend = backend_named(c, __func__, backend);
    if (outside_kernel_init(c, __func__, &service.kernel, kernel, &service.op)) {
        check_kernel(c, __func__, &service);
    }
    return registration_add(c, __func__, service);
}

hst_registration *hst_composite_register(hst_ctx *c, const hst_op *op, hst_boxed_function function,
                                         void *user, hst_destructor destroy) {
    if (definition_accepts(c, __func__, op) && !function) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "function is NULL");
    }
    struct service service = {.op = op_of_handle(op),
                              .role = ROLE_COMPOSITE,
                              .backend = EVERY_BACKEND,
                              .kernel = OUTSIDE_FALLBACK(function, user),
                              .user = {user, destroy}};
    service.kernel.converts = false;
    return registration_add(c, __func__, service);
}

hst_registration *hst_derivative_register(hst_ctx *c, const hst_op *op, hst_save_callback save,
                                          hst_backward_callback backward, void *user,
                                          hst_destructor destroy) {
    struct service service = {.op = op_of_handle(op),
                              .role = ROLE_DERIVATIVE,
                              .backend = EVERY_BACKEND,
                              .save = save,
                              .backward = backward,
                              .user = {user, destroy}};
    if (definition_accepts(c, __func__, op) && !backward) {
        context_fail(c, HST_ERR_ARGUMENT, __func__, "backward is NULL");
    }
    if (context_ok(c) && (service.op->form != FORM_FUNCTIONAL || service.op->result_count == 0)) {
        context_fail(c, HST_ERR_UNSUPPORTED, __func__,
                     "%s makes no tensor, so it can have no derivative", service.op->full_name);
    }
    return registration_add(c, __func__, service);
}
