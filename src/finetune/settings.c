#include "finetune/settings.h"

#include "distributed/group.h"
#include "nn/layer.h"

#include <halfstep/autocast.h>
#include <halfstep/device.h>
#include <halfstep/dispatch.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    DEFAULT_EPOCHS = 3,
    SMALL_SHARE = 20, /* one part in so many is held out, and is the warm-up */
    MOST_HELD_OUT = 64,
    FEWEST_TO_HOLD_OUT_FROM = 5,
    MOST_WARMUP_STEPS = 100,
};

static const double FULL_RATE = 5e-5;
static const double ADAPTER_RATE = 3e-4;

DEFINE_OPTIONS(hst_finetune_options, .batch_size = 4, .accumulate = 1, .held_out = -1, .warmup = -1,
               .clip_norm = 1, .precision = HST_DTYPE_NONE, .level = HST_LEVEL_NONE,
               .device = HST_CPU, .save_seconds = 60)

static void check_range(hst_ctx *c, const char *flag, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
        context_fail(c, HST_ERR_ARGUMENT, NULL, "%s must be from %.10g to %.10g, but is %.10g",
                     flag, least, most, value);
    }
}

static void check_that(hst_ctx *c, bool holds, const char *message) {
    if (!holds) {
        context_fail(c, HST_ERR_ARGUMENT, NULL, "%s", message);
    }
}

hst_finetune_options settings_read(hst_ctx *c, const hst_finetune_options *given) {
    READ_OPTIONS(c, "hst_finetune", hst_finetune_options, options, given);
    const double huge = 1e18;
    check_range(c, "--lora", (double)options.lora, 0, MOST_LORA_RANK);
    check_range(c, "--lora-alpha", options.lora_alpha, 0, 1e9);
    check_range(c, "--seq-len", (double)options.seq_len, 0, MOST_TOKENS);
    check_range(c, "--batch-size", (double)options.batch_size, 1, INT32_MAX);
    check_range(c, "--accumulate", (double)options.accumulate, 1, INT32_MAX);
    check_range(c, "--eval-every", (double)options.eval_every, 0, huge);
    check_range(c, "--epochs", (double)options.epochs, 0, INT32_MAX);
    check_range(c, "--max-steps", (double)options.max_steps, 0, huge);
    check_range(c, "--lr", options.lr, 0, huge);
    check_range(c, "--warmup", (double)options.warmup, -1, huge);
    check_range(c, "--weight-decay", options.weight_decay, 0, huge);
    check_range(c, "--clip-norm", options.clip_norm, 0, huge);
    check_range(c, "--stop-after", (double)options.stop_after, 0, huge);
    check_range(c, "--save-seconds", options.save_seconds, 0, INFINITY);
    check_range(c, "--save-every", (double)options.save_every, 0, huge);
    check_that(c, options.held_out == -1 || (options.held_out >= 0 && options.held_out < 1),
               "--held-out is a share, from 0 to under 1");
    check_that(c, options.held_out == -1 || !options.eval_data,
               "give --held-out or --eval-data, not both");
    check_that(c, !options.resume || !options.overwrite, "give --resume or --overwrite, not both");
    check_that(c, options.precision >= HST_DTYPE_NONE && options.precision <= HST_BF16,
               "--precision must be f32, f16 or bf16");
    check_that(
        c, options.level == HST_LEVEL_NONE || options.level == HST_O1 || options.level == HST_O2,
        "--level must be O1 or O2");
    check_that(c,
               options.device == (hst_device)options.device &&
                   hst_device_index((hst_device)options.device) >= 0,
               "--device is no device");
    check_that(c, options.exchange >= HST_F32 && options.exchange <= HST_BF16,
               "--exchange must be f32, f16 or bf16");
    if (options.group) {
        group_accepts(c, "hst_finetune", options.group);
    }
    return options;
}

/* bf16 is the quicker where it is multiplied as it is, and a model that was trained in it may
 * overflow f16. Otherwise f16 costs the same and has three more bits. */
static hst_dtype usual_precision(hst_ctx *c, const hst_finetune_options *options,
                                 const struct language_source *source,
                                 const struct recipe *recipe) {
    const char *saved = recipe_recall(recipe, "--precision");
    for (hst_dtype dtype = HST_F32; saved && dtype <= HST_BF16; dtype++) {
        if (strcmp(saved, hst_dtype_name(dtype)) == 0) {
            return dtype;
        }
    }
    const char *isa = hst_cpu_isa(c);
    bool multiplies_bf16 = options->device != HST_CPU || (isa && strstr(isa, "bf16"));
    return multiplies_bf16 || language_source_dtype(source) == HST_BF16 ? HST_BF16 : HST_F16;
}

