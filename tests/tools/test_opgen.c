/* Runs opgen on small tables in a temporary folder, and reads what it says and writes. */
#include "base/compiler.h"

#include <fcntl.h>
#include <ftw.h>
#include <setjmp.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

/* The first three lines of an entry, and a whole entry of four lines. */
#define OP(signature) "- op: " signature "\n  doc: Does it.\n  autocast: follow\n"
#define CONSTANT(signature) OP(signature) "  derivatives: none\n"
#define UNARY "f(Tensor self) -> Tensor"
/* An entry whose seventh line spells a foreach signature. */
#define FOREACH(signature)                         \
    CONSTANT("f(Tensor self, Scalar a) -> Tensor") \
    "  variants: [foreach]\n  foreach:\n    - " signature "\n"

static const char *const outputs[] = {
    "out/include/halfstep/ops.h",
    "out/generated/op_functions.h",
    "out/generated/op_table.h",
    "out/generated/op_implementations.h",
    "out/generated/wrappers.c",
    "out/generated/descriptors.c",
    "out/generated/cpu_kernels.h",
    "out/generated/cpu_kernels.c",
    "out/ops.json",
};

static int enter_temporary_folder(void **state) {
    const char *parent = getenv("TMPDIR");
    char *folder = NULL;
    if (asprintf(&folder, "%s/opgen-XXXXXX", parent ? parent : "/tmp") < 0) {
        return -1;
    }
    *state = folder;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static int remove_temporary_folder(void **state) {
    int status = chdir("/") || nftw(*state, remove_one, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return status;
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

/* The text lasts until the next call. */
static const char *read_file(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    size_t length = fread(text, 1, sizeof text - 1, file);
    assert_true(feof(file));
    text[length] = '\0';
    fclose(file);
    return text;
}

/* Gives the exit status, and leaves the messages in "errors". `second` may be NULL. */
static int run_opgen(char *first, char *second) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "errors",
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    char *arguments[] = {OPGEN_PATH, "out", first, second, NULL};
    pid_t child;
    assert_int_equal(posix_spawn(&child, OPGEN_PATH, &actions, NULL, arguments, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void generate(const char *table) {
    write_file("a.yaml", table);
    int status = run_opgen("a.yaml", NULL);
    assert_string_equal(read_file("errors"), "");
    assert_int_equal(status, 0);
}

static int count_in(const char *path, const char *part) {
    int count = 0;
    for (const char *at = read_file(path); (at = strstr(at, part)); at++) {
        count++;
    }
    return count;
}

static void assert_holds(const char *path, const char *part) {
    if (count_in(path, part) != 1) {
        fail_msg("expected \"%s\" once in:\n%s", part, read_file(path));
    }
}

static const struct {
    int line;
    const char *cause;
    const char *table;
} mistakes[] = {
    {1, "no ops", "# nothing\n"},
    {1, "must be a list", "op: f\n"},
    {2, "bad YAML", "- op: f\n  doc: a: b\n"},
    {1, "nested too deeply", "- &self [*self]\n"},
    {5, "unknown key 'varients'", CONSTANT(UNARY) "  varients: [out]\n"},
    {5, "unknown key 'fast'", CONSTANT(UNARY) "  cpu: {fast: true}\n"},
    {5, "'doc' is repeated", CONSTANT(UNARY) "  doc: Again.\n"},
    {1, "'doc' is missing", "- op: " UNARY "\n  autocast: low\n  derivatives: none\n"},
    {1, "'autocast' is missing", "- op: " UNARY "\n  doc: A.\n  derivatives: none\n"},
    {1, "'derivatives' is missing", OP(UNARY)},
    {3, "cannot be 'half'", "- op: " UNARY "\n  doc: A.\n  autocast: half\n"},
    {5, "only an f32 op", CONSTANT(UNARY) "  o2: low\n"},
    {1, "column 3: unknown type", CONSTANT("f(Tensr self) -> Tensor")},
    {1, "no type 'Stream[]'", CONSTANT("f(Stream[] s) -> Tensor")},
    {1, "no type 'Tensor?[]'", CONSTANT("f(Tensor?[] a) -> Tensor")},
    {1, "cannot return 'int'", CONSTANT("f() -> int")},
    {1, "only a composite or generic", CONSTANT("f() -> Tensor[]")},
    {1, "no namespace", CONSTANT("n::f() -> Tensor")},
    {1, "5 results", CONSTANT("f() -> (Tensor, Tensor, Tensor, Tensor, Tensor)")},
    {1, "25 arguments",
     CONSTANT("f(int a, int b, int d, int e, int f, int g, int h, int i, int j, int k, int l, "
              "int m, int n, int o, int p, int q, int r, int s, int t, int u, int v, int w, "
              "int x, int y, int z) -> Tensor")},
    {5, "already declared at a.yaml:1", CONSTANT(UNARY) CONSTANT(UNARY)},
    {5, "'op_f' is taken by 'f' at a.yaml:1", CONSTANT(UNARY) CONSTANT("_" UNARY)},
    {5, "'hst_f_with' is taken", CONSTANT("f(int a=1) -> Tensor") CONSTANT("f_with() -> Tensor")},
    {1, "already has 'op_call'", CONSTANT("call() -> Tensor")},
    {5, "must be a C identifier", CONSTANT(UNARY) "  name: 2f\n"},
    {5, "'f_shape' is shared", CONSTANT(UNARY) CONSTANT("g(int a) -> Tensor") "  shape: f\n"},
    {5, "'cpu_f' is shared", CONSTANT(UNARY) CONSTANT("g() -> Tensor") "  cpu: {kernel: f}\n"},
    {1, "'c' would be used twice", CONSTANT("f(Tensor c) -> Tensor")},
    {1, "'a_count' would be used twice", CONSTANT("f(int[] a, int a_count) -> Tensor")},
    {1, "'options' would be used twice", CONSTANT("f(int options, int a=1) -> Tensor")},
    {1, "keyword of C", CONSTANT("f(bool signed) -> Tensor")},
    {1, "only one of", CONSTANT(UNARY) "  generic: true\n  pointwise: float\n"},
    {4, "'derivatives' does not apply", CONSTANT(UNARY) "  composite: true\n"},
    {6, "'variants' does not apply", CONSTANT(UNARY) "  generic: true\n  variants: [out]\n"},
    {5, "'converts' does not apply", CONSTANT(UNARY) "  converts: true\n"},
    {5, "needs a tensor 'self'", CONSTANT("f(Tensor a) -> Tensor") "  variants: [in_place]\n"},
    {5, "needs 'variants: [foreach]'", CONSTANT(UNARY) "  foreach: []\n"},
    {6, "1 to 4 signatures", CONSTANT(UNARY) "  variants: [foreach]\n  foreach: []\n"},
    {1, "one result", CONSTANT("f(Tensor a) -> (Tensor, Tensor)") "  variants: [foreach]\n"},
    {7, "starts with '_foreach_'", FOREACH("g(Tensor[] self, Scalar a) -> Tensor[]")},
    {7, "must return Tensor[]", FOREACH("_foreach_f(Tensor[] self, Scalar a) -> Tensor")},
    {7, "must be a list", FOREACH("_foreach_f(Tensor self, Scalar[] a) -> Tensor[]")},
    {7, "'int a' stands for no argument", FOREACH("_foreach_f(Tensor[] self, int a) -> Tensor[]")},
    {7, "nothing stands for 'a'", FOREACH("_foreach_f(Tensor[] self) -> Tensor[]")},
    {5, "not an argument with a default", CONSTANT(UNARY) "  positional: [self]\n"},
    {5, "'a' is not a tensor", CONSTANT("f(int a) -> Tensor") "  cpu: {strided: [a]}\n"},
    {5, "'a' is not a tensor", OP("f(int a) -> Tensor") "  derivatives:\n    a: grad\n"},
    {4, "'b' has no derivative",
     OP("f(Tensor a, Tensor? b) -> Tensor") "  derivatives:\n    a: grad\n"},
    {6, "'a' has two derivatives",
     OP("f(Tensor a, Tensor b) -> Tensor") "  derivatives:\n    a: grad\n    b, a: none\n"},
    {4, "can only be 'none'", OP("f() -> Tensor r") "  derivatives: {r: grad}\n"},
    {4, "two meanings", OP("f(Tensor grad) -> Tensor") "  derivatives: {grad: grad}\n"},
    {5, "parentheses", OP(UNARY) "  derivatives:\n    self: g(c, grad\n"},
    {1, "only a composite can both write", CONSTANT("f(Tensor(a!) a) -> Tensor")},
    {1, "would cast a written argument",
     "- op: f(Tensor(a!) a) -> Tensor\n  doc: Does it.\n  autocast: low\n  composite: true\n"},
    {4, "has no formulas", OP("f(Tensor(a!) a) -> ()") "  derivatives: {a: grad}\n"},
};

static void each_mistake_gives_file_line_and_cause(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        write_file("a.yaml", mistakes[i].table);
        int status = run_opgen("a.yaml", NULL);
        const char *errors = read_file("errors");
        char place[32];
        snprintf(place, sizeof place, "a.yaml:%d: ", mistakes[i].line);
        /* A second line would be a sanitizer's, whose exit status is also 1. */
        if (status != 1 || strstr(errors, place) != errors || !strstr(errors, mistakes[i].cause) ||
            strcspn(errors, "\n") + 1 != strlen(errors)) {
            fail_msg("expected %s%s, got status %d and: %s", place, mistakes[i].cause, status,
                     errors);
        }
        assert_int_not_equal(access("out", F_OK), 0);
    }
    assert_int_equal(run_opgen("absent.yaml", NULL), 1);
    assert_holds("errors", "absent.yaml: cannot open");
}

static time_t time_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mtime;
}

static void only_a_change_of_the_table_rewrites_an_output(void **state) {
    (void)state;
    write_file("a.yaml", CONSTANT("z(Tensor self) -> Tensor"));
    write_file("b.yaml", OP(UNARY) "  derivatives: {self: grad}\n");
    assert_int_equal(run_opgen("a.yaml", "b.yaml"), 0);
    const struct timespec long_ago[2] = {{.tv_sec = 1000}, {.tv_sec = 1000}};
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        assert_int_equal(utimensat(AT_FDCWD, outputs[i], long_ago, 0), 0);
    }

    assert_int_equal(run_opgen("b.yaml", "a.yaml"), 0);
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        assert_int_equal(time_of(outputs[i]), 1000);
    }

    write_file("b.yaml", OP(UNARY) "  derivatives: {self: self}\n");
    assert_int_equal(run_opgen("b.yaml", "a.yaml"), 0);
    assert_int_not_equal(time_of("out/generated/descriptors.c"), 1000);
    assert_int_equal(time_of("out/include/halfstep/ops.h"), 1000);
}

static void saved_masks_follow_from_formulas(void **state) {
    (void)state;
    generate(OP("f(Tensor a, Tensor b, Tensor d, Tensor[] e, Tensor labels, int n) -> "
                "(Tensor x, Tensor y)") "  derivatives:\n"
                                        "    a: g(c, grad, b, d_shape->a, y, n, \"e\", h().x)\n"
                                        "    d, b: g(c, grad_y, a_stored, result, wanted)\n"
                                        "    e: g(c, e_shape)\n"
                                        "    labels, y: none\n");
    const char *path = "out/generated/descriptors.c";
    assert_holds(path,
                 ".inputs = 0x1, .uses_arguments = 0x2, .uses_shapes = 0x4, .uses_results = 0x2");
    assert_holds(path,
                 ".inputs = 0x6, .uses_arguments = 0x1, .uses_shapes = 0x0, .uses_results = 0x1");
    assert_holds(path,
                 ".inputs = 0x8, .uses_arguments = 0x0, .uses_shapes = 0x8, .uses_results = 0x0");
    assert_holds(path, ".constant_inputs = 0x10,");
    assert_holds(path, ".constant_results = 0x2,");

    assert_holds(path, "hst_tensor *a_stored = backward_tensor(c, call, 0, true);");
    assert_holds(path, "hst_tensor *grad_y = backward_gradient_if_any(call, 1);");
    assert_holds(path, "(backward_wants(call, 2) ? 1 : 0)");
    assert_holds(path, "backward_set(c, call, 1, formula_value.at[1]);");
    assert_holds(path, "backward_set_list(c, call, 3, formula_value);");
    assert_holds(path, "#line 6 \"a.yaml\"\n    struct results formula_value = (g(c, grad_y");
}

static void none_is_constant_and_unavailable_is_not(void **state) {
    (void)state;
    const char *path = "out/generated/descriptors.c";
    generate(CONSTANT("f(Tensor a, int n, Tensor b) -> (Tensor, Tensor)"));
    assert_holds(path, ".constant_inputs = 0x5,\n    .constant_results = 0x3,");
    generate(OP(UNARY) "  derivatives: unavailable\n");
    assert_int_equal(count_in(path, ".constant_") + count_in(path, ".derivatives"), 0);
}

static void each_form_gets_its_c_functions(void **state) {
    (void)state;
    generate(CONSTANT("mul.Scalar(Tensor self, int? new, int[2] size=1) -> Tensor") //
             "  variants: [out, in_place]\n" CONSTANT("_hidden(Tensor self, int k) -> Tensor"));
    const char *header = "out/include/halfstep/ops.h";
    assert_holds(header, "hst_mul_scalar(hst_ctx *c, hst_tensor *self, const int64_t *new_);");
    assert_holds(header, "hst_status hst_mul_scalar_(");
    assert_holds(header, "hst_status hst_mul_scalar_out(");
    assert_holds(header, "hst_status hst_mul_scalar_with_(");
    assert_holds(header, "hst_status hst_mul_scalar_with_out(");
    assert_holds(header, "const int64_t *size_; /* NULL for 1 */\n    int64_t size_count;");
    assert_int_equal(count_in(header, "hidden"), 0);
    assert_holds("out/generated/op_functions.h", "op_hidden(");
    assert_holds("out/generated/cpu_kernels.h", "int64_t k_,");
    assert_holds("out/generated/op_table.h", "OP_ENTRY_COUNT = 2,\n    OP_COUNT = 4,");
    assert_holds("out/generated/descriptors.c", "&descriptor_hidden,\n"
                                                "    &descriptor_mul_scalar,\n"
                                                "    &descriptor_mul_scalar_out,\n"
                                                "    &descriptor_mul_scalar_,\n");
    assert_holds("out/ops.json", "\"full_name\": \"mul.Scalar_out\"");
}

static void a_pointwise_op_gets_its_foreach_ops_from_one_word(void **state) {
    (void)state;
    generate(CONSTANT("f(Tensor self, Scalar a, *, int b=1) -> Tensor") //
             "  pointwise: float\n  variants: [in_place, foreach]\n");
    assert_holds("out/ops.json",
                 "_foreach_f.Scalar(Tensor[] self, Scalar a, *, int b=1) -> Tensor[]");
    assert_holds("out/ops.json",
                 "_foreach_f_.ScalarList(Tensor(a!)[] self, Scalar[] a, *, int b=1) -> ()");
    assert_holds("out/include/halfstep/ops.h", "hst_list *hst_foreach_f_scalar(");
    assert_holds("out/include/halfstep/ops.h", "hst_status hst_foreach_f_scalar_list_with_(");
    assert_holds("out/generated/cpu_kernels.c", "pointwise_run_foreach(k, arguments, &cpu_f);");
    assert_int_equal(count_in("out/generated/cpu_kernels.h", "foreach"), 0);
    assert_int_equal(count_in("out/generated/op_implementations.h", "foreach"), 0);
}

static void a_shared_function_is_declared_once(void **state) {
    (void)state;
    generate(CONSTANT(UNARY) CONSTANT("g(Tensor other) -> Tensor") //
             "  shape: f\n  cpu: {kernel: f, converts: true, strided: [other]}\n");
    assert_holds("out/generated/op_implementations.h", "_shape(");
    assert_holds("out/generated/cpu_kernels.h", "void cpu_");
    assert_holds("out/generated/cpu_kernels.c",
                 "[1] = {.run = thunk_of_g, .converts = true, .strided = 0x1}");
}

int main(void) {
#define IN_FOLDER(test) \
    cmocka_unit_test_setup_teardown(test, enter_temporary_folder, remove_temporary_folder)
    const struct CMUnitTest tests[] = {
        IN_FOLDER(each_mistake_gives_file_line_and_cause),
        IN_FOLDER(only_a_change_of_the_table_rewrites_an_output),
        IN_FOLDER(saved_masks_follow_from_formulas),
        IN_FOLDER(none_is_constant_and_unavailable_is_not),
        IN_FOLDER(each_form_gets_its_c_functions),
        IN_FOLDER(a_pointwise_op_gets_its_foreach_ops_from_one_word),
        IN_FOLDER(a_shared_function_is_declared_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
