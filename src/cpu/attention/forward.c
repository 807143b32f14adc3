/* Attention's forward pass, with an online softmax: each query keeps its largest score so far, and
 * what it has summed is scaled down whenever a later block of keys brings a larger one. */
#include "base/pool.h"
#include "cpu/attention/tiles.h"

#include <math.h>

struct workspace {
    struct cached queries, key_columns, values, scores;
    struct cached outputs; /* not yet divided by the sums */
    struct cached sums;    /* of exponentials, lane by lane */
    float *largest;
};

struct forward_job {
    const struct attention *a;
    int64_t blocks; /* of queries, in each head */
    float *scratch;
    int64_t worker_floats;
};

static struct workspace carve_workspace(const struct attention *a, struct carver *carver) {
    int64_t queries = min_i64(a->queries, BLOCK_QUERIES);
    struct workspace w;
    w.queries = carve(carver, queries, a->key_width);
    w.key_columns = carve(carver, a->key_width, KEYS_STRIDE);
    w.values = carve(carver, min_i64(a->keys, BLOCK_KEYS), a->value_width);
    w.scores = carve(carver, min_i64(queries, STRIP_QUERIES), KEYS_STRIDE);
    w.outputs = carve(carver, queries, a->value_width);
    w.sums = carve(carver, queries, LANES);
    w.largest = carve(carver, 1, queries).data;
    return w;
}

/* A query that has seen no key yet must not subtract -infinity from -infinity. */
static float shift_of(float largest) {
    return largest == -INFINITY ? 0 : largest;
}

/* Takes the strip's scores into the largest of each query, and shrinks what it has summed to match.
 * `row` is the strip's place in its block. */
static void raise_largest(const struct attention *a, const struct workspace *w, struct strip strip,
                          int64_t row) {
    for (int64_t i = 0; i < strip.queries; i++, row++) {
        float before = w->largest[row];
        vf32 lanes = vf32_splat(before);
        for (int64_t j = 0; j < strip.keys; j += LANES) {
            lanes = vf32_max(lanes, vf32_load(cached_row(w->scores, i) + j));
        }
        float largest = w->largest[row] = vf32_reduce_max(lanes);
        if (largest > before && before != -INFINITY) {
            float shrink = score_exp(vf32_splat(before - largest))[0];
            scale_row(cached_row(w->sums, row), LANES, shrink);
            scale_row(cached_row(w->outputs, row), a->value_width, shrink);
        }
    }
}

static void exponentiate(const struct workspace *w, struct strip strip, int64_t row) {
    for (int64_t i = 0; i < strip.queries; i++, row++) {
        float *scores = cached_row(w->scores, i);
        float shift = shift_of(w->largest[row]);
        vf32 sum = vf32_load(cached_row(w->sums, row));
        for (int64_t j = 0; j < strip.keys; j += LANES) {
            vf32 weight = score_exp(vf32_load(scores + j) - shift);
            sum += weight;
            vf32_store(scores + j, weight);
        }
        vf32_store(cached_row(w->sums, row), sum);
    }
}

static void drop_weights(const struct attention *a, struct cached weights, struct strip strip) {
    for (int64_t i = 0; i < strip.queries; i++) {
        float *row = cached_row(weights, i);
        float factors[BLOCK_KEYS];
        strip_dropout(a, strip, i, factors);
        for (int64_t j = 0; j < strip.keys; j += LANES) {
            vf32_store(row + j, vf32_load(row + j) * vf32_load(factors + j));
        }
    }
}

static void attend_to_keys(const struct attention *a, const struct workspace *w,
                           struct strip block) {
    tile_load(w->key_columns, key_rows(a, a->key, block), TRANSPOSED);
    tile_load(w->values, key_rows(a, a->value, block), UPRIGHT);
    for (int64_t row = 0; row < block.queries; row += STRIP_QUERIES) {
        struct strip strip = strip_of(a, block, row);
        if (strip.keys <= 0) {
            continue;
        }
        strip_scores(a, strip, w->scores, cached_from_row(w->queries, row), w->key_columns);
        raise_largest(a, w, strip, row);
        exponentiate(w, strip, row);
        if (a->drop_threshold > 0) {
            drop_weights(a, w->scores, strip);
        }
        tile_multiply(&(struct product){cached_from_row(w->outputs, row), w->scores, w->values,
                                        strip.queries, a->value_width, strip.keys, true});
    }
}

static void forward_block(void *argument, int64_t task, int worker) {
    const struct forward_job *job = argument;
    const struct attention *a = job->a;
    struct workspace w =
        carve_workspace(a, &(struct carver){.memory = job->scratch + worker * job->worker_floats});
    /* Late queries see the most keys, so they go first and the short tasks fill the gaps. */
    struct strip block = query_block(a, task / job->blocks, job->blocks - 1 - task % job->blocks);

    load_scaled_queries(a, w.queries, block);
    cached_clear(w.outputs, block.queries);
    cached_clear(w.sums, block.queries);
    for (int64_t i = 0; i < block.queries; i++) {
        w.largest[i] = -INFINITY;
    }
    while (next_keys(a, &block)) {
        attend_to_keys(a, &w, block);
    }

    float *statistics = array_at(a->statistics, 2 * (block.head * a->queries + block.first_query));
    for (int64_t i = 0; i < block.queries; i++) {
        float sum = vf32_sum(vf32_load(cached_row(w.sums, i)));
        statistics[2 * i] = shift_of(w.largest[i]);
        statistics[2 * i + 1] = sum == 0 ? 0 : 1 / sum;
        scale_row(cached_row(w.outputs, i), a->value_width, statistics[2 * i + 1]);
    }
    tile_store(query_rows(a->output, block), w.outputs, 1);
}

void attention_forward_f32(struct kernel_call *k, const struct attention *a) {
    struct carver counter = {.only_counts = true};
    carve_workspace(a, &counter);
    struct forward_job job = {a, divide_up(a->queries, BLOCK_QUERIES), NULL, counter.used};
    int64_t tasks = a->heads * job.blocks;
    int workers = (int)min_i64(k->threads, tasks);
    job.scratch = kernel_scratch(k, workers, job.worker_floats * sizeof(float));
    if (job.scratch && tasks > 0) {
        pool_run(workers, tasks, forward_block, &job);
    }
}
