#include "finetune/job.h"

#include "base/clock.h"
#include "core/list.h"
#include "distributed/group.h"
#include "finetune/memory.h"
#include "finetune/settings.h"
#include "io/folder.h"

#include <halfstep/halfstep.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

void job_open(hst_ctx *c, struct job *job, struct run_settings settings) {
    *job = (struct job){.first_held_out_loss = NAN, .held_out_loss = NAN, .held_out_steps = -1};
    run_open(c, &job->run, settings, FINETUNE_COMMAND, WEIGHTS_NAME);
}

static bool are_one_folder(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static void check_folder(hst_ctx *c, const struct job *job, const char *model) {
    const char *out = job->run.settings.out;
    char inner[PATH_MAX];
    if (!out || !context_ok(c)) {
        return;
    }
    folder_file(c, out, ADAPTER_FOLDER_NAME, inner);
    const char *found = export_find(c, out);
    if (are_one_folder(out, model) || are_one_folder(out, job->source.base) ||
        are_one_folder(inner, model)) {
        context_fail(c, HST_ERR_ARGUMENT, NULL,
                     "%s holds the model that the run starts from; choose another --out", out);
    } else if (found && !job->run.resumed && !job->run.settings.overwrite) {
        context_fail(c, HST_ERR_STATE, NULL,
                     "%s holds %s, but no checkpoint to resume; use --overwrite to replace it, or "
                     "choose another --out",
                     out, found);
    }
}

static uint32_t checksum_of(const struct corpus *corpus) {
    return (uint32_t)crc32_z(0, (const Bytef *)corpus->tokens,
                             (size_t)corpus->token_count * sizeof *corpus->tokens);
}

/* They are evenly spaced, so that they stand for the whole file and do not depend on the seed. They
 * move to the end of the corpus's list. */
static void hold_out(struct job *job, int64_t count) {
    struct sequence *sequences = job->corpus.sequences;
    int64_t total = job->corpus.sequence_count;
    for (int64_t i = count; i > 0; i--) {
        struct sequence *chosen =
            &sequences[(int64_t)(((double)i - 0.5) / (double)count * (double)total)];
        struct sequence displaced = sequences[total - count + i - 1];
        sequences[total - count + i - 1] = *chosen;
        *chosen = displaced;
    }
    job->training = (struct selection){&job->corpus, sequences, total - count};
    job->held_out = (struct selection){&job->corpus, sequences + total - count, count};
}

static void read_data(hst_ctx *c, struct job *job, const char *path) {
    hst_finetune_options *options = &job->options;
    const struct language_config *config = &job->source.config;
    hst_scope scope = hst_scope_begin(c);
    struct text_format format = {0};
    text_format_load(c, job->source.base, &format);
    corpus_read_for(c, path, &format, config, options->seq_len, &job->corpus);
    options->seq_len = job->corpus.longest;
    if (options->eval_data) {
        corpus_read_for(c, options->eval_data, &format, config, options->seq_len,
                        &job->eval_corpus);
    }
    if (context_ok(c)) {
        corpus_prompt(&job->corpus, &format, job->prompt, PROMPT_ROOM);
        hold_out(job, settings_held_out(options, job->corpus.sequence_count));
        job->held_out = options->eval_data ? whole_corpus(&job->eval_corpus) : job->held_out;
    }
    text_format_free(&format);
    hst_scope_end(c, scope);
}

static void record_data(hst_ctx *c, struct job *job) {
    char contents[128];
    snprintf(contents, sizeof contents,
             "%" PRId64 " tokens in %" PRId64 " sequences with the checksum %08" PRIx32,
             job->corpus.token_count, job->corpus.sequence_count, checksum_of(&job->corpus));
    recipe_add(c, &job->run.recipe, "the text of --data", contents);
    job->held_out_checksum = checksum_of(job->held_out.corpus);
    snprintf(contents, sizeof contents, "%" PRId64 " sequences with the checksum %08" PRIx32,
             job->held_out.count, (uint32_t)job->held_out_checksum);
    recipe_note(c, &job->run.recipe, "the text of --eval-data",
                job->options.eval_data ? contents : NULL);
    char count[NUMBER_ROOM];
    snprintf(count, sizeof count, "%" PRId64, job->training.count);
    recipe_add(c, &job->run.recipe, "the count of sequences that are not held out", count);
}

/* A frozen base is kept in the type of the products. */
static hst_module *build_skeleton(hst_ctx *c, struct job *job) {
    const hst_finetune_options *options = &job->options;
    job->source.config.recomputes = options->recompute;
    hst_module *model = language_source_skeleton(
        c, &job->source, options->lora ? (hst_dtype)options->precision : HST_F32);
    job->lora = job->source.adapter ? job->source.lora
                                    : (struct lora){options->lora, options->lora_alpha, 0, false};
    if (options->lora && !job->source.adapter) {
        lora_attach_to(c, model, job->lora, options->lora_targets);
    }
    return model;
}

static void check_memory(hst_ctx *c, struct job *job, hst_module *model) {
    int64_t adapter = job->options.lora ? parameter_totals(c, model, true).count : 0;
    struct demand demand = {
        .config = &job->source.config,
        .options = job->options,
        .parameters = parameter_totals(c, model, false).count - adapter,
        .adapter_parameters = adapter,
        .held_out_count = job->held_out.count,
        .held_out_seq_len = selection_longest(job->held_out),
        .stored_dtype = language_source_dtype(&job->source),
    };
    if (context_ok(c)) {
        demand.options.seq_len = selection_longest(job->training);
        demand.options.batch_size =
            min_i64(job->options.batch_size, max_i64(job->training.count, job->held_out.count));
        job->needed_bytes = demand_bytes(demand);
        demand_check(c, demand);
    }
}

static void load_weights(hst_ctx *c, struct job *job, hst_module *model) {
    char *config = print_sorted_json(c, job->source.file.path, job->source.file.root);
    uint32_t checksum = config ? (uint32_t)crc32_z(0, (const Bytef *)config, strlen(config)) : 0;
    free(config);
    language_source_load(c, &job->source, model, &checksum);
    char contents[64];
    snprintf(contents, sizeof contents, "a model with the checksum %08" PRIx32, checksum);
    recipe_add(c, &job->run.recipe, "the contents of --model", contents);
}

static void make_trainer(hst_ctx *c, struct job *job, hst_module *model) {
    const hst_finetune_options *options = &job->options;
    struct trainer_settings settings = {
        .device = (hst_device)options->device,
        .precision = (hst_dtype)options->precision,
        .level = (hst_level)options->level,
        .policy = options->policy,
        .compact = options->compact,
        .lr = options->lr,
        .clip_norm = options->clip_norm,
        .seed = options->seed,
        .group = options->group,
        .exchange = (hst_dtype)options->exchange,
    };
    job->trainer = trainer_new(c, settings, model);
    hst_optim *optim = job->trainer.optim;
    hst_optim_set(c, optim, 0, "weight_decay", 0);
    const hst_list *trained = job->trainer.trained;
    for (int64_t i = 0; context_ok(c) && options->weight_decay > 0 && i < trained->count; i++) {
        if (hst_tensor_rank(c, list_tensor_at(trained, i)) == 2) {
            hst_optim_set_matching(c, optim, trained->entries[i].name, "weight_decay",
                                   options->weight_decay);
        }
    }
}

static void record_names(struct job *job, struct job_inputs inputs) {
    struct recipe *recipe = &job->run.recipe;
    const char *model = inputs.model_name ? inputs.model_name : inputs.model;
    const char *base = !job->source.adapter ? model
                       : inputs.base_name   ? inputs.base_name
                                            : job->source.base;
    if (!realpath(base, job->base_name)) {
        snprintf(job->base_name, PATH_MAX, "%s", base);
    }
    recipe_note_path(recipe, "--model", model);
    recipe_note_path(recipe, "--base", job->source.adapter ? base : NULL);
    recipe_note_path(recipe, "--data", inputs.data);
    recipe_note_path(recipe, "--eval-data", job->options.eval_data);
}

void job_prepare(hst_ctx *c, struct job *job, struct job_inputs inputs,
                 const hst_finetune_options *options) {
    struct run *run = &job->run;
    char path[PATH_MAX];
    if (!context_ok(c)) {
        return;
    }
    job->options = settings_read(c, options);
    job->options.policy = run_policy(c, run, job->options.policy);
    if (run->resumed && job->options.lora && folder_has(c, run->settings.out, WEIGHTS_NAME, path)) {
        job->options.merge = true; /* or that model would fall behind its adapter */
    }
    language_source_open(c, &job->source, inputs.model, job->options.base);
    check_folder(c, job, inputs.model);
    settings_settle(c, &job->options, &job->source, &run->recipe);
    run->weights_name =
        job->options.lora && !job->options.merge ? ADAPTER_WEIGHTS_NAME : WEIGHTS_NAME;

    hst_seed(c, job->options.seed);
    hst_module *model = build_skeleton(c, job);
    read_data(c, job, inputs.data);
    if (context_ok(c)) {
        record_names(job, inputs);
        record_data(c, job);
        settings_record(c, &job->options, &run->recipe);
    }
    run_refuse_changes(c, run);
    check_memory(c, job, model);
    load_weights(c, job, model);
    make_trainer(c, job, model);
}

/* The metrics are of each step, so here the host waits for each. */
static hst_tensor *take_step(hst_ctx *c, struct trainer *trainer, void *argument,
                             hst_tensor *indices) {
    struct job *job = argument;
    double start = clock_seconds();
    job->last_step.tokens = 0;
    job->last_step.lr = hst_optim_lr(c, trainer->optim);
    hst_tensor *loss = selection_step(c, trainer, job->training, indices, job->options.batch_size,
                                      &job->last_step.tokens);
    hst_device_synchronize(c, trainer->device);
    job->last_step.seconds = clock_seconds() - start;
    job->tokens += trainer->only_examines ? 0 : job->last_step.tokens;
    return loss;
}

static void write_result(hst_ctx *c, const struct trainer *trainer, void *argument,
                         const char *folder) {
    const struct job *job = argument;
    const struct export export = {&job->source, trainer, job->options.lora ? &job->lora : NULL,
                                  job->base_name, job->options.merge};
    export_write(c, &export, folder);
}

static void note_held_out_loss(struct job *job, int64_t steps, double loss) {
    job->held_out_steps = steps;
    job->held_out_loss = loss;
    job->first_held_out_loss = steps == 0 ? loss : job->first_held_out_loss;
}

/* A resumed run may have other --eval-data, of which the earlier losses say nothing. */
static void recall_metrics(const json_t *line, void *argument) {
    struct job *job = argument;
    const json_t *checksum = json_object_get(line, "data_checksum");
    const json_t *loss = json_object_get(line, "held_out_loss");
    if (json_is_number(loss) && json_integer_value(checksum) == job->held_out_checksum) {
        note_held_out_loss(job, json_integer_value(json_object_get(line, "step")),
                           json_number_value(loss));
    }
}

/* Only rank 0 has read the metrics, and all must agree on what is still to be measured. */
static void share_held_out_steps(hst_ctx *c, struct job *job) {
    double known[] = {(double)job->held_out_steps, job->held_out_loss};
    if (!group_leads(job->options.group)) {
        known[0] = known[1] = 0;
    }
    group_sum_numbers(c, job->options.group, known, COUNT_OF(known));
    job->held_out_steps = (int64_t)known[0];
    job->held_out_loss = known[1];
}

void job_begin(hst_ctx *c, struct job *job) {
    if (!context_ok(c)) {
        return;
    }
    const hst_finetune_options *options = &job->options;
    struct run *run = &job->run;
    struct run_plan plan = {.batch_size = options->batch_size * options->accumulate,
                            .examples = job->training.count,
                            .seed = options->seed};
    plan.steps =
        run_count_steps(plan.examples, plan.batch_size, options->epochs, options->max_steps);
    hst_schedule_options schedule;
    hst_schedule_options_init(&schedule, sizeof schedule);
    schedule.warmup_steps = settings_warmup(options, plan.steps);
    if (schedule.warmup_steps >= plan.steps) {
        hst_optim_warmup_schedule(c, job->trainer.optim, schedule.warmup_steps);
    } else {
        hst_optim_cosine_schedule_with(c, job->trainer.optim, plan.steps, &schedule);
    }

    bool is_new = !run->resumed;
    run_begin(c, run, &job->trainer, plan, (struct run_task){take_step, write_result, job});
    if (run_writes(run)) {
        if (is_new) {
            export_remove(c, run->settings.out);
        }
        metrics_open(c, &job->metrics, run->settings.out, is_new ? -1 : run->steps, recall_metrics,
                     job);
    }
    share_held_out_steps(c, job);
}

/* In f32, so that the figure is the saved model's, whatever precision trained it. */
bool job_measure_if_due(hst_ctx *c, struct job *job) {
    const struct run *run = &job->run;
    int64_t period = job->options.eval_every;
    bool is_due =
        run->steps == 0 || run->steps >= run_last_step(run) || (period && run->steps % period == 0);
    if (!context_ok(c) || !is_due || job->held_out.count == 0 ||
        job->held_out_steps == run->steps) {
        return false;
    }
    struct scoring scoring = {job->trainer.device, HST_F32, job->options.batch_size,
                              job->goes_on,        NULL,    job->options.group};
    struct text_score score = selection_score(c, job->trainer.model, job->held_out, scoring);
    if (!context_ok(c) || score.tokens == 0) {
        return false;
    }
    note_held_out_loss(job, run->steps, score.loss);
    metrics_add(c, &job->metrics,
                json_pack("{sI so sI}", "step", (json_int_t)run->steps, "held_out_loss",
                          json_figure(score.loss), "data_checksum",
                          (json_int_t)job->held_out_checksum));
    return true;
}

bool job_record_step(hst_ctx *c, struct job *job) {
    const struct run *run = &job->run;
    const struct trainer *trainer = &job->trainer;
    run_catch_up(c, &job->run);
    if (!context_ok(c)) {
        return false;
    }
    double scale = trainer->scaler ? hst_scaler_get_scale(c, trainer->scaler) : NAN;
    /* clang-format off */
    metrics_add(c, &job->metrics, json_pack("{sI so so so so sb sI so}",
        "step", (json_int_t)run->steps,
        "loss", json_figure(run_recent_loss(run, 0)),
        "lr", json_figure(job->last_step.lr),
        "grad_norm", json_figure(hst_optim_grad_norm(c, trainer->optim)),
        "scale", json_figure(scale),
        "skipped", run->skips_in_a_row > 0,
        "tokens", (json_int_t)job->last_step.tokens,
        "seconds", json_figure(job->last_step.seconds)));
    /* clang-format on */
    return run_has_steps(c, run) && job_measure_if_due(c, job);
}

bool job_diverged(const struct job *job) {
    const struct run *run = &job->run;
    if (job->held_out_steps == run->steps) {
        return !isfinite(job->held_out_loss);
    }
    /* One such loss may be the fault of its batch. */
    return run->steps >= 2 && !isfinite(run_recent_loss(run, 0)) &&
           !isfinite(run_recent_loss(run, 1));
}

void job_close(hst_ctx *c, struct job *job) {
    metrics_close(&job->metrics);
    corpus_free(&job->corpus);
    corpus_free(&job->eval_corpus);
    language_source_close(&job->source);
    run_close(c, &job->run);
}
