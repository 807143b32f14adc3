/* --doctor, the diagnosis of a run that is stuck, and hst_diagnose() from C. */
#include "device/async_device.h"
#include "support/check.h"
#include "support/command.h"
#include "support/models.h"

#include <unistd.h>

static void a_healthy_run_gets_a_report_and_the_same_weights(void **state) {
    (void)state;
    TRAIN(0, "--batch-size=8", "--out=plain");
    TRAIN(0, "--batch-size=8", "--out=run", "--doctor", "--json");
    assert_true(reported("steps") == 39);
    assert_true(files_are_equal("run/checkpoint.safetensors", "plain/checkpoint.safetensors"));
    expect_in_file("stderr", "Nothing is wrong");
    expect_in_file("run/doctor.json", "\"op\":\"linear\",\"calls\":{\"f16\":39}");
    expect_in_file("run/doctor.html", "39 steps; red marks the skipped ones");
    assert_int_equal(access("run/doctor-policy.json", F_OK), -1);
}

static void write_overflowing_llama(void) {
    write_small_llama("llama");
    hst_ctx *c = hst_ctx_new();
    hst_list *weights =
        hst_safetensors_tensors(c, hst_safetensors_open(c, "llama/model.safetensors"));
    hst_mul_scalar_(c, hst_list_find_tensor(c, weights, "model.layers.1.mlp.up_proj.weight"),
                    hst_float(1e6));
    hst_safetensors_write(c, "llama/model.safetensors", weights);
    expect_ok(c);
    hst_ctx_free(c);
    const char text[] = "the cat sat in a hat, and the rat sat in a vat\n";
    file_write("notes.txt", text, sizeof text - 1);
}

#define TUNE "finetune", "--model=llama", "--data=notes.txt", "--precision=f16", "--max-steps=80"

static void a_run_that_is_stuck_stops_with_rules_that_free_it(void **state) {
    (void)state;
    write_overflowing_llama();
    RUN(1, TUNE, "--out=run");
    expect_in_file("stderr", "linear in model.layers.1.mlp.up_proj is the first");
    expect_in_file("stderr", "--policy run/doctor-policy.json");
    expect_in_file("stderr", "the gradient scaler is stuck");
    RUN(0, TUNE, "--out=run", "--overwrite", "--policy=run/doctor-policy.json", "--json");
    assert_true(reported("skipped_steps") < 10 && isfinite(reported("loss")));

    RUN(1, TUNE);
    expect_in_file("stderr",
                   "{\"modules\": \"model.layers.1.mlp.up_proj\", \"deny\": [\"linear\"]}");
    assert_int_equal(access("doctor.json", F_OK), -1);
}

struct batch {
    hst_module *model;
    hst_tensor *inputs, *labels;
};

static void give_loss(hst_ctx *c, hst_list *loss, void *user) {
    const struct batch *batch = user;
    hst_tensor *logits = hst_forward(c, batch->model, batch->inputs);
    hst_list_append_tensor(c, loss, NULL, hst_cross_entropy(c, logits, batch->labels));
}

static void any_device_is_diagnosed_as_the_cpu_is(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 8, 16, 4);
    hst_tensor *inputs = hst_mul_scalar(c, random_tensor(c, HST_F32, SIZES(6, 8)), hst_float(1e6));
    hst_tensor *labels = hst_randint(c, 4, SIZES(6));
    const hst_device devices[] = {HST_CPU, async_device(c, 1)};
    hst_report *reports[2];
    for (int i = 0; i < 2; i++) {
        hst_module_to_device(c, model, devices[i]);
        struct batch batch = {model, hst_to_device(c, inputs, devices[i]),
                              hst_to_device(c, labels, devices[i])};
        reports[i] = hst_diagnose(c, hst_module_parameters(c, model), HST_F16, give_loss, &batch);
    }
    expect_ok(c);
    assert_string_equal(hst_report_json(c, reports[0]), hst_report_json(c, reports[1]));
    const hst_finding *finding = hst_report_finding(c, reports[0]);
    assert_string_equal(finding->module, "fc1");
    assert_string_equal(finding->cause, "needs_f32");

    hst_census *census = hst_census_new(c, hst_module_parameters(c, model));
    assert_null(hst_report_policy(c, hst_census_report(c, census)));
    expect_error(c, HST_ERR_STATE, "no diagnosis");
    assert_null(hst_diagnose(c, hst_list_new(c), HST_F16, give_loss, NULL));
    expect_error(c, HST_ERR_ARGUMENT, "no parameter requires a gradient");
}

/* Planted faults */

enum {
    LAYERS = 5,
    FEATURES = 16,
};

static const char stretch_schema[] = "doctor::stretch(Tensor x) -> Tensor";

struct factors {
    double forward, backward;
};

static hst_status stretch(hst_ctx *c, const hst_op *op, const hst_value *arguments,
                          int64_t argument_count, hst_list *results, void *user) {
    (void)op;
    (void)argument_count;
    const struct factors *factors = user;
    return hst_list_append_tensor(
        c, results, NULL, hst_mul_scalar(c, arguments[0].as.tensor, hst_float(factors->forward)));
}

