/* Defining ops, reading schemas and calling by name. */
#include "support/library.h"

#include <stdio.h>

/* "name=text, text, ..." for a list of text. */
static void expect_texts(hst_ctx *c, hst_list *list, const char *wanted) {
    char joined[512] = "";
    for (int64_t i = 0; i < hst_list_count(c, list); i++) {
        hst_value value;
        hst_list_peek(c, list, i, &value);
        const char *name = hst_list_name(c, list, i);
        size_t used = strlen(joined);
        snprintf(joined + used, sizeof joined - used, "%s%s%s%s", i ? ", " : "", name,
                 name[0] ? "=" : "", value.as.text);
    }
    expect_ok(c);
    assert_string_equal(joined, wanted);
}

static void defined_ops_are_listed_after_the_built_in_ones_by_name(void **state) {
    hst_ctx *c = *state;
    int64_t before = hst_op_count();
    const hst_op *second = hst_op_define(c, "zz::b(Tensor x)->Tensor");
    const hst_op *first = hst_op_define(c, "zz::a.Scalar( Tensor x,Scalar y ) -> Tensor");
    assert_int_equal(hst_op_count(), before + 2);
    assert_ptr_equal(hst_op_at(before), first);
    assert_ptr_equal(hst_op_at(before + 1), second);
    assert_null(hst_op_at(before + 2));
    assert_ptr_equal(hst_op_find(c, "zz::a.Scalar"), first);
    assert_string_equal(hst_op_signature(first), "zz::a.Scalar(Tensor x, Scalar y) -> Tensor");

    hst_op_find(c, "zz::a");
    expect_error(c, HST_ERR_NOT_FOUND, "needs an overload: zz::a.Scalar");
    hst_op_find(c, "zz:b");
    expect_error(c, HST_ERR_NOT_FOUND, "did you mean zz::b?");
    hst_op_undefine(c, first);
    hst_op_undefine(c, second);
    assert_int_equal(hst_op_count(), before);
}

static void a_bad_schema_is_reported_with_its_column_and_defines_nothing(void **state) {
    hst_ctx *c = *state;
    static const char *const cases[][2] = {
        {"t::f(Tensr x) -> Tensor", "column 6: unknown type 'Tensr'"},
        {"t::f(Tensor x", "column 14"},
        {"", "column 1"},
        {"f(Tensor x) -> Tensor", "needs a namespace"},
        {"aten::f(Tensor x) -> Tensor", "reserved"},
        {"halfstep::f(Tensor x) -> Tensor", "reserved"},
        {"_t::f(Tensor x) -> Tensor", "reserved"},
        {"t::f(Tensor x, str[] y) -> Tensor", "column 16: a list must be of"},
        {"t::f(Tensor?[] x) -> Tensor", "column 6: the items"},
        {"t::f(Tensor[]? x) -> Tensor", "column 6: only a list of int or float"},
        {"t::f(int[9] x) -> Tensor", "column 6: only a list of up to 8"},
        {"t::f(Tensor x) -> int", "column 19: an op returns"},
        {"t::f() -> (Tensor, Tensor[])", "column 20: an op returns"},
        {"t::f() -> (Tensor, Tensor, Tensor, Tensor, Tensor)", "column 44: an op returns"},
        {"t::f(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l, "
         "int m, int n, int o, int p, int q, int r, int s, int t, int u, int v, int w, int x, "
         "int y) -> ()",
         "at most 24 arguments"},
    };
    int64_t before = hst_op_count();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(hst_op_define(c, cases[i][0]));
        expect_error(c, HST_ERR_ARGUMENT, cases[i][1]);
    }
    hst_op_define(c, NULL);
    expect_error(c, HST_ERR_ARGUMENT, "schema is NULL");
    hst_op_define_options options;
    hst_op_define_options_init(&options, sizeof options);
    options.autocast = "half";
    hst_op_define_with(c, "t::f() -> ()", &options);
    expect_error(c, HST_ERR_ARGUMENT, "but is \"half\"");
    assert_int_equal(hst_op_count(), before);
    hst_op_undefine(c, hst_op_define(c, "t::f() -> ()"));
}

static void a_duplicate_is_refused_and_the_first_still_works(void **state) {
    hst_ctx *c = *state;
    const hst_op *op = hst_op_define(c, "t::twin(Tensor x) -> Tensor");
    add_boxed(c, op, NULL, square_boxed, NULL, NULL);
    assert_null(hst_op_define(c, "t::twin(Tensor x, int y) -> Tensor"));
    expect_error(c, HST_ERR_EXISTS, "t::twin is defined already, as t::twin(Tensor x) -> Tensor");
    expect_elements(c, call_on(c, op, VECTOR(c, HST_F32, 3)), 9);
    hst_op_undefine(c, op);
}

static void an_undefined_op_loses_its_kernels_and_frees_its_name(void **state) {
    hst_ctx *c = *state;
    int destroyed = 0;
    hst_tensor *x = VECTOR(c, HST_F32, 3);
    const hst_op *op = hst_op_define(c, "t::brief(Tensor x) -> Tensor");
    hst_registration *kernel = add_boxed(c, op, "cpu", square_boxed, &destroyed, count_call);
    hst_op_undefine(c, op);
    assert_int_equal(destroyed, 1);
    assert_int_equal(hst_registration_remove(c, kernel), HST_OK);
    assert_string_equal(hst_op_name(op), "t::brief");
    call_on(c, op, x);
    expect_error(c, HST_ERR_NOT_FOUND, "no longer defined");
    hst_composite_register(c, op, square_boxed, &destroyed, count_call);
    expect_error(c, HST_ERR_NOT_FOUND, "no longer defined");
    assert_int_equal(destroyed, 2);

    const hst_op *other = hst_op_define(c, "t::brief(Tensor x, int y=1) -> Tensor");
    assert_ptr_not_equal(other, op);
    hst_op_undefine(c, other);
    assert_ptr_equal(hst_op_define(c, "t::brief(Tensor x) -> Tensor"), op);
    call_on(c, op, x);
    expect_error(c, HST_ERR_UNSUPPORTED, "cpu has no kernel for t::brief");
    hst_op_undefine(c, op);
    hst_op_undefine(c, hst_op_find(c, "relu"));
    expect_error(c, HST_ERR_ARGUMENT, "relu is built in");
}

