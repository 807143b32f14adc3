/* The signature grammar: what it reads, what it refuses, and how the forms of an op relate. */
#include "schema/schema.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char *const samples[] = {
    "relu(Tensor self) -> Tensor",
    "nothing() -> ()",
    "add.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor",
    "add_.Tensor(Tensor(a!) self, Tensor other, *, Scalar alpha=1) -> Tensor(a!)",
    "mine::blur.fast(Tensor input, int[2] size=3, float[]? weights=[0.5, 1e-05]) -> (Tensor)",
    "split(Tensor(a -> *) self, int size, int dim=-1) -> Tensor(a)[]",
    "index(Tensor self, Tensor?[] indices, bool[2] mask=[True,False]) -> Tensor picked",
    "sort.out(Tensor self, *, Tensor(a!) v, Tensor(b!) i) -> (Tensor(a!) v, Tensor(b!) i)",
    "_foreach_neg_(Tensor(a!)[] self) -> ()",
    "draw(*, Generator? generator=None, ScalarType? dtype=long, Device? device=None) -> Tensor",
    "record(Tensor(a!)? self, Stream s, str why=\"a, (b) \\\"c\\\"\", str how='x') -> (int, bool)",
    "__and__.Scalar(Tensor self, Scalar other) -> Tensor",
};

static const struct schema *parse(const char *signature) {
    struct error error = {0};
    const struct schema *schema = schema_parse(signature, &error);
    if (!schema) {
        fail_msg("%s: %s", signature, error.message);
    }
    return schema;
}

static void assert_prints(const struct schema *schema, const char *expected) {
    struct text text = {0};
    assert_non_null(schema);
    schema_print(schema, &text);
    assert_string_equal(text.bytes, expected);
    text_free(&text);
}

static void signatures_print_back_as_written(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(samples); i++) {
        const struct schema *schema = parse(samples[i]);
        assert_prints(schema, samples[i]);
        schema_free(schema);
    }
}

static void odd_spacing_prints_as_usual(void **state) {
    (void)state;
    const struct schema *schema = parse(" f ( Tensor a,int [] b = [1] ,*,bool c)->Tensor ");
    assert_prints(schema, "f(Tensor a, int[] b=[1], *, bool c) -> Tensor");
    schema_free(schema);
}

static void types_keep_their_modifiers(void **state) {
    (void)state;
    const struct schema *schema = parse("n::f.o(Tensor?[] a, int[3]? b, Tensor(x!)[] c) -> ()");
    const struct schema_argument *arguments = schema->arguments;
    assert_string_equal(schema->name_space, "n");
    assert_string_equal(schema->name, "f");
    assert_string_equal(schema->overload, "o");
    assert_true(arguments[0].type.optional_items && !arguments[0].type.optional);
    assert_true(!arguments[1].type.optional_items && arguments[1].type.optional);
    assert_int_equal(arguments[1].type.base, SCHEMA_INT);
    assert_int_equal(arguments[1].type.fixed_count, 3);
    assert_string_equal(arguments[2].type.alias.set, "x");
    assert_true(arguments[2].type.alias.written && arguments[2].type.is_list);
    schema_free(schema);
}

static void defaults_become_values_of_their_type(void **state) {
    (void)state;
    const struct schema *schema =
        parse("f(Scalar a=-9223372036854775808, Scalar b=-1.5e-3, Scalar c=True, float d=2, "
              "int[2] e=7, float[] f=[0.1, 3], str g='it\\'s', ScalarType h=bfloat16, "
              "int? i=None) -> Tensor");
    static const hst_kind kinds[] = {HST_KIND_INT,   HST_KIND_FLOAT, HST_KIND_BOOL,
                                     HST_KIND_FLOAT, HST_KIND_INTS,  HST_KIND_FLOATS,
                                     HST_KIND_TEXT,  HST_KIND_DTYPE, HST_KIND_NONE};
    hst_value values[COUNT_OF(kinds)];
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        values[i] = schema->arguments[i].default_value;
        assert_int_equal(values[i].kind, kinds[i]);
    }
    assert_true(values[0].as.integer == INT64_MIN);
    assert_true(values[1].as.real == -1.5e-3);
    assert_true(values[2].as.integer == 1);
    assert_true(values[3].as.real == 2.0);
    assert_true(values[4].count == 1 && values[4].as.integers[0] == 7);
    assert_true(values[5].count == 2 && values[5].as.reals[0] == 0.1 && values[5].as.reals[1] == 3);
    assert_string_equal(values[6].as.text, "it's");
    assert_int_equal(values[7].as.integer, HST_BF16);
    schema_free(schema);
}

