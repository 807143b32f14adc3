/* Checking a kernel from outside against the op that it was written for. */
#include "dispatch/outside.h"
#include "generated/op_functions.h"
#include "generated/op_table.h"
#include "schema/schema.h"

#include <inttypes.h>
#include <string.h>

bool outside_read_table(hst_ctx *c, const char *origin, const char *type, void *table,
                        size_t known_size, const void *given) {
    uint64_t size;
    memcpy(&size, given, sizeof size);
    if (size == 0 || size % sizeof size != 0) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "the size of an %s is %" PRIu64 "; set it to sizeof(%s)", type, size, type);
        return false;
    }
    if (size > known_size) {
        context_fail(c, HST_ERR_UNSUPPORTED, origin,
                     "an %s of %" PRIu64 " bytes is too new for version %s, which knows %zu", type,
                     size, hst_version(), known_size);
        return false;
    }
    memset(table, 0, known_size);
    memcpy(table, given, size);
    return true;
}

const struct op *op_main_form(const struct op *op) {
    for (int i = 0; op->form != FORM_FUNCTIONAL && !op_is_defined(op) && i < OP_COUNT; i++) {
        if (op_table[i]->entry == op->entry && op_table[i]->form == FORM_FUNCTIONAL) {
            return op_table[i];
        }
    }
    return op;
}

static const struct schema *parse(hst_ctx *c, const char *origin, const char *signature) {
    struct error cause = {0};
    const struct schema *schema = schema_parse(signature, &cause);
    if (!schema) {
        context_fail(c, cause.status, origin, "in the signature \"%.200s\", %s", signature,
                     cause.message);
    }
    return schema;
}

static const struct op *find_op(hst_ctx *c, const char *origin, const struct schema *schema) {
    struct text name = {0};
    schema_print_name(schema, &name);
    if (name.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, origin, "out of memory: cannot allocate a name");
    }
    const struct op *op = op_of_handle(hst_op_find(c, name.bytes));
    text_free(&name);
    return op;
}

static bool same_type(const struct schema_type *a, const struct schema_type *b) {
    return a->base == b->base && a->is_list == b->is_list && a->optional == b->optional &&
           a->optional_items == b->optional_items && a->fixed_count == b->fixed_count &&
           a->alias.written == b->alias.written && !a->alias.set == !b->alias.set;
}

/* Why no kernel of this kind can serve the op, or NULL. */
static const char *why_unserved(const struct op *op, const struct schema *own,
                                const hst_kernel *row) {
    for (int i = 0; op->form == FORM_FUNCTIONAL && i < own->return_count; i++) {
        if (own->returns[i].type.alias.set) {
            return "takes no kernel, since its result may be a view";
        }
    }
    if (op->element && row->boxed) {
        return "takes no boxed kernel, since its slow route is one already";
    }
    if (op->returns_list && !op->element && !row->boxed) {
        return "returns a list, which only a boxed kernel can";
    }
    if (op == &descriptor_copy_ && row->strided != HST_ALL_STRIDED) {
        return "is what makes tensors contiguous, so its kernel must be HST_ALL_STRIDED";
    }
    return NULL;
}

static void fail_to_fit(hst_ctx *c, const char *origin, const struct op *op, const char *what,
                        const char *cause) {
    context_fail(c, HST_ERR_ARGUMENT, origin, "the kernel's signature does not fit %s: %s %s",
                 op->signature, what, cause);
}

/* The kernel's arguments are the first of the op's, and the rest have defaults. */
static void fit_arguments(hst_ctx *c, const char *origin, const struct op *op,
                          const struct schema *own, const struct schema *written) {
    for (int index = 0; index < written->argument_count; index++) {
        const struct schema_argument *argument = &written->arguments[index];
        int place = schema_find_argument(own, argument->name);
        if (place != index) {
            fail_to_fit(c, origin, op, argument->name,
                        place < 0 ? "is not one of its arguments" : "is out of order");
        } else if (!same_type(&argument->type, &own->arguments[index].type)) {
            fail_to_fit(c, origin, op, argument->name, "has another type");
        }
    }
    for (int index = written->argument_count; index < own->argument_count; index++) {
        if (!own->arguments[index].default_text) {
            fail_to_fit(c, origin, op, own->arguments[index].name, "is missing");
        }
    }
}

static void fit(hst_ctx *c, const char *origin, const struct op *op, const struct schema *own,
                const struct schema *written, const hst_kernel *row, struct kernel *kernel) {
    const char *obstacle = why_unserved(op, own, row);
    if (op_main_form(op) != op) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s is served by the kernel of %s", op->full_name,
                     op_main_form(op)->full_name);
    } else if (obstacle) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s %s", op->full_name, obstacle);
    }
    *kernel = (struct kernel){
        .run = row->boxed ? outside_run_boxed : outside_run_plain,
        .converts = row->converts != 0,
        .strided = row->strided == HST_ALL_STRIDED ? STRIDED_ALL
                                                   : (uint32_t)row->strided & op->tensor_inputs,
        .outside = {op, row->run, row->boxed, row->user,
                    own->argument_count - written->argument_count, .promotes = row->promotes != 0,
                    .takes_weight_copies = row->takes_weight_copies != 0}};
    fit_arguments(c, origin, op, own, written);

    bool returns_fit = own->return_count == written->return_count;
    for (int i = 0; returns_fit && i < own->return_count; i++) {
        returns_fit = same_type(&own->returns[i].type, &written->returns[i].type);
    }
    if (!returns_fit) {
        fail_to_fit(c, origin, op, "what it returns", "differs");
    }
}

bool outside_kernel_init(hst_ctx *c, const char *origin, struct kernel *kernel,
                         const hst_kernel *given, const struct op **op) {
    hst_kernel row;
    if (!context_accepts_pointer(c, origin, "kernel", given) ||
        !outside_read_table(c, origin, "hst_kernel", &row, sizeof row, given) ||
        !context_accepts_pointer(c, origin, "a kernel's signature", row.signature)) {
        return false;
    }
    if (!row.run == !row.boxed) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "the kernel for %.200s must have exactly one of run and boxed", row.signature);
        return false;
    }
    const struct schema *written = parse(c, origin, row.signature);
    const struct op *named = written ? find_op(c, origin, written) : NULL;
    const struct schema *own = named ? parse(c, origin, named->signature) : NULL;
    if (own && *op && *op != named) {
        fail_to_fit(c, origin, *op, named->full_name, "is another op");
    } else if (own) {
        *op = named;
        fit(c, origin, named, own, written, &row, kernel);
    }
    schema_free(written);
    schema_free(own);
    return context_ok(c);
}
