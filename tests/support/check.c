#include "support/check.h"

#include <stdlib.h>

static int64_t tensors_before;
static int64_t bytes_before;

int64_t live_tensors(void) {
    return hst_memory_read(HST_CPU, HST_MEMORY_LIVE_TENSORS);
}

int64_t live_bytes(void) {
    return hst_memory_read(HST_CPU, HST_MEMORY_LIVE_BYTES);
}

int context_setup(void **state) {
    tensors_before = live_tensors();
    bytes_before = live_bytes();
    *state = hst_ctx_new();
    return *state ? 0 : -1;
}

int context_teardown(void **state) {
    hst_status status = hst_error(*state);
    if (status != HST_OK) {
        print_error("an error is left: %s\n", hst_error_message(*state));
    }
    hst_ctx_free(*state);
    hst_memory_set_limit(HST_CPU, 0);
    assert_int_equal(status, HST_OK);
    assert_int_equal(live_tensors(), tensors_before);
    assert_int_equal(live_bytes(), bytes_before);
    return 0;
}

void check_error(hst_ctx *c, hst_status status, const char *fragment, const char *file, int line) {
    bool matches = hst_error(c) == status && strstr(hst_error_message(c), fragment);
    if (!matches) {
        print_error("wanted (%s) \"%s\", but got (%s) \"%s\"\n", hst_status_text(status), fragment,
                    hst_status_text(hst_error(c)), hst_error_message(c));
    }
    hst_error_clear(c);
    if (!matches) {
        _fail(file, line);
    }
}

void check_near(double actual, double wanted, double bound, const char *file, int line) {
    if (actual != wanted && !(fabs(actual - wanted) <= bound)) {
        print_error("%.17g is not within %g of %.17g\n", actual, bound, wanted);
        _fail(file, line);
    }
}

void check_elements(hst_ctx *c, hst_tensor *tensor, const double *wanted, int64_t count,
                    const char *file, int line) {
    double actual[64];
    assert_in_range(count, 1, 64);
    hst_tensor_read(c, tensor, actual, count, HST_F64);
    check_error(c, HST_OK, "", file, line);
    for (int64_t i = 0; i < count; i++) {
        check_near(actual[i], wanted[i], 0, file, line);
    }
}

bool same_bits(hst_ctx *c, hst_tensor *a, hst_tensor *b) {
    int64_t count = hst_tensor_count(c, a);
    hst_dtype dtype = hst_tensor_dtype(c, a);
    bool same = count == hst_tensor_count(c, b) && dtype == hst_tensor_dtype(c, b);
    expect_ok(c);
    if (same && count > 0) {
        size_t bytes = (size_t)(count * hst_dtype_size(dtype));
        char *both = malloc(2 * bytes);
        assert_non_null(both);
        same = hst_tensor_read(c, a, both, count, dtype) == HST_OK &&
               hst_tensor_read(c, b, both + bytes, count, dtype) == HST_OK &&
               memcmp(both, both + bytes, bytes) == 0;
        free(both);
        expect_ok(c);
    }
    return same;
}

bool all_same_bits(hst_ctx *c, hst_list *a, hst_list *b) {
    bool same = hst_list_count(c, a) == hst_list_count(c, b);
    expect_ok(c);
    for (int64_t i = 0; same && i < hst_list_count(c, a); i++) {
        same = same_bits(c, hst_list_tensor(c, a, i), hst_list_tensor(c, b, i));
    }
    return same;
}

void count_call(void *counter) {
    ++*(int *)counter;
}

hst_tensor *make_vector(hst_ctx *c, hst_dtype dtype, const double *values, int64_t count) {
    hst_tensor *tensor = hst_empty(c, &count, 1, dtype);
    hst_tensor_write(c, tensor, values, count, HST_F64);
    return tensor;
}

hst_tensor *as_leaf(hst_ctx *c, hst_tensor *tensor) {
    hst_set_requires_grad(c, tensor, true);
    return tensor;
}

hst_tensor *random_tensor(hst_ctx *c, hst_dtype dtype, const int64_t *sizes, int64_t rank) {
    hst_tensor *tensor = hst_empty(c, sizes, rank, dtype);
    hst_uniform_(c, tensor, -1, 1);
    return tensor;
}

hst_list *list_of(hst_ctx *c, hst_tensor *tensor) {
    hst_list *list = hst_list_new(c);
    hst_list_append_tensor(c, list, NULL, tensor);
    return list;
}

hst_list *snapshot(hst_ctx *c, hst_module *module) {
    hst_scope scope = hst_no_grad_begin(c);
    hst_list *parameters = hst_module_parameters(c, module);
    hst_list *copies = hst_list_new(c);
    for (int64_t i = 0; i < hst_list_count(c, parameters); i++) {
        hst_list_append_tensor(c, copies, NULL, hst_clone(c, hst_list_tensor(c, parameters, i)));
    }
    return hst_scope_return(c, scope, copies);
}

hst_module *make_mlp(hst_ctx *c, int64_t inputs, int64_t hidden, int64_t outputs) {
    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, "fc1", hst_nn_linear(c, inputs, hidden));
    hst_module_add(c, model, "act", hst_nn_relu(c));
    hst_module_add(c, model, "fc2", hst_nn_linear(c, hidden, outputs));
    return model;
}

hst_tensor *loss_in_region(hst_ctx *c, hst_dtype dtype, hst_module *model, hst_tensor *inputs,
                           hst_tensor *labels) {
    hst_scope region = hst_autocast_begin(c, dtype);
    return hst_scope_return(c, region, hst_cross_entropy(c, hst_forward(c, model, inputs), labels));
}

hst_device test_device(hst_ctx *c) {
    const char *name = getenv("HALFSTEP_TEST_DEVICE");
    return name ? hst_device_parse(c, name) : HST_CPU;
}