static void settle_precision(hst_ctx *c, hst_finetune_options *options,
                             const struct language_source *source, const struct recipe *recipe) {
    if (options->precision == HST_DTYPE_NONE) {
        options->precision =
            options->compact ? HST_BF16 : usual_precision(c, options, source, recipe);
    }
    if (options->level == HST_LEVEL_NONE) {
        options->level = options->compact  ? HST_O2
                         : options->policy ? hst_policy_level(c, options->policy)
                                           : HST_O1;
    }
    check_that(c, !options->compact || (options->precision == HST_BF16 && options->level == HST_O2),
               "--compact trains in bf16 at level O2");
    check_that(c, options->precision != HST_F32 || (options->level == HST_O1 && !options->policy),
               "--level O2 and --policy need --precision f16 or bf16");
}

static void settle_adapter(hst_ctx *c, hst_finetune_options *options,
                           const struct language_source *source) {
    if (source->adapter) {
        check_that(c,
                   (!options->lora || options->lora == source->lora.rank) &&
                       !options->lora_targets &&
                       (options->lora_alpha == 0 || options->lora_alpha == source->lora.alpha),
                   "--model is an adapter, which keeps its own --lora, --lora-alpha and "
                   "--lora-targets");
        options->lora = source->lora.rank;
        options->lora_alpha = source->lora.alpha;
    } else if (options->lora_alpha == 0) {
        options->lora_alpha = 2 * (double)options->lora;
    }
    check_that(
        c, options->lora || (options->lora_alpha == 0 && !options->lora_targets && !options->merge),
        "--lora-alpha, --lora-targets and --merge need --lora");
}

void settings_settle(hst_ctx *c, hst_finetune_options *options,
                     const struct language_source *source, const struct recipe *recipe) {
    if (!context_ok(c)) {
        return;
    }
    settle_precision(c, options, source, recipe);
    settle_adapter(c, options, source);
    if (options->lr == 0) {
        options->lr = options->lora ? ADAPTER_RATE : FULL_RATE;
    }
    if (!options->epochs && !options->max_steps) {
        options->epochs = DEFAULT_EPOCHS;
    }
}

int64_t settings_held_out(const hst_finetune_options *options, int64_t sequences) {
    if (options->held_out >= 0) {
        return min_i64((int64_t)ceil(options->held_out * (double)sequences), sequences - 1);
    }
    return options->eval_data || sequences < FEWEST_TO_HOLD_OUT_FROM
               ? 0
               : min_i64(divide_up(sequences, SMALL_SHARE), MOST_HELD_OUT);
}

int64_t settings_warmup(const hst_finetune_options *options, int64_t steps) {
    return options->warmup >= 0 ? options->warmup : min_i64(steps / SMALL_SHARE, MOST_WARMUP_STEPS);
}

static void record_integer(hst_ctx *c, struct recipe *recipe, const char *flag, int64_t value,
                           int64_t least) {
    char room[NUMBER_ROOM];
    snprintf(room, sizeof room, "%" PRId64, value);
    recipe_add(c, recipe, flag, value >= least ? room : NULL);
}

static void record_number(hst_ctx *c, struct recipe *recipe, const char *flag, double value,
                          bool is_given) {
    char room[NUMBER_ROOM];
    recipe_add(c, recipe, flag, is_given ? recipe_spell(value, room) : NULL);
}

void settings_record(hst_ctx *c, const hst_finetune_options *options, struct recipe *recipe) {
    record_integer(c, recipe, "--lora", options->lora, 1);
    record_number(c, recipe, "--lora-alpha", options->lora_alpha, options->lora_alpha > 0);
    recipe_add(c, recipe, "--lora-targets", options->lora_targets);
    record_integer(c, recipe, "--seq-len", options->seq_len, 1);
    record_integer(c, recipe, "--batch-size", options->batch_size, 1);
    record_integer(c, recipe, "--accumulate", options->accumulate, 1);
    record_number(c, recipe, "--held-out", options->held_out, options->held_out >= 0);
    record_integer(c, recipe, "--epochs", options->epochs, 1);
    record_integer(c, recipe, "--max-steps", options->max_steps, 1);
    record_number(c, recipe, "--lr", options->lr, true);
    record_integer(c, recipe, "--warmup", options->warmup, 0);
    record_number(c, recipe, "--weight-decay", options->weight_decay, true);
    record_number(c, recipe, "--clip-norm", options->clip_norm, true);
    record_integer(c, recipe, "--seed", (int64_t)options->seed, INT64_MIN);
    recipe_add(c, recipe, "--precision", hst_dtype_name((hst_dtype)options->precision));
    recipe_add(c, recipe, "--level", options->level == HST_O2 ? "O2" : "O1");
    recipe_add(c, recipe, "--compact", options->compact ? "on" : NULL);

    /* These leave the bits alone. */
    char room[NUMBER_ROOM];
    snprintf(room, sizeof room, "%" PRId64, options->eval_every);
    recipe_note(c, recipe, "--eval-every", options->eval_every ? room : NULL);
    recipe_note(c, recipe, "--recompute", options->recompute ? "on" : NULL);
    recipe_note(c, recipe, "--merge", options->merge ? "on" : NULL);
}
