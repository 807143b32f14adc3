/* Fine-tuning as a run: the stages that hst_finetune() and the command both go through, in the
 * order of this file. The steps between them are the run's. Each does nothing after an error, but
 * for the last. */
#ifndef FINETUNE_JOB_H
#define FINETUNE_JOB_H

#include "data/text_format.h"
#include "finetune/batches.h"
#include "finetune/export.h"
#include "finetune/metrics.h"
#include "training/run.h"

#include <halfstep/finetune.h>

#define FINETUNE_COMMAND "finetune"

enum {
    PROMPT_ROOM = 160
};

struct job_inputs {
    const char *model; /* a folder */
    const char *data;

    /* What the user called the model, and any base, where those are not the folders; or NULL. */
    const char *model_name, *base_name;
};

struct job {
    struct run run;
    hst_finetune_options options; /* settled */
    struct language_source source;
    struct lora lora;
    char base_name[PATH_MAX];
    struct trainer trainer;
    double needed_bytes;

    struct corpus corpus;
    struct corpus eval_corpus; /* empty unless a file is held out */
    struct selection training, held_out;
    uint32_t held_out_checksum; /* of the corpus that it is from */
    char prompt[PROMPT_ROOM];   /* from the data, to try the result on; it may be empty */

    struct metrics metrics;
    int64_t tokens; /* that this process has trained on */
    struct {
        double lr, seconds;
        int64_t tokens;
    } last_step;
    double first_held_out_loss; /* NaN if it is not known, as is the next */
    double held_out_loss;
    int64_t held_out_steps; /* when that was measured, or -1 */

    /* Asked between the batches of a measurement, if it is set. */
    bool (*goes_on)(int64_t sequences_done, struct text_score so_far, void *user);
};

/* Locks the folder. The innermost scope must outlast the job. */
void job_open(hst_ctx *c, struct job *job, struct run_settings settings);

/* Reads the data, refuses what will not work or fit, and loads the model. The folder is as it was.
 */
void job_prepare(hst_ctx *c, struct job *job, struct job_inputs inputs,
                 const hst_finetune_options *options);

/* Takes the folder, or resumes. */
void job_begin(hst_ctx *c, struct job *job);

/* Measures the held-out loss if it is wanted at this step and is not known yet. Returns whether it
 * did. */
bool job_measure_if_due(hst_ctx *c, struct job *job);

/* The same after each step, once the step's figures are in the metrics. */
bool job_record_step(hst_ctx *c, struct job *job);

/* Whether the held-out loss after the last step is not finite; or, where that was not measured,
 * the losses of the last two steps. */
bool job_diverged(const struct job *job);

void job_close(hst_ctx *c, struct job *job);

#endif
