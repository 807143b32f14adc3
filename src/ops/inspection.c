/* An op's schema and kernels, as lists for users. */
#include "core/device.h"
#include "cpu/backend.h"
#include "dispatch/registration.h"
#include "schema/schema.h"

static void append_text(hst_ctx *c, hst_list *list, const char *name, const char *text) {
    hst_value value = box_text(text);
    hst_list_append(c, list, name, &value);
}

/* A descriptor keeps no names of returns and no alias sets, so this reads the signature again. */
static hst_list *list_types(hst_ctx *c, const char *origin, const hst_op *op, bool of_returns) {
    if (!context_accepts_pointer(c, origin, "op", op)) {
        return NULL;
    }
    struct error unparsed = {0};
    const struct schema *schema = schema_parse(hst_op_signature(op), &unparsed);
    bool failed = !schema;
    int count = failed ? 0 : of_returns ? schema->return_count : schema->argument_count;
    hst_scope scope = hst_scope_begin(c);
    hst_list *list = hst_list_new(c);
    for (int i = 0; i < count && !failed; i++) {
        const struct schema_argument *item = &(of_returns ? schema->returns : schema->arguments)[i];
        struct text type = {0};
        schema_print_type(&item->type, &type);
        failed = type.failed;
        append_text(c, list, item->name, type.bytes);
        text_free(&type);
    }
    if (failed) {
        context_fail(c, HST_ERR_NO_MEMORY, origin, "out of memory for a schema");
    }
    schema_free(schema);
    return hst_scope_return(c, scope, list);
}

hst_list *hst_op_arguments(hst_ctx *c, const hst_op *op) {
    return list_types(c, __func__, op, false);
}

hst_list *hst_op_returns(hst_ctx *c, const hst_op *op) {
    return list_types(c, __func__, op, true);
}

hst_list *hst_op_defaults(hst_ctx *c, const hst_op *handle) {
    if (!context_accepts_pointer(c, __func__, "op", handle)) {
        return NULL;
    }
    const struct op *op = op_of_handle(handle);
    hst_scope scope = hst_scope_begin(c);
    hst_list *list = hst_list_new(c);
    for (int i = 0; i < op->argument_count; i++) {
        if (op->arguments[i].has_default) {
            hst_list_append(c, list, op->arguments[i].name, &op->arguments[i].default_value);
        }
    }
    return hst_scope_return(c, scope, list);
}

int64_t hst_op_positional_count(const hst_op *handle) {
    if (!handle) {
        return -1;
    }
    const struct op *op = op_of_handle(handle);
    int count = 0;
    while (count < op->argument_count && !op->arguments[count].keyword_only) {
        count++;
    }
    return count;
}

hst_list *hst_op_backends(hst_ctx *c, const hst_op *handle) {
    if (!context_accepts_pointer(c, __func__, "op", handle) || !cpu_backend_start(c)) {
        return NULL;
    }
    const struct op *op = op_of_handle(handle);
    hst_scope scope = hst_scope_begin(c);
    hst_list *list = hst_list_new(c);
    hst_device device;
    for (int64_t i = 0; (device = hst_backend_at(i)) != HST_DEVICE_NONE; i++) {
        if (backend_own_kernel(op, device) ||
            registrations_serve(op, device_backend_number(device))) {
            append_text(c, list, NULL, hst_device_backend(device));
        }
    }
    if (op->composite || op->generic || registrations_serve(op, EVERY_BACKEND)) {
        append_text(c, list, NULL, "*");
    }
    return hst_scope_return(c, scope, list);
}
