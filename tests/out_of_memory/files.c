/* Saving and loading. */
#include "out_of_memory/sweep.h"
#include "support/learners.h"
#include "support/models.h"
#include "support/runs.h"
#include "support/scaling.h"

#include <stdlib.h>

static struct learner trained(hst_ctx *c, enum learner_kind kind, int steps) {
    struct learner learner = make_learner(c, kind, 2);
    hst_checkpoint_add(c, learner.set, "inputs", learner.inputs);
    hst_checkpoint_add(c, learner.set, "random", hst_default_generator(c));
    hst_checkpoint_set_value(c, learner.set, "path",
                             &(hst_value){HST_KIND_TEXT, .as.text = "\xff"});
    for (int step = 0; step < steps; step++) {
        learner_step(c, &learner, step);
    }
    return learner;
}

static void expect_alike(hst_ctx *c, const struct learner *a, const struct learner *b) {
    assert_true(same_state(c, hst_module_state(c, a->model), hst_module_state(c, b->model)));
    assert_true(same_state(c, hst_optim_state(c, a->optim), hst_optim_state(c, b->optim)));
}

static void a_failed_save_leaves_the_earlier_checkpoint_and_the_run(void **state) {
    hst_ctx *c = *state;
    struct learner learner = trained(c, LEARNER_MLP, 1);
    hst_checkpoint_save(c, learner.set, "wanted");
    file_write("earlier", "earlier", 7);
    file_write("saved", "earlier", 7);
    SWEEP(500) {
        begin_shortage();
        hst_checkpoint_save(c, learner.set, "saved");
        bool failed = end_shortage(c);
        assert_true(same_files("saved", failed ? "earlier" : "wanted"));
        assert_int_equal(folder_entry_count("."), 3);
        if (!failed) {
            file_write("saved", "earlier", 7);
        }
    }
    learner_step(c, &learner, 1);
    struct learner control = trained(c, LEARNER_MLP, 2);
    expect_alike(c, &learner, &control);
}

/* The learner has taken one step, and the file is from after two. */
static void after_a_load_training_goes_on_from_the_old_state_or_the_new(void **state) {
    hst_ctx *c = *state;
    hst_checkpoint_save(c, trained(c, LEARNER_MLP, 2).set, "saved");
    const struct learner controls[] = {trained(c, LEARNER_MLP, 2), trained(c, LEARNER_MLP, 3)};
    SWEEP(500) {
        hst_ctx *fresh = hst_ctx_new();
        struct learner learner = trained(fresh, LEARNER_MLP, 1);
        begin_shortage();
        load_set(fresh, learner.set, "saved");
        bool is_loaded = !end_shortage(fresh);
        learner_step(fresh, &learner, 1 + is_loaded);
        expect_alike(fresh, &learner, &controls[is_loaded]);
        hst_ctx_free(fresh);
    }
}

static void a_gzipped_array_is_read_or_refused(void **state) {
    hst_ctx *c = *state;
    file_write_idx("labels.gz", (uint32_t[]){3}, 1, (uint8_t[]){7, 8, 9});
    SWEEP(5) {
        hst_scope scope = hst_scope_begin(c);
        begin_shortage();
        hst_tensor *labels = hst_idx_read(c, "labels.gz");
        if (!end_shortage(c)) {
            expect_elements(c, labels, 7, 8, 9);
        }
        hst_scope_end(c, scope);
    }
}

/* The pattern outgrows the first buffers of the reader and of the writer. */
static void a_policy_is_copied_exactly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    hst_policy *policy =
        hst_policy_deny(c, hst_policy_new(c, HST_O2), "mm", "blocks.*.\"mlp\".down");
    hst_policy_save(c, policy, "original");
    SWEEP(30) {
        hst_scope scope = hst_scope_begin(c);
        file_write("copy", "", 0);
        begin_shortage();
        hst_policy_save(c, hst_policy_load(c, "original"), "copy");
        bool failed = end_shortage(c);
        assert_int_equal(same_files("copy", "original"), !failed);
        assert_int_equal(folder_entry_count("."), 2);
        hst_scope_end(c, scope);
    }
}

static void a_tokenizer_encodes_rightly_or_fails(void **state) {
    hst_ctx *c = *state;
    write_small_tokenizer("model");
    SWEEP(500) {
        hst_scope scope = hst_scope_begin(c);
        begin_shortage();
        hst_tensor *ids =
            hst_tokenizer_encode(c, hst_tokenizer_load(c, "model"), "in the<|im_end|>", -1);
        if (!end_shortage(c)) {
            expect_elements(c, ids, SMALL_IN, SMALL_SPACE_THE, SMALL_IM_END);
        }
        hst_scope_end(c, scope);
    }
}

static void a_pretrained_model_is_loaded_rightly_or_not_at_all(void **state) {
    hst_ctx *c = *state;
    write_small_llama("model");
    hst_list *wanted = hst_module_parameters(c, hst_pretrained_load(c, "model"));
    SWEEP(500) {
        hst_scope scope = hst_scope_begin(c);
        begin_shortage();
        hst_module *model = hst_pretrained_load(c, "model");
        assert_true(end_shortage(c) || all_same_bits(c, hst_module_parameters(c, model), wanted));
        hst_scope_end(c, scope);
    }
}

int test_files(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(a_failed_save_leaves_the_earlier_checkpoint_and_the_run),
        FILE_TEST(after_a_load_training_goes_on_from_the_old_state_or_the_new),
        FILE_TEST(a_gzipped_array_is_read_or_refused),
        FILE_TEST(a_policy_is_copied_exactly_or_not_at_all),
        FILE_TEST(a_tokenizer_encodes_rightly_or_fails),
        FILE_TEST(a_pretrained_model_is_loaded_rightly_or_not_at_all),
    };
    return cmocka_run_group_tests_name("files", tests, NULL, NULL);
}
