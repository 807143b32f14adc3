/* Fine-tuning a language model on a file of text, as `halfstep finetune` does:
 *
 *     hst_finetune(c, "models/distilgpt2", "notes.txt", "tuned");
 *
 * The two can resume each other's runs. Messages name an option by its flag, so "--seq-len" stands
 * for `seq_len`. docs/finetuning.md says more of each. */
#ifndef HALFSTEP_FINETUNE_H
#define HALFSTEP_FINETUNE_H

#include <halfstep/distributed.h>

/* Trains the model or the adapter in the folder `model` on the file `data`, and saves the result, a
 * checkpoint and the metrics in the folder `out`. It uses the context's threads, and leaves its
 * generator as it was. Truncated examples get a warning.
 *
 * Before any step it fails as hst_pretrained_load() does, with HST_ERR_CORRUPT for data that it
 * cannot read, HST_ERR_NO_MEMORY for a job that will not fit, HST_ERR_STATE if `out` holds a run or
 * a model, and HST_ERR_ARGUMENT for an option that is out of range or differs from that of the run
 * being resumed. A run that is stuck or diverges is HST_ERR_GRADIENT. */
HST_API hst_status hst_finetune(hst_ctx *c, const char *model, const char *data, const char *out);

/* Later versions add fields at the end. */
typedef struct hst_finetune_progress {
    uint64_t size;
    int64_t steps; /* so far, with the skipped ones and those before a resume */
    int64_t planned_steps;
    int64_t skipped_steps;
    int64_t tokens;       /* that this call has trained on */
    double seconds;       /* of this call's steps */
    double loss;          /* the mean of the last 20 steps, in nats per token; NaN before any */
    double held_out_loss; /* the latest, in f32; NaN if there is none */
    int64_t is_last;      /* the result is saved, and no call follows */
} hst_finetune_progress;

/* Runs before the first step, after each, and at the end, in a fresh scope on the caller's thread.
 * It draws from the caller's generator, so it cannot change the run. Returning false cancels: the
 * run is saved, so that it can be resumed, and the call succeeds. */
typedef bool (*hst_finetune_callback)(hst_ctx *c, const hst_finetune_progress *progress,
                                      void *user);

typedef struct hst_finetune_options {
    uint64_t size;
    hst_finetune_callback progress; /* NULL */
    void *user;

    /* What is trained */
    int64_t lora;      /* 0: every weight, or the adapter that `model` is; else a new one's rank */
    double lora_alpha; /* 0: twice the rank */
    const char *lora_targets; /* NULL: all linear layers of the blocks; or "q_proj,v_proj" */
    int64_t merge;            /* false; true saves a whole model, and the adapter in a subfolder */
    const char *base;         /* NULL; as in hst_pretrained_options */

    /* The data */
    int64_t seq_len; /* 0: 256 for running text and 1,024 for examples, within the model's limit */
    int64_t batch_size;    /* 4 sequences in a forward pass */
    int64_t accumulate;    /* 1 such pass in a step */
    double held_out;       /* -1: a twentieth, up to 64 sequences; else a share from 0 to under 1 */
    const char *eval_data; /* NULL; a file that is held out instead */
    int64_t eval_every;    /* 0: only before the first step and after the last */

    /* AdamW, with a cosine decay to zero */
    int64_t epochs;      /* 0: 3, or all that max_steps needs */
    int64_t max_steps;   /* 0: no limit */
    double lr;           /* 0: 5e-5, or 3e-4 for an adapter */
    int64_t warmup;      /* -1: a twentieth of the steps, up to 100 */
    double weight_decay; /* 0; of matrices alone */
    double clip_norm;    /* 1; 0 for none */
    uint64_t seed;       /* 0 */

    /* Precision and memory */
    int64_t precision;  /* HST_DTYPE_NONE: bf16 if the model or the processor has it, else f16 */
    int64_t level;      /* HST_LEVEL_NONE: the policy's, or else O1 */
    hst_policy *policy; /* NULL */
    int64_t compact;    /* false; as hst_optim_set_compact(), and implies bf16 at O2 */
    int64_t recompute;  /* false; true runs each block again in backward, to save memory */
    int64_t device;     /* HST_CPU */

    /* The run */
    int64_t resume;      /* false; true continues the run in `out`, or starts it if there is none */
    int64_t overwrite;   /* false */
    int64_t stop_after;  /* 0: at the end of the plan */
    double save_seconds; /* 60 between checkpoints */
    int64_t save_every;  /* 0; else the steps between them instead */

    /* Several processes, which all make the call and share each batch. Rank 0 alone writes. */
    hst_group *group; /* NULL */
    int64_t exchange; /* HST_F32; or the 16-bit type that gradients travel in */
} hst_finetune_options;

HST_API void hst_finetune_options_init(hst_finetune_options *options, size_t size);
HST_API hst_status hst_finetune_with(hst_ctx *c, const char *model, const char *data,
                                     const char *out, const hst_finetune_options *options);

#endif
