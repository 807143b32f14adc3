#include "support/models.h"
#include "support/runs.h"

#include "base/text.h"
#include "io/utf8.h"
#include "models/generation.h"
#include "models/language_source.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define WEIGHTS "llama/model.safetensors"
#define INDEX "llama/model.safetensors.index.json"
#define NORM "model.norm.weight"

static void expect_refusal(hst_ctx *c, const char *folder, hst_status status, const char *cause) {
    assert_null(hst_pretrained_load(c, folder));
    expect_error(c, status, cause);
}

static void a_config_that_cannot_be_followed_is_refused_by_name(void **state) {
    static const struct {
        void (*write)(const char *folder);
        const char *patch;
        hst_status status;
        const char *cause;
    } cases[] = {
        {write_small_gpt2, "{`model_type`: `bert`}", HST_ERR_UNSUPPORTED, "\"bert\" is not"},
        {write_small_gpt2, "{`model_type`: null}", HST_ERR_CORRUPT, "no \"model_type\""},
        {write_small_gpt2, "{`architectures`: [`GPT2ForTokenClassification`]}", HST_ERR_UNSUPPORTED,
         "GPT2ForTokenClassification"},
        {write_small_gpt2, "{`add_cross_attention`: true}", HST_ERR_UNSUPPORTED, "cross_attention"},
        {write_small_gpt2, "{`activation_function`: `mish`}", HST_ERR_UNSUPPORTED, "mish"},
        {write_small_gpt2, "{`n_head`: 3}", HST_ERR_CORRUPT, "\"n_head\", 3, does not divide"},
        {write_small_gpt2, "{`n_head`: 0}", HST_ERR_CORRUPT, "\"n_head\" must be"},
        {write_small_gpt2, "{`n_layer`: `2`}", HST_ERR_CORRUPT, "\"n_layer\" must be"},
        {write_small_gpt2, "{`n_layer`: 3}", HST_ERR_NOT_FOUND, "lacks \"transformer.h.2."},
        {write_small_gpt2, "{`n_layer`: 1}", HST_ERR_UNSUPPORTED, "has \"transformer.h.1."},
        {write_small_gpt2, "{`n_inner`: 8}", HST_ERR_SHAPE, "is [16, 24], but its config calls"},
        {write_small_gpt2, "{`tie_word_embeddings`: false}", HST_ERR_NOT_FOUND, "lm_head.weight"},
        {write_small_llama, "{`quantization_config`: {`bits`: 4}}", HST_ERR_UNSUPPORTED,
         "quantization_config"},
        {write_small_llama, "{`rope_scaling`: {`rope_type`: `yarn`}}", HST_ERR_UNSUPPORTED, "yarn"},
        {write_small_llama, "{`partial_rotary_factor`: 0.5}", HST_ERR_UNSUPPORTED, "partial_rot"},
        {write_small_llama, "{`sliding_window`: 64}", HST_ERR_UNSUPPORTED, "sliding_window"},
        {write_small_llama,
         "{`model_type`: `qwen2`, `architectures`: null, `use_sliding_window`: true}",
         HST_ERR_UNSUPPORTED, "use_sliding_window"},
        {write_small_llama, "{`hidden_size`: null}", HST_ERR_CORRUPT, "no \"hidden_size\""},
        {write_small_llama, "{`num_key_value_heads`: 3}", HST_ERR_CORRUPT, "does not divide"},
        {write_small_llama, "{`head_dim`: 5}", HST_ERR_UNSUPPORTED, "must be even"},
        {write_small_llama, "{`vocab_size`: 16000000}", HST_ERR_SHAPE, "[16000000, 16]"},
        {write_small_llama, "{`tie_word_embeddings`: true}", HST_ERR_CORRUPT, "ties them"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cases[i].write("model");
        patch_json_file("model/config.json", cases[i].patch);
        expect_refusal(*state, "model", cases[i].status, cases[i].cause);
    }
}

/* Puts `tensor`, or with NULL nothing, under `name` in a fresh small Llama. */
static void write_llama_with(hst_ctx *c, const char *name, hst_tensor *tensor) {
    write_small_llama("llama");
    hst_list *stored = hst_safetensors_tensors(c, hst_safetensors_open(c, WEIGHTS));
    hst_list *changed = hst_list_new(c);
    for (int64_t i = 0; i < hst_list_count(c, stored); i++) {
        if (strcmp(hst_list_name(c, stored, i), name) != 0) {
            hst_list_append_tensor(c, changed, hst_list_name(c, stored, i),
                                   hst_list_tensor(c, stored, i));
        }
    }
    if (tensor) {
        hst_list_append_tensor(c, changed, name, tensor);
    }
    hst_safetensors_write(c, WEIGHTS, changed);
    expect_ok(c);
}

static void tensors_that_do_not_fit_are_refused_by_name(void **state) {
    hst_ctx *c = *state;
    hst_tensor *vector = random_tensor(c, HST_F32, SIZES(SMALL_WIDTH));
    write_llama_with(c, NORM, NULL);
    expect_refusal(c, "llama", HST_ERR_NOT_FOUND, "lacks \"" NORM "\"");
    write_llama_with(c, "model.norm.bias", vector);
    expect_refusal(c, "llama", HST_ERR_UNSUPPORTED, "has \"model.norm.bias\"");
    write_llama_with(c, NORM, hst_unsqueeze(c, vector, 0));
    expect_refusal(c, "llama", HST_ERR_SHAPE, NORM "\" in " WEIGHTS " is [1, 16]");
    write_llama_with(c, NORM, hst_to(c, hst_abs(c, vector), HST_U8));
    expect_refusal(c, "llama", HST_ERR_UNSUPPORTED, "has the type U8");
    write_llama_with(c, "module." NORM, vector);
    expect_refusal(c, "llama", HST_ERR_CORRUPT, "has both");
    write_small_llama("llama");
    file_shorten(WEIGHTS, 4);
    expect_refusal(c, "llama", HST_ERR_CORRUPT, WEIGHTS);
    assert_int_equal(rename(WEIGHTS, "llama/pytorch_model.bin"), 0);
    expect_refusal(c, "llama", HST_ERR_NOT_FOUND, "is a pickle");
}

static void a_shard_must_lie_in_the_folder_of_its_index(void **state) {
    hst_ctx *c = *state;
    write_small_llama("llama");
    assert_int_equal(rename(WEIGHTS, "shard"), 0);
    write_quoted(INDEX, "{`weight_map`: {`" NORM "`: `../shard`}}");
    expect_refusal(c, "llama", HST_ERR_CORRUPT, "a file in its own folder");
    write_quoted(INDEX, "{`weight_map`: {`" NORM "`: `shard`}}");
    expect_refusal(c, "llama", HST_ERR_NOT_FOUND, "llama/shard");
    assert_int_equal(rename("shard", "llama/shard"), 0);
    assert_non_null(hst_pretrained_load(c, "llama"));
}

static void an_adapter_that_cannot_be_followed_is_refused_by_name(void **state) {
    static const struct {
        const char *patch;
        hst_status status;
        const char *cause;
    } cases[] = {
        {"{`peft_type`: `IA3`}", HST_ERR_UNSUPPORTED, "IA3"},
        {"{`use_dora`: true}", HST_ERR_UNSUPPORTED, "use_dora"},
        {"{`init_lora_weights`: `pissa`}", HST_ERR_UNSUPPORTED, "pissa"},
        {"{`r`: 1000000000}", HST_ERR_CORRUPT, "\"r\" must be"},
        {"{`base_model_name_or_path`: `gone`}", HST_ERR_NOT_FOUND, "is for gone"},
        {"{`base_model_name_or_path`: null}", HST_ERR_NOT_FOUND, "names no model"},
        {"{`base_model_name_or_path`: `gpt2`}", HST_ERR_UNSUPPORTED, "q_proj.lora_A.weight"},
    };
    hst_ctx *c = *state;
    write_small_llama("llama");
    write_small_gpt2("gpt2");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_small_adapter("adapter", "llama");
        patch_json_file("adapter/adapter_config.json", cases[i].patch);
        expect_refusal(c, "adapter", cases[i].status, cases[i].cause);
    }
    hst_safetensors_write(c, "adapter/adapter_model.safetensors", hst_list_new(c));
    expect_refusal(c, "adapter", HST_ERR_CORRUPT, "holds no tensors");
}

