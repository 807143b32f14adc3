/* Attention's backward pass. With weights P rebuilt from the statistics, and output gradient G:
 *
 *     S' = P * (G V^T - rowsum(G * O))     V' = P^T G     K' = scale S'^T Q     Q' = scale S' K
 *
 * One task takes all the queries that read one head of keys, and so owns that head's K' and V'.
 * Where such heads are too few to keep threads busy, each is split into parts with sums of their
 * own, which are then added in order. The split depends on the sizes alone. */
#include "base/pool.h"
#include "cpu/attention/tiles.h"

enum {
    ENOUGH_TASKS = 8
};

struct workspace {
    struct cached queries, output_gradients, query_sums;
    struct cached keys, key_columns, value_columns;
    struct cached weights, slopes;
    struct cached outputs; /* of one strip */
    float *means;          /* of G V^T under each query's weights, which is rowsum(G * O) */
};

/* K' and V' of one head. */
struct sums {
    struct cached keys, values;
};

struct backward_job {
    const struct attention *a;
    const struct attention_gradients *gradients;
    int64_t blocks; /* of queries, in each head */
    int64_t parts;
    float *scratch;
    int64_t worker_floats;
    float *sums; /* for each task if heads are split, and otherwise for each worker */
    int64_t sums_floats;
};

static struct workspace carve_workspace(const struct attention *a, struct carver *carver) {
    int64_t queries = min_i64(a->queries, BLOCK_QUERIES);
    int64_t strip = min_i64(queries, STRIP_QUERIES);
    struct workspace w;
    w.queries = carve(carver, queries, a->key_width);
    w.output_gradients = carve(carver, queries, a->value_width);
    w.query_sums = carve(carver, queries, a->key_width);
    w.keys = carve(carver, min_i64(a->keys, BLOCK_KEYS), a->key_width);
    w.key_columns = carve(carver, a->key_width, KEYS_STRIDE);
    w.value_columns = carve(carver, a->value_width, KEYS_STRIDE);
    w.weights = carve(carver, strip, KEYS_STRIDE);
    w.slopes = carve(carver, strip, KEYS_STRIDE);
    w.outputs = carve(carver, strip, a->value_width);
    w.means = carve(carver, 1, queries).data;
    return w;
}

static struct sums carve_sums(const struct attention *a, struct carver *carver) {
    struct sums sums;
    sums.keys = carve(carver, a->keys, a->key_width);
    sums.values = carve(carver, a->keys, a->value_width);
    return sums;
}

static void find_means(const struct attention *a, const struct workspace *w, struct strip block) {
    for (int64_t row = 0; row < block.queries; row += STRIP_QUERIES) {
        struct strip strip = strip_of(a, block, row);
        tile_load(w->outputs, query_rows(a->output, strip), UPRIGHT);
        for (int64_t i = 0; i < strip.queries; i++) {
            vf32 sum = vf32_splat(0);
            for (int64_t j = 0; j < a->value_width; j += LANES) {
                sum = vf32_fma(vf32_load(cached_row(w->outputs, i) + j),
                               vf32_load(cached_row(w->output_gradients, row + i) + j), sum);
            }
            w->means[row + i] = vf32_sum(sum);
        }
    }
}

/* Turns the scores into P, after dropout, and G V^T into S'. */
static void differentiate_softmax(const struct backward_job *job, const struct workspace *w,
                                  struct strip strip, const float *means) {
    const struct attention *a = job->a;
    const struct array *score_gradients = job->gradients->scores;
    bool drops = a->drop_threshold > 0;
    for (int64_t i = 0; i < strip.queries; i++) {
        int64_t query = strip.head * a->queries + strip.first_query + i;
        float largest = ((const float *)a->statistics->data)[2 * query];
        float reciprocal = ((const float *)a->statistics->data)[2 * query + 1];
        float mean = means[i];
        float *weights = cached_row(w->weights, i);
        float *slopes = cached_row(w->slopes, i);
        float factors[BLOCK_KEYS];
        if (drops) {
            strip_dropout(a, strip, i, factors);
        }
        for (int64_t j = 0; j < strip.keys; j += LANES) {
            vf32 weight = score_exp(vf32_load(weights + j) - largest) * reciprocal;
            vf32 kept = drops ? vf32_load(factors + j) : vf32_splat(1);
            vf32_store(weights + j, weight * kept);
            vf32_store(slopes + j, weight * (vf32_load(slopes + j) * kept - mean));
        }
        if (score_gradients) {
            memcpy(array_at(score_gradients, query * a->keys + strip.first_key), slopes,
                   strip.keys * sizeof(float));
        }
    }
}

