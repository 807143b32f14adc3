#include "dispatch/structured.h"

#include "dispatch/copy.h"
#include "dispatch/outside.h"
#include "generated/op_functions.h"

#include <string.h>

/* The argument that takes result `index` of an in-place or out form. */
static int destination_index(const struct op *op, int index) {
    return op->form == FORM_OUT ? op->input_count + index : 0;
}

static bool check_written_arguments(hst_ctx *c, const struct call *call) {
    for (int index = 0; index < call->op->argument_count; index++) {
        const struct op_argument *schema = &call->op->arguments[index];
        struct tensors tensors = unbox_tensors(&call->arguments[index]);
        for (int64_t i = 0; schema->written && i < tensors.count; i++) {
            if (array_repeats_elements(&tensors.at[i]->array)) {
                context_fail(c, HST_ERR_ARGUMENT, op_title(call->op),
                             "%s cannot be written, since several of its elements share one place "
                             "in memory; clone it first",
                             schema->name);
                return false;
            }
        }
    }
    return true;
}

/* Resizing swaps the storage, which would silently cut a view, the views of a base, or a caller's
 * buffer loose, and would leave the graph with the old sizes. */
static bool is_resizable(const hst_tensor *tensor) {
    bool owns_storage = tensor->storage->block.data && tensor->storage->references == 1 &&
                        !tensor->is_unrecorded_view;
    return !tensor->base && !tensor->edge.node && !tensor->holder &&
           (owns_storage || array_count(&tensor->array) == 0);
}

static bool check_destination(hst_ctx *c, const struct call *call, int index,
                              const struct array *result) {
    const struct op *op = call->op;
    int argument = destination_index(op, index);
    const hst_tensor *tensor = call->arguments[argument].as.tensor;
    const struct array *array = &tensor->array;
    bool type_fits = op->form == FORM_OUT
                         ? array->dtype == result->dtype
                         : dtype_class_of(array->dtype) >= dtype_class_of(result->dtype);
    bool can_resize = op->form == FORM_OUT && is_resizable(tensor);
    if (!type_fits || !(can_resize || array_same_sizes(array, result))) {
        context_fail(c, type_fits ? HST_ERR_SHAPE : HST_ERR_TYPE, op_title(op),
                     "the result is %s, which %s, %s, cannot take%s", describe_array(result).text,
                     op->arguments[argument].name, describe_array(array).text,
                     type_fits && op->form == FORM_OUT
                         ? "; a tensor that shares its memory or has a gradient is not resized"
                         : "");
    }
    return context_ok(c);
}

/* Whether writing `destination` could change `input` before the kernel has read it. */
static bool is_clobbered(const struct call *call, const struct array *input,
                         const struct array *destination) {
    bool same_elements = input->data == destination->data && input->dtype == destination->dtype &&
                         array_same_layout(input, destination);
    return !(same_elements && call->op->is_pointwise) && array_may_overlap(input, destination);
}

static hst_tensor *copy_if_clobbered(hst_ctx *c, const struct call *call, int index,
                                     hst_tensor *tensor) {
    const struct op *op = call->op;
    bool is_apart = op->arguments[index].written || tensor_device(tensor) != call->device;
    for (int result = 0; result < op->result_count && !is_apart; result++) {
        const struct array *destination =
            unbox_array(&call->arguments[destination_index(op, result)]);
        if (is_clobbered(call, &tensor->array, destination)) {
            return op_clone(c, tensor);
        }
    }
    return tensor;
}

static hst_tensor *make_contiguous(hst_ctx *c, const struct call *call, int index,
                                   hst_tensor *tensor) {
    (void)call;
    (void)index;
    return array_is_contiguous(&tensor->array) ? tensor
                                               : op_to_copy(c, tensor, tensor->array.dtype, true);
}

/* The destination itself if the kernel can write it, and otherwise a stand-in. */
static hst_tensor *writable_result(hst_ctx *c, const struct call *call, const struct kernel *kernel,
                                   hst_tensor *destination, const struct array *result) {
    const struct array *array = &destination->array;
    bool fits = kernel->strided == STRIDED_ALL ? array_same_sizes(array, result)
                                               : array_same_layout(array, result);
    bool writes_any_type =
        call->op->is_pointwise && (!kernel->outside.plain || kernel->outside.promotes);
    if (fits && (array->dtype == result->dtype || writes_any_type)) {
        return destination;
    }
    return scope_adopt(c, tensor_new(c, op_title(call->op), result, call->device));
}

