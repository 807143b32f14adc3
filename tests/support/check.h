/* A fixture that catches leaks and stray errors, checks that report the caller's line, and builders
 * of small tensors and models. */
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include <halfstep/halfstep.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* The test finds a fresh context in *state. It fails if it leaves an error there, or if freeing the
 * context does not bring the live tensors and bytes back to where they began. */
#define CONTEXT_TEST(test) cmocka_unit_test_setup_teardown(test, context_setup, context_teardown)
int context_setup(void **state);
int context_teardown(void **state);

/* Each stands for two arguments: an array and its length. */
#define SIZES(...) (const int64_t[]){__VA_ARGS__}, (int64_t)(sizeof((int64_t[]){__VA_ARGS__}) / 8)
#define VALUES(...) (const double[]){__VA_ARGS__}, (int64_t)(sizeof((double[]){__VA_ARGS__}) / 8)

/* Checks the context's status and that its message holds `fragment`, then clears the error. */
#define expect_error(c, status, fragment) check_error(c, status, fragment, __FILE__, __LINE__)
#define expect_ok(c) check_error(c, HST_OK, "", __FILE__, __LINE__)

/* Checks for exactly these elements, in row-major order. */
#define expect_elements(c, tensor, ...) \
    check_elements(c, tensor, VALUES(__VA_ARGS__), __FILE__, __LINE__)

#define expect_near(actual, wanted, bound) check_near(actual, wanted, bound, __FILE__, __LINE__)

void check_error(hst_ctx *c, hst_status status, const char *fragment, const char *file, int line);
void check_elements(hst_ctx *c, hst_tensor *tensor, const double *wanted, int64_t count,
                    const char *file, int line);
void check_near(double actual, double wanted, double bound, const char *file, int line);

/* Whether two tensors, or all the tensors of two lists, agree in type, count and every bit. */
bool same_bits(hst_ctx *c, hst_tensor *a, hst_tensor *b);
bool all_same_bits(hst_ctx *c, hst_list *a, hst_list *b);

/* The one that HALFSTEP_TEST_DEVICE names, or else the CPU. */
hst_device test_device(hst_ctx *c);

int64_t live_tensors(void);
int64_t live_bytes(void);

/* A destructor that counts its calls in the int at `counter`. */
void count_call(void *counter);

#define VECTOR(c, dtype, ...) make_vector(c, dtype, VALUES(__VA_ARGS__))
#define LEAF(c, ...) as_leaf(c, VECTOR(c, HST_F32, __VA_ARGS__))
hst_tensor *make_vector(hst_ctx *c, hst_dtype dtype, const double *values, int64_t count);
hst_tensor *as_leaf(hst_ctx *c, hst_tensor *tensor);

/* Drawn from [-1, 1) by the default generator. */
hst_tensor *random_tensor(hst_ctx *c, hst_dtype dtype, const int64_t *sizes, int64_t rank);

hst_list *list_of(hst_ctx *c, hst_tensor *tensor);

/* Copies of a module's parameters, which later steps do not change. */
hst_list *snapshot(hst_ctx *c, hst_module *module);

/* The layers "fc1", "act" and "fc2". */
hst_module *make_mlp(hst_ctx *c, int64_t inputs, int64_t hidden, int64_t outputs);

/* The model's cross entropy, from an autocast region of `dtype`. */
hst_tensor *loss_in_region(hst_ctx *c, hst_dtype dtype, hst_module *model, hst_tensor *inputs,
                           hst_tensor *labels);

#endif
