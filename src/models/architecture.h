/* The image classifiers. To add one, define it in a file of its own and list it in table.c. */
#ifndef MODELS_ARCHITECTURE_H
#define MODELS_ARCHITECTURE_H

#include <halfstep/types.h>

/* A classifier maps images [batch, channels, height, width] to logits [batch, classes]. Grey ones
 * come without their dimension of channels. */
struct model_shape {
    int64_t height;
    int64_t width;
    int64_t classes;
    int64_t channels;
};

/* In elements. */
struct footprint {
    double parameters;
    double activations; /* of one example, at the peak of a step */
};

struct architecture {
    const char *name;

    /* A fresh model, drawn from the context's generator. */
    hst_module *(*build)(hst_ctx *c, struct model_shape shape);

    /* The floating-point operations in the products of forward and backward, for one example;
     * NULL for a model that `bench` does not time. */
    double (*training_flops)(struct model_shape shape);

    /* The examples in a step of training, unless the user chooses. */
    int64_t batch_size;

    struct footprint (*footprint)(struct model_shape shape);

    const char *head; /* the last layer, which has a row for each class */
    int64_t least_side;

    /* It comes pretrained, and takes colour pictures of any size. */
    bool is_for_photos;
};

extern const struct architecture mlp_architecture;
extern const struct architecture mlp_tiny_architecture;
extern const struct architecture cnn_architecture;
extern const struct architecture resnet18_architecture;
extern const struct architecture resnet34_architecture;

/* NULL past the end. */
const struct architecture *architecture_at(int index);

/* NULL if there is none. */
const struct architecture *architecture_named(const char *name);

#endif
