/* Draws of integers: from a range, as a permutation, and by weight. */
#include "cpu/parallel.h"
#include "dispatch/draws.h"
#include "formulas/weight_tree.h"
#include "generated/cpu_kernels.h"

#include <inttypes.h>
#include <math.h>

struct integer_job {
    const struct array *self;
    struct draws draws;
    int64_t from;
    uint64_t range; /* how many values there are; 0 stands for 2^64 */
};

static void integer_range(void *argument, int64_t begin, int64_t end, int worker) {
    (void)worker;
    const struct integer_job *job = argument;
    int64_t count = array_count(job->self);
    /* Without these lowest few, every remainder is equally common among the 2^64 words. A
     * supplied generator might never give another, so its words are taken as they come. */
    uint64_t surplus = job->range && !job->draws.supplied ? -job->range % job->range : 0;
    for (int64_t i = begin; i < end; i++) {
        uint64_t word = draw_word(&job->draws, i);
        for (int64_t retry = count + i; word < surplus; retry += count) {
            word = draw_word(&job->draws, retry);
        }
        uint64_t value = (uint64_t)job->from + (job->range ? word % job->range : word);
        element_store(job->self->dtype, job->self->data, i, hst_int((int64_t)value));
    }
}

void cpu_random_from(struct kernel_call *k, const struct array *self, int64_t from, hst_scalar to,
                     hst_generator *generator) {
    int64_t last = to.kind == HST_KIND_NONE ? dtype_last_whole_number(self->dtype) : to.integer - 1;
    struct integer_job job = {self, .from = from, .range = (uint64_t)last - (uint64_t)from + 1};
    if (kernel_draw(k, generator, array_count(self), &job.draws)) {
        parallel_for(k->threads, array_count(self), 4, integer_range, &job);
    }
}

/* Fisher and Yates's shuffle, from the inside out. Taking 64 bits modulo i + 1 favours no place by
 * more than n / 2^64. */
void cpu_randperm(struct kernel_call *k, int64_t n, hst_generator *generator, hst_dtype dtype,
                  hst_device device, const struct array *result) {
    (void)dtype;
    (void)device;
    struct draws draws;
    if (!kernel_draw(k, generator, n, &draws)) {
        return;
    }
    for (int64_t i = 0; i < n; i++) {
        int64_t place = (int64_t)(draw_word(&draws, i) % (uint64_t)(i + 1));
        if (place != i) {
            element_store(result->dtype, result->data, i,
                          element_load(result->dtype, result->data, place));
        }
        element_store(result->dtype, result->data, place, hst_int(i));
    }
}

struct multinomial_job {
    const struct array *weights;
    struct draws draws;
    int64_t categories, samples;
    bool replacement;
    double *trees; /* one for each worker */
    int64_t *result;
};

static void multinomial_rows(void *argument, int64_t begin, int64_t end, int worker) {
    const struct multinomial_job *job = argument;
    int64_t n = job->categories;
    double *tree = job->trees + 2 * n * worker;
    for (int64_t row = begin; row < end; row++) {
        elements_convert(HST_F64, tree + n, 1, job->weights->dtype, array_at(job->weights, row * n),
                         1, n);
        for (int64_t node = n - 1; node > 0; node--) {
            weight_tree_sum(tree, node);
        }
        for (int64_t i = row * job->samples; i < (row + 1) * job->samples; i++) {
            int64_t leaf = weight_tree_find(tree, n, draw_unit(&job->draws, i));
            job->result[i] = leaf - n;
            if (!job->replacement) {
                weight_tree_remove(tree, leaf);
            }
        }
    }
}

static bool check_row(struct kernel_call *k, const struct multinomial_job *job, int64_t row) {
    int64_t positive = 0;
    double total = 0;
    for (int64_t i = 0; i < job->categories; i++) {
        double weight =
            element_load_f64(job->weights->dtype, job->weights->data, row * job->categories + i);
        if (!(weight >= 0) || isinf(weight)) {
            kernel_fail(k, HST_ERR_ARGUMENT,
                        "weights must be finite and not negative, but weight %" PRId64
                        " of row %" PRId64 " is %g",
                        i, row, weight);
            return false;
        }
        positive += weight > 0;
        total += weight;
    }
    if (total == 0 || isinf(total)) {
        kernel_fail(k, HST_ERR_ARGUMENT, "the weights of row %" PRId64 " sum to %g", row, total);
    } else if (!job->replacement && positive < job->samples) {
        kernel_fail(k, HST_ERR_ARGUMENT,
                    "row %" PRId64 " has %" PRId64 " positive weights, too few for %" PRId64
                    " draws without replacement",
                    row, positive, job->samples);
    }
    return k->error->status == HST_OK;
}

void cpu_multinomial(struct kernel_call *k, const struct array *self, int64_t num_samples,
                     bool replacement, hst_generator *generator, const struct array *result) {
    struct fold rows = array_fold(self, -1);
    struct multinomial_job job = {self, .categories = rows.length, .samples = num_samples,
                                  .replacement = replacement, .result = result->data};
    for (int64_t row = 0; row < rows.outer; row++) {
        if (!check_row(k, &job, row)) {
            return;
        }
    }
    int threads = rows.outer > 1 ? k->threads : 1;
    job.trees = kernel_scratch(k, rows.length, 2 * sizeof(double) * threads);
    if (job.trees && kernel_draw(k, generator, array_count(result), &job.draws)) {
        parallel_for(threads, rows.outer, rows.length + num_samples, multinomial_rows, &job);
    }
}
