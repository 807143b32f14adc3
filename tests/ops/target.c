#include "ops/target.h"

#include "base/text.h"
#include "generated/op_table.h"

#include <halfstep/halfstep.h>

#include <stdio.h>
#include <string.h>

struct target target;

static struct text missing; /* each message once, on a line of its own */

hst_tensor *target_mirror(hst_ctx *c, hst_tensor *tensor, hst_device device) {
    if (!tensor || tensor_device(tensor) == device) {
        return tensor;
    }
    int64_t count = array_count(&tensor->array) ? array_span(&tensor->array) : 0;
    struct array bytes;
    array_init(&c->error, __func__, &bytes, HST_U8, INTS(count * dtype_size(tensor->array.dtype)));
    hst_scope scope = scope_begin_bookkeeping(c, false);
    hst_tensor *to = scope_adopt(c, tensor_new(c, __func__, &bytes, device));
    bytes.data = tensor->array.data;
    hst_copy_(c, to, scope_adopt(c, tensor_alias(c, __func__, tensor->storage, &bytes)));

    hst_tensor *mirror = NULL;
    if (hst_ok(c)) {
        struct array array = tensor->array;
        array.data = to->array.data;
        mirror = scope_adopt(c, tensor_alias(c, __func__, to->storage, &array));
    }
    return hst_scope_return(c, scope, mirror);
}

void target_skip_if_missing(hst_ctx *c) {
    if (!target.skips_missing || hst_error(c) != HST_ERR_UNSUPPORTED) {
        return;
    }
    /* What comes before the device's name is the op or the formula that needed the kernel. */
    const char *message = hst_error_message(c);
    const char *cause = strstr(message, "the device ");
    char line[sizeof c->error.message + 4];
    snprintf(line, sizeof line, "  %s\n", cause ? cause : message);
    if (!missing.bytes || !strstr(missing.bytes, line)) {
        text_append(&missing, "%s", line);
    }
    hst_error_clear(c);
    longjmp(target.next_check, 1);
}

void target_report(void) {
    if (missing.bytes) {
        printf("Checks were left out, because:\n%s", missing.bytes);
    }
    text_free(&missing);

    bool is_listed[OP_ENTRY_COUNT] = {false};
    const char *heading = "The CPU fallback served:\n";
    for (int i = 0; i < OP_COUNT; i++) {
        const struct op *op = op_table[i];
        if (!is_listed[op->entry] &&
            hst_cpu_fallback_calls(target.device, (const hst_op *)op) > 0) {
            printf("%s  %s\n", heading, op->full_name);
            is_listed[op->entry] = true;
            heading = "";
        }
    }
}
