#include "commands.h"
#include "interrupt.h"
#include "model_source.h"
#include "output.h"
#include "progress.h"
#include "training_command.h"

#include "base/compiler.h"
#include "finetune/job.h"
#include "training/budget.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

struct settings {
    struct training_flags shared;
    hst_finetune_options options; /* those that the others do not hold */
    const char *model, *base, *data;
    bool merge, recompute;
};

static hst_finetune_options options_of(hst_ctx *c, const struct settings *settings,
                                       const struct model_folders *folders) {
    struct trainer_settings trainer = trainer_settings_of(c, &settings->shared.trainer);
    hst_finetune_options options = settings->options;
    options.base = folders->base[0] ? folders->base : NULL;
    options.epochs = settings->shared.epochs;
    options.max_steps = settings->shared.max_steps;
    options.merge = settings->merge;
    options.recompute = settings->recompute;
    options.device = trainer.device;
    options.precision = trainer.precision;
    options.level = trainer.level;
    options.policy = trainer.policy;
    options.compact = trainer.compact;
    options.lr = trainer.lr;
    options.clip_norm = trainer.clip_norm;
    options.seed = trainer.seed;
    options.group = trainer.group;
    options.exchange = trainer.exchange;
    return options;
}

static void announce(hst_ctx *c, const struct job *job) {
    const struct trainer *trainer = &job->trainer;
    fprintf(stderr,
            "fine-tuning %s%" PRId64 " weights of a %s model in %s (%s, threads: %" PRId64
            ", about %s)\n",
            job->options.lora ? "an adapter's " : "all ",
            parameter_totals(c, trainer->model, true).count, job->source.config.family->model_type,
            trainer->mode, trainer_kernels(c, trainer), hst_threads(c),
            describe_bytes(job->needed_bytes).text);
    fprintf(stderr,
            "%" PRId64 " tokens of %s: %" PRId64 " sequences of up to %" PRId64
            " to train on, %" PRId64 " held out\n",
            job->corpus.token_count, job->corpus.kind, job->training.count,
            selection_longest(job->training), job->held_out.count);
    if (!job->run.settings.out) {
        fputs("with no --out, the result will not be saved\n", stderr);
    }
}

static bool is_uninterrupted(int64_t sequences_done, struct text_score so_far, void *user) {
    (void)sequences_done, (void)so_far, (void)user;
    return !interrupt_pending();
}

static void show_if_measured(const struct job *job, bool was_measured) {
    if (was_measured) {
        progress_end();
        fprintf(stderr, "held-out loss %.4f after %" PRId64 " steps\n", job->held_out_loss,
                job->held_out_steps);
    }
}

static void record_step(hst_ctx *c, void *job) {
    show_if_measured(job, job_record_step(c, job));
}

static void report(hst_ctx *c, const struct settings *settings, const struct job *job) {
    const struct run *run = &job->run;
    double held_out_loss = job->held_out_steps == run->steps ? job->held_out_loss : NAN;
    /* clang-format off */
    training_report(c, &settings->shared, settings->model, run, json_pack("{sI sI so so so so}",
        "lora", (json_int_t)job->options.lora,
        "tokens", (json_int_t)job->tokens,
        "first_held_out_loss", json_figure(job->first_held_out_loss),
        "held_out_loss", json_figure(held_out_loss),
        "estimated_bytes", output_bytes(job->needed_bytes),
        "peak_resident_bytes", output_bytes(process_bytes("VmHWM:"))));
    /* clang-format on */
    if (!settings->shared.trainer.json && !isnan(held_out_loss)) {
        printf("held-out loss %.4f, perplexity %.4g", held_out_loss, exp(held_out_loss));
        printf(isnan(job->first_held_out_loss) ? "\n" : " (from %.4f, %.4g)\n",
               job->first_held_out_loss, exp(job->first_held_out_loss));
    }
}

static void suggest_trial(const struct job *job, const struct syntax *syntax) {
    fflush(stdout); /* so that this comes last in a file that takes both */
    fputs("try it with:\n", stderr);
    output_command_begin("generate");
    output_command_flag("--model", job->run.settings.out);
    if (job->options.lora && !job->options.merge && is_malformed_utf8(job->base_name)) {
        output_command_flag("--base", job->base_name); /* the adapter's config cannot name it */
    }
    if (strcmp(job->corpus.kind, "chats") == 0) {
        output_command_flag("--chat", NULL);
    } else {
        output_command_flag("--prompt", job->prompt[0] ? job->prompt : "The");
    }
    output_command_end(syntax);
}

