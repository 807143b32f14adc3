#include "eval.h"
#include "progress.h"
#include "text_model.h"

#include "base/clock.h"
#include "core/array.h"
#include "finetune/batches.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    BATCH_TOKENS = 2048,  /* in a batch, unless --batch-size says otherwise */
    LOSS_BYTES = 1 << 25, /* for the part of the logits that the loss holds at a time */
};

/* With no gradient, only one block's values are live. */
static double working_bytes(const struct language_config *config, int64_t tokens) {
    int64_t values = config->family->saved_values(config, true) + 2 * config->width;
    return (double)tokens * (double)values * sizeof(float) + LOSS_BYTES;
}

static bool show_progress(int64_t done, struct text_score so_far, void *progress) {
    if (done > 0 && progress_is_due(progress, done)) {
        progress_show(progress, (struct progress_figures){.steps = done,
                                                          .units = so_far.tokens,
                                                          .unit = "tokens",
                                                          .skipped_steps = -1,
                                                          .loss = so_far.loss});
    }
    return true;
}

static void report(hst_ctx *c, struct text_score score, double seconds,
                   const struct eval_settings *settings) {
    hst_dtype precision = trainer_precision(&settings->trainer);
    if (context_ok(c) && !isfinite(score.loss)) {
        context_fail(c, HST_ERR_GRADIENT, NULL, "the loss is not finite; %s",
                     precision == HST_F32 ? "the model's weights are damaged"
                                          : "try --precision f32");
    } else if (context_ok(c) && settings->trainer.json) {
        /* clang-format off */
        eval_report(c, settings, seconds, json_pack("{sf so sI}",
            "loss", score.loss,
            "perplexity", json_figure(exp(score.loss)),
            "tokens", (json_int_t)score.tokens));
        /* clang-format on */
    } else if (context_ok(c)) {
        printf("loss %.4f, perplexity %.5g on %" PRId64 " tokens\n", score.loss, exp(score.loss),
               score.tokens);
    }
}

static void score_corpus(hst_ctx *c, const struct eval_settings *settings, struct text_model *model,
                         struct selection all) {
    int64_t longest = selection_longest(all);
    int64_t batch_size = min_i64(
        settings->batch_size ? settings->batch_size : divide_up(BATCH_TOKENS, longest), all.count);
    text_model_load(c, model, working_bytes(&model->source.config, batch_size * longest),
                    "a lower --batch-size or --seq-len shrinks the rest");
    double started = clock_seconds();
    struct progress progress = progress_begin(0, all.count);
    struct text_score score =
        selection_score(c, model->module, all,
                        (struct scoring){model->device, model->precision, batch_size, show_progress,
                                         &progress, NULL});
    progress_end();
    report(c, score, clock_seconds() - started, settings);
}

void eval_text(hst_ctx *c, const struct eval_settings *settings,
               const struct model_folders *folders) {
    struct text_model model;
    struct corpus corpus = {0};
    text_model_open(c, folders, &settings->trainer, &model);
    if (context_ok(c)) {
        corpus_read_for(c, settings->data, &model.format, &model.source.config, settings->seq_len,
                        &corpus);
    }
    if (context_ok(c)) {
        score_corpus(c, settings, &model, whole_corpus(&corpus));
    }
    corpus_free(&corpus);
    text_model_close(&model);
}
