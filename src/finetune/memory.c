#include "finetune/memory.h"

#include "base/text.h"
#include "core/dtype.h"
#include "distributed/group.h"
#include "ops/losses.h"
#include "training/budget.h"

#include <halfstep/autocast.h>

#include <inttypes.h>
#include <math.h>

enum {
    F32_BYTES = 4,
    LOW_BYTES = 2,
    HEAD_ROWS = 512, /* the logits of about so many are in memory at once */
    OFFERED_RANK = 8,
    SHORTEST_OFFERED = 128,
};

/* For the allocator's rounding, the blocks that it keeps, and the process itself. */
static const double MARGIN = 1.03;
static const double MERGE_MARGIN = 1.125; /* blocks of every weight's size pass through it */

static double compute_bytes(const hst_finetune_options *options) {
    return options->precision == HST_F32 ? F32_BYTES : LOW_BYTES;
}

/* Of a trained parameter, and of its gradient and the residual stream. */
static double stream_bytes(const hst_finetune_options *options) {
    return options->level == HST_O2 ? LOW_BYTES : F32_BYTES;
}

/* Weights, masters, AdamW's two moments, and on a device the 16-bit copies of f32 weights. */
static double lasting_bytes(struct demand demand, double trained) {
    const hst_finetune_options *options = &demand.options;
    double state = options->compact           ? 2 * LOW_BYTES
                   : options->level == HST_O2 ? 3 * F32_BYTES
                                              : 2 * F32_BYTES;
    double frozen = options->lora ? (double)demand.parameters * compute_bytes(options) : 0;
    bool has_copies = options->device != HST_CPU && compute_bytes(options) < stream_bytes(options);
    return frozen + trained * (stream_bytes(options) + state + (has_copies ? LOW_BYTES : 0));
}

/* What forward leaves for backward, and one block's worth of temporaries. */
static double activation_bytes(struct demand demand, double tokens) {
    const struct language_config *config = demand.config;
    const hst_finetune_options *options = &demand.options;
    double input = stream_bytes(options) * (double)config->width;
    double masks = config->residual_dropout > 0 ? 2 * (double)config->width : 0;
    double saved = (double)config->family->saved_values(config, true);
    double block = compute_bytes(options) * saved + 2 * input + masks;
    double layers = (double)config->layers;
    return tokens * (block + (options->recompute ? layers * input + block : layers * block));
}

static double live_logits(struct demand demand, double tokens) {
    double vocabulary = (double)demand.config->vocabulary;
    double block = demand.options.device == HST_CPU ? 0 : DEVICE_BLOCK_LOGITS;
    return fmin(tokens * vocabulary, fmax(HEAD_ROWS * vocabulary, block));
}

/* The held-out loss is found in f32, with one block's values and then the logits alive. */
static double measuring_bytes(struct demand demand) {
    const struct language_config *config = demand.config;
    double tokens = (double)min_i64(demand.options.batch_size, demand.held_out_count) *
                    (double)demand.held_out_seq_len;
    return F32_BYTES * (tokens * (double)config->family->saved_values(config, true) +
                        live_logits(demand, tokens));
}

/* A table is read whole, in the type that it has on disk, and is merged in f32. */
static double file_bytes(struct demand demand, double table) {
    double stored = table * (double)dtype_size(demand.stored_dtype);
    double widened = demand.stored_dtype == HST_F32 ? 0 : table * F32_BYTES;
    return demand.options.merge ? MERGE_MARGIN * (stored + widened) : stored;
}

