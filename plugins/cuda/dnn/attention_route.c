#include "../properties.h"
#include "plans.h"
#include "routes.h"

#include <string.h>

enum {
    LENGTH_STEP = 64,
    WIDEST_HEAD = 128, /* that backward takes on every GPU */
    ALIGNED_ELEMENTS = GRAPH_ALIGNMENT / 2,
    LENGTH_TILE = 128, /* to which cuDNN pads the lengths in its workspace */
};

enum {
    BATCH,
    HEADS,
    LENGTH,
    WIDTH,
};

static int64_t size_of(const hst_array *array, int dim) {
    return array->sizes[array->rank - GRAPH_RANK + dim];
}

/* cuDNN takes about half a second to compile each new shape. Decoding has a new length at every
 * token, and text that is padded to its longest sequence at every batch, so both stay plain. */
static bool is_likely_to_recur(const struct attention *a, enum attention_part part) {
    int64_t length = size_of(&a->arrays[part], LENGTH);
    return length >= LENGTH_STEP && (!a->is_causal || length % LENGTH_STEP == 0);
}

bool dnn_suits_attention(const struct attention *a) {
    const hst_array *query = &a->arrays[ATTENTION_QUERY];
    const hst_array *value = &a->arrays[ATTENTION_VALUE];
    int64_t width = size_of(query, WIDTH);
    return cuda_option(OPTION_USE_CUDNN) && (query->dtype == HST_F16 || query->dtype == HST_BF16) &&
           element_count(query) > 0 && (float)a->scale > 0 && width == size_of(value, WIDTH) &&
           width % ALIGNED_ELEMENTS == 0 && width <= WIDEST_HEAD &&
           is_likely_to_recur(a, ATTENTION_QUERY) && is_likely_to_recur(a, ATTENTION_KEY);
}

/* Sees the dimensions before the heads as one. False if their strides do not allow that, or if
 * cuDNN cannot read the rows as they lie. */
static bool view_as_batch(const hst_array *array, hst_array *view) {
    *view = (hst_array){array->data, array->dtype, GRAPH_RANK, {1, 1, 1, 1}, {0}};
    bool fits = (uintptr_t)array->data % GRAPH_ALIGNMENT == 0;
    for (int64_t dim = array->rank - 1; dim >= 0; dim--) {
        int64_t own = max_i64(dim + GRAPH_RANK - array->rank, BATCH);
        if (view->sizes[own] == 1) {
            view->strides[own] = array->strides[dim];
        } else if (array->sizes[dim] > 1) {
            fits = fits && array->strides[dim] == view->strides[own] * view->sizes[own];
        }
        view->sizes[own] *= array->sizes[dim];
    }
    int64_t span = view->sizes[WIDTH];
    for (int dim = LENGTH; dim >= BATCH; dim--) {
        view->strides[dim] = view->sizes[dim] == 1 ? span : view->strides[dim];
        fits = fits && view->strides[dim] > 0 && view->strides[dim] % ALIGNED_ELEMENTS == 0;
        span = max_i64(span, view->sizes[dim] * view->strides[dim]);
    }
    return fits && view->strides[WIDTH] == 1;
}

/* A view of `array`, or of a row-major copy. Results are dense, so they never need one. */
static hst_array as_batch(struct cuda_call *k, const hst_array *array, bool must_be_row_major) {
    hst_array view;
    if (!view_as_batch(array, &view) || (must_be_row_major && !is_row_major(array))) {
        hst_array copy = cuda_scratch_array(k, (hst_dtype)array->dtype, array->sizes, array->rank);
        cuda_copy(k, &copy, array);
        view_as_batch(&copy, &view);
    }
    return view;
}

static struct attention as_batches(struct cuda_call *k, const struct attention *given) {
    struct attention a = *given;
    for (int part = 0; part < ATTENTION_PARTS; part++) {
        a.arrays[part] = as_batch(k, &given->arrays[part], false);
        if (a.is_backward) {
            a.gradients[part] = as_batch(k, &given->gradients[part], false);
        }
    }
    /* Before 9.5, cuDNN reads the output's gradient by the strides of the output. */
    hst_array *output = &a.arrays[ATTENTION_OUTPUT];
    hst_array *gradient = &a.gradients[ATTENTION_OUTPUT];
    if (a.is_backward && memcmp(output->strides, gradient->strides, sizeof output->strides) != 0) {
        *output = as_batch(k, output, true);
        *gradient = as_batch(k, gradient, true);
    }
    return a;
}

/* The deterministic backward stores the scores' gradient in 16 bits, so a batch whose scores would
 * pass the limit on the workspace goes in equal pieces. 0 if none is small enough. */
static int64_t piece_of_batch(const struct attention *a) {
    const int64_t *sizes = a->arrays[ATTENTION_QUERY].sizes;
    int64_t queries = round_up(sizes[LENGTH], LENGTH_TILE);
    int64_t keys = round_up(a->arrays[ATTENTION_KEY].sizes[LENGTH], LENGTH_TILE);
    int64_t bytes = sizes[HEADS] * (2 * queries * keys + 4 * sizes[WIDTH] * (queries + 2 * keys));
    int64_t piece = min_i64(cuda_option(OPTION_WORKSPACE_BYTES) / bytes, sizes[BATCH]);
    int64_t row_bytes = sizes[HEADS] * sizes[LENGTH] * (int64_t)sizeof(float);
    while (piece > 0 && piece < sizes[BATCH] &&
           (sizes[BATCH] % piece != 0 || piece * row_bytes % GRAPH_ALIGNMENT != 0)) {
        piece--;
    }
    return piece;
}

static void narrow_batch(hst_array *array, int64_t first, int64_t count) {
    array->data = (uint16_t *)array->data + first * array->strides[BATCH];
    array->sizes[BATCH] = count;
}

bool dnn_attend(struct cuda_call *k, const struct attention *given, float *log_sums) {
    const struct attention a = as_batches(k, given);
    const int64_t *sizes = a.arrays[ATTENTION_QUERY].sizes;
    bool is_deterministic = cuda_option(OPTION_DETERMINISTIC);
    int64_t piece = a.is_backward && is_deterministic ? piece_of_batch(&a) : sizes[BATCH];
    int64_t rows = sizes[HEADS] * sizes[LENGTH];
    struct attention_buffers buffers = {0};
    if (a.is_backward) {
        buffers.means = cuda_scratch(k, piece * rows, sizeof(float));
        buffers.query_sums =
            cuda_scratch(k, is_deterministic ? 0 : piece * rows * sizes[WIDTH], sizeof(float));
    }
    bool has_engine = piece > 0;
    for (int64_t first = 0; first < sizes[BATCH] && has_engine && k->status == HST_OK;
         first += piece) {
        struct attention own = a;
        for (int part = 0; part < ATTENTION_PARTS; part++) {
            narrow_batch(&own.arrays[part], first, piece);
            if (a.is_backward) {
                narrow_batch(&own.gradients[part], first, piece);
            }
        }
        buffers.log_sums = log_sums + first * rows;
        struct graph graph = {0};
        attention_graph(&graph, &own, buffers);
        has_engine = dnn_run(k, &graph);
    }
    return has_engine;
}