static void a_rank_that_the_tensors_lack_takes_no_memory(void **state) {
    write_small_llama("llama");
    write_small_adapter("adapter", "llama");
    patch_json_file("adapter/adapter_config.json", "{`r`: 16384}");
    hst_memory_reset_peak(HST_CPU);
    expect_refusal(*state, "adapter", HST_ERR_SHAPE, "calls for [16384, 16]");
    assert_true(hst_memory_read(HST_CPU, HST_MEMORY_PEAK_BYTES) - live_bytes() < 16384);
}

static void only_an_adapter_is_trained(void **state) {
    hst_ctx *c = *state;
    write_small_llama("llama");
    write_small_adapter("adapter", "llama");
    assert_int_equal(parameter_totals(c, hst_pretrained_load(c, "adapter"), true).count,
                     SMALL_LAYERS * 2 * SMALL_RANK * SMALL_WIDTH);
}

enum {
    DRAWS = 1000
};

/* Evenly spaced draws give each token its share to within one. */
static void expect_shares(hst_ctx *c, struct sampling sampling, const double *weights,
                          int64_t count) {
    const float logits[] = {logf(2), logf(8), logf(1), logf(5), logf(4)};
    int counts[COUNT_OF(logits)] = {0};
    double total = 0;
    for (int i = 0; i < DRAWS; i++) {
        counts[sample_token(c, logits, COUNT_OF(logits), sampling, (double)i / DRAWS)]++;
    }
    for (int64_t i = 0; i < count; i++) {
        total += weights[i];
    }
    for (int64_t i = 0; i < count; i++) {
        expect_near(counts[i], DRAWS * weights[i] / total, weights[i] > 0 ? 1 : 0);
    }
}