static void differentiate_keys(const struct backward_job *job, const struct workspace *w,
                               struct strip block, struct sums sums) {
    const struct attention *a = job->a;
    struct cached key_sums = cached_from_row(sums.keys, block.first_key);
    struct cached value_sums = cached_from_row(sums.values, block.first_key);
    tile_load(w->keys, key_rows(a, a->key, block), UPRIGHT);
    tile_load(w->key_columns, key_rows(a, a->key, block), TRANSPOSED);
    tile_load(w->value_columns, key_rows(a, a->value, block), TRANSPOSED);

    for (int64_t row = 0; row < block.queries; row += STRIP_QUERIES) {
        struct strip strip = strip_of(a, block, row);
        if (strip.keys <= 0) {
            continue;
        }
        struct cached queries = cached_from_row(w->queries, row);
        struct cached given = cached_from_row(w->output_gradients, row);
        strip_scores(a, strip, w->weights, queries, w->key_columns);
        tile_multiply(&(struct product){w->slopes, given, w->value_columns, strip.queries,
                                        strip.keys, a->value_width, false});
        differentiate_softmax(job, w, strip, w->means + row);
        tile_multiply(&(struct product){value_sums, cached_transposed(w->weights), given,
                                        strip.keys, a->value_width, strip.queries, true});
        tile_multiply(&(struct product){key_sums, cached_transposed(w->slopes), queries, strip.keys,
                                        a->key_width, strip.queries, true});
        tile_multiply(&(struct product){cached_from_row(w->query_sums, row), w->slopes, w->keys,
                                        strip.queries, a->key_width, strip.keys, true});
    }
}

static void differentiate_block(const struct backward_job *job, const struct workspace *w,
                                struct strip block, struct sums sums) {
    const struct attention *a = job->a;
    load_scaled_queries(a, w->queries, block);
    tile_load(w->output_gradients, query_rows(job->gradients->output, block), UPRIGHT);
    find_means(a, w, block);
    cached_clear(w->query_sums, block.queries);
    while (next_keys(a, &block)) {
        differentiate_keys(job, w, block, sums);
    }
    tile_store(query_rows(job->gradients->query, block), w->query_sums, (float)a->scale);
}

static void store_sums(const struct backward_job *job, int64_t key_head, float *memory) {
    struct sums sums = carve_sums(job->a, &(struct carver){.memory = memory});
    tile_store((struct rows){job->gradients->key, key_head, 0, job->a->keys}, sums.keys, 1);
    tile_store((struct rows){job->gradients->value, key_head, 0, job->a->keys}, sums.values, 1);
}

static void backward_part(void *argument, int64_t task, int worker) {
    const struct backward_job *job = argument;
    const struct attention *a = job->a;
    struct workspace w =
        carve_workspace(a, &(struct carver){.memory = job->scratch + worker * job->worker_floats});
    float *memory = job->sums + (job->parts > 1 ? task : worker) * job->sums_floats;
    memset(memory, 0, job->sums_floats * sizeof(float));
    struct sums sums = carve_sums(a, &(struct carver){.memory = memory});

    int64_t key_head = task / job->parts;
    for (int64_t item = task % job->parts; item < a->group * job->blocks; item += job->parts) {
        int64_t head = key_head * a->group + item % a->group;
        differentiate_block(job, &w, query_block(a, head, item / a->group), sums);
    }
    if (job->parts == 1) {
        store_sums(job, key_head, memory);
    }
}

static void join_parts(void *argument, int64_t key_head, int worker) {
    (void)worker;
    const struct backward_job *job = argument;
    float *total = job->sums + key_head * job->parts * job->sums_floats;
    for (int64_t part = 1; part < job->parts; part++) {
        const float *term = total + part * job->sums_floats;
        for (int64_t i = 0; i < job->sums_floats; i += LANES) {
            vf32_store(total + i, vf32_load(total + i) + vf32_load(term + i));
        }
    }
    store_sums(job, key_head, total);
}

void attention_backward_f32(struct kernel_call *k, const struct attention *a,
                            const struct attention_gradients *gradients) {
    int64_t key_heads = stack_height(a->key);
    if (key_heads == 0) {
        return;
    }
    struct carver workspace = {.only_counts = true};
    struct carver sums = {.only_counts = true};
    carve_workspace(a, &workspace);
    carve_sums(a, &sums);
    struct backward_job job = {
        .a = a,
        .gradients = gradients,
        .blocks = divide_up(a->queries, BLOCK_QUERIES),
        .worker_floats = workspace.used,
        .sums_floats = sums.used,
    };
    job.parts = max_i64(min_i64(divide_up(ENOUGH_TASKS, key_heads), a->group * job.blocks), 1);
    int64_t tasks = key_heads * job.parts;
    int workers = (int)min_i64(k->threads, tasks);
    job.scratch = kernel_scratch(k, workers, job.worker_floats * sizeof(float));
    job.sums = kernel_scratch(k, job.parts > 1 ? tasks : workers, job.sums_floats * sizeof(float));
    if (!job.scratch || !job.sums) {
        return;
    }
    pool_run(workers, tasks, backward_part, &job);
    if (job.parts > 1) {
        pool_run(workers, key_heads, join_parts, &job);
    }
}
