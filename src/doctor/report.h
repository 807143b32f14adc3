/* A report is one JSON document. The summary and the page are both written from that. */
#ifndef DOCTOR_REPORT_H
#define DOCTOR_REPORT_H

#include "base/text.h"
#include "doctor/diagnosis.h"
#include "io/json.h"

enum {
    F16_LEAST_EXPONENT = -24,
    F16_LEAST_NORMAL_EXPONENT = -14,
    F16_EXPONENT_LIMIT = 16,
};

/* document.c. `diagnosis` may be NULL. */
json_t *document_of(hst_ctx *c, const struct diagnosis *diagnosis, const hst_census *census);

const char *fault_kind_name(enum fault_kind kind);
const char *cause_name(enum cause cause);

/* words.c: what was found, and what to do about it. */
void write_verdict(struct text *text, const struct diagnosis *diagnosis);
void write_remedy(struct text *text, const struct diagnosis *diagnosis);
void write_summary(struct text *text, const json_t *document);

/* page.c */
void write_page(struct text *page, const json_t *document);

/* A member of the document; NaN or "" if it is null or missing. */
static inline double figure_in(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static inline const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline const char *module_title(const char *path) {
    return path[0] ? path : "(top level)";
}

#endif
