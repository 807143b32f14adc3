/* The module path, in forward, in backward and in a recomputation. */
#include "base/text.h"
#include "support/check.h"

#include <pthread.h>
#include <stdio.h>

static void note_in_backward(hst_ctx *c, hst_list *gradients, hst_list *saved, hst_list *given,
                             void *log) {
    (void)saved;
    text_append(log, "<%s ", hst_module_path(c));
    hst_list_append_tensor(c, given, NULL, hst_list_tensor(c, gradients, 0));
}

static void note_in_forward(hst_ctx *c, hst_list *inputs, hst_list *saved, hst_list *outputs,
                            void *log) {
    text_append(log, ">%s ", hst_module_path(c));
    hst_tensor *output = hst_neg(c, hst_list_tensor(c, inputs, 0));
    hst_list_append_tensor(c, saved, NULL, output);
    hst_list_append_tensor(c, outputs, NULL, output);
}

static void probe_forward(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                          void *log) {
    (void)self;
    hst_list *results =
        hst_function_call(c, "probe", note_in_forward, note_in_backward, inputs, log, NULL);
    hst_list_append_tensor(c, outputs, NULL, hst_list_tensor(c, results, 0));
}

/* A module that logs ">path " in forward and "<path " in backward. */
static hst_module *probe(hst_ctx *c, struct text *log) {
    return hst_module_new(c, "probe", probe_forward, log, NULL);
}

static hst_module *holding(hst_ctx *c, hst_module *parent, const char *name, hst_module *child) {
    hst_module_add(c, parent, name, child);
    return parent;
}

static void expect_log(hst_ctx *c, hst_module *model, struct text *log, const char *wanted) {
    hst_backward(c, hst_sum(c, hst_forward(c, model, LEAF(c, 1, 2))));
    expect_ok(c);
    assert_string_equal(log->bytes, wanted);
    text_free(log);
}

static void modules_have_their_paths_in_forward_and_backward(void **state) {
    hst_ctx *c = *state;
    struct text log = {0};
    hst_module *model = holding(c, hst_nn_sequential(c), "first", probe(c, &log));
    hst_module_add(c, model, "inner", holding(c, hst_nn_sequential(c), NULL, probe(c, &log)));
    expect_log(c, model, &log, ">first >inner.0 <inner.0 <first ");
    assert_string_equal(hst_module_path(c), "");

    hst_module_path_begin(c, "critic");
    expect_log(c, model, &log, ">critic.first >critic.inner.0 <critic.inner.0 <critic.first ");
    assert_string_equal(hst_module_path(c), "critic");
}

static void call_user(hst_ctx *c, hst_list *inputs, hst_list *outputs, void *module) {
    hst_list_append_tensor(c, outputs, NULL, hst_forward(c, module, hst_list_tensor(c, inputs, 0)));
}

static void forward_to_user(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                            void *module) {
    (void)self;
    call_user(c, inputs, outputs, module);
}

static void a_container_that_is_never_called_is_part_of_the_path(void **state) {
    hst_ctx *c = *state;
    struct text log = {0};
    hst_module *block = probe(c, &log);
    hst_module *model = hst_module_new(c, "model", forward_to_user, block, NULL);
    expect_log(c, model, &log, ">probe <probe ");
    hst_module_add(c, model, "blocks", holding(c, hst_nn_identity(c), NULL, block));
    expect_log(c, model, &log, ">blocks.0 <blocks.0 ");
}

static void recompute_user(hst_ctx *c, hst_module *self, hst_list *inputs, hst_list *outputs,
                           void *module) {
    (void)self;
    hst_list *results = hst_recompute(c, call_user, inputs, module, NULL);
    hst_list_append_tensor(c, outputs, NULL, hst_list_tensor(c, results, 0));
}

static void a_recomputed_block_has_the_paths_of_its_first_run(void **state) {
    hst_ctx *c = *state;
    struct text log = {0};
    hst_module *mlp = probe(c, &log);
    hst_module *block =
        holding(c, hst_module_new(c, "block", recompute_user, mlp, NULL), "mlp", mlp);
    expect_log(c, holding(c, hst_nn_sequential(c), "block", block), &log,
               ">block.mlp >block.mlp <block.mlp ");
}

static void path_scopes_nest_and_are_restored_after_an_error(void **state) {
    hst_ctx *c = *state;
    hst_scope outer = hst_module_path_begin(c, "blocks.3");
    hst_scope inner = hst_module_path_begin(c, "mlp");
    const char *joined = hst_module_path(c);
    assert_string_equal(joined, "blocks.3.mlp");
    hst_module_path_set(c, "head");
    assert_string_equal(hst_module_path(c), "head");
    hst_module_path_set(c, "blocks.3.mlp");
    assert_ptr_equal(hst_module_path(c), joined);

    assert_int_equal(hst_module_path_begin(c, "a..b"), 0);
    hst_scope_end(c, inner);
    assert_string_equal(hst_module_path(c), "blocks.3");
    expect_error(c, HST_ERR_ARGUMENT, "\"a..b\" has an empty name");
    hst_module_path_set(c, NULL);
    expect_error(c, HST_ERR_ARGUMENT, "path is NULL");
    hst_scope_end(c, outer);
    hst_scope_end(c, outer);
    expect_error(c, HST_ERR_STATE, "hst_module_path_begin has ended already");
}

enum {
    RACED_PATHS = 5000
};

static void *meet_paths(void *found) {
    hst_ctx *c = hst_ctx_new();
    for (int i = 0; i < RACED_PATHS; i++) {
        char name[32];
        snprintf(name, sizeof name, "raced.%d", i);
        hst_module_path_set(c, name);
        ((const char **)found)[i] = strcmp(hst_module_path(c), name) ? NULL : hst_module_path(c);
    }
    hst_ctx_free(c);
    return NULL;
}

static void threads_that_meet_a_path_at_once_share_its_text(void **state) {
    (void)state;
    static const char *found[2][RACED_PATHS];
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, meet_paths, found[0]), 0);
    meet_paths(found[1]);
    pthread_join(other, NULL);
    for (int i = 0; i < RACED_PATHS; i++) {
        assert_non_null(found[0][i]);
        assert_ptr_equal(found[0][i], found[1][i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(modules_have_their_paths_in_forward_and_backward),
        CONTEXT_TEST(a_container_that_is_never_called_is_part_of_the_path),
        CONTEXT_TEST(a_recomputed_block_has_the_paths_of_its_first_run),
        CONTEXT_TEST(path_scopes_nest_and_are_restored_after_an_error),
        cmocka_unit_test(threads_that_meet_a_path_at_once_share_its_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
