/* randperm and multinomial, which give the CPU's draws. */
#include "draws.cuh"
#include "formulas/weight_tree.h"
#include "indices.cuh"
#include "sorting.cuh"

namespace {

DEVICE int64_t place_drawn(random_stream stream, int64_t step) {
    return (int64_t)(random_wide_word(stream, step) % (uint64_t)(step + 1));
}

/* The CPU's shuffle, with no order among its steps. Step i draws a place up to i, moves what is
 * there to i, and puts i there. So a place ends with the last step that drew it, or else with what
 * its own step moved. A step moves the previous step that drew the same place, or else what that
 * place's own step moved. Each such hop halves the place on average. */
void randperm(cuda_call *k) {
    int64_t n = integer_at(k, 0);
    random_stream stream = take_stream(k, 1);
    if (n == 0) {
        return;
    }
    uint64_t *places = scratch_of<uint64_t>(k, n);
    prepare_each(k, n, [=] __device__(int64_t i) { places[i] = (uint64_t)place_drawn(stream, i); });
    sorted_keys steps = cuda_sort(k, places, 1, n, (uint64_t)n - 1);

    int64_t *previous = scratch_of<int64_t>(k, n); /* for each step, or -1 */
    int64_t *last = scratch_of<int64_t>(k, n);     /* for each place, or -1 */
    set_bytes(k, last, 0xFF, n * (int64_t)sizeof *last);
    prepare_each(k, n, [=] __device__(int64_t i) {
        uint64_t place = steps.keys[i];
        previous[steps.order[i]] = i > 0 && steps.keys[i - 1] == place ? steps.order[i - 1] : -1;
        if (i + 1 == n || steps.keys[i + 1] != place) {
            last[place] = steps.order[i];
        }
    });
    elements result = elements_of(result_at(k, 0));
    for_each(k, n, [=] __device__(int64_t i) {
        int64_t number = last[i];
        for (int64_t step = i; number < 0; step = place_drawn(stream, step)) {
            number = previous[step];
        }
        result.store(i, number);
    });
}

DEVICE bool is_weight(double x) {
    return x >= 0 && x < INFINITY;
}

/* Each row's tree takes 2 * `n` numbers. A faulty weight counts as 0. */
double *build_trees(cuda_call *k, elements weights, int64_t rows, int64_t n) {
    double *trees = scratch_of<double>(k, rows * 2 * n);
    fault_alarm alarm = alarm_for(k, HST_ERR_ARGUMENT,
                                  "weights must be finite and not negative, but weight %" PRId64
                                  " of row %" PRId64 " is not");
    prepare_each(k, rows * n, [=] __device__(int64_t i) {
        auto is_bad = [&](int64_t other) { return !is_weight(weights.load<double>(other)); };
        double weight = weights.load<double>(i);
        if (!is_weight(weight) && is_first_fault(alarm, i, is_bad)) {
            alarm.sound(i % n, i / n);
        }
        trees[(i / n + 1) * n + i] = is_weight(weight) ? weight : 0;
    });
    /* The children of the nodes from `begin` up to `end` lie at `end` or later. */
    for (int64_t end = n; end > 1; end = (end + 1) / 2) {
        int64_t begin = (end + 1) / 2;
        int64_t nodes = end - begin;
        prepare_each(k, rows * nodes, [=] __device__(int64_t i) {
            weight_tree_sum(trees + i / nodes * 2 * n, begin + i % nodes);
        });
    }
    return trees;
}

void check_totals(cuda_call *k, const double *trees, int64_t rows, int64_t n) {
    fault_alarm none = alarm_for(k, HST_ERR_ARGUMENT, "the weights of row %" PRId64 " sum to 0");
    fault_alarm huge = alarm_for(k, HST_ERR_ARGUMENT, "the weights of row %" PRId64 " sum to inf");
    prepare_each(k, rows, [=] __device__(int64_t row) {
        auto total = [&](int64_t other) { return trees[other * 2 * n + 1]; };
        auto is_bad = [&](int64_t other) { return total(other) == 0 || !is_weight(total(other)); };
        if (is_bad(row) && is_first_fault(none, row, is_bad)) {
            (total(row) == 0 ? none : huge).sound(row);
        }
    });
}

/* With no replacement each draw depends on those before it, so one thread makes all of a row's. */
void multinomial(cuda_call *k) {
    const hst_array *self = array_at(k, 0);
    int64_t n = self->sizes[self->rank - 1];
    int64_t rows = element_count(self) / n;
    int64_t samples = integer_at(k, 1);
    int64_t in_turn = integer_at(k, 2) ? 1 : samples;
    double *trees = build_trees(k, elements_of(self), rows, n);
    check_totals(k, trees, rows, n);

    random_stream stream = take_stream(k);
    int64_t *result = (int64_t *)result_at(k, 0)->data;
    fault_alarm alarm = alarm_for(k, HST_ERR_ARGUMENT,
                                  "row %" PRId64 " has %" PRId64 " positive weights, too few for "
                                  "%" PRId64 " draws without replacement");
    for_each(k, rows * samples / in_turn, [=] __device__(int64_t item) {
        int64_t first = item * in_turn;
        double *tree = trees + first / samples * 2 * n;
        for (int64_t turn = 0; turn < in_turn; turn++) {
            if (turn > 0) {
                weight_tree_remove(tree, result[first + turn - 1] + n);
            }
            if (turn > 0 && tree[1] == 0) {
                alarm.sound(item, turn, samples);
            }
            result[first + turn] = weight_tree_find(tree, n, random_unit(stream, first + turn)) - n;
        }
    });
}

} // namespace

const cuda_kernel discrete_draw_kernels[] = {
    {"randperm", randperm},
    {"multinomial", multinomial},
    {},
};
