#include "core/misfits.h"

#include <inttypes.h>

static const struct {
    const char *heading;
    hst_status status;
} kinds[MISFIT_COUNT] = {
    [MISFIT_MISSING] = {"missing", HST_ERR_NOT_FOUND},
    [MISFIT_EXTRA] = {"extra", HST_ERR_NOT_FOUND},
    [MISFIT_SIZES] = {"other sizes", HST_ERR_SHAPE},
    [MISFIT_TYPE] = {"wrong type", HST_ERR_TYPE},
};

enum {
    KEYS_NAMED_PER_KIND = 4
};

void misfits_note(struct misfits *misfits, enum misfit kind, const char *key, const char *given,
                  const char *wanted) {
    int64_t earlier = misfits->counts[kind]++;
    if (earlier < KEYS_NAMED_PER_KIND) {
        text_append(&misfits->keys[kind], "%s\"%s\"", earlier ? ", " : "", key);
    }
    if (earlier < KEYS_NAMED_PER_KIND && wanted) {
        text_append(&misfits->keys[kind], " (%s for %s)", given, wanted);
    }
}

void misfits_report(hst_ctx *c, const char *origin, struct misfits *misfits, const char *owner,
                    bool strict) {
    hst_status status = HST_OK;
    struct text report = {0};
    for (int kind = 0; kind < MISFIT_COUNT; kind++) {
        int64_t count = misfits->counts[kind];
        struct text *keys = &misfits->keys[kind];
        if (count > KEYS_NAMED_PER_KIND) {
            text_append(keys, " and %" PRId64 " more", count - KEYS_NAMED_PER_KIND);
        }
        if (count > 0 && !keys->failed) {
            text_append(&report, "; %s: %s", kinds[kind].heading, keys->bytes);
        }
        if (count > 0 && status == HST_OK && (strict || kind >= MISFIT_SIZES)) {
            status = kinds[kind].status;
        }
        report.failed = report.failed || keys->failed;
        text_free(keys);
    }
    if (report.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, origin,
                     "out of memory: cannot list the keys that do not fit");
    } else if (status != HST_OK) {
        context_fail(c, status, origin, "the state does not fit the %s%s", owner, report.bytes);
    } else if (report.bytes) {
        context_warn(c, origin, "the state fits the %s in part%s", owner, report.bytes);
    }
    text_free(&report);
}
