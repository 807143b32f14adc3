/* Rotary positions. Angles are worked out in f64, since f32 would be off by a hundredth of a radian
 * at position 100,000, and once for each position, however many heads share it. */
#include "cpu/gemm/stack.h"
#include "cpu/parallel.h"
#include "generated/cpu_kernels.h"

#include <math.h>

enum {
    /* A sine and a cosine cost about as much as moving this many elements. */
    ANGLE_COST = 32
};

struct rotary_job {
    const struct array *input, *result;
    const struct array *positions; /* or NULL */
    int64_t offset, pairs;
    bool interleaved;
    const double *frequencies;

    /* For each position, `width` cosines and then `width` sines, each at the place of the element
     * that it gives: result = cosine * element + sine * partner. In f64 or f32. */
    struct array table;
};

static void fill_table(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct rotary_job *job = argument;
    const struct array *positions = job->positions;
    int64_t width = 2 * job->pairs;
    for (int64_t place = begin; place < end; place++) {
        double position =
            positions ? element_load_f64(positions->dtype, positions->data, place) : (double)place;
        for (int64_t pair = 0; pair < job->pairs; pair++) {
            double angle = (position + (double)job->offset) * job->frequencies[pair];
            int64_t first = 2 * width * place + (job->interleaved ? 2 * pair : pair);
            int64_t second = first + (job->interleaved ? 1 : job->pairs);
            double cosine = cos(angle);
            double sine = sin(angle);
            if (job->table.dtype == HST_F64) {
                double *table = job->table.data;
                table[first] = table[second] = cosine;
                table[width + first] = -sine;
                table[width + second] = sine;
            } else {
                float *table = job->table.data;
                table[first] = table[second] = (float)cosine;
                table[width + first] = (float)-sine;
                table[width + second] = (float)sine;
            }
        }
    }
}

/* One row of the input, of the result and of the table. */
struct turn {
    const void *input;
    int64_t stride;
    void *result;
    const void *table;
};

static void turn_f64(const struct rotary_job *job, struct turn turn) {
    const double *input = turn.input;
    const double *table = turn.table;
    int64_t width = 2 * job->pairs;
    for (int64_t i = 0; i < width; i++) {
        int64_t partner = job->interleaved ? i ^ 1 : (i + job->pairs) % width;
        ((double *)turn.result)[i] =
            table[i] * input[i * turn.stride] + table[width + i] * input[partner * turn.stride];
    }
}

/* Stores up to LANES results from `at` on. */
ALWAYS_INLINE void store_turned(hst_dtype dtype, struct turn turn, int64_t width, int64_t at,
                                int64_t count, vf32 x, vf32 partner) {
    vf32 cosine = vf32_load_part(HST_F32, turn.table, at, count);
    vf32 sine = vf32_load_part(HST_F32, turn.table, width + at, count);
    vf32_store_part(dtype, turn.result, at, count, vf32_fma(cosine, x, sine * partner));
}

static void turn_interleaved(const struct rotary_job *job, struct turn turn) {
    hst_dtype dtype = job->input->dtype;
    int64_t width = 2 * job->pairs;
    for (int64_t i = 0; i < width; i += LANES) {
        vf32 x = vf32_load_strided(dtype, turn.input, i * turn.stride, turn.stride, width - i);
        store_turned(dtype, turn, width, i, width - i, x, vf32_swap_lanes(x, 1));
    }
}

static void turn_halves(const struct rotary_job *job, struct turn turn) {
    hst_dtype dtype = job->input->dtype;
    int64_t pairs = job->pairs;
    for (int64_t i = 0; i < pairs; i += LANES) {
        int64_t count = pairs - i;
        vf32 low = vf32_load_strided(dtype, turn.input, i * turn.stride, turn.stride, count);
        vf32 high =
            vf32_load_strided(dtype, turn.input, (pairs + i) * turn.stride, turn.stride, count);
        store_turned(dtype, turn, 2 * pairs, i, count, low, high);
        store_turned(dtype, turn, 2 * pairs, pairs + i, count, high, low);
    }
}

static void turn_rows(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct rotary_job *job = argument;
    int64_t length = stack_rows(job->input);
    for (int64_t index = begin / length; index * length < end; index++) {
        struct matrix input = stack_at(job->input, index);
        struct matrix result = stack_at(job->result, index);
        struct matrix table = stack_broadcast_at(&job->table, job->input, index);
        int64_t last = min_i64(length, end - index * length);
        for (int64_t row = max_i64(begin - index * length, 0); row < last; row++) {
            struct turn turn = {matrix_address(&input, row, 0), input.column_stride,
                                matrix_address(&result, row, 0), matrix_address(&table, row, 0)};
            if (input.dtype == HST_F64) {
                turn_f64(job, turn);
            } else if (job->interleaved) {
                turn_interleaved(job, turn);
            } else {
                turn_halves(job, turn);
            }
        }
    }
}

void cpu_rotate_pairs(struct kernel_call *k, const struct array *input,
                      const struct array *positions, int64_t offset, struct floats frequencies,
                      bool interleaved, bool inverse, const struct array *result) {
    if (array_count(input) == 0) {
        return;
    }
    int64_t width = stack_columns(input);
    struct array table =
        positions ? *positions : (struct array){.rank = 1, .sizes = {stack_rows(input)}};
    int64_t places = array_count(&table);
    table.dtype = dtype_promote(input->dtype, HST_F32);
    table.sizes[table.rank++] = 2 * width;
    array_set_contiguous_strides(&table);
    table.data = kernel_scratch(k, array_count(&table), dtype_size(table.dtype));
    double *turns = kernel_scratch(k, width / 2, sizeof *turns);
    if (!table.data || !turns) {
        return;
    }
    for (int64_t pair = 0; pair < width / 2; pair++) {
        turns[pair] = (inverse ? -1 : 1) * frequencies.at[pair];
    }
    struct rotary_job job = {input,     result,      positions, offset,
                             width / 2, interleaved, turns,     table};
    parallel_for(k->threads, places, job.pairs * ANGLE_COST, fill_table, &job);
    parallel_for(k->threads, array_count(input) / width, width, turn_rows, &job);
}
