#include "dispatch/copy.h"

#include "core/stream.h"
#include "core/transfer.h"
#include "dispatch/backend.h"
#include "generated/op_functions.h"

static const char ORIGIN[] = "copy_";

static int64_t span_bytes(const struct array *array) {
    return array_span(array) * dtype_size(array->dtype);
}

static bool are_alike(const hst_tensor *to, const hst_tensor *from) {
    return to->array.dtype == from->array.dtype && array_same_layout(&to->array, &from->array);
}

static bool is_one_run(const hst_tensor *to, const hst_tensor *from) {
    return array_is_dense(&to->array) && are_alike(to, from);
}

/* A boxed kernel does not count: it may well be made of the copies below. */
static bool rearranges_itself(hst_device device) {
    const struct kernel *kernel = backend_own_kernel(&descriptor_copy_, device);
    return kernel && kernel->outside.plain;
}

/* A dense tensor on `device` with the type, sizes and order of `model`. */
static hst_tensor *new_like(hst_ctx *c, const hst_tensor *model, hst_device device) {
    struct array shape = model->array;
    array_set_strides_like(&shape, &model->array);
    return scope_adopt(c, tensor_new(c, ORIGIN, &shape, device));
}

/* Sends the longest runs that the two share. `from` is dense, with the same type and sizes. */
static void upload_runs(hst_ctx *c, hst_tensor *to, const hst_tensor *from) {
    const struct array *array = &to->array;
    int order[HST_MAX_RANK];
    array_stride_order(array, order);
    int outer = array->rank;
    int64_t run = 1;
    for (; outer > 0; outer--) {
        int dim = order[outer - 1];
        if (array->sizes[dim] > 1 &&
            (array->strides[dim] != run || from->array.strides[dim] != run)) {
            break;
        }
        run *= array->sizes[dim];
    }
    int64_t item = dtype_size(array->dtype);
    struct upload upload =
        upload_begin(c, ORIGIN, tensor_device(to), from->array.data, span_bytes(&from->array));
    for (int64_t piece = 0; piece < array_count(array) / run && context_ok(c); piece++) {
        int64_t to_offset = 0;
        int64_t from_offset = 0;
        int64_t rest = piece;
        for (int place = outer - 1; place >= 0; rest /= array->sizes[order[place--]]) {
            int dim = order[place];
            to_offset += rest % array->sizes[dim] * array->strides[dim];
            from_offset += rest % array->sizes[dim] * from->array.strides[dim];
        }
        upload_send(c, &upload, array_at(array, to_offset), from_offset * item, run * item);
    }
    upload_end(&upload);
}

static void upload(hst_ctx *c, hst_tensor *to, hst_tensor *from) {
    if (!array_is_dense(&to->array) && rearranges_itself(tensor_device(to))) {
        hst_tensor *dense = new_like(c, to, tensor_device(to));
        op_copy_(c, dense, from);
        op_copy_(c, to, dense);
        return;
    }
    if (!is_one_run(to, from)) {
        hst_tensor *arranged = new_like(c, to, HST_CPU);
        op_copy_(c, arranged, from);
        from = arranged;
    }
    if (context_ok(c)) {
        upload_runs(c, to, from);
    }
}

/* Asked before bytes land in the caller's tensor, which a failed copy must leave as it was. */
static bool has_no_fault(hst_ctx *c, hst_device device) {
    struct lane *lane = lane_current(c, ORIGIN, device);
    return lane && (!lane->table->take_fault || lane_synchronize(c, ORIGIN, lane));
}

static void download(hst_ctx *c, hst_tensor *to, hst_tensor *from) {
    hst_device device = tensor_device(from);
    if (array_span(&from->array) > array_count(&from->array) && rearranges_itself(device)) {
        from = op_clone(c, from);
    }
    if (!tensor_begin_host_read(c, ORIGIN, from)) {
        return;
    }
    if (is_one_run(to, from)) {
        if (has_no_fault(c, device)) {
            transfer_download(c, ORIGIN, device, to->array.data, from->array.data,
                              span_bytes(&from->array));
        }
        return;
    }
    /* The gaps come along, and the host picks the elements out. */
    hst_tensor *span = tensor_empty(c, ORIGIN, from->array.dtype, INTS(array_span(&from->array)));
    if (span && transfer_download(c, ORIGIN, device, span->array.data, from->array.data,
                                  span_bytes(&from->array))) {
        struct array seen = from->array;
        seen.data = span->array.data;
        op_copy_(c, to, scope_adopt(c, tensor_alias(c, ORIGIN, span->storage, &seen)));
    }
}

/* Copies one run on the destination's stream. False, with no error, if the backend cannot do it
 * between two of its devices. */
