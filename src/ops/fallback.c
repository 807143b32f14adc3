#include "ops/fallback.h"

#include "core/device.h"
#include "core/list.h"
#include "core/transfer.h"
#include "dispatch/outside.h"
#include "generated/op_functions.h"
#include "ops/call.h"

#include <halfstep/autograd.h>

#include <stdlib.h>

const struct kernel cpu_fallback_kernel = OUTSIDE_FALLBACK(hst_cpu_fallback, NULL);

/* Counting */

/* A list that only grows, at its front, so it is read with no lock. Two threads may each add an
 * op, and the counts then add up. */
struct tally {
    const struct op *op;
    _Atomic int64_t calls;
    struct tally *next;
};

static _Atomic(struct tally *) tallies[MAX_BACKENDS];

static void count_call(hst_ctx *c, const struct op *op, hst_device device) {
    _Atomic(struct tally *) *first = &tallies[device_backend_number(device)];
    struct tally *tally = atomic_load(first);
    while (tally && tally->op != op) {
        tally = tally->next;
    }
    if (!tally && (tally = context_allocate(c, op_title(op), 1, sizeof *tally))) {
        tally->op = op;
        while (!atomic_compare_exchange_weak(first, &tally->next, tally)) {
        }
    }
    if (tally) {
        tally->calls++;
    }
}

int64_t hst_cpu_fallback_calls(hst_device device, const hst_op *op) {
    if (!device_table(device)) {
        return -1;
    }
    const struct op *wanted = op ? op_main_form(op_of_handle(op)) : NULL;
    int64_t calls = 0;
    for (struct tally *tally = atomic_load(&tallies[device_backend_number(device)]); tally;
         tally = tally->next) {
        calls += !wanted || tally->op == wanted ? tally->calls : 0;
    }
    return calls;
}

/* Mirroring */

/* A tensor among the arguments, and where its copy on the host goes. */
struct mirror {
    const hst_tensor *original;
    hst_tensor **copy;
    uintptr_t begin, end;
};

static int compare_mirrors(const void *first, const void *second) {
    const struct mirror *a = first;
    const struct mirror *b = second;
    return (a->begin > b->begin) - (a->begin < b->begin);
}

/* Copies the bytes from the first of `group` up to `end` as one block, in which each keeps its
 * strides. So tensors that share elements on the device share them on the host. */
static void mirror_group(hst_ctx *c, const char *origin, const struct mirror *group, int64_t count,
                         uintptr_t end) {
    int64_t bytes = (int64_t)(end - group->begin);
    int64_t lead = (int64_t)(group->begin % sizeof(int64_t)); /* keeps every type aligned */
    hst_tensor *block = tensor_empty(c, origin, HST_U8, INTS(lead + bytes));
    if (!block) {
        return;
    }
    char *start = array_at(&block->array, lead);
    if (bytes > 0 && tensor_begin_host_read(c, origin, group->original)) {
        transfer_download(c, origin, tensor_device(group->original), start,
                          group->original->array.data, bytes);
    }
    for (const struct mirror *mirror = group; mirror < group + count && context_ok(c); mirror++) {
        struct array array = mirror->original->array;
        array.data = start + (mirror->begin - group->begin);
        *mirror->copy = scope_adopt(c, tensor_alias(c, origin, block->storage, &array));
    }
}

static struct mirror mirror_of(const hst_tensor *tensor, hst_tensor **copy) {
    const struct array *array = &tensor->array;
    uintptr_t begin = (uintptr_t)array->data;
    int64_t bytes = array_count(array) > 0 ? array_span(array) * dtype_size(array->dtype) : 0;
    return (struct mirror){tensor, copy, begin, begin + (uintptr_t)bytes};
}

