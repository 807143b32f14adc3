/* The JSON of a report, which docs/doctor.md describes. */
#include "core/list.h"
#include "doctor/report.h"

#include <halfstep/autocast.h>
#include <halfstep/tensor.h>

#include <stdlib.h>

static const char origin[] = "the doctor's report";

const char *fault_kind_name(enum fault_kind kind) {
    return (const char *[]){"none", "overflow", "underflow", "rounding"}[kind];
}

const char *cause_name(enum cause cause) {
    return (const char *[]){"scale_too_high", "scale_too_low", "needs_f32", "in_f32_too",
                            "bad_input"}[cause];
}

static json_t *type_name(hst_dtype dtype) {
    return dtype == HST_DTYPE_NONE ? json_null() : json_string(hst_dtype_name(dtype));
}

static json_t *words_of(void (*write)(struct text *, const struct diagnosis *),
                        const struct diagnosis *diagnosis) {
    struct text text = {0};
    write(&text, diagnosis);
    json_t *words = text.failed ? NULL : json_any_text(text.bytes ? text.bytes : "");
    text_free(&text);
    return words;
}

/* The census */

static json_t *flow_json(hst_ctx *c, const struct flow *flow) {
    if (flow_is_empty(flow)) {
        return json_null();
    }
    struct histogram found = histogram_read(c, flow->low ? flow->low : flow->wide);
    int first = 0;
    int end = BIN_ZERO;
    for (; end > 0 && found.at[end - 1] == 0; end--) {
    }
    for (; first < end && found.at[first] == 0; first++) {
    }
    json_t *counts = json_array();
    for (int bin = first; bin < end; bin++) {
        append_json(c, origin, counts, json_integer(found.at[bin]));
    }
    double largest = histogram_largest(&found);
    double tiny = (double)histogram_below(&found, F16_LEAST_NORMAL_EXPONENT);
    /* clang-format off */
    return json_pack("{sb si so sI sI sI so so so}",
        "has_16_bits", flow->low != NULL,
        "first_exponent", first - EXPONENT_BIAS,
        "counts", counts,
        "zeros", (json_int_t)found.at[BIN_ZERO],
        "nans", (json_int_t)found.at[BIN_NAN],
        "infinities", (json_int_t)(histogram_non_finite(&found) - found.at[BIN_NAN]),
        "largest", json_figure(largest),
        "headroom", json_figure(F16_OVERFLOW / largest),
        "underflow", json_figure(tiny / (double)histogram_below(&found, INT16_MAX)));
    /* clang-format on */
}

static json_t *site_json(hst_ctx *c, const struct site *site) {
    json_t *calls = json_object();
    for (hst_dtype dtype = 0; dtype < (hst_dtype)DTYPE_COUNT; dtype++) {
        if (site->calls[dtype] > 0) {
            put_json(c, origin, calls, hst_dtype_name(dtype), json_integer(site->calls[dtype]));
        }
    }
    return json_pack("{so so so so so}", "module", json_any_text(site->module), "op",
                     json_any_text(site->op), "calls", calls, "values", flow_json(c, &site->values),
                     "gradients", flow_json(c, &site->gradients));
}

static json_t *curve_json(hst_ctx *c, const struct curve *curve) {
    json_t *points = json_array();
    for (int64_t i = 0; i < divide_up(curve->steps, curve->span); i++) {
        const struct point *point = &curve->points[i];
        append_json(c, origin, points,
                    json_pack("{so so sI}", "loss",
                              json_figure(point->loss_sum / (double)point->finite), "scale",
                              json_figure(point->least_scale), "skipped",
                              (json_int_t)point->skipped));
    }
    return json_pack("{sI sI so}", "steps", (json_int_t)curve->steps, "span",
                     (json_int_t)curve->span, "points", points);
}

/* What either of them knows of each parameter. */
static json_t *parameters_json(hst_ctx *c, const struct diagnosis *diagnosis,
                               const hst_census *census) {
    const hst_list *named = diagnosis ? diagnosis->patient->parameters : census->parameters;
    const hst_list *gradients = diagnosis ? diagnosis->patient->gradients : NULL;
    json_t *rows = json_array();
    for (int64_t i = 0; i < named->count; i++) {
        struct parameter_tally tally = {0};
        bool is_known = gradients != NULL;
        for (int64_t j = 0; census->optimizer_calls > 0 && j < census->parameters->count; j++) {
            if (list_tensor_at(census->parameters, j) == list_tensor_at(named, i)) {
                tally = census->tallies[j];
                is_known = true;
            }
        }
        bool has_gradient = tally.has_gradient || (gradients && list_tensor_at(gradients, i));
        /* clang-format off */
        append_json(c, origin, rows, json_pack("{so so so so}",
            "name", json_any_text(named->entries[i].name ? named->entries[i].name : ""),
            "has_gradient", is_known ? json_boolean(has_gradient) : json_null(),
            "gradient_error", json_figure(diagnosis ? diagnosis->first.gradient_errors[i] : NAN),
            "lost_updates", json_figure((double)tally.lost_updates / (double)tally.updates)));
        /* clang-format on */
    }
    return rows;
}