static void arguments_split_into_groups(void **state) {
    (void)state;
    static const struct {
        const char *signature;
        const char *groups; /* one enum schema_group for each argument */
    } cases[] = {
        {"f(int a, Tensor self, int b, *, int c, ScalarType? dtype, Device? device, int d, "
         "Tensor(a!) into) -> Tensor(a!)",
         "01234456"},
        {"f(Tensor input, int a) -> Tensor", "22"},
        {"f(Tensor self, *, ScalarType? dtype, int a) -> Tensor", "133"},
        {"f(ScalarType dtype, Device device) -> Tensor", "22"},
        {"f(Tensor(a!) out, *, Tensor self) -> ()", "23"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const struct schema *schema = parse(cases[i].signature);
        char groups[SCHEMA_MAX_ARGUMENTS + 1] = {0};
        for (int j = 0; j < schema->argument_count; j++) {
            groups[j] = (char)('0' + schema_group_of(schema, j));
        }
        assert_string_equal(groups, cases[i].groups);
        schema_free(schema);
    }
}

static void the_form_follows_from_what_is_written(void **state) {
    (void)state;
    static const struct {
        const char *signature;
        enum schema_form form;
    } cases[] = {
        {"view(Tensor(a) self) -> Tensor(a)", SCHEMA_FUNCTIONAL},
        {"__or__(Tensor self) -> Tensor", SCHEMA_FUNCTIONAL},
        {"f_(Tensor(a!) self) -> Tensor(a!)", SCHEMA_IN_PLACE},
        {"f_(Tensor(a!)[] self) -> ()", SCHEMA_IN_PLACE},
        {"f(Tensor self, *, Tensor(a!) into) -> Tensor(a!)", SCHEMA_OUT},
        {"f_(Tensor(a!) scale) -> ()", SCHEMA_MUTATING},
        {"f(Tensor input, Tensor(a!) running_mean) -> Tensor", SCHEMA_MUTATING},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const struct schema *schema = parse(cases[i].signature);
        assert_int_equal(schema->form, cases[i].form);
        schema_free(schema);
    }
}

static void mistakes_are_reported_with_their_column(void **state) {
    (void)state;
    /* The ^ is not part of the signature: it stands before the place of the mistake. */
    static const char *const cases[][2] = {
        {"^", "expected the op's name"},
        {"f.^(Tensor a) -> Tensor", "expected an overload name"},
        {"f(^Tensors a) -> Tensor", "unknown type 'Tensors'"},
        {"f(Tensor^) -> Tensor", "expected an argument's name"},
        {"f(Tensor a ^int b) -> Tensor", "expected ',' or ')'"},
        {"f(Tensor a, *^) -> Tensor", "expected ','"},
        {"f(*, int a, ^*, int b) -> Tensor", "expected a type"},
        {"f(Tensor a)^", "expected '->'"},
        {"f() -> Tensor^, Tensor", "expected the end"},
        {"f(int^(a) b) -> Tensor", "only a Tensor"},
        {"f(int[^0] a) -> Tensor", "from 1 to 64"},
        {"f(int a, ^float a) -> Tensor", "'a' is used twice"},
        {"f() -> (Tensor a, ^Tensor a)", "'a' is used twice"},
        {"f(int a=1, ^int b) -> Tensor", "'b' is required"},
        {"f(int a=^None) -> Tensor", "not optional"},
        {"f(int a=^1.5) -> Tensor", "does not fit"},
        {"f(int a=^9223372036854775808) -> Tensor", "does not fit"},
        {"f(float a=^1e999) -> Tensor", "does not fit"},
        {"f(bool a=^1) -> Tensor", "does not fit"},
        {"f(int[] a=^1) -> Tensor", "does not fit"},
        {"f(int[2] a=^[1, 2, 3]) -> Tensor", "does not fit"},
        {"f(str a=^\"open) -> Tensor", "does not fit"},
        {"f(Tensor a) -> ^Tensor(b)", "no argument is in the alias set 'b'"},
        {"f_(Tensor(a!) self) -> ^Tensor(a)", "both be written"},
        {"f(Tensor(a!) x, ^Tensor(a!) y) -> ()", "share an alias set"},
        {"^f_(Tensor self) -> Tensor", "no argument is written"},
        {"f_(Tensor(a!) self) -> ^Tensor", "an in-place op returns"},
        {"f(Tensor(a!) self) -> ^Tensor(a!)", "returns what it writes"},
        {"f_(Tensor(a!) self, *, ^Tensor(b!) out) -> Tensor(b!)", "cannot have out"},
        {"f(*, Tensor(a!) out, ^int b) -> Tensor(a!)", "follows an out argument"},
        {"f(*, Tensor(a!) x, Tensor(b!) y) -> (^Tensor(b!), Tensor(a!))", "in order"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *marked = cases[i][0];
        int offset = (int)strcspn(marked, "^");
        char signature[128];
        char place[32];
        snprintf(signature, sizeof signature, "%.*s%s", offset, marked, marked + offset + 1);
        snprintf(place, sizeof place, "column %d: ", offset + 1);

        struct error error = {0};
        assert_null(schema_parse(signature, &error));
        assert_int_equal(error.status, HST_ERR_ARGUMENT);
        if (strstr(error.message, place) != error.message || !strstr(error.message, cases[i][1])) {
            fail_msg("%s gave \"%s\"", marked, error.message);
        }
    }
}

static void the_number_of_arguments_is_bounded(void **state) {
    (void)state;
    for (int count = SCHEMA_MAX_ARGUMENTS; count <= SCHEMA_MAX_ARGUMENTS + 1; count++) {
        struct text text = {0};
        for (int i = 0; i < count; i++) {
            text_append(&text, "%sint a%d", i == 0 ? "f(" : ", ", i);
        }
        text_append(&text, ") -> Tensor");
        struct error error = {0};
        const struct schema *schema = schema_parse(text.bytes, &error);
        assert_int_equal(schema != NULL, count == SCHEMA_MAX_ARGUMENTS);
        schema_free(schema);
        text_free(&text);
    }
}

static void other_forms_derive_from_the_functional_one(void **state) {
    (void)state;
    /* Functional, in-place and out; NULL where there is no such form. */
    static const char *const cases[][3] = {
        {"relu(Tensor self) -> Tensor", "relu_(Tensor(a!) self) -> Tensor(a!)",
         "relu.out(Tensor self, *, Tensor(a!) out) -> Tensor(a!)"},
        {"n::add.Tensor(Tensor self, *, Scalar alpha=1) -> Tensor",
         "n::add_.Tensor(Tensor(a!) self, *, Scalar alpha=1) -> Tensor(a!)",
         "n::add.Tensor_out(Tensor self, *, Scalar alpha=1, Tensor(a!) out) -> Tensor(a!)"},
        {"max(Tensor self) -> (Tensor values, Tensor)", NULL,
         "max.out(Tensor self, *, Tensor(a!) values, Tensor(b!) out1) -> (Tensor(a!) values, "
         "Tensor(b!))"},
        {"neg(Tensor[] self) -> Tensor[]", "neg_(Tensor(a!)[] self) -> ()",
         "neg.out(Tensor[] self, *, Tensor(a!)[] out) -> ()"},
        {"ones() -> Tensor", NULL, "ones.out(*, Tensor(a!) out) -> Tensor(a!)"},
        {"view(Tensor(a) self) -> Tensor(a)", NULL, NULL},
        {"item(Tensor self) -> Scalar", NULL, NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const struct schema *functional = parse(cases[i][0]);
        struct error errors[3] = {{0}};
        const struct schema *derived[] = {schema_derive_in_place(functional, &errors[0]),
                                          schema_derive_out(functional, &errors[1])};
        assert_int_equal(schema_check_group(functional, derived[0], derived[1], &errors[2]),
                         HST_OK);
        for (int j = 0; j < 2; j++) {
            if (cases[i][j + 1]) {
                assert_prints(derived[j], cases[i][j + 1]);
            } else {
                assert_null(derived[j]);
                assert_int_equal(errors[j].status, HST_ERR_ARGUMENT);
            }
            schema_free(derived[j]);
        }
        schema_free(functional);
    }
}

static void forms_that_differ_do_not_group(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"g_(Tensor(a!) self, int n=1) -> Tensor(a!)", NULL, "name differs"},
        {"f_(Tensor(a!) self, int n=2) -> Tensor(a!)", NULL, "inputs differ"},
        {"f_(Tensor(a!) self, float n=1) -> Tensor(a!)", NULL, "inputs differ"},
        {"f(Tensor self, int n=1) -> Tensor", NULL, "not an in-place form"},
        {NULL, "f.out(Tensor self, *, int n=1, Tensor(a!) out) -> Tensor(a!)", "inputs differ"},
        {NULL, "f.out(Tensor self, int n=1, *, Tensor(a!)[] out) -> ()", "does not write"},
    };
    const struct schema *functional = parse("f(Tensor self, int n=1) -> Tensor");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const struct schema *in_place = cases[i][0] ? parse(cases[i][0]) : NULL;
        const struct schema *out = cases[i][1] ? parse(cases[i][1]) : NULL;
        struct error error = {0};
        assert_int_equal(schema_check_group(functional, in_place, out, &error), HST_ERR_ARGUMENT);
        assert_non_null(strstr(error.message, cases[i][2]));
        schema_free(in_place);
        schema_free(out);
    }
    schema_free(functional);
}