/* Replaces the devices and their tensors in `arguments` with the CPU and copies there. */
static bool mirror_arguments(hst_ctx *c, const struct op *op, hst_value *arguments) {
    int64_t total = 0;
    for (int index = 0; index < op->argument_count; index++) {
        total += unbox_tensors(&arguments[index]).count;
    }
    struct mirror *mirrors = scope_allocate(c, op_title(op), total, sizeof *mirrors);
    hst_tensor **listed = scope_allocate(c, op_title(op), total, sizeof(void *));
    if (!listed) {
        return false;
    }
    int64_t count = 0;
    for (hst_value *value = arguments; value < arguments + op->argument_count; value++) {
        struct tensors tensors = unbox_tensors(value);
        hst_tensor **copies = value->kind == HST_KIND_TENSOR ? &value->as.tensor : listed;
        for (int64_t i = 0; i < tensors.count; i++) {
            copies[i] = tensors.at[i];
            if (tensor_device(copies[i]) != HST_CPU) {
                mirrors[count++] = mirror_of(copies[i], &copies[i]);
            }
        }
        if (value->kind == HST_KIND_TENSORS) {
            value->as.tensors = listed;
            listed += tensors.count;
        } else if (value->kind == HST_KIND_DEVICE) {
            *value = box_device(HST_CPU);
        }
    }
    qsort(mirrors, (size_t)count, sizeof *mirrors, compare_mirrors);
    for (int64_t first = 0, next; first < count && context_ok(c); first = next) {
        uintptr_t end = mirrors[first].end;
        for (next = first + 1; next < count && mirrors[next].begin < end; next++) {
            end = mirrors[next].end > end ? mirrors[next].end : end;
        }
        mirror_group(c, op_title(op), &mirrors[first], next - first, end);
    }
    return context_ok(c);
}

static void copy_back(hst_ctx *c, const struct op *op, const hst_value *arguments,
                      const hst_value *mirrored) {
    for (int index = 0; index < op->argument_count; index++) {
        struct tensors originals = unbox_tensors(&arguments[index]);
        for (int64_t i = 0; op->arguments[index].written && i < originals.count; i++) {
            op_copy_(c, originals.at[i], unbox_tensors(&mirrored[index]).at[i]);
        }
    }
}

static void run_on_cpu(hst_ctx *c, const struct call *call, hst_list *results) {
    const struct op *op = call->op;
    hst_value mirrored[OP_MAX_ARGUMENTS];
    hst_value passed[OP_MAX_ARGUMENTS]; /* which the call may overwrite */
    hst_value made[OP_MAX_RETURNS] = {{0}};
    memcpy(mirrored, call->arguments, op->argument_count * sizeof *mirrored);
    if (!mirror_arguments(c, op, mirrored)) {
        return;
    }
    memcpy(passed, mirrored, op->argument_count * sizeof *passed);
    op_call(c, op, passed, made);
    for (int i = 0; i < OP_MAX_RETURNS && made[i].kind != HST_KIND_NONE; i++) {
        const hst_list *list = unbox_list(&made[i]);
        for (int64_t entry = 0; entry < (list ? list->count : 1); entry++) {
            hst_tensor *result = list ? list_tensor_at(list, entry) : made[i].as.tensor;
            hst_list_append_tensor(c, results, NULL, op_to_device(c, result, call->device));
        }
    }
    copy_back(c, op, call->arguments, mirrored);
}

hst_status hst_cpu_fallback(hst_ctx *c, const hst_op *op, const hst_value *arguments,
                            int64_t argument_count, hst_list *results, void *user) {
    (void)user;
    hst_value all[OP_MAX_ARGUMENTS];
    struct call call = {.op = op_of_handle(op), .arguments = all};
    if (!context_accepts_pointer(c, __func__, "op", op) ||
        !context_accepts(c, __func__, "results", results, &list_class) ||
        !op_fill_arguments(c, call.op, arguments, argument_count, all) ||
        !call_check_arguments(c, &call)) {
        return hst_error(c);
    }
    if (call.device == HST_CPU || call.device == HST_DEVICE_NONE) {
        return context_fail(c, HST_ERR_ARGUMENT, __func__,
                            "this call of %s does not belong to one device other than the CPU",
                            call.op->full_name);
    }
    if (!device_table(call.device)->copy) {
        return context_fail(c, HST_ERR_UNSUPPORTED, op_title(call.op),
                            "it cannot go through the CPU, since the backend %s has no copy",
                            hst_device_backend(call.device));
    }
    hst_scope scope = hst_no_grad_begin(c);
    count_call(c, op_main_form(call.op), call.device);
    if (context_ok(c)) {
        run_on_cpu(c, &call, results);
    }
    hst_scope_end(c, scope);
    return hst_error(c);
}
