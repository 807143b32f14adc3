/* Training and testing a model that maps images to the logits of their classes. */
#ifndef CLI_CLASSIFIER_H
#define CLI_CLASSIFIER_H

#include "feed.h"

#include "training/trainer.h"

/* One step on the cross entropy. Returns the batch's mean loss. A rank's share may be empty. */
hst_tensor *classifier_step(hst_ctx *c, struct trainer *trainer, struct examples batch);

/* The class with the largest score in each row. */
hst_tensor *best_classes(hst_ctx *c, hst_tensor *scores);

/* Fails unless the part's examples have the size of `input`, or can be brought to it. */
void classifier_check_input(hst_ctx *c, const struct feed *feed);

/* Takes the logits of the part's examples from `start` on. */
typedef void (*logits_visitor)(hst_ctx *c, hst_tensor *logits, struct examples batch, int64_t start,
                               void *user);

/* Runs the trainer's model over a part, in eval mode and in the trainer's precision. */
void classifier_apply(hst_ctx *c, const struct trainer *trainer, const struct data_part *part,
                      const struct image_input *input, logits_visitor visit, void *user);

struct evaluation {
    double loss;
    double accuracy;
};

/* The trainer's ranks share the part. */
struct evaluation classifier_evaluate(hst_ctx *c, const struct trainer *trainer,
                                      const struct data_part *part,
                                      const struct image_input *input);

#endif
