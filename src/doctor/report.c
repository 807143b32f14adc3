#include "doctor/report.h"

#include "io/draft.h"

#include <stdlib.h>

struct hst_report {
    struct object object;
    json_t *document;
    char *json;
    struct text summary;
    hst_finding finding; /* its strings are the document's; `kind` is NULL if there is none */
    hst_policy *policy;  /* NULL for a census's */
};

static void destroy_report(void *object) {
    hst_report *report = object;
    json_decref(report->document);
    free(report->json);
    text_free(&report->summary);
    object_release(report->policy);
}

static struct object_class report_class = {
    .name = "report", .size = sizeof(hst_report), .destroy = destroy_report};

static bool is_whole(hst_ctx *c, const char *origin, const struct text *text) {
    if (text->failed) {
        context_fail(c, HST_ERR_NO_MEMORY, origin, "out of memory for a report");
    }
    return context_ok(c);
}

hst_report *report_new(hst_ctx *c, const struct diagnosis *diagnosis, hst_census *census) {
    static const char origin[] = "the doctor's report";
    hst_scope scope = scope_begin_bookkeeping(c, false);
    hst_report *report = scope_adopt(c, object_new(c, &report_class, origin));
    if (report) {
        report->document = document_of(c, diagnosis, census);
        report->json = print_json(c, origin, report->document);
        write_summary(&report->summary, report->document);
        report->policy = diagnosis ? object_retain(diagnosis->repair.policy) : NULL;
    }
    if (report && is_whole(c, origin, &report->summary) && diagnosis &&
        diagnosis->kind != FAULT_NONE) {
        const json_t *found =
            json_object_get(json_object_get(report->document, "diagnosis"), "finding");
        report->finding =
            (hst_finding){sizeof(hst_finding),      text_in(found, "kind"), text_in(found, "cause"),
                          text_in(found, "module"), text_in(found, "op"),   text_in(found, "phase"),
                          diagnosis->magnitude};
    }
    return hst_scope_return(c, scope, report);
}

hst_report *hst_census_report(hst_ctx *c, hst_census *census) {
    if (!context_accepts(c, __func__, "census", census, &census_class)) {
        return NULL;
    }
    hst_scope scope = hst_scope_begin(c);
    if (scope) {
        modes_set_observer(c, NULL); /* the census may be in force */
    }
    return hst_scope_return(c, scope, report_new(c, NULL, census));
}

static bool accepts(hst_ctx *c, const char *origin, const hst_report *report) {
    return context_accepts(c, origin, "report", report, &report_class);
}

const hst_finding *hst_report_finding(hst_ctx *c, hst_report *report) {
    return accepts(c, __func__, report) && report->finding.kind ? &report->finding : NULL;
}

hst_policy *hst_report_policy(hst_ctx *c, hst_report *report) {
    if (accepts(c, __func__, report) && !report->policy) {
        context_fail(c, HST_ERR_STATE, __func__, "the report is of a census, and has no diagnosis");
    }
    return context_ok(c) ? scope_share(c, report->policy) : NULL;
}

const char *hst_report_summary(hst_ctx *c, hst_report *report) {
    return accepts(c, __func__, report) ? report->summary.bytes : NULL;
}

const char *hst_report_json(hst_ctx *c, hst_report *report) {
    return accepts(c, __func__, report) ? report->json : NULL;
}

hst_status hst_report_save_html(hst_ctx *c, hst_report *report, const char *path) {
    if (!accepts(c, __func__, report) || !context_accepts_pointer(c, __func__, "path", path)) {
        return hst_error(c);
    }
    struct text page = {0};
    write_page(&page, report->document);
    if (is_whole(c, __func__, &page)) {
        draft_save(c, path, page.bytes, page.length);
    }
    text_free(&page);
    return hst_error(c);
}
