/* Times the three products of a linear layer, in Halfstep or in a BLAS that is loaded at run time.
 *
 *     gemm THREADS f32|f16|bf16
 *     gemm THREADS cblas|dnnl LIBRARY
 *     forward|input|weight SECONDS ROWS INPUTS OUTPUTS   ->  seconds a product
 */
#include "serve.h"

#include <halfstep/halfstep.h>

#include <dlfcn.h>
#include <math.h>

typedef void cblas_function(int order, int transpose_a, int transpose_b, int m, int n, int k,
                            float alpha, const float *a, int lda, const float *b, int ldb,
                            float beta, float *c, int ldc);
typedef int dnnl_function(char transpose_a, char transpose_b, int64_t m, int64_t n, int64_t k,
                          float alpha, const float *a, int64_t lda, const float *b, int64_t ldb,
                          float beta, float *c, int64_t ldc);

enum {
    CBLAS_ROW_MAJOR = 101,
    CBLAS_PLAIN = 111,
    CBLAS_TRANSPOSED = 112,
};

/* A shorter product is run once before it is timed. */
static const double WARM_UP_BELOW_FLOPS = 2e10;

enum layout {
    FORWARD,         /* input x weight^T */
    INPUT_GRADIENT,  /* gradient x weight */
    WEIGHT_GRADIENT, /* gradient^T x input */
    LAYOUT_COUNT,
};

struct factor {
    hst_tensor *matrix;
    bool transposed;
};

struct bench {
    hst_ctx *c;
    hst_dtype precision;
    cblas_function *cblas;
    dnnl_function *dnnl;

    hst_scope layer_scope;
    int64_t rows, inputs, outputs;
    hst_tensor *input, *weight, *gradient; /* the weight is f32, as in training */
    hst_tensor *output;                    /* Halfstep's, with its graph */
    hst_tensor *products[LAYOUT_COUNT];    /* where a BLAS writes */
    bool checked[LAYOUT_COUNT];

    enum layout layout;
    struct factor left, right;
};

static bool is_blas(const struct bench *bench) {
    return bench->cblas || bench->dnnl;
}

static hst_tensor *random_matrix(hst_ctx *c, int64_t rows, int64_t columns, hst_dtype dtype) {
    hst_tensor *matrix = hst_empty(c, (int64_t[]){rows, columns}, 2, dtype);
    hst_uniform_(c, matrix, -1, 1);
    return matrix;
}

static hst_tensor *forward(const struct bench *bench) {
    hst_ctx *c = bench->c;
    hst_scope region =
        bench->precision == HST_F32 ? hst_scope_begin(c) : hst_autocast_begin(c, bench->precision);
    return hst_scope_return(c, region, hst_linear(c, bench->input, bench->weight, NULL));
}

static void use_layer(struct bench *bench, int64_t rows, int64_t inputs, int64_t outputs) {
    if (rows == bench->rows && inputs == bench->inputs && outputs == bench->outputs) {
        return;
    }
    hst_ctx *c = bench->c;
    hst_scope_end(c, bench->layer_scope);
    bench->layer_scope = hst_scope_begin(c);
    bench->rows = rows;
    bench->inputs = inputs;
    bench->outputs = outputs;
    bench->input = random_matrix(c, rows, inputs, bench->precision);
    bench->weight = random_matrix(c, outputs, inputs, HST_F32);
    bench->gradient = random_matrix(c, rows, outputs, bench->precision);
    memset(bench->checked, 0, sizeof bench->checked);
    if (is_blas(bench)) {
        bench->products[FORWARD] = hst_zeros_like(c, bench->gradient);
        bench->products[INPUT_GRADIENT] = hst_zeros_like(c, bench->input);
        bench->products[WEIGHT_GRADIENT] = hst_zeros_like(c, bench->weight);
    } else {
        hst_set_requires_grad(c, bench->input, true);
        hst_set_requires_grad(c, bench->weight, true);
        bench->output = forward(bench);
    }
}

static void use_layout(struct bench *bench, const char *name) {
    if (strcmp(name, "forward") == 0) {
        bench->layout = FORWARD;
        bench->left = (struct factor){bench->input, false};
        bench->right = (struct factor){bench->weight, true};
    } else if (strcmp(name, "input") == 0) {
        bench->layout = INPUT_GRADIENT;
        bench->left = (struct factor){bench->gradient, false};
        bench->right = (struct factor){bench->weight, false};
    } else if (strcmp(name, "weight") == 0) {
        bench->layout = WEIGHT_GRADIENT;
        bench->left = (struct factor){bench->gradient, true};
        bench->right = (struct factor){bench->input, false};
    } else {
        stop("unknown layout", name);
    }
}

/* Gradients come from autograd, so they run whatever a training step would. */
static hst_tensor *halfstep_product(const struct bench *bench) {
    if (bench->layout == FORWARD) {
        return forward(bench);
    }
    hst_backward_options options;
    hst_backward_options_init(&options, sizeof options);
    options.gradient = bench->gradient;
    options.keep_graph = true;
    options.inputs = bench->layout == INPUT_GRADIENT ? &bench->input : &bench->weight;
    options.inputs_count = 1;
    return hst_list_tensor(bench->c, hst_gradients(bench->c, bench->output, &options), 0);
}