static void deliver(hst_ctx *c, hst_tensor *destination, hst_tensor *written) {
    if (written == destination) {
        tensor_mark_written(destination);
    } else if (array_same_sizes(&destination->array, &written->array)) {
        op_copy_(c, destination, written);
    } else {
        struct storage *old = destination->storage;
        destination->storage = storage_retain(written->storage);
        destination->array = written->array;
        storage_release(old);
    }
}

/* For a kernel that writes its arguments itself, of which it may have been given copies. */
static void deliver_arguments(hst_ctx *c, const struct call *call, const hst_value *given) {
    for (int index = 0; index < call->op->argument_count; index++) {
        struct tensors destinations = unbox_tensors(&given[index]);
        struct tensors written = unbox_tensors(&call->arguments[index]);
        for (int64_t i = 0; call->op->arguments[index].written && i < written.count; i++) {
            deliver(c, destinations.at[i], written.at[i]);
        }
    }
}

static struct kernel_call kernel_call_for(hst_ctx *c, const struct call *call, hst_dtype compute) {
    return (struct kernel_call){.op = call->op,
                                .context = c,
                                .compute = compute,
                                .threads = c->threads,
                                .error = &c->error,
                                .device = call->device};
}

static void run_kernel(hst_ctx *c, struct call *call, const struct kernel *kernel,
                       struct kernel_call *k) {
    uint32_t contiguous_inputs = call->op->tensor_inputs & ~kernel->strided;
    if (!context_ok(c) ||
        (contiguous_inputs && !call_rewrite_tensors(c, call, contiguous_inputs, make_contiguous))) {
        return;
    }
    kernel_run(kernel, k, call->arguments);
    if (k->warning) {
        context_warn(c, op_title(call->op), "%s", k->warning);
    }
}

static void write_conformed_result(hst_ctx *c, struct call *call, const struct kernel *kernel,
                                   const struct shaping *s, hst_tensor *result) {
    struct kernel_call k = kernel_call_for(c, call, outside_conform_operands(c, call, kernel, s));
    hst_tensor *written = result;
    if (k.compute != s->compute) {
        struct array wide = s->results[0];
        wide.dtype = k.compute;
        written = scope_adopt(c, tensor_new(c, op_title(call->op), &wide, call->device));
    }
    if (written) {
        k.results[0] = &written->array;
        run_kernel(c, call, kernel, &k);
    }
    /* Not a call, which would count the write a second time. */
    if (written != result && context_ok(c)) {
        copy_directly(c, result, written, &c->error);
    }
}

static void write_results(hst_ctx *c, struct call *call, const struct kernel *kernel,
                          const struct shaping *s, hst_tensor *const *results) {
    if (!context_ok(c)) {
        return;
    }
    if (UNLIKELY(kernel->outside.plain) && call->op->is_pointwise) {
        write_conformed_result(c, call, kernel, s, results[0]);
        return;
    }
    struct kernel_call k = kernel_call_for(c, call, s->compute);
    for (int i = 0; i < s->result_count; i++) {
        k.results[i] = &results[i]->array;
    }
    run_kernel(c, call, kernel, &k);
}

/* A boxed kernel makes its results, which the innermost scope then owns. */
static void take_results(hst_ctx *c, struct call *call, const struct kernel *kernel,
                         const struct shaping *s, hst_tensor **results) {
    void *made[OP_MAX_RETURNS] = {NULL};
    struct kernel_call k = kernel_call_for(c, call, s->compute);
    k.made = made;
    run_kernel(c, call, kernel, &k);
    for (int i = 0; i < s->result_count; i++) {
        results[i] = outside_conform_result(c, call, s, i, scope_adopt(c, made[i]));
    }
}