static void tokens_are_drawn_in_proportion_among_those_kept(void **state) {
    hst_ctx *c = *state;
    expect_shares(c, (struct sampling){1, 0, 1}, VALUES(2, 8, 1, 5, 4));
    expect_shares(c, (struct sampling){0.5, 9, 1}, VALUES(4, 64, 1, 25, 16));
    expect_shares(c, (struct sampling){0, 0, 1}, VALUES(0, 1, 0, 0, 0));
    expect_shares(c, (struct sampling){1e-320, 0, 1}, VALUES(0, 1, 0, 0, 0));
    expect_shares(c, (struct sampling){1, 4, 1}, VALUES(2, 8, 0, 5, 4));
    expect_shares(c, (struct sampling){1, 0, 0.7}, VALUES(0, 8, 0, 5, 4));
    expect_shares(c, (struct sampling){1, 3, 0.7}, VALUES(0, 8, 0, 5, 0));
    expect_shares(c, (struct sampling){1, 0, 1e-9}, VALUES(0, 1, 0, 0, 0));
    assert_int_equal(sample_token(c, (float[]){1, NAN}, 2, (struct sampling){0}, 0), -1);
    expect_error(c, HST_ERR_GRADIENT, "not finite");
}

static bool append_token(hst_ctx *c, int32_t token, void *ids) {
    token_ids_append(c, ids, &token, token >= 0);
    return true;
}

/* Continues `text` in place, and holds each new token to a forward pass with no cache. */
static enum generation_stop continue_greedily(hst_ctx *c, struct generation *generation,
                                              struct token_ids *text, int64_t most) {
    int64_t first = text->count;
    struct token_ids fresh = {0};
    enum generation_stop stop = generation_continue(c, generation, text, most,
                                                    (struct token_listener){append_token, &fresh});
    token_ids_append(c, text, fresh.at, fresh.count);
    free(fresh.at);
    hst_tensor *tokens =
        hst_tensor_from(c, text->at, text->count - 1, HST_I32, SIZES(1, text->count - 1));
    const float *logits =
        hst_tensor_data(c, hst_forward(c, generation->model, hst_to(c, tokens, HST_I64)));
    expect_ok(c);
    for (int64_t place = first; place < text->count; place++) {
        const float *row = logits + (place - 1) * SMALL_TOKEN_COUNT;
        for (int token = 0; token < SMALL_TOKEN_COUNT; token++) {
            assert_true(row[token] <= row[text->at[place]] + 1e-5f);
        }
    }
    return stop;
}

static void append_noise(hst_ctx *c, struct token_ids *text, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        append_token(c, (int32_t)(text->count * text->count % 251), text);
    }
}

static struct generation open_generation(hst_ctx *c, const char *folder,
                                         struct language_source *source) {
    language_source_open(c, source, folder, NULL);
    language_source_close(source);
    return (struct generation){.model = hst_pretrained_load(c, folder), .config = &source->config};
}

