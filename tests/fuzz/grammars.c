/* JSON, signatures and policies. Each prints back to a text that reads as the same thing. */
#include "fuzz/harness.h"

#include "base/json_text.h"
#include "schema/schema.h"

#include <stdlib.h>
#include <string.h>

static void prepare_json(hst_ctx *c) {
    (void)c;
    add_quoted_seed("{`a`: [0, -12, 1.5e-3, 2E+9, true, false, null, {}, []],\r\n"
                    "\t`\\u00e9\\n`: {`é😀`: `\\ud83d\\ude00\\/\\u0000`}}");
}

/* Jansson's reader is the oracle. It overlooks some NUL bytes, and counts depth otherwise. */
static void read_json(hst_ctx *c, struct input input) {
    const size_t flags = JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES;
    json_error_t error;
    json_t *value = json_text_parse(input.bytes, input.size, flags, &error);
    if (!value) {
        hst_error_set(c, HST_ERR_CORRUPT, error.text);
    }
    json_t *wanted = json_loadb(input.bytes, input.size, flags, &error);
    bool is_comparable = !memchr(input.bytes, 0, input.size) &&
                         (wanted || json_error_code(&error) != json_error_stack_overflow);
    require(!is_comparable || (value ? json_equal(value, wanted) : !wanted));
    if (value) {
        struct text text = {0};
        json_text_append(&text, value, input.size % 2 ? JSON_ENSURE_ASCII | JSON_SORT_KEYS : 0);
        json_t *again = json_text_parse(text.bytes, text.length, flags, NULL);
        require(json_equal(value, again));
        json_decref(again);
        text_free(&text);
    }
    json_decref(value);
    json_decref(wanted);
}

const struct harness json_harness = {"json", prepare_json, read_json};

static void prepare_schema(hst_ctx *c) {
    (void)c;
    static const char *const signatures[] = {
        "my::add.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor",
        "fill_(Tensor(a!) self, float value=-1.5e-3, str mode='a\\'b') -> Tensor(a!)",
        "max.out(Tensor self, int[2] dims=1, *, Tensor(a!) top, Tensor(b!) at) -> "
        "(Tensor(a!) top, Tensor(b!) at)",
        "split(Tensor(a -> *) self, int[] sizes=[1, -2], bool[2] on=[True, False]) -> Tensor(a)[]",
        "draw(float[]? p=None, *, ScalarType dtype=half, Device? device=None, "
        "Generator? generator=None) -> Tensor",
        "step_(Tensor(a!)[] self, Tensor?[] others=[], Stream? stream=None) -> ()",
        "each(Tensor[] self, Scalar[] by) -> Tensor[]",
    };
    for (int i = 0; i < COUNT_OF(signatures); i++) {
        add_quoted_seed("%s", signatures[i]);
    }
}

static char *printed(const struct schema *schema) {
    struct text text = {0};
    schema_print(schema, &text);
    return text.bytes;
}

static bool same_but_for_spaces(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " \t\n");
        b += strspn(b, " \t\n");
        if (*a != *b || !*a) {
            return *a == *b;
        }
    }
}

static void require_round_trip(const struct schema *schema, const char *source) {
    char *first = printed(schema);
    require(!source || same_but_for_spaces(source, first));
    const struct schema *again = schema_parse(first, &(struct error){0});
    require(again && again->form == schema->form);
    char *second = printed(again);
    require(strcmp(first, second) == 0);
    free(first);
    free(second);
    schema_free(again);
}

static void read_schema(hst_ctx *c, struct input input) {
    char *source = text_of(input);
    struct error error = {0};
    const struct schema *schema = schema_parse(source, &error);
    if (schema) {
        require_round_trip(schema, source);
        const struct schema *forms[] = {schema_derive_in_place(schema, &(struct error){0}),
                                        schema_derive_out(schema, &(struct error){0})};
        if (forms[0] || forms[1]) {
            require(schema_check_group(schema, forms[0], forms[1], &error) == HST_OK);
        }
        for (int i = 0; i < COUNT_OF(forms); i++) {
            if (forms[i]) {
                require_round_trip(forms[i], NULL);
            }
            schema_free(forms[i]);
        }
    } else {
        hst_error_set(c, error.status, error.message);
    }
    schema_free(schema);
    free(source);
}

const struct harness schema_harness = {"schema", prepare_schema, read_schema};

static void prepare_policy(hst_ctx *c) {
    (void)c;
    add_quoted_seed("\xEF\xBB\xBF{`version`: 1}");
    add_quoted_seed("{`version`: 1, `level`: `O2`, `allow`: [`exp`, `softmax`], `deny`: [`mm`],\n"
                    " `rules`: [{`modules`: `a\\`\\u00e9`, `deny`: [`*`]},\n"
                    "  {`modules`: `blocks.*.mlp`, `allow`: [`sum`], `deny`: [`linear`]}]}");
}

static void read_policy(hst_ctx *c, struct input input) {
    put_file("file", input);
    hst_policy *policy = hst_policy_load(c, "file");
    if (!policy) {
        return;
    }
    const char *first = hst_policy_json(c, policy);
    const char *second = hst_policy_json(c, hst_policy_parse(c, first));
    require(second && strcmp(first, second) == 0);

    hst_tensor *x = hst_ones(c, (int64_t[]){2, 2}, 2, HST_F32);
    hst_autocast_policy_begin(c, HST_BF16, policy);
    hst_module_path_begin(c, "blocks");
    hst_module_path_begin(c, "0");
    hst_module_path_begin(c, "mlp");
    require(hst_sum(c, hst_exp(c, hst_linear(c, x, x, NULL))));
}

const struct harness policy_harness = {"policy", prepare_policy, read_policy};
