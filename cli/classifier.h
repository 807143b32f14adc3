/* Training and testing a model that maps images to the logits of their classes. */
#ifndef CLI_CLASSIFIER_H
#define CLI_CLASSIFIER_H

#include "data/images.h"
#include "training/trainer.h"

/* One step on the cross entropy. Returns the batch's mean loss. */
double classifier_step(hst_ctx *c, struct trainer *trainer, struct examples batch);

/* The class with the largest score in each row. */
hst_tensor *best_classes(hst_ctx *c, hst_tensor *scores);

struct evaluation {
    double loss;
    double accuracy;
};

/* Tests the model in eval mode, in the precision that it trains in. */
struct evaluation classifier_evaluate(hst_ctx *c, const struct trainer *trainer,
                                      const struct examples *all);

#endif
