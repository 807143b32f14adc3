/* Moving a tree's tensors to another device, behind the handles that others hold. */
#include "autograd/leaf.h"
#include "core/device.h"
#include "generated/op_functions.h"
#include "nn/module.h"

static const char origin[] = "hst_module_to_device";

struct move {
    struct replacement replacement;
    hst_tensor *gradient; /* on the new device; NULL if there is none */
    bool is_spoiled;
};

static struct move prepare(hst_ctx *c, hst_tensor *tensor, hst_device device) {
    hst_tensor *moved = op_to_device(c, tensor, device);
    struct move move = {.replacement = replacement_prepare(c, origin, tensor, moved)};
    if (moved) {
        moved->storage->holds_parameter = tensor->storage->holds_parameter;
    }
    const struct leaf *leaf = leaf_of(tensor);
    if (leaf && leaf->gradient) {
        move.gradient = op_to_device(c, leaf->gradient, device);
        move.is_spoiled = leaf->is_spoiled;
    }
    return move;
}

static void finish(hst_ctx *c, struct move move) {
    replacement_finish(c, move.replacement);
    if (context_ok(c) && move.gradient) {
        struct leaf *leaf = leaf_of(move.replacement.tensor);
        leaf_set_gradient(leaf, move.gradient);
        leaf->is_spoiled = move.is_spoiled;
    }
}

hst_status hst_module_to_device(hst_ctx *c, hst_module *module, hst_device device) {
    hst_scope scope = scope_begin_bookkeeping(c, false);
    hst_list *tensors = module_tensors(c, origin, module, ROLE_ANY, FIRST_PATH);
    device_check(c, origin, device);
    struct move *moves = tensors ? scope_allocate(c, origin, tensors->count, sizeof *moves) : NULL;
    int64_t count = 0;
    for (int64_t i = 0; moves && i < tensors->count; i++) {
        if (tensor_device(list_tensor_at(tensors, i)) != device) {
            moves[count++] = prepare(c, list_tensor_at(tensors, i), device);
        }
    }
    for (int64_t i = 0; i < count; i++) {
        finish(c, moves[i]);
    }
    hst_scope_end(c, scope);
    return hst_error(c);
}
