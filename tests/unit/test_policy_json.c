/* Policies as text and as files. */
#include "support/check.h"
#include "support/files.h"

#include <stdlib.h>

static const char canonical[] =
    "{\n"
    "  \"version\": 1,\n"
    "  \"level\": \"O2\",\n"
    "  \"allow\": [\"exp\", \"softmax\"],\n"
    "  \"deny\": [\"mm\"],\n"
    "  \"rules\": [\n"
    "    {\"modules\": \"a\\\"\\\\\xC3\xA9\", \"deny\": [\"*\"]},\n"
    "    {\"modules\": \"blocks.*.mlp\", \"allow\": [\"sum\"], \"deny\": [\"linear\"]}\n"
    "  ]\n"
    "}\n";

static void equal_policies_have_one_text_which_reads_back(void **state) {
    hst_ctx *c = *state;
    hst_policy *empty = hst_policy_new(c, HST_O2);
    hst_policy *policy = hst_policy_deny(c, empty, "linear", "blocks.*.mlp");
    policy = hst_policy_allow(c, hst_policy_deny(c, policy, "mm", NULL), "softmax", NULL);
    policy = hst_policy_allow(c, hst_policy_allow(c, policy, "exp", NULL), "exp", NULL);
    policy = hst_policy_allow(c, policy, "sum", "blocks.*.mlp");
    policy = hst_policy_deny(c, policy, "*", "a\"\\\xC3\xA9");
    assert_string_equal(hst_policy_json(c, policy), canonical);
    assert_string_equal(hst_policy_json(c, hst_policy_parse(c, canonical)), canonical);
    assert_string_equal(hst_policy_json(c, empty),
                        "{\n  \"version\": 1,\n  \"level\": \"O2\"\n}\n");
    assert_int_equal(hst_policy_level(c, hst_policy_parse(c, "\xEF\xBB\xBF{\"version\":1}\r\n")),
                     HST_O1);
}

static void a_fault_is_named_with_its_line_and_column(void **state) {
    hst_ctx *c = *state;
#define START "{\"version\": 1,\n"
    const struct {
        const char *text;
        hst_status status;
        const char *message;
    } cases[] = {
        {"", HST_ERR_CORRUPT, "line 1, column 1: this is not valid JSON"},
        {START " \"deny\": [\"mm\",]}", HST_ERR_CORRUPT, "line 2, column 16: this is not valid"},
        {START "\"deny\": [], \"deny\": []}", HST_ERR_CORRUPT, "duplicate object key"},
        {"[1]", HST_ERR_CORRUPT, "line 1, column 1: a policy must be an object"},
        {"{\"deny\": []}", HST_ERR_CORRUPT, "that has \"version\": 1"},
        {"{ \"version\": \"1\"}", HST_ERR_CORRUPT, "column 3: a policy must be"},
        {"{\"new\": 0, \"version\": 2}", HST_ERR_UNSUPPORTED,
         "column 12: the policy has version 2"},
        {START "  \"alow\": true}", HST_ERR_CORRUPT,
         "line 2, column 3: the key \"alow\" is unknown here; did you mean allow?"},
        {START "\"level\": \"O3\"}", HST_ERR_CORRUPT, "line 2, column 1: the level must be"},
        {START "\"deny\": \"mm\"}", HST_ERR_CORRUPT, "line 2, column 1: this must be a list"},
        {START "\"deny\": [\"mm\", 3]}", HST_ERR_CORRUPT, "column 10: an op's name must be"},
        {START "\"deny\": [\"mm\", \"softmx\"]}", HST_ERR_ARGUMENT,
         "the policy, line 2, column 16: there is no op \"softmx\"; did you mean softmax?"},
        {START "\"allow\": [\"mm\"],\n\"deny\": [\"mm\"]}", HST_ERR_ARGUMENT,
         "line 3, column 10: \"mm\" is both allowed and denied"},
        {START "\"rules\": {}}", HST_ERR_CORRUPT, "the rules must be a list"},
        {START "\"rules\": [{\"deny\": []}]}", HST_ERR_CORRUPT, "column 12: a rule needs one"},
        {START "\"rules\": [7]}", HST_ERR_CORRUPT, "line 2, column 1: a rule needs one"},
        {START "\"rules\": [{\"modules\": \"\"}]}", HST_ERR_ARGUMENT, "column 12: the pattern"},
        {START "\"rules\": [{\"modules\": \"\xC3\xA9\\\"\\\\\", \"level\": 1}]}", HST_ERR_CORRUPT,
         "line 2, column 32: the key \"level\" is unknown here"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(hst_policy_parse(c, cases[i].text));
        expect_error(c, cases[i].status, cases[i].message);
    }
}

static void damaged_text_is_refused_or_read_but_never_crashes(void **state) {
    hst_ctx *c = *state;
    for (size_t at = 0; at < sizeof canonical - 1; at++) {
        for (const char *byte = "\"\\[]{},:x0\n\xFF"; *byte; byte++) {
            char text[sizeof canonical];
            memcpy(text, canonical, sizeof text);
            text[at] = *byte;
            hst_policy *policy = hst_policy_parse(c, text);
            assert_true(policy || strstr(hst_error_message(c), ", line "));
            hst_error_clear(c);
            hst_drop(c, policy);
        }
    }
}

static void a_policy_is_saved_and_loaded(void **state) {
    hst_ctx *c = *state;
    file_write("policy.json", "old", 3);
    hst_policy_save(c, hst_policy_parse(c, canonical), "policy.json");
    struct contents saved = file_read("policy.json");
    assert_string_equal(saved.data, canonical);
    free(saved.data);
    assert_int_equal(folder_entry_count("."), 1);
    assert_string_equal(hst_policy_json(c, hst_policy_load(c, "policy.json")), canonical);

    hst_policy_save(c, hst_policy_new(c, HST_O1), "missing/policy.json");
    expect_error(c, HST_ERR_NOT_FOUND, "missing");
    hst_policy_load(c, "missing.json");
    expect_error(c, HST_ERR_NOT_FOUND, "missing.json");
    file_write("wide.json", "\xFF\xFE{\0}\0", 6);
    hst_policy_load(c, "wide.json");
    expect_error(c, HST_ERR_CORRUPT,
                 "wide.json, line 1, column 1: this is not valid JSON: it must be UTF-8");
    char *large = calloc(2, 1 << 20);
    file_write("large.json", large, 2 << 20);
    free(large);
    hst_policy_load(c, "large.json");
    expect_error(c, HST_ERR_CORRUPT, "larger than 1 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(equal_policies_have_one_text_which_reads_back),
        CONTEXT_TEST(a_fault_is_named_with_its_line_and_column),
        CONTEXT_TEST(damaged_text_is_refused_or_read_but_never_crashes),
        CONTEXT_TEST(a_policy_is_saved_and_loaded),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
