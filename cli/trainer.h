/* A classifier with its optimizer. `train` and `bench` take the very same step. */
#ifndef CLI_TRAINER_H
#define CLI_TRAINER_H

#include "flags.h"

#include "data/images.h"
#include "models/architecture.h"

/* What every command that trains lets the user choose. */
struct trainer_settings {
    int precision; /* an index among the choices of --precision */
    int64_t threads;
    bool json;
};

struct flag trainer_precision_flag(struct trainer_settings *settings);
struct flag trainer_threads_flag(struct trainer_settings *settings);
struct flag trainer_json_flag(struct trainer_settings *settings);

/* The handles belong to the scope that was innermost at trainer_new(). */
struct trainer {
    hst_dtype precision;
    hst_module *model;
    hst_optim *optim;
    hst_scaler *scaler; /* NULL unless the precision is f16 */
};

/* Also gives the context its thread count. */
struct trainer trainer_new(hst_ctx *c, const struct trainer_settings *settings,
                           const struct architecture *architecture, struct model_shape shape,
                           double lr);

/* Forward, cross entropy, backward and AdamW. Returns the batch's mean loss. */
double trainer_step(hst_ctx *c, const struct trainer *trainer, struct examples batch);

/* The class with the largest score in each row. */
hst_tensor *best_classes(hst_ctx *c, hst_tensor *scores);

struct evaluation {
    double loss;
    double accuracy;
};

/* Tests the model in eval mode, in the precision that it trains in. */
struct evaluation trainer_evaluate(hst_ctx *c, const struct trainer *trainer,
                                   const struct examples *all);

#endif