static bool copy_run(hst_ctx *c, hst_tensor *to, const hst_tensor *from) {
    hst_device device = tensor_device(to);
    bool is_within = device == tensor_device(from);
    struct lane *writer = lane_current(c, ORIGIN, device);
    struct lane *reader = lane_current(c, ORIGIN, tensor_device(from));
    if (!writer || !reader || !(is_within || lane_wait_lane(c, ORIGIN, writer, reader))) {
        return true;
    }
    const hst_backend *table = device_table(device);
    hst_copy copy = {.size = sizeof copy,
                     .kind = is_within ? HST_COPY_WITHIN : HST_COPY_BETWEEN,
                     .to = to->array.data,
                     .from = from->array.data,
                     .bytes = span_bytes(&to->array),
                     .index = device_index(device),
                     .stream = writer->native,
                     .from_index = device_index(tensor_device(from))};
    hst_fault fault = {{0}};
    hst_status status = table->copy(table->user, &copy, &fault);
    if (!is_within && status == HST_ERR_UNSUPPORTED) {
        return false;
    }
    /* The source's stream must not write it, or reuse its block, before the copy has run. */
    if (device_report(&c->error, ORIGIN, device, status, &fault) && !is_within) {
        lane_wait_lane(c, ORIGIN, reader, writer);
    }
    return true;
}

/* For two devices of one backend. False if the elements have to go through the host. */
static bool copy_between(hst_ctx *c, hst_tensor *to, hst_tensor *from) {
    if (is_one_run(to, from)) {
        return copy_run(c, to, from);
    }
    if (!rearranges_itself(tensor_device(to))) {
        return false;
    }
    hst_tensor *dense = array_is_dense(&from->array) ? from : op_clone(c, from);
    hst_tensor *arrived = dense ? new_like(c, dense, tensor_device(to)) : NULL;
    if (arrived && !copy_run(c, arrived, dense)) {
        return false;
    }
    op_copy_(c, to, arrived);
    return true;
}

static void move_bytes(struct kernel_call *k, const hst_value *arguments) {
    hst_ctx *c = k->context;
    hst_tensor *to = arguments[0].as.tensor;
    hst_tensor *from = arguments[1].as.tensor;
    hst_device destination = tensor_device(to);
    hst_device source = tensor_device(from);
    if (array_count(&to->array) == 0) {
        return;
    }
    if (source == HST_CPU) {
        upload(c, to, from);
    } else if (destination == HST_CPU) {
        download(c, to, from);
    } else if (device_table(source) != device_table(destination) || !copy_between(c, to, from)) {
        hst_tensor *staged = new_like(c, from, HST_CPU);
        op_copy_(c, staged, from);
        op_copy_(c, to, staged);
    }
}

static const struct kernel byte_mover = {.run = move_bytes, .strided = STRIDED_ALL};

static bool can_copy(hst_device device) {
    return device == HST_CPU || device_table(device)->copy;
}

const struct kernel *copy_find_kernel(hst_ctx *c, const hst_tensor *to, const hst_tensor *from) {
    hst_device destination = tensor_device(to);
    hst_device source = tensor_device(from);
    if (destination == source) {
        bool is_bytes = !backend_own_kernel(&descriptor_copy_, source) && can_copy(source) &&
                        is_one_run(to, from);
        return is_bytes ? &byte_mover : backend_find_kernel(c, &descriptor_copy_, source);
    }
    if (!can_copy(source) || !can_copy(destination)) {
        context_fail(c, HST_ERR_UNSUPPORTED, ORIGIN,
                     "nothing can go from %s to %s, since the backend %s has no copy",
                     hst_device_name(source), hst_device_name(destination),
                     hst_device_backend(can_copy(source) ? destination : source));
        return NULL;
    }
    return &byte_mover;
}

static void run_copy(hst_ctx *c, hst_tensor *to, hst_tensor *from) {
    hst_device device = tensor_device(to);
    bool is_within = device == tensor_device(from);
    if (is_within && device != HST_CPU && can_copy(device) && is_one_run(to, from)) {
        if (array_count(&to->array) > 0) {
            copy_run(c, to, from);
        }
        return;
    }
    const struct kernel *kernel = copy_find_kernel(c, to, from);
    bool calls_ops = kernel && (kernel == &byte_mover || kernel->outside.boxed);
    hst_scope scope = calls_ops ? scope_begin_bookkeeping(c, false) : 0;
    struct kernel_call k = {.op = &descriptor_copy_,
                            .compute = HST_DTYPE_NONE,
                            .threads = c->threads,
                            .error = &c->error,
                            .context = c,
                            .device = device};
    if (context_ok(c)) {
        kernel_run(kernel, &k, (hst_value[]){box_tensor(to), box_tensor(from)});
    }
    hst_scope_end(c, scope);
}

bool copy_directly(hst_ctx *c, hst_tensor *to, hst_tensor *from, struct error *error) {
    struct error earlier = c->error;
    error_clear(&c->error);
    run_copy(c, to, from);
    struct error own = c->error;
    c->error = earlier;
    if (own.status != HST_OK) {
        error_set(error, own.status, NULL, "%s", own.message);
    }
    return own.status == HST_OK;
}