static void run_writing_form(hst_ctx *c, struct call *call, const struct kernel *kernel,
                             const struct shaping *s) {
    const struct op *op = call->op;
    hst_value given[OP_MAX_ARGUMENTS];
    memcpy(given, call->arguments, op->argument_count * sizeof *given);

    hst_tensor *results[OP_MAX_RETURNS];
    check_written_arguments(c, call);
    for (int i = 0; i < s->result_count; i++) {
        hst_tensor *destination = given[destination_index(op, i)].as.tensor;
        if (!check_destination(c, call, i, &s->results[i])) {
            return;
        }
        results[i] = kernel->outside.boxed
                         ? NULL
                         : writable_result(c, call, kernel, destination, &s->results[i]);
    }
    if (kernel->outside.boxed && s->result_count > 0) {
        take_results(c, call, kernel, s, results);
    } else {
        call_rewrite_tensors(c, call, op->tensor_inputs, copy_if_clobbered);
        write_results(c, call, kernel, s, results);
    }

    for (int i = 0; i < s->result_count && context_ok(c); i++) {
        deliver(c, given[destination_index(op, i)].as.tensor, results[i]);
    }
    if (s->result_count == 0 && context_ok(c)) {
        deliver_arguments(c, call, given);
    }
}

bool structured_describe(hst_ctx *c, struct call *call, struct shaping *s) {
    s->op = call->op;
    s->error = &c->error;
    s->autocast = call->precision.compute;
    s->compute = HST_DTYPE_NONE;
    s->result_count = 0;
    call->op->shape(s, call->arguments);
    call->common_type = s->compute;
    if (s->compute == HST_DTYPE_NONE && s->result_count > 0) {
        s->compute = s->results[0].dtype;
    }
    return context_ok(c);
}

bool structured_check_in_place(hst_ctx *c, const struct call *call, const struct shaping *s) {
    return check_written_arguments(c, call) &&
           (s->result_count == 0 || check_destination(c, call, 0, &s->results[0]));
}

bool structured_copies_an_input(const struct call *call) {
    const struct array *self = unbox_array(&call->arguments[0]);
    for (int index = 1; index < call->op->argument_count; index++) {
        const struct array *input = unbox_array(&call->arguments[index]);
        if (input && is_clobbered(call, input, self)) {
            return true;
        }
    }
    return false;
}

void structured_run(hst_ctx *c, struct call *call, const struct kernel *kernel,
                    hst_tensor *results[OP_MAX_RETURNS]) {
    const struct op *op = call->op;
    struct shaping s;
    if (!structured_describe(c, call, &s)) {
        return;
    }
    /* This is how the gradient of an f32 weight leaves a 16-bit product unrounded, and how a norm
     * at O2 writes 16 bits. */
    if (kernel->converts && s.result_count > 0 && s.results[0].dtype == call->precision.compute) {
        s.results[0].dtype = call->precision.result;
    }
    for (int i = 0; kernel->outside.plain && !kernel->strided && i < s.result_count; i++) {
        array_set_contiguous_strides(&s.results[i]);
    }

    if (op->form != FORM_FUNCTIONAL) {
        run_writing_form(c, call, kernel, &s);
    } else if (UNLIKELY(kernel->outside.boxed)) {
        take_results(c, call, kernel, &s, results);
        for (int i = 0; i < s.result_count; i++) {
            object_retain(results[i]);
        }
    } else {
        for (int i = 0; i < s.result_count; i++) {
            results[i] = tensor_new(c, op_title(op), &s.results[i], call->device);
        }
        write_results(c, call, kernel, &s, results);
    }
}

static hst_dtype unshaped_compute_type(const struct call *call) {
    hst_dtype compute = call->precision.compute;
    for (int index = 0; index < call->op->argument_count && compute == HST_DTYPE_NONE; index++) {
        struct tensors tensors = unbox_tensors(&call->arguments[index]);
        compute = tensors.count > 0 ? tensors.at[0]->array.dtype : compute;
    }
    return compute;
}

void structured_run_unshaped(hst_ctx *c, struct call *call, const struct kernel *kernel,
                             void *handles[OP_MAX_RETURNS]) {
    const struct op *op = call->op;
    hst_value given[OP_MAX_ARGUMENTS];
    memcpy(given, call->arguments, op->argument_count * sizeof *given);
    if (check_written_arguments(c, call) && op->form != FORM_FUNCTIONAL) {
        call_rewrite_tensors(c, call, op->tensor_inputs, copy_if_clobbered);
    }
    struct kernel_call k = kernel_call_for(c, call, unshaped_compute_type(call));
    k.made = handles;
    run_kernel(c, call, kernel, &k);
    if (context_ok(c)) {
        deliver_arguments(c, call, given);
    }
}
