/* Drawing by weight. A row's n weights are the leaves, n to 2n - 1, of a tree in which node i is
 * the sum of nodes 2i and 2i + 1. A draw walks down from the root, and taking a category out mends
 * one path. */
#ifndef FORMULAS_WEIGHT_TREE_H
#define FORMULAS_WEIGHT_TREE_H

#include "base/compiler.h"

FORMULA void weight_tree_sum(double *tree, int64_t node) {
    tree[node] = tree[2 * node] + tree[2 * node + 1];
}

/* The leaf for a draw from [0, 1). */
FORMULA int64_t weight_tree_find(const double *tree, int64_t categories, double unit) {
    double rest = unit * tree[1];
    int64_t node = 1;
    while (node < categories) {
        node *= 2;
        /* Rounding must not lead into a branch that has no weight. */
        if (rest >= tree[node] && tree[node + 1] > 0) {
            rest -= tree[node++];
        }
    }
    return node;
}

FORMULA void weight_tree_remove(double *tree, int64_t leaf) {
    tree[leaf] = 0;
    for (int64_t node = leaf / 2; node > 0; node /= 2) {
        weight_tree_sum(tree, node);
    }
}

#endif