static void stretch_backward(hst_ctx *c, const hst_recorded_call *call, hst_list *result_gradients,
                             hst_list *gradients, void *user) {
    (void)call;
    const struct factors *factors = user;
    hst_tensor *incoming = hst_list_tensor(c, result_gradients, 0);
    hst_list_append_tensor(c, gradients, NULL,
                           hst_mul_scalar(c, incoming, hst_float(factors->backward)));
}

static void call_stretch(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                         void *user) {
    (void)self;
    (void)user;
    hst_named_value x = {NULL, {HST_KIND_TENSOR, .as.tensor = hst_list_tensor(c, inputs, 0)}};
    hst_list *results = hst_op_call_named(c, "doctor::stretch", &x, 1);
    hst_list_append_tensor(c, outputs, NULL, hst_list_tensor(c, results, 0));
}

/* Stock layers, and in the one at `depth` the custom op too. */
static struct batch make_layers(hst_ctx *c, int depth) {
    hst_module *model = hst_nn_sequential(c);
    for (int i = 0; i < LAYERS; i++) {
        hst_module *layer = hst_nn_sequential(c);
        hst_module_add(c, layer, "up", hst_nn_linear(c, FEATURES, FEATURES));
        if (i == depth) {
            hst_module_add(c, layer, "plant", hst_module_new(c, "plant", call_stretch, NULL, NULL));
        }
        hst_module_add(c, layer, "act", hst_nn_leaky_relu(c, 0.5));
        hst_module_add(c, model, NULL, layer);
    }
    return (struct batch){model, random_tensor(c, HST_F32, SIZES(6, FEATURES)),
                          hst_randint(c, FEATURES, SIZES(6))};
}

/* `wanted` is the finding's fields, with the module's path from the layer on. */
static void expect_blame(hst_ctx *c, struct batch *batch, int depth, const char *wanted) {
    hst_list *parameters = hst_module_parameters(c, batch->model);
    const hst_finding *found =
        hst_report_finding(c, hst_diagnose(c, parameters, HST_F16, give_loss, batch));
    expect_ok(c);
    assert_non_null(found);
    char got[128];
    char whole[128];
    snprintf(got, sizeof got, "%s %s %s %s %s", found->module, found->op, found->phase, found->kind,
             found->cause);
    snprintf(whole, sizeof whole, "%d.%s", depth, wanted);
    assert_string_equal(got, whole);
}

static void planted_faults_are_blamed_in_stock_modules_and_a_custom_op(void **state) {
    hst_ctx *c = *state;
    struct factors factors;
    const hst_op *op = hst_op_define(c, stretch_schema);
    hst_kernel kernel = {
        .size = sizeof kernel, .signature = stretch_schema, .boxed = stretch, .user = &factors};
    hst_kernel_register(c, NULL, &kernel, NULL);
    hst_derivative_register(c, op, NULL, stretch_backward, &factors, NULL);
    for (int round = 0; round < 3; round++) {
        int depth = (int)hst_item(c, hst_randint(c, LAYERS, SIZES(1)));
        struct batch batch = make_layers(c, depth);
        hst_list *parameters = hst_module_parameters(c, batch.model);
        factors = (struct factors){1, 1};
        assert_null(hst_report_finding(c, hst_diagnose(c, parameters, HST_F16, give_loss, &batch)));
        factors = (struct factors){1e7, 1};
        expect_blame(c, &batch, depth, "plant doctor::stretch forward overflow needs_f32");
        factors = (struct factors){1, 1e10};
        expect_blame(c, &batch, depth, "plant doctor::stretch backward overflow needs_f32");
        factors = (struct factors){1, 1e-12};
        expect_blame(c, &batch, depth, "plant doctor::stretch backward underflow needs_f32");
        factors = (struct factors){NAN, 1};
        expect_blame(c, &batch, depth, "plant doctor::stretch forward overflow in_f32_too");

        factors = (struct factors){1, 1};
        char name[32];
        snprintf(name, sizeof name, "%d.up.weight", depth);
        hst_mul_scalar_(c, hst_detach(c, hst_list_find_tensor(c, parameters, name)),
                        hst_float(1e7));
        expect_blame(c, &batch, depth, "up linear forward overflow needs_f32");
        hst_mul_scalar_(c, batch.inputs, hst_float(NAN));
        expect_blame(c, &batch, 0, "up linear forward overflow bad_input");
    }
    hst_op_undefine(c, op);
    expect_ok(c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        command_test(a_healthy_run_gets_a_report_and_the_same_weights),
        command_test(a_run_that_is_stuck_stops_with_rules_that_free_it),
        CONTEXT_TEST(any_device_is_diagnosed_as_the_cpu_is),
        CONTEXT_TEST(planted_faults_are_blamed_in_stock_modules_and_a_custom_op),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
