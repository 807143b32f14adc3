#include "core/value.h"

#include "core/generator.h"
#include "core/list.h"
#include "core/stream.h"
#include "core/tensor.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *kind_phrase(int64_t kind) {
    static const char *const phrases[] = {
        [HST_KIND_NONE] = "none",
        [HST_KIND_BOOL] = "a bool",
        [HST_KIND_INT] = "an int",
        [HST_KIND_FLOAT] = "a float",
        [HST_KIND_TEXT] = "text",
        [HST_KIND_DTYPE] = "a dtype",
        [HST_KIND_DEVICE] = "a device",
        [HST_KIND_TENSOR] = "a tensor",
        [HST_KIND_GENERATOR] = "a generator",
        [HST_KIND_LIST] = "a list",
        [HST_KIND_INTS] = "a list of ints",
        [HST_KIND_FLOATS] = "a list of floats",
        [HST_KIND_TENSORS] = "a list of tensors",
        [HST_KIND_SCALARS] = "a list of numbers",
        [HST_KIND_STREAM] = "a stream",
    };
    return kind >= 0 && kind < COUNT_OF(phrases) ? phrases[kind] : "of no known kind";
}

static bool is_array(const hst_value *value) {
    return value->kind == HST_KIND_INTS || value->kind == HST_KIND_FLOATS ||
           value->kind == HST_KIND_TENSORS || value->kind == HST_KIND_SCALARS;
}

static bool check_array(hst_ctx *c, const char *origin, const char *argument,
                        const hst_value *value) {
    if (value->count < 0 || (value->count > 0 && !value->as.integers)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "%s %s a count of %" PRId64, argument,
                     value->count < 0 ? "has" : "is NULL, with", value->count);
        return false;
    }
    for (int64_t i = 0; value->kind == HST_KIND_TENSORS && i < value->count; i++) {
        if (!object_is(value->as.tensors[i], &tensor_class)) {
            char element[96];
            snprintf(element, sizeof element, "%.64s[%" PRId64 "]", argument, i);
            return object_check(c, origin, element, value->as.tensors[i], &tensor_class);
        }
    }
    for (int64_t i = 0; value->kind == HST_KIND_SCALARS && i < value->count; i++) {
        int64_t kind = value->as.scalars[i].kind;
        if (kind != HST_KIND_BOOL && kind != HST_KIND_INT && kind != HST_KIND_FLOAT) {
            context_fail(c, HST_ERR_TYPE, origin, "%s[%" PRId64 "] must be a number, but is %s",
                         argument, i, kind_phrase(kind));
            return false;
        }
    }
    return true;
}

bool value_check(hst_ctx *c, const char *origin, const char *argument, const hst_value *value) {
    switch (value->kind) {
    case HST_KIND_NONE:
    case HST_KIND_BOOL:
    case HST_KIND_INT:
    case HST_KIND_FLOAT:
    case HST_KIND_DEVICE:
        return true;
    case HST_KIND_TEXT:
        return context_accepts_pointer(c, origin, argument, value->as.text);
    case HST_KIND_DTYPE:
        if (!dtype_is_valid(value->as.integer)) {
            context_fail(c, HST_ERR_TYPE, origin, "%s is %" PRId64 ", which is not an element type",
                         argument, value->as.integer);
        }
        return context_ok(c);
    case HST_KIND_TENSOR:
        return tensor_accepts_any_layout(c, origin, argument, value->as.tensor);
    case HST_KIND_GENERATOR:
        return context_accepts(c, origin, argument, value->as.generator, &generator_class);
    case HST_KIND_STREAM:
        return context_accepts(c, origin, argument, value->as.stream, &stream_class);
    case HST_KIND_LIST:
        return context_accepts(c, origin, argument, value->as.list, &list_class);
    case HST_KIND_INTS:
    case HST_KIND_FLOATS:
    case HST_KIND_TENSORS:
    case HST_KIND_SCALARS:
        return check_array(c, origin, argument, value);
    default:
        context_fail(c, HST_ERR_TYPE, origin, "%s has the unknown kind %" PRId64, argument,
                     value->kind);
        return false;
    }
}

static void *handle_in(const hst_value *value) {
    switch (value->kind) {
    case HST_KIND_TENSOR:
        return value->as.tensor;
    case HST_KIND_GENERATOR:
        return value->as.generator;
    case HST_KIND_STREAM:
        return value->as.stream;
    case HST_KIND_LIST:
        return value->as.list;
    default:
        return NULL;
    }
}

bool value_copy(hst_ctx *c, const char *origin, hst_value *copy, const hst_value *value) {
    hst_value owned = *value;
    *copy = (hst_value){.kind = HST_KIND_NONE};
    if (owned.kind == HST_KIND_TEXT) {
        owned.as.text = context_copy_text(c, origin, owned.as.text);
        if (!owned.as.text) {
            return false;
        }
    } else if (is_array(&owned)) {
        size_t item_size = owned.kind == HST_KIND_TENSORS   ? sizeof(hst_tensor *)
                           : owned.kind == HST_KIND_SCALARS ? sizeof(hst_scalar)
                                                            : sizeof(int64_t);
        void *items = context_allocate(c, origin, owned.count, item_size);
        if (!items) {
            return false;
        }
        owned.as.integers =
            owned.count ? memcpy(items, owned.as.integers, owned.count * item_size) : items;
        for (int64_t i = 0; owned.kind == HST_KIND_TENSORS && i < owned.count; i++) {
            object_retain(owned.as.tensors[i]);
        }
    }
    object_retain(handle_in(&owned));
    *copy = owned;
    return true;
}

void value_clear(hst_value *copy) {
    for (int64_t i = 0; copy->kind == HST_KIND_TENSORS && i < copy->count; i++) {
        object_release(copy->as.tensors[i]);
    }
    if (copy->kind == HST_KIND_TEXT || is_array(copy)) {
        free((void *)copy->as.text);
    }
    object_release(handle_in(copy));
    *copy = (hst_value){.kind = HST_KIND_NONE};
}