/* The diagnosis */

static int most_added_first(const void *left, const void *right) {
    const struct drift_step *a = *(const struct drift_step *const *)left;
    const struct drift_step *b = *(const struct drift_step *const *)right;
    return a->added != b->added ? (a->added < b->added) - (a->added > b->added) : (a > b) - (a < b);
}

/* Each module once, by its op that adds the most. */
static json_t *comparison_json(hst_ctx *c, const struct drift *drift) {
    json_t *rows = json_array();
    const struct drift_step **steps = scope_allocate(c, origin, drift->compared, sizeof(void *));
    if (!steps) {
        return rows;
    }
    for (int64_t i = 0; i < drift->compared; i++) {
        steps[i] = &drift->steps[i];
    }
    qsort(steps, (size_t)drift->compared, sizeof(void *), most_added_first);
    struct keyed listed = {0};
    for (int64_t i = 0; i < drift->compared && steps[i]->added > 0; i++) {
        if (keyed_get(&listed, key_of(steps[i]->module)) < 0) {
            keyed_set(c, &listed, key_of(steps[i]->module), i);
            /* clang-format off */
            append_json(c, origin, rows, json_pack("{so so so so}",
                "module", json_any_text(steps[i]->module),
                "op", json_any_text(op_title(op_of_handle(steps[i]->op))),
                "added_error", json_figure(steps[i]->added),
                "error", json_figure(steps[i]->error)));
            /* clang-format on */
        }
    }
    keyed_free(&listed);
    return rows;
}

static json_t *finding_json(const struct diagnosis *d) {
    /* clang-format off */
    return d->kind == FAULT_NONE ? json_null() : json_pack("{ss ss so so ss so so so}",
        "kind", fault_kind_name(d->kind),
        "cause", cause_name(d->cause),
        "module", json_any_text(d->culprit.module),
        "op", json_any_text(d->culprit.op),
        "phase", hst_phase_name(d->culprit.phase),
        "input_type", type_name(d->culprit.input),
        "result_type", type_name(d->culprit.result),
        "magnitude", json_figure(d->magnitude));
    /* clang-format on */
}

static json_t *repair_json(hst_ctx *c, const struct repair *repair) {
    const char *policy = hst_policy_json(c, repair->policy);
    /* clang-format off */
    return json_pack("{sb so so so so}",
        "is_good", outcome_is_good(&repair->outcome),
        "scale", json_figure(repair->scale),
        "cosine", json_figure(repair->outcome.cosine),
        "low_flops", json_figure(repair->low_share),
        "policy", policy ? parse_json_object(c, origin, "policy", policy, strlen(policy)) : NULL);
    /* clang-format on */
}

static json_t *diagnosis_json(hst_ctx *c, const struct diagnosis *d) {
    /* clang-format off */
    return json_pack("{so so so ss so so so so sI so so}",
        "verdict", words_of(write_verdict, d),
        "remedy", words_of(write_remedy, d),
        "finding", finding_json(d),
        "dtype", hst_dtype_name(d->patient->dtype),
        "scale", json_figure(d->first.scale),
        "loss", json_figure(d->outcome.loss),
        "loss_in_f32", json_figure(d->loss_in_f32),
        "cosine", json_figure(d->outcome.cosine),
        "passes", (json_int_t)d->patient->passes,
        "repair", repair_json(c, &d->repair),
        "comparison", comparison_json(c, &d->patient->drift));
    /* clang-format on */
}

json_t *document_of(hst_ctx *c, const struct diagnosis *diagnosis, const hst_census *census) {
    json_t *document = json_object();
    put_json(c, origin, document, "version", json_integer(1));
    put_json(c, origin, document, "diagnosis",
             diagnosis ? diagnosis_json(c, diagnosis) : json_null());
    put_json(c, origin, document, "curve", curve_json(c, &census->curve));
    put_json(c, origin, document, "parameters", parameters_json(c, diagnosis, census));
    json_t *sites = put_json(c, origin, document, "census", json_array());
    for (int64_t i = 0; i < census->site_count; i++) {
        if (!flow_is_empty(&census->sites[i].values) ||
            !flow_is_empty(&census->sites[i].gradients)) {
            append_json(c, origin, sites, site_json(c, &census->sites[i]));
        }
    }
    return document;
}