static void a_schema_can_be_read(void **state) {
    hst_ctx *c = *state;
    const hst_op *op = hst_op_define(c, "t::read(Tensor x, Tensor(a!) total, int[2] size=3, *, "
                                        "str? mode='sum') -> (Tensor values, Tensor)");
    expect_texts(c, hst_op_arguments(c, op), "x=Tensor, total=Tensor(a!), size=int[2], mode=str?");
    expect_texts(c, hst_op_returns(c, op), "values=Tensor, Tensor");
    assert_int_equal(hst_op_positional_count(op), 3);
    hst_list *defaults = hst_op_defaults(c, op);
    hst_value value;
    assert_int_equal(hst_list_count(c, defaults), 2);
    assert_string_equal(hst_list_name(c, defaults, 0), "size");
    hst_list_peek(c, defaults, 1, &value);
    assert_string_equal(value.as.text, "sum");

    expect_texts(c, hst_op_backends(c, op), "");
    add_boxed(c, op, "cpu", square_boxed, NULL, NULL);
    expect_texts(c, hst_op_backends(c, op), "cpu");
    hst_composite_register(c, op, square_boxed, NULL, NULL);
    expect_texts(c, hst_op_backends(c, op), "cpu, *");
    hst_op_undefine(c, op);

    const hst_op *add = hst_op_find(c, "add.Tensor");
    expect_texts(c, hst_op_arguments(c, add), "self=Tensor, other=Tensor, alpha=Scalar");
    expect_texts(c, hst_op_backends(c, add), "cpu");
    expect_texts(c, hst_op_backends(c, hst_op_find(c, "reshape")), "*");
    assert_int_equal(hst_op_positional_count(NULL), -1);
    assert_null(hst_op_returns(c, NULL));
    expect_error(c, HST_ERR_ARGUMENT, "op is NULL");
}

static void every_built_in_schema_can_be_read(void **state) {
    hst_ctx *c = *state;
    for (int64_t i = 0; i < hst_op_count(); i++) {
        hst_scope scope = hst_scope_begin(c);
        const hst_op *op = hst_op_at(i);
        int64_t count = hst_list_count(c, hst_op_arguments(c, op));
        assert_in_range(hst_list_count(c, hst_op_defaults(c, op)), 0, count);
        assert_in_range(hst_op_positional_count(op), 0, count);
        expect_ok(c);
        hst_scope_end(c, scope);
    }
}

static void arguments_are_given_by_position_or_by_name(void **state) {
    hst_ctx *c = *state;
    hst_value x = TENSOR_VALUE(VECTOR(c, HST_F32, 1, 5, 9));
    hst_value six = {HST_KIND_INT, .as.integer = 6};
    hst_list *made = hst_op_call_named(c, "clamp", NAMED({NULL, x}, {"max", six}));
    expect_elements(c, hst_list_tensor(c, made, 0), 1, 5, 6);
    made = hst_op_call_named(c, "add_.Tensor", NAMED({"alpha", six}, {"other", x}, {"self", x}));
    assert_int_equal(hst_list_count(c, made), 0);
    expect_elements(c, x.as.tensor, 7, 35, 63);
    made = hst_op_call_named(c, "unbind.int", NAMED({NULL, x}));
    expect_elements(c, hst_list_tensor(c, made, 2), 63);

    assert_null(hst_op_call_named(c, "clamp", NAMED({NULL, x}, {"maks", six})));
    expect_error(c, HST_ERR_ARGUMENT, "there is no argument \"maks\"");
    hst_op_call_named(c, "add.Tensor", NAMED({NULL, x}, {"ohter", x}));
    expect_error(c, HST_ERR_ARGUMENT, "did you mean other?");
    hst_op_call_named(c, "clamp", NAMED({NULL, x}, {"self", x}));
    expect_error(c, HST_ERR_ARGUMENT, "self is given twice");
    hst_op_call_named(c, "clamp", NAMED({"max", six}, {NULL, x}));
    expect_error(c, HST_ERR_ARGUMENT, "no name follows \"max\"");
    hst_op_call_named(c, "clamp", NAMED({"max", six}));
    expect_error(c, HST_ERR_ARGUMENT, "self is missing");
    hst_op_call_named(c, "clamp", NULL, 1);
    expect_error(c, HST_ERR_ARGUMENT, "arguments is NULL");
    hst_op_call_named(c, "relu", NAMED({NULL, x}, {NULL, x}));
    expect_error(c, HST_ERR_ARGUMENT, "2 arguments do not fit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(defined_ops_are_listed_after_the_built_in_ones_by_name),
        CONTEXT_TEST(a_bad_schema_is_reported_with_its_column_and_defines_nothing),
        CONTEXT_TEST(a_duplicate_is_refused_and_the_first_still_works),
        CONTEXT_TEST(an_undefined_op_loses_its_kernels_and_frees_its_name),
        CONTEXT_TEST(a_schema_can_be_read),
        CONTEXT_TEST(every_built_in_schema_can_be_read),
        CONTEXT_TEST(arguments_are_given_by_position_or_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
