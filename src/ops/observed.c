#include "ops/observed.h"

#include "core/list.h"
#include "dispatch/boxed.h"

hst_tensor *tensor_walk_next(struct tensor_walk *walk) {
    while (walk->value < walk->end) {
        const hst_list *list = unbox_list(walk->value);
        struct tensors tensors = unbox_tensors(walk->value);
        if (walk->index == (list ? list->count : tensors.count)) {
            walk->value++;
            walk->index = 0;
            continue;
        }
        int64_t index = walk->index++;
        hst_tensor *tensor = list ? list_tensor_at(list, index) : tensors.at[index];
        if (tensor) {
            return tensor;
        }
    }
    return NULL;
}

bool call_gives_input_back(const hst_call *call) {
    struct tensor_walk inputs = call_inputs(call);
    struct tensor_walk results = call_results(call);
    const hst_tensor *input = tensor_walk_next(&inputs);
    const hst_tensor *result = tensor_walk_next(&results);
    return input && result && input->storage == result->storage;
}

bool op_overwrites_self(const struct op *op) {
    static const char *const names[] = {"fill_", "copy_", "_foreach_zero_", "_foreach_copy_"};
    if (op->form == FORM_FUNCTIONAL || op_is_defined(op)) {
        return false;
    }
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(op->name, names[i]) == 0) {
            return true;
        }
    }
    return op->form == FORM_IN_PLACE &&
           op->arguments[op->argument_count - 1].type == ARGUMENT_GENERATOR;
}
