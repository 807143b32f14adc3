/* Chooses a method, cuts `out` into blocks and hands them to the pool. */
#include "cpu/gemm/gemm.h"

#include "base/pool.h"
#include "cpu/backend.h"
#include "cpu/gemm/block.h"
#include "cpu/gemm/pairs/pairs.h"
#include "cpu/parallel.h"

/* So many vector multiply-adds take as long as an element of a pointwise op. */
enum {
    VECTORS_PER_ELEMENT = 4
};

/* `size` elements in `parts` runs of whole units, as equal as they can be. */
struct cut {
    int64_t size, unit, parts;
};

struct plan {
    const struct gemm *gemm;
    const struct gemm_method *method;
    struct cut rows, columns;
    int threads;
    int64_t scratch_floats; /* per thread */
    float *workspace;
};

static int64_t cut_units(struct cut cut) {
    return divide_up(cut.size, cut.unit);
}

static int64_t cut_start(struct cut cut, int64_t part) {
    int64_t units = cut_units(cut);
    return min_i64(cut.size,
                   (units / cut.parts * part + min_i64(part, units % cut.parts)) * cut.unit);
}

static int64_t cut_longest(struct cut cut) {
    return cut_start(cut, 1);
}

static const struct gemm_method *choose_method(const struct gemm *gemm) {
    if (gemm->compute == HST_F64)
        return &gemm_f64;
#ifdef HAS_DOT_PAIRS
    if (gemm->compute == HST_BF16 && cpu_uses_dot_pairs())
        return &gemm_pairs;
#endif
    bool few_columns = gemm->n <= SKINNY_LIMIT && 2 * gemm->n <= LANES;
    return gemm->m <= SKINNY_LIMIT || few_columns ? &gemm_skinny : &gemm_tiled;
}

static int useful_threads(const struct gemm *gemm, int threads) {
    /* Reading an operand or writing a result costs about as much as eight multiply-adds. */
    double m = (double)gemm->m, n = (double)gemm->n, k = (double)gemm->k;
    double vectors = (m * n * k + 8 * (m * k + k * n + m * n)) / LANES;
    return parallel_useful_threads(threads, vectors / VECTORS_PER_ELEMENT);
}

/* Cuts further until at most a sixteenth of the threads' turns are idle. Each block packs its own
 * operands, which costs least when it is square, so the longer side is the one to cut. */
static void balance(struct plan *plan) {
    for (;;) {
        int64_t blocks = plan->rows.parts * plan->columns.parts;
        if (16 * (round_up(blocks, plan->threads) - blocks) <= blocks)
            return;
        bool can_cut_rows = plan->rows.parts < cut_units(plan->rows);
        bool can_cut_columns = plan->columns.parts < cut_units(plan->columns);
        if (can_cut_rows &&
            (!can_cut_columns || cut_longest(plan->rows) > cut_longest(plan->columns))) {
            plan->rows.parts++;
        } else if (can_cut_columns) {
            plan->columns.parts++;
        } else {
            plan->threads = (int)min_i64(plan->threads, blocks);
            return;
        }
    }
}

static struct plan make_plan(const struct gemm *gemm, int threads) {
    const struct gemm_method *method = choose_method(gemm);
    struct block_size largest = method->largest_block(gemm);
    struct plan plan = {
        .gemm = gemm,
        .method = method,
        .rows = {gemm->m, method->unit.rows, divide_up(gemm->m, largest.rows)},
        .columns = {gemm->n, method->unit.columns, divide_up(gemm->n, largest.columns)},
        .threads = useful_threads(gemm, threads),
    };
    if (plan.threads > 1)
        balance(&plan);
    struct block_size size = {cut_longest(plan.rows), cut_longest(plan.columns)};
    plan.scratch_floats = method->scratch_floats(gemm, size);
    return plan;
}

static void multiply_block(void *job, int64_t chunk, int worker) {
    const struct plan *plan = job;
    int64_t row_part = chunk / plan->columns.parts;
    int64_t column_part = chunk % plan->columns.parts;
    struct block block = {
        .row = cut_start(plan->rows, row_part),
        .column = cut_start(plan->columns, column_part),
    };
    block.rows = cut_start(plan->rows, row_part + 1) - block.row;
    block.columns = cut_start(plan->columns, column_part + 1) - block.column;
    float *scratch = plan->scratch_floats ? plan->workspace + worker * plan->scratch_floats : NULL;
    plan->method->multiply(plan->gemm, block, scratch);
}

size_t gemm_workspace_size(const struct gemm *gemm, int threads) {
    if (gemm->m == 0 || gemm->n == 0)
        return 0;
    struct plan plan = make_plan(gemm, threads);
    return (size_t)(plan.threads * plan.scratch_floats) * sizeof(float);
}

void gemm_run(const struct gemm *gemm, void *workspace, int threads) {
    if (gemm->m == 0 || gemm->n == 0)
        return;
    struct plan plan = make_plan(gemm, threads);
    plan.workspace = workspace;
    pool_run(plan.threads, plan.rows.parts * plan.columns.parts, multiply_block, &plan);
}
