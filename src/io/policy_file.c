/* Policies in files. */
#include "autocast/policy.h"
#include "io/draft.h"
#include "io/reader.h"

#include <stdlib.h>

enum {
    /* Room for thousands of rules. Something larger was named by mistake, and is not read. */
    MAX_POLICY_BYTES = 1 << 20
};

hst_policy *hst_policy_load(hst_ctx *c, const char *path) {
    if (!context_accepts_pointer(c, __func__, "path", path)) {
        return NULL;
    }
    struct reader *reader = reader_open(c, path);
    char *text = context_allocate(c, __func__, MAX_POLICY_BYTES + 1, 1);
    int64_t length = text ? reader_read(c, reader, text, MAX_POLICY_BYTES + 1) : 0;
    reader_close(reader);
    if (length > MAX_POLICY_BYTES) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is no policy: it is larger than 1 MiB", path);
    }
    hst_policy *policy = context_ok(c) ? policy_parse(c, __func__, path, text, length) : NULL;
    free(text);
    return policy;
}

hst_status hst_policy_save(hst_ctx *c, hst_policy *policy, const char *path) {
    if (!policy_accepts(c, __func__, policy) ||
        !context_accepts_pointer(c, __func__, "path", path)) {
        return hst_error(c);
    }
    if (policy->json.length > MAX_POLICY_BYTES) {
        return context_fail(c, HST_ERR_UNSUPPORTED, __func__,
                            "the policy is larger than the 1 MiB that can be loaded");
    }
    return draft_save(c, path, policy->json.bytes, policy->json.length);
}
