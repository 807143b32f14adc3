/* Moving a tree's tensors to another device or memory format, behind the handles that others hold.
 */
#include "autograd/leaf.h"
#include "core/device.h"
#include "generated/op_functions.h"
#include "nn/module.h"

struct destination {
    const char *origin;
    bool is_channels_last;
    hst_device device; /* unless it is channels-last that is asked for */
};

struct move {
    struct replacement replacement;
    hst_tensor *gradient; /* after the move; NULL if there is none */
    bool is_spoiled;
};

/* The tensor itself if it need not move. */
static hst_tensor *moved_to(hst_ctx *c, hst_tensor *tensor, struct destination destination) {
    if (!destination.is_channels_last) {
        return op_to_device(c, tensor, destination.device);
    }
    return tensor->array.rank == 4 && !tensor_is_sparse(tensor) ? op_to_channels_last(c, tensor)
                                                                : tensor;
}

static struct move prepare(hst_ctx *c, hst_tensor *tensor, hst_tensor *moved,
                           struct destination destination) {
    struct move move = {.replacement = replacement_prepare(c, destination.origin, tensor, moved)};
    if (moved) {
        moved->storage->holds_parameter = tensor->storage->holds_parameter;
    }
    const struct leaf *leaf = leaf_of(tensor);
    if (leaf && leaf->gradient) {
        move.gradient = moved_to(c, leaf->gradient, destination);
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

static hst_status move_all(hst_ctx *c, hst_module *module, struct destination destination) {
    const char *origin = destination.origin;
    hst_scope scope = scope_begin_bookkeeping(c, false);
    hst_list *tensors = module_tensors(c, origin, module, ROLE_ANY, FIRST_PATH);
    if (!destination.is_channels_last) {
        device_check(c, origin, destination.device);
    }
    struct move *moves = tensors ? scope_allocate(c, origin, tensors->count, sizeof *moves) : NULL;
    int64_t count = 0;
    for (int64_t i = 0; moves && i < tensors->count; i++) {
        hst_tensor *tensor = list_tensor_at(tensors, i), *moved = moved_to(c, tensor, destination);
        if (moved != tensor) {
            moves[count++] = prepare(c, tensor, moved, destination);
        }
    }
    for (int64_t i = 0; i < count; i++) {
        finish(c, moves[i]);
    }
    hst_scope_end(c, scope);
    return hst_error(c);
}

hst_status hst_module_to_device(hst_ctx *c, hst_module *module, hst_device device) {
    return move_all(c, module, (struct destination){.origin = __func__, .device = device});
}

hst_status hst_module_to_channels_last(hst_ctx *c, hst_module *module) {
    return move_all(c, module, (struct destination){.origin = __func__, .is_channels_last = true});
}
