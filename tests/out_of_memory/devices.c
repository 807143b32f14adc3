/* Backends, copies between devices, and streams. */
#include "out_of_memory/allocations.h"
#include "out_of_memory/sweep.h"
#include "support/queues.h"
#include "support/toy.h"

/* A backend stays for good, so this stops at the first success. */
static void a_backend_is_registered_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    hst_backend table = toy_table("scarce");
    table.kernels = &(hst_kernel)TOY_KERNEL(TOY_ADD, .run = toy_run);
    table.kernel_count = 1;
    int64_t n = 0;
    bool is_refused;
    do {
        allocations_fail_at(++n, false);
        hst_device device = hst_backend_register(c, &table);
        allocations_fail_at(0, false);
        is_refused = !hst_ok(c);
        expect_error(c, is_refused ? HST_ERR_NO_MEMORY : HST_OK, "");
        assert_int_equal(hst_device_parse(c, "scarce"), device);
        hst_error_clear(c);
    } while (is_refused);
    assert_true(n > 4);
}

static void copies_and_the_fallback_fail_cleanly_at_every_allocation(void **state) {
    hst_ctx *c = *state;
    hst_device device = toy_device(c, "lazy", NULL, 0, hst_cpu_fallback);
    SWEEP(30) {
        hst_ctx *fresh = hst_ctx_new();
        hst_tensor *x = LEAF(fresh, 1, 2);
        hst_tensor *sum = hst_to_device(fresh, VECTOR(fresh, HST_F16, 10, 20, 30, 40), device);
        hst_tensor *column = hst_select(fresh, hst_view(fresh, sum, SIZES(2, 2)), 1, 0);
        begin_shortage();
        hst_tensor *moved = hst_to_device(fresh, x, device);
        hst_backward(fresh, hst_sum(fresh, hst_cat(fresh, (hst_tensor *[]){moved, moved}, 2, 0)));
        hst_add_(fresh, column, hst_to_device(fresh, hst_grad(fresh, x), device));
        double added = end_shortage(fresh) ? 0 : 2;
        expect_elements(fresh, sum, 10 + added, 20, 30 + added, 40);
        hst_ctx_free(fresh);
    }
    hst_memory_empty_cache();
}

/* The optimizer has stepped on the CPU, so its state has to follow. */
static void a_model_moves_wholly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    hst_device device = toy_device(c, "lazy", NULL, 0, hst_cpu_fallback);
    SWEEP(30) {
        hst_ctx *fresh = hst_ctx_new();
        hst_module *model = hst_nn_linear(fresh, 1, 1);
        hst_tensor *weight = hst_module_parameter(fresh, model, "weight");
        hst_tensor *bias = hst_module_parameter(fresh, model, "bias");
        hst_optim *optim = hst_optim_adamw(fresh, hst_module_parameters(fresh, model), 0.1);
        hst_backward(fresh, hst_sum(fresh, hst_add(fresh, weight, bias)));
        hst_optim_step(fresh, optim);
        begin_shortage();
        hst_device expected = hst_module_to_device(fresh, model, device) ? HST_CPU : device;
        hst_optim_step(fresh, optim);
        end_shortage(fresh);
        assert_int_equal(hst_tensor_device(fresh, weight), expected);
        assert_int_equal(hst_tensor_device(fresh, hst_grad(fresh, bias)), expected);
        hst_optim_step(fresh, optim);
        assert_in_range(hst_optim_applied_steps(fresh, optim), 2, 3);
        hst_ctx_free(fresh);
    }
    hst_memory_empty_cache();
}

static void work_on_two_streams_fails_cleanly_at_every_allocation(void **state) {
    hst_device device = async_device(*state, 0);
    SWEEP(40) {
        hst_ctx *c = hst_ctx_new();
        begin_shortage();
        hst_stream *main_stream = hst_current_stream(c, device);
        hst_stream *side = hst_stream_new(c, device);
        hst_tensor *x = as_leaf(c, VECTOR_ON(c, device, 3));
        hst_stream_wait_stream(c, side, main_stream);
        hst_scope scope = hst_stream_begin(c, side);
        hst_tensor *square = hst_scope_return(c, scope, hst_mul(c, x, x));
        hst_stream_wait_stream(c, main_stream, side);
        hst_record_stream(c, square, main_stream);
        hst_backward(c, hst_mul(c, square, x));
        bool failed = end_shortage(c);
        hst_device_synchronize(c, device); /* a queued kernel may have lacked its scratch */
        if (!end_shortage(c) && !failed) {
            expect_elements(c, hst_grad(c, x), 27);
        }
        assert_int_equal(hst_device_synchronize(c, device), HST_OK);
        hst_ctx_free(c);
    }
}

int test_devices(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(a_backend_is_registered_wholly_or_not_at_all),
        CONTEXT_TEST(copies_and_the_fallback_fail_cleanly_at_every_allocation),
        CONTEXT_TEST(a_model_moves_wholly_or_not_at_all),
        QUEUE_TEST(work_on_two_streams_fails_cleanly_at_every_allocation),
    };
    return cmocka_run_group_tests_name("devices", tests, NULL, NULL);
}