static void finetune(hst_ctx *c, const struct settings *settings, const struct syntax *syntax,
                     struct job *job) {
    struct run *run = &job->run;
    struct model_folders folders;
    model_folders_resolve(c, settings->model, settings->base, &folders);
    if (!hst_ok(c)) {
        return;
    }
    hst_finetune_options options = options_of(c, settings, &folders);
    struct job_inputs inputs = {folders.model, settings->data, settings->model, folders.base_name};
    job_prepare(c, job, inputs, &options);
    struct profiling profiling = training_observe(c, &settings->shared, &job->trainer);
    job->goes_on = is_uninterrupted;
    watch_signals(c, run);
    job_begin(c, job);
    if (!hst_ok(c)) {
        return;
    }
    announce(c, job);
    show_if_measured(job, job_measure_if_due(c, job));
    watch_fit(c, run,
              (struct watch){settings->shared.trace, record_step, job, "tokens", &job->tokens});
    job_measure_if_due(c, job);
    if (hst_ok(c)) {
        /* The report is printed even if the run fails from here on. */
        watch_finish(c, run, syntax, job_diverged(job));
        report(c, settings, job);
        profiling_report(c, &profiling);
    }
    if (hst_ok(c) && run->has_saved_weights && run->steps == run->plan.steps) {
        suggest_trial(job, syntax);
    }
}

void command_finetune(hst_ctx *c, char **words) {
    struct settings settings = {0};
    hst_finetune_options *options = &settings.options;
    hst_finetune_options_init(options, sizeof *options);
    /* clang-format off */
    struct flag flags[] = {
        MODEL_FLAGS(&settings.model, &settings.base),
        {"--data", "FILE", "plain text, or JSON Lines of texts, completions or chats",
         .bearing = FLAG_FINDS_INPUT, .required = true, .text = &settings.data},
        {"--lora", "RANK", "freeze the model, and train an adapter of this rank",
         .integer = &options->lora, .least = 1, .most = MOST_LORA_RANK},
        {"--lora-alpha", "X", "the adapter's scale times its rank", .otherwise = "twice the rank",
         .positive = &options->lora_alpha},
        {"--lora-targets", "LIST", "the layers to adapt, as in q_proj,v_proj",
         .otherwise = "all of a block", .text = &options->lora_targets},
        {"--merge", NULL, "save a whole model, with the adapter added in",
         .bearing = FLAG_IS_KEPT, .on = &settings.merge},
        {"--held-out", "SHARE", "the part of the data to measure the loss on, from 0 to under 1",
         .otherwise = "0.05, up to 64 sequences", .amount = &options->held_out},
        {"--eval-data", "FILE", "hold this file out instead",
         .bearing = FLAG_FINDS_INPUT, .text = &options->eval_data},
        {"--eval-every", "N", "measure the held-out loss every N steps, not just first and last",
         .bearing = FLAG_IS_KEPT, .integer = &options->eval_every, .least = 1},
        SEQ_LEN_FLAG(&options->seq_len),
        {"--batch-size", "N", "sequences in a forward pass", "4",
         .integer = &options->batch_size, .least = 1, .most = INT32_MAX},
        {"--accumulate", "N", "such passes in a step", "1",
         .integer = &options->accumulate, .least = 1, .most = INT32_MAX},
        {"--recompute", NULL, "save memory by running each block again in backward",
         .bearing = FLAG_IS_KEPT, .on = &settings.recompute},
        {"--warmup", "N", "steps that lead up to the highest learning rate",
         .otherwise = "a twentieth, up to 100", .integer = &options->warmup},
        {"--weight-decay", "RATE", "AdamW's, for matrices", "0", .amount = &options->weight_decay},
        TRAINING_FLAGS(&settings.shared, .otherwise = "3",
                       .otherwise = "5e-5, or 3e-4 for an adapter", "1",
                       .otherwise = "bf16 if the device multiplies it or the model is stored in "
                                    "it, else f16"),
    };
    /* clang-format on */
    const char *description =
        "Fine-tunes a GPT-2, Llama or Qwen2 model with AdamW, a warm-up and a cosine decay. The "
        "result in --out is a folder that transformers loads, or an adapter that peft loads.";
    const struct syntax syntax = {FINETUNE_COMMAND, description, flags, COUNT_OF(flags)};
    flags_parse(&syntax, words);
    flags_exclude(&syntax, "--held-out", "--eval-data");
    if (options->held_out >= 1) {
        usage_error(syntax.command, "--held-out is a share of the data, so under 1");
    }
    training_start(c, &settings.shared, &syntax);

    struct job job;
    job_open(c, &job, settings.shared.run);
    run_recall_flags(c, &job.run, &syntax);
    if (hst_ok(c)) {
        flags_check_required(&syntax);
        finetune(c, &settings, &syntax, &job);
    }
    job_close(c, &job);
}