static size_t random_below(uint64_t *seed, size_t bound) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(*seed >> 33) % bound;
}

/* Replaces, inserts or deletes one byte, or cuts the text short. It grows by one byte at most. */
static void mutate(char *text, uint64_t *seed) {
    static const char alphabet[] = "()[]?!*,.=->:\"'\\ _0129aeT\xff";
    size_t length = strlen(text);
    size_t at = random_below(seed, length + 1);
    size_t action = random_below(seed, 10);
    if (action == 0) {
        text[at] = '\0';
    } else if (action < 4 && at < length) {
        memmove(text + at, text + at + 1, length - at);
    } else {
        if (action < 7 || at == length) {
            memmove(text + at + 1, text + at, length - at + 1);
        }
        text[at] = alphabet[random_below(seed, sizeof alphabet - 1)];
    }
}

static void remove_spaces(char *text) {
    char *end = text;
    for (; *text; text++) {
        if (*text != ' ') {
            *end++ = *text;
        }
    }
    *end = '\0';
}

static void mutated_signatures_are_refused_or_print_back(void **state) {
    (void)state;
    enum {
        ROUNDS = 20000
    };
    uint64_t seed = 1;
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        char signature[256];
        snprintf(signature, sizeof signature, "%s", samples[round % COUNT_OF(samples)]);
        for (int edit = 0; edit <= round % 5; edit++) {
            mutate(signature, &seed);
        }
        struct error error = {0};
        const struct schema *schema = schema_parse(signature, &error);
        if (!schema) {
            assert_memory_equal(error.message, "column ", strlen("column "));
            long column = strtol(error.message + strlen("column "), NULL, 10);
            assert_in_range(column, 1, strlen(signature) + 1);
            continue;
        }
        accepted++;
        struct text printed = {0};
        schema_print(schema, &printed);
        remove_spaces(printed.bytes);
        remove_spaces(signature);
        assert_string_equal(printed.bytes, signature);
        text_free(&printed);
        schema_free(schema_derive_in_place(schema, &error));
        schema_free(schema_derive_out(schema, &error));
        schema_free(schema);
    }
    assert_in_range(accepted, ROUNDS / 50, ROUNDS / 2); /* both branches had their share */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(signatures_print_back_as_written),
        cmocka_unit_test(odd_spacing_prints_as_usual),
        cmocka_unit_test(types_keep_their_modifiers),
        cmocka_unit_test(defaults_become_values_of_their_type),
        cmocka_unit_test(arguments_split_into_groups),
        cmocka_unit_test(the_form_follows_from_what_is_written),
        cmocka_unit_test(mistakes_are_reported_with_their_column),
        cmocka_unit_test(the_number_of_arguments_is_bounded),
        cmocka_unit_test(other_forms_derive_from_the_functional_one),
        cmocka_unit_test(forms_that_differ_do_not_group),
        cmocka_unit_test(mutated_signatures_are_refused_or_print_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