static hst_tensor *blas_product(const struct bench *bench) {
    hst_ctx *c = bench->c;
    struct factor left = bench->left, right = bench->right;
    hst_tensor *product = bench->products[bench->layout];
    int m = (int)hst_tensor_size(c, product, 0);
    int n = (int)hst_tensor_size(c, product, 1);
    int k = (int)hst_tensor_size(c, left.matrix, left.transposed ? 0 : 1);
    int lda = left.transposed ? m : k;
    int ldb = right.transposed ? k : n;
    const float *a = hst_tensor_data(c, left.matrix);
    const float *b = hst_tensor_data(c, right.matrix);
    float *out = hst_tensor_data(c, product);
    if (!hst_ok(c)) {
        return NULL;
    }
    if (bench->cblas) {
        bench->cblas(CBLAS_ROW_MAJOR, left.transposed ? CBLAS_TRANSPOSED : CBLAS_PLAIN,
                     right.transposed ? CBLAS_TRANSPOSED : CBLAS_PLAIN, m, n, k, 1, a, lda, b, ldb,
                     0, out, n);
    } else if (bench->dnnl(left.transposed ? 'T' : 'N', right.transposed ? 'T' : 'N', m, n, k, 1, a,
                           lda, b, ldb, 0, out, n) != 0) {
        stop("oneDNN", "dnnl_sgemm failed");
    }
    return product;
}

static hst_tensor *multiply(const struct bench *bench) {
    return is_blas(bench) ? blas_product(bench) : halfstep_product(bench);
}

static void multiply_and_drop(void *user) {
    const struct bench *bench = user;
    hst_scope scope = hst_scope_begin(bench->c);
    multiply(bench);
    hst_scope_end(bench->c, scope);
}

/* Holds the last element of a product against a sum in f64, to within a rounding to bf16. */
static void check_product(const struct bench *bench) {
    hst_ctx *c = bench->c;
    hst_scope scope = hst_scope_begin(c);
    double got = hst_item(c, hst_select(c, hst_select(c, multiply(bench), 0, -1), 0, -1));
    hst_tensor *row = hst_select(c, bench->left.matrix, bench->left.transposed ? 1 : 0, -1);
    hst_tensor *column = hst_select(c, bench->right.matrix, bench->right.transposed ? 0 : 1, -1);
    row = hst_to(c, hst_to(c, row, bench->precision), HST_F64);
    column = hst_to(c, hst_to(c, column, bench->precision), HST_F64);
    double expected = hst_item(c, hst_dot(c, row, column));
    hst_scope_end(c, scope);
    if (hst_ok(c) && !(fabs(got - expected) <= 1e-2 + fabs(expected) / 128)) {
        stop("gemm", "a product is wrong");
    }
}

static void load_blas(struct bench *bench, const char *interface, const char *path) {
    bool is_dnnl = strcmp(interface, "dnnl") == 0;
    void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    void *function = library ? dlsym(library, is_dnnl ? "dnnl_sgemm" : "cblas_sgemm") : NULL;
    if (!function) {
        stop("cannot load a BLAS", dlerror());
    }
    if (is_dnnl) {
        bench->dnnl = (dnnl_function *)function;
    } else {
        bench->cblas = (cblas_function *)function;
    }
}

static hst_dtype parse_precision(const char *name) {
    const hst_dtype precisions[] = {HST_F32, HST_F16, HST_BF16};
    for (size_t i = 0; i < sizeof precisions / sizeof *precisions; i++) {
        if (strcmp(name, hst_dtype_name(precisions[i])) == 0) {
            return precisions[i];
        }
    }
    stop("unknown precision", name);
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 4) {
        stop("usage", "gemm THREADS f32|f16|bf16, or gemm THREADS cblas|dnnl LIBRARY");
    }
    hst_ctx *c = hst_ctx_new();
    struct bench bench = {.c = c, .precision = HST_F32, .layer_scope = hst_scope_begin(c)};
    if (argc == 4) {
        load_blas(&bench, argv[2], argv[3]);
    } else {
        bench.precision = parse_precision(argv[2]);
    }
    /* A BLAS takes its threads from the environment, and must be the only pool in its process. */
    hst_set_threads(c, is_blas(&bench) ? 1 : (int64_t)positive(argv[1]));

    for (struct request request; next_request(&request);) {
        double rows = positive(request.words[2]);
        double inputs = positive(request.words[3]);
        double outputs = positive(request.words[4]);
        use_layer(&bench, (int64_t)rows, (int64_t)inputs, (int64_t)outputs);
        use_layout(&bench, request.words[0]);
        if (!bench.checked[bench.layout] || 2 * rows * inputs * outputs < WARM_UP_BELOW_FLOPS) {
            check_product(&bench);
            bench.checked[bench.layout] = true;
        }
        double seconds = median_seconds(multiply_and_drop, &bench, positive(request.words[1]));
        if (!hst_ok(c)) {
            stop("gemm", hst_error_message(c));
        }
        printf("{\"seconds\": %.6e}\n", seconds);
    }
    hst_ctx_free(c);
    return 0;
}
