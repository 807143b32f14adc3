/* A report in sentences. */
#include "core/list.h"
#include "doctor/report.h"

#include <halfstep/tensor.h>

static const double NOTABLE_LOSS = 0.1; /* the share of a parameter's updates */

static void write_place(struct text *text, const struct source *culprit, bool opens_sentence) {
    if (culprit->phase == HST_PHASE_BACKWARD) {
        text_append(text, "%she backward of ", opens_sentence ? "T" : "t");
    }
    text_append_printable(text, culprit->op);
    text_append(text, culprit->module[0] ? " in " : " at the top level");
    text_append_printable(text, culprit->module);
}

static void write_overflow(struct text *text, const struct diagnosis *d) {
    const struct source *culprit = &d->culprit;
    if (d->cause == CAUSE_BAD_INPUT) {
        text_append(text, "%s of ", culprit->kind == SOURCE_WEIGHT ? "A weight" : "An input");
        write_place(text, culprit, false);
        text_append(text, " holds a NaN or an infinity that no op made.");
        return;
    }
    write_place(text, culprit, true);
    if (d->cause == CAUSE_IN_F32_TOO) {
        text_append(text, " makes %s from %s, in f32 too.",
                    culprit->is_negative ? "-inf" : "a NaN or an infinity",
                    culprit->follows_mask ? "masked inputs" : "finite inputs");
        return;
    }
    text_append(text, " is the first to make a value that is not finite, in %s",
                hst_dtype_name(culprit->result));
    if (culprit->input != HST_DTYPE_NONE) {
        text_append(text, " from finite %s", hst_dtype_name(culprit->input));
    }
    if (culprit->phase == HST_PHASE_BACKWARD) {
        text_append(text, ", at a loss scale of %.9g", d->first.scale);
    }
    text_append(text, ".");
    if (!isnan(d->magnitude)) {
        text_append(text, " In f32 its result reaches %.3g", d->magnitude);
        text_append(text, d->patient->dtype != HST_F16 ? "."
                          : d->magnitude >= F16_OVERFLOW
                              ? ", and f16 ends at 65504."
                              : ", so it is an operand that 16 bits cannot hold.");
    }
    if (d->outcome.is_absorbed) {
        text_append(text, " A later op hides it, so the loss is finite but wrong.");
    }
}

static void write_closeness(struct text *text, const struct diagnosis *d) {
    if (d->outcome.lost >= 0 && d->kind != FAULT_NONE) {
        const char *name = d->patient->parameters->entries[d->outcome.lost].name;
        text_append(text, " The gradient of ");
        text_append_printable(text, name ? name : "a parameter");
        text_append(text, " is lost.");
    }
    text_append(text, " The gradient's cosine with f32's is %.4f.", d->outcome.cosine);
}

void write_verdict(struct text *text, const struct diagnosis *d) {
    switch (d->kind) {
    case FAULT_OVERFLOW:
        write_overflow(text, d);
        return;
    case FAULT_UNDERFLOW:
        text_append(text, "Gradients underflow at a loss scale of %.9g", d->first.scale);
        if (d->culprit.phase == HST_PHASE_BACKWARD) {
            text_append(text, ", first in ");
            write_place(text, &d->culprit, false);
            text_append(text, ", where they reach only %.3g", d->magnitude);
        }
        text_append(text, ".");
        break;
    case FAULT_ROUNDING:
        text_append(text, "All is finite, but rounding spoils the result, most of all at ");
        write_place(text, &d->culprit, false);
        text_append(text, ".");
        break;
    default:
        text_append(text, "Nothing is wrong with this batch in %s.",
                    hst_dtype_name(d->patient->dtype));
    }
    write_closeness(text, d);
}

static void write_rules_remedy(struct text *text, const struct diagnosis *d) {
    const struct repair *repair = &d->repair;
    bool is_forward = d->kind == FAULT_OVERFLOW && d->culprit.phase == HST_PHASE_FORWARD;
    text_append(text, "%s, so it needs f32. ",
                is_forward ? "No loss scale can help in forward" : "No loss scale is enough");
    if (repair->outcome.has_culprit) {
        text_append(text,
                    "No rule mends it either; look for a cast to 16 bits in the model's own code, "
                    "or an op that writes into a 16-bit tensor.");
        return;
    }
    text_append(text, "Under the proposed rules");
    if (repair->scale != d->first.scale) {
        text_append(text, " and a loss scale of %.9g", repair->scale);
    }
    text_append(
        text, " the batch is finite, %s the gradient's cosine with f32's is %.4f",
        outcome_is_good(&repair->outcome) ? "and" : "but still inexact:", repair->outcome.cosine);
    if (!isnan(repair->low_share)) {
        text_append(text, ", with %.1f%% of the products' FLOPs in 16 bits",
                    100 * repair->low_share);
    }
    text_append(text, ".");
}