double demand_bytes(struct demand demand) {
    const hst_group *group = demand.options.group;
    demand.options.batch_size = divide_up(demand.options.batch_size, group_size(group));
    const struct language_config *config = demand.config;
    const hst_finetune_options *options = &demand.options;
    double trained = (double)(options->lora ? demand.adapter_parameters : demand.parameters);
    double tokens = (double)options->batch_size * (double)options->seq_len;
    double table = (double)config->vocabulary * (double)config->width;
    double table_gradient = options->lora ? 0 : table * F32_BYTES;
    double gradients = trained * stream_bytes(options);
    double logits = live_logits(demand, tokens);

    /* Gradients take the place of activations as backward goes, unless earlier passes left some. */
    double earlier = options->accumulate > 1 ? gradients : 0;
    double at_head = earlier + activation_bytes(demand, tokens) +
                     fmax(2 * logits * compute_bytes(options) + table_gradient, 2 * table_gradient);

    /* At O1 the head's weight and its gradient each have a 16-bit copy too. */
    bool casts_head = !options->lora && compute_bytes(options) < stream_bytes(options);
    double at_table = gradients + (config->is_tied ? table_gradient : 0) +
                      (earlier > 0 ? table_gradient : 0) + (casts_head ? 2 * table * LOW_BYTES : 0);

    /* The table is the largest bucket, and an exchange holds that twice. */
    at_table = fmax(at_table, group_is_shared(group) ? gradients + 2 * table_gradient : 0);

    double between_steps = fmax(measuring_bytes(demand), file_bytes(demand, table));
    return MARGIN * (lasting_bytes(demand, trained) + fmax(fmax(at_head, at_table), between_steps));
}

/* A and B of each projection; a block has seven at most. */
static int64_t offered_adapter(const struct language_config *config) {
    return OFFERED_RANK * config->layers * (11 * config->width + 3 * config->hidden);
}

enum remedy {
    USE_16_BITS,
    USE_LORA,
    USE_COMPACT,
    USE_RECOMPUTE,
    USE_ONE_SEQUENCE,
    USE_SHORTER,
    REMEDY_COUNT,
};

/* Applies the remedy and appends its flags, if it is not in use yet. */
static bool apply(enum remedy remedy, struct demand *demand, struct text *flags) {
    hst_finetune_options *options = &demand->options;
    if (remedy == USE_16_BITS && options->precision == HST_F32) {
        options->precision = HST_BF16;
        text_append(flags, " --precision bf16");
    } else if (remedy == USE_LORA && !options->lora) {
        options->lora = OFFERED_RANK;
        demand->adapter_parameters = offered_adapter(demand->config);
        text_append(flags, " --lora %d", OFFERED_RANK);
    } else if (remedy == USE_COMPACT && !options->lora && !options->compact) {
        options->compact = true;
        options->precision = HST_BF16;
        options->level = HST_O2;
        text_append(flags, " --compact");
    } else if (remedy == USE_RECOMPUTE && !options->recompute) {
        options->recompute = true;
        text_append(flags, " --recompute");
    } else if (remedy == USE_ONE_SEQUENCE && options->batch_size > 1) {
        options->accumulate *= options->batch_size;
        options->batch_size = 1;
        text_append(flags, " --batch-size 1 --accumulate %" PRId64, options->accumulate);
    } else if (remedy == USE_SHORTER && options->seq_len >= 2 * SHORTEST_OFFERED) {
        options->seq_len /= 2;
        demand->held_out_seq_len = min_i64(demand->held_out_seq_len, options->seq_len);
        text_append(flags, " --seq-len %" PRId64, options->seq_len);
    } else {
        return false;
    }
    return true;
}

static void offer(struct text *advice, struct demand demand, struct text *flags) {
    text_append(advice, "\n  %9s with%s", describe_bytes(demand_bytes(demand)).text,
                flags->bytes ? flags->bytes : "");
    text_free(flags);
}

void demand_check(hst_ctx *c, struct demand demand) {
    double needed = demand_bytes(demand);
    struct text advice = {0};
    text_append(&advice, "; it would need");
    struct demand with_all = demand;
    struct text all_flags = {0};
    int offers = 0;
    for (enum remedy remedy = 0; remedy < REMEDY_COUNT; remedy++) {
        struct demand with_one = demand;
        struct text flags = {0};
        if (apply(remedy, &with_one, &flags) && demand_bytes(with_one) < needed) {
            offer(&advice, with_one, &flags);
            offers++;
        }
        text_free(&flags);
        apply(remedy, &with_all, &all_flags);
    }
    if (demand_bytes(with_all) < needed && offers != 1) {
        offer(&advice, with_all, &all_flags);
        offers++;
    }
    budget_require(c, (hst_device)demand.options.device, needed, "fine-tuning this model",
                   offers && !advice.failed ? advice.bytes : "; it takes a smaller model");
    text_free(&all_flags);
    text_free(&advice);
}
