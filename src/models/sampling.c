#include "models/sampling.h"

#include <math.h>
#include <stdlib.h>

struct candidate {
    double weight; /* in proportion to its probability */
    int32_t token;
};

struct pool {
    struct candidate *at;
    int64_t count;
};

static bool is_likelier(struct candidate a, struct candidate b) {
    return a.weight != b.weight ? a.weight > b.weight : a.token < b.token;
}

/* Puts `moved` into the hole at `place` of a heap whose root is the likeliest. */
static void sift_down(struct pool heap, int64_t place, struct candidate moved) {
    for (int64_t child = 2 * place + 1; child < heap.count; child = 2 * place + 1) {
        child += child + 1 < heap.count && is_likelier(heap.at[child + 1], heap.at[child]);
        if (!is_likelier(heap.at[child], moved)) {
            break;
        }
        heap.at[place] = heap.at[child];
        place = child;
    }
    heap.at[place] = moved;
}

/* The likeliest candidates, until they number `most` or weigh `enough`. Few of a vocabulary are
 * wanted, so this is a heapsort that stops early. */
static struct pool likeliest(struct pool pool, int64_t most, double enough) {
    for (int64_t place = pool.count / 2 - 1; place >= 0; place--) {
        sift_down(pool, place, pool.at[place]);
    }
    struct pool kept = {pool.at + pool.count, 0};
    double weight = 0;
    do {
        struct candidate best = pool.at[0];
        pool.count--;
        sift_down(pool, 0, pool.at[pool.count]);
        *--kept.at = best;
        kept.count++;
        weight += best.weight;
    } while (kept.count < most && weight < enough);
    return kept;
}

static double weight_of(struct pool pool) {
    double weight = 0;
    for (int64_t i = 0; i < pool.count; i++) {
        weight += pool.at[i].weight;
    }
    return weight;
}

static int32_t pick(struct pool pool, struct sampling sampling, double draw) {
    if (sampling.top_k > 0 && sampling.top_k < pool.count) {
        pool = likeliest(pool, sampling.top_k, INFINITY);
    }
    if (sampling.top_p < 1) {
        pool = likeliest(pool, pool.count, sampling.top_p * weight_of(pool));
    }
    /* The sum takes the same steps as in weight_of(), so it ends above the mark. */
    double mark = draw * weight_of(pool);
    int64_t chosen = 0;
    double sum = pool.at[0].weight;
    while (sum <= mark && chosen + 1 < pool.count) {
        sum += pool.at[++chosen].weight;
    }
    return pool.at[chosen].token;
}

int32_t sample_token(hst_ctx *c, const float *logits, int64_t count, struct sampling sampling,
                     double draw) {
    int32_t best = 0;
    for (int32_t token = 0; token < count && context_ok(c); token++) {
        if (!isfinite(logits[token])) {
            context_fail(c, HST_ERR_GRADIENT, NULL,
                         "the model's output is not finite: its weights are damaged, or it needs "
                         "--precision f32");
        }
        best = logits[token] > logits[best] ? token : best;
    }
    if (!context_ok(c) || sampling.temperature == 0) {
        return context_ok(c) ? best : -1;
    }
    struct candidate *all = context_allocate(c, "sampling", count, sizeof *all);
    if (!all) {
        return -1;
    }
    for (int32_t token = 0; token < count; token++) {
        double below = (double)logits[token] - (double)logits[best];
        all[token] = (struct candidate){exp(below / sampling.temperature), token};
    }
    int32_t chosen = pick((struct pool){all, count}, sampling, draw);
    free(all);
    return chosen;
}