void write_remedy(struct text *text, const struct diagnosis *d) {
    if (d->kind == FAULT_NONE) {
        return;
    }
    if (d->cause == CAUSE_NEEDS_F32) {
        write_rules_remedy(text, d);
    } else if (d->cause == CAUSE_SCALE_TOO_HIGH || d->cause == CAUSE_SCALE_TOO_LOW) {
        text_append(
            text,
            "A %s loss scale mends it, with no rule: %.9g does, and a gradient scaler finds one.",
            d->cause == CAUSE_SCALE_TOO_HIGH ? "lower" : "higher", d->repair.scale);
    } else if (d->culprit.kind == SOURCE_WEIGHT) {
        text_append(text,
                    "Precision is not the cause. Go back to a checkpoint from before it appeared.");
    } else if (d->cause == CAUSE_BAD_INPUT) {
        text_append(text, "Precision is not the cause. Look at the data.");
    } else {
        text_append(text, "Precision is not the cause. Look %s.",
                    d->culprit.follows_mask && op_takes_masks(d->culprit.op)
                        ? "for a row that is wholly masked"
                        : "at what that op is given, and at the learning rate");
    }
}

/* The summary */

/* The site whose 16-bit flow has the least of `key` times `sign`. */
static void write_extreme(struct text *text, const json_t *sites, const char *direction,
                          const char *key, double sign) {
    const json_t *chosen = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < json_array_size(sites); i++) {
        const json_t *flow = json_object_get(json_array_get(sites, i), direction);
        if (json_is_true(json_object_get(flow, "has_16_bits")) &&
            sign * figure_in(flow, key) < least) {
            least = sign * figure_in(flow, key);
            chosen = json_array_get(sites, i);
        }
    }
    if (chosen) {
        text_append(text,
                    sign > 0 ? "least headroom in f16, %s: %.3gx, at "
                             : "most underflow in f16, %s: %.1f%%, at ",
                    direction, sign > 0 ? least : -100 * least);
        text_append_printable(text, text_in(chosen, "op"));
        text_append(text, " in ");
        text_append_printable(text, module_title(text_in(chosen, "module")));
        text_append(text, "\n");
    }
}

static void write_parameters(struct text *text, const json_t *parameters, bool of_updates) {
    int count = 0;
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        const json_t *row = json_array_get(parameters, i);
        bool is_listed = of_updates ? figure_in(row, "lost_updates") >= NOTABLE_LOSS
                                    : json_is_false(json_object_get(row, "has_gradient"));
        if (is_listed && count++ < 3) {
            text_append(text, count > 1    ? ", "
                              : of_updates ? "updates lost to rounding: "
                                           : "no gradient: ");
            text_append_printable(text, text_in(row, "name"));
            if (of_updates) {
                text_append(text, " (%.0f%%)", 100 * figure_in(row, "lost_updates"));
            }
        }
    }
    if (count > 3) {
        text_append(text, " and %d more", count - 3);
    }
    text_append(text, "%s", count ? "\n" : "");
}

void write_summary(struct text *text, const json_t *document) {
    const json_t *diagnosis = json_object_get(document, "diagnosis");
    const json_t *sites = json_object_get(document, "census");
    text_append(text, "%s", "");
    for (int i = 0; i < 2; i++) {
        const char *sentences = text_in(diagnosis, i == 0 ? "verdict" : "remedy");
        text_append(text, "%s%s", sentences, sentences[0] ? "\n" : "");
    }
    write_extreme(text, sites, "values", "headroom", 1);
    write_extreme(text, sites, "gradients", "headroom", 1);
    write_extreme(text, sites, "gradients", "underflow", -1);
    write_parameters(text, json_object_get(document, "parameters"), false);
    write_parameters(text, json_object_get(document, "parameters"), true);
}