static void the_cache_gives_the_tokens_of_a_full_pass_up_to_the_last_position(void **state) {
    hst_ctx *c = *state;
    write_small_gpt2("gpt2");
    write_small_llama("llama");
    write_small_adapter("adapter", "llama");
    for (const char *const *folder = NAMES("gpt2", "adapter"); *folder; folder++) {
        struct language_source source;
        struct generation generation = open_generation(c, *folder, &source);
        struct token_ids text = {0};
        append_noise(c, &text, 7);
        assert_int_equal(continue_greedily(c, &generation, &text, 20), STOP_AT_MAX_TOKENS);
        assert_int_equal(text.count, 27);
        append_noise(c, &text, 9);
        assert_int_equal(continue_greedily(c, &generation, &text, 999), STOP_AT_LAST_POSITION);
        assert_int_equal(text.count, SMALL_POSITIONS + 1);
        assert_int_equal(generation.tokens_read, SMALL_POSITIONS);

        generation_continue(c, &generation, &text, 1, (struct token_listener){0});
        expect_error(c, HST_ERR_ARGUMENT, "129 tokens, but the model has only 128 positions");
        free(text.at);
        generation_free(&generation);
    }
}

static void the_cache_grows_and_keeps_what_two_texts_share(void **state) {
    hst_ctx *c = *state;
    write_small_llama("llama");
    patch_json_file("llama/config.json", "{`max_position_embeddings`: 4096}");
    struct language_source source;
    struct generation generation = open_generation(c, "llama", &source);
    struct token_ids text = {0};
    append_noise(c, &text, 500);
    continue_greedily(c, &generation, &text, 30);
    assert_int_equal(generation.tokens_read, 529);
    text.at[400]++;
    continue_greedily(c, &generation, &text, 10);
    assert_int_equal(generation.tokens_read, 529 + 130 + 9);
    free(text.at);
    generation_free(&generation);
}

static void a_block_with_a_stray_child_is_refused(void **state) {
    hst_ctx *c = *state;
    write_small_llama("llama");
    hst_module *model = hst_pretrained_load(c, "llama");
    hst_tensor *tokens = hst_tensor_from(c, (int64_t[]){1, 2}, 2, HST_I64, (int64_t[]){1, 2}, 2);
    assert_non_null(hst_forward(c, model, tokens));
    hst_module_add(c, hst_module_child(c, model, "model.layers.0"), "stray", hst_nn_relu(c));
    assert_null(hst_forward(c, model, tokens));
    expect_error(c, HST_ERR_STATE, "\"stray\" has no branch");
}

static void expect_mended(const char *bytes, size_t length, const char *wanted) {
    for (size_t step = 1; step <= length; step++) {
        struct text text = {0};
        for (size_t taken = 0, given = 0; given < length;) {
            given = given + step < length ? given + step : length;
            taken += utf8_mend(bytes + taken, given - taken, given == length, &text);
            assert_int_equal(utf8_valid_length(text.bytes, text.length), text.length);
        }
        assert_string_equal(text.bytes, wanted);
        text_free(&text);
    }
}

#define BYTES(literal) (literal), sizeof(literal) - 1

/* As Unicode advises, the longest start of a character is one fault. */
static void bytes_become_the_same_characters_however_they_are_cut(void **state) {
    (void)state;
    expect_mended(BYTES("aé中😀"), "aé中😀");
    expect_mended(BYTES("\xF0\x9F\x98z\x80\xE4\xB8"), "\uFFFDz\uFFFD\uFFFD");
    expect_mended(BYTES("\xED\xA0\x80\xC0\xE0\xA0\x80"), "\uFFFD\uFFFD\uFFFD\uFFFD\u0800");
    expect_mended(BYTES("\0é\0"), "\uFFFDé\uFFFD");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(a_config_that_cannot_be_followed_is_refused_by_name),
        FILE_TEST(tensors_that_do_not_fit_are_refused_by_name),
        FILE_TEST(a_shard_must_lie_in_the_folder_of_its_index),
        FILE_TEST(an_adapter_that_cannot_be_followed_is_refused_by_name),
        FILE_TEST(a_rank_that_the_tensors_lack_takes_no_memory),
        FILE_TEST(only_an_adapter_is_trained),
        FILE_TEST(a_block_with_a_stray_child_is_refused),
        CONTEXT_TEST(tokens_are_drawn_in_proportion_among_those_kept),
        FILE_TEST(the_cache_gives_the_tokens_of_a_full_pass_up_to_the_last_position),
        FILE_TEST(the_cache_grows_and_keeps_what_two_texts_share),
        cmocka_unit_test(bytes_become_the_same_characters_however_they_are_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
