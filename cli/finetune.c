#include "commands.h"
#include "doctor.h"
#include "interrupt.h"
#include "model_source.h"
#include "output.h"
#include "profiling.h"
#include "progress.h"
#include "ranks.h"
#include "run_flags.h"
#include "trainer_flags.h"
#include "watch.h"

#include "base/compiler.h"
#include "distributed/group.h"
#include "finetune/job.h"
#include "training/budget.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

struct settings {
    struct trainer_flags trainer;
    struct run_settings run;
    struct profiling_settings profiling;
    hst_finetune_options options; /* those that the others do not hold */
    const char *model, *base, *data;
    bool merge, recompute, trace, doctor;
};

static hst_finetune_options options_of(hst_ctx *c, const struct settings *settings,
                                       const struct model_folders *folders) {
    struct trainer_settings trainer = trainer_settings_of(c, &settings->trainer);
    hst_finetune_options options = settings->options;
    options.base = folders->base[0] ? folders->base : NULL;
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
    int64_t fallback_calls = trainer_check_fallback(c, run->trainer);
    double held_out_loss = job->held_out_steps == run->steps ? job->held_out_loss : NAN;
    if (!settings->trainer.json) {
        watch_print_steps(run);
        if (!isnan(held_out_loss)) {
            printf("held-out loss %.4f, perplexity %.4g", held_out_loss, exp(held_out_loss));
            printf(isnan(job->first_held_out_loss) ? "\n" : " (from %.4f, %.4g)\n",
                   job->first_held_out_loss, exp(job->first_held_out_loss));
        }
        return;
    }
    /* clang-format off */
    output_json(c, json_pack("{ss ss sb sI ss sI sI sI sI sI sI so so so so so so}",
        "precision", hst_dtype_name(run->trainer->precision),
        "level", run->trainer->level,
        "compact", (int)job->options.compact,
        "lora", (json_int_t)job->options.lora,
        "device", hst_device_name(run->trainer->device),
        "ranks", (json_int_t)ranks_count(),
        "fallback_calls", (json_int_t)fallback_calls,
        "steps", (json_int_t)run->steps,
        "planned_steps", (json_int_t)run->plan.steps,
        "skipped_steps", (json_int_t)run->skipped_steps,
        "tokens", (json_int_t)job->tokens,
        "loss", json_figure(run_loss(run)),
        "seconds", json_figure(run->seconds),
        "first_held_out_loss", json_figure(job->first_held_out_loss),
        "held_out_loss", json_figure(held_out_loss),
        "estimated_bytes", json_figure(job->needed_bytes),
        "peak_bytes", json_figure(process_bytes("VmHWM:"))));
    /* clang-format on */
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
    struct profiling profiling = profiling_open(c, &settings->profiling, run->settings.out);
    job->trainer.profile = profiling.profile;
    job->trainer.census = settings->doctor ? hst_census_new(c, job->trainer.trained) : NULL;
    job->goes_on = is_uninterrupted;
    watch_signals(c, run);
    job_begin(c, job);
    if (!hst_ok(c)) {
        return;
    }
    announce(c, job);
    show_if_measured(job, job_measure_if_due(c, job));
    watch_fit(c, run, (struct watch){settings->trace, record_step, job, "tokens", &job->tokens});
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

/* A run that is resumed supplies them. */
static void require_inputs(const struct settings *settings, const struct syntax *syntax) {
    if (!settings->model || !settings->data) {
        usage_error(syntax->command, "%s is required", settings->model ? "--data" : "--model");
    }
}

void command_finetune(hst_ctx *c, char **words) {
    struct settings settings = {0};
    hst_finetune_options *options = &settings.options;
    hst_finetune_options_init(options, sizeof *options);
    /* clang-format off */
    struct flag flags[] = {
        {"--model", "NAME", "a model or an adapter: a folder, or a name on the hub",
         .bearing = FLAG_FINDS_INPUT, .text = &settings.model},
        BASE_FLAG(&settings.base),
        {"--data", "FILE", "plain text, or JSON Lines of texts, completions or chats",
         .bearing = FLAG_FINDS_INPUT, .text = &settings.data},
        {"--lora", "RANK", "freeze the model, and train an adapter of this rank",
         .integer = &options->lora, .least = 1, .most = MOST_LORA_RANK},
        {"--lora-alpha", "A", "the adapter's scale times its rank (default: twice the rank)",
         .positive = &options->lora_alpha},
        {"--lora-targets", "NAMES", "the layers to adapt, as in q_proj,v_proj (default: all of a block)",
         .text = &options->lora_targets},
        {"--merge", NULL, "save a whole model, with the adapter added in",
         .bearing = FLAG_IS_KEPT, .on = &settings.merge},
        {"--seq-len", "N", "tokens in a sequence (default: 256 of text, or 1024 of an example)",
         .integer = &options->seq_len, .least = 1, .most = MOST_TOKENS},
        {"--batch-size", "N", "sequences in a forward pass", "4",
         .integer = &options->batch_size, .least = 1, .most = INT32_MAX},
        {"--accumulate", "N", "such passes in a step", "1",
         .integer = &options->accumulate, .least = 1, .most = INT32_MAX},
        {"--held-out", "SHARE", "of the data, from 0 to under 1 (default: 0.05, up to 64 sequences)",
         .amount = &options->held_out},
        {"--eval-data", "FILE", "hold this file out instead",
         .bearing = FLAG_FINDS_INPUT, .text = &options->eval_data},
        {"--eval-every", "N", "measure the held-out loss every N steps, not just first and last",
         .bearing = FLAG_IS_KEPT, .integer = &options->eval_every, .least = 1},
        {"--epochs", "N", "passes over the data (default: 3, or all that --max-steps needs)",
         .integer = &options->epochs, .least = 1, .most = INT32_MAX},
        {"--max-steps", "N", "plan a run of at most this many steps",
         .integer = &options->max_steps, .least = 1},
        {"--lr", "RATE", "the highest learning rate (default: 5e-5, or 3e-4 for an adapter)",
         .positive = &settings.trainer.lr},
        {"--warmup", "N", "steps that lead up to it (default: a twentieth, up to 100)",
         .integer = &options->warmup},
        {"--weight-decay", "RATE", "AdamW's, for matrices", "0", .amount = &options->weight_decay},
        {"--clip-norm", "NORM", "the greatest global norm of the gradients, or 0 for any", "1",
         .amount = &settings.trainer.clip_norm},
        {"--seed", "N", "fixes the order of the data, dropout and an adapter's first weights", "0",
         .integer = &settings.trainer.seed},
        trainer_precision_flag(&settings.trainer, NULL),
        trainer_level_flag(&settings.trainer),
        trainer_compact_flag(&settings.trainer),
        trainer_policy_flag(&settings.trainer),
        {"--recompute", NULL, "save memory by running each block again in backward",
         .bearing = FLAG_IS_KEPT, .on = &settings.recompute},
        RUN_FLAGS(&settings.run),
        trainer_device_flag(&settings.trainer),
        trainer_device_options_flag(&settings.trainer),
        PLUGIN_FLAG(&settings.trainer.plugin),
        trainer_threads_flag(&settings.trainer),
        DOCTOR_FLAG(&settings.doctor),
        RANK_FLAGS(&settings.trainer),
        TRACE_FLAG(&settings.trace),
        PROFILING_FLAGS(&settings.profiling),
        trainer_json_flag(&settings.trainer),
    };
    /* clang-format on */
    const char *description =
        "Fine-tunes a GPT-2, Llama or Qwen2 model with AdamW, a warm-up and a cosine decay.\n"
        "The precision is bf16 if the processor or the model has it, and otherwise f16.\n"
        "--out gets a folder that transformers loads, or an adapter that peft loads.";
    const struct syntax syntax = {FINETUNE_COMMAND, description, flags, COUNT_OF(flags)};
    flags_parse(&syntax, words);
    trainer_check_flags(&settings.trainer, &syntax);
    profiling_check_flags(&syntax);
    run_check_flags(&syntax);
    flags_exclude(&syntax, "--held-out", "--eval-data");
    if (!settings.run.resume) {
        require_inputs(&settings, &syntax);
    }
    ranks_join(c, &settings.trainer);
    settings.run.group = settings.trainer.group;
    settings.profiling.on = settings.profiling.on && group_leads(settings.run.group);
    trainer_open_device(c, &settings.trainer);

    struct job job;
    job_open(c, &job, settings.run);
    run_recall_flags(c, &job.run, &syntax);
    if (hst_ok(c)) {
        require_inputs(&settings, &syntax);
        finetune(c, &settings, &syntax, &job);
    }
    job_close(c, &job);
}
