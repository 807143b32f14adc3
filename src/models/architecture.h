/* The built-in models. To add one, define it in a file of its own and list it in table.c. */
#ifndef MODELS_ARCHITECTURE_H
#define MODELS_ARCHITECTURE_H

#include <halfstep/types.h>

/* A classifier maps images [batch, height, width] to logits [batch, classes]. */
struct model_shape {
    int64_t height;
    int64_t width;
    int64_t classes;
};

struct architecture {
    const char *name;

    /* A fresh model, drawn from the context's generator. */
    hst_module *(*build)(hst_ctx *c, struct model_shape shape);

    /* The floating-point operations in the products of forward and backward, for one example. */
    double (*training_flops)(struct model_shape shape);

    /* The examples in a step of training, unless the user chooses. */
    int64_t batch_size;
};

extern const struct architecture mlp_architecture;
extern const struct architecture mlp_tiny_architecture;
extern const struct architecture cnn_architecture;

/* NULL past the end. */
const struct architecture *architecture_at(int index);

#endif
