/* The state of a handle: its members' and its wrapper's, each under a prefix. */
#include "base/text.h"
#include "core/list.h"
#include "core/misfits.h"
#include "optim/optim.h"
#include "optim/state.h"

#include <halfstep/autograd.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct prefix {
    char text[32];
};

/* The parts are the members and then the wrapper. A lone member has no prefix. */
static int64_t part_count(const hst_optim *optim) {
    return optim->members.count + (optim->wrapping != NULL);
}

static struct prefix prefix_of(const hst_optim *optim, int64_t part) {
    struct prefix prefix = {""};
    if (optim->wrapping && part == optim->members.count) {
        snprintf(prefix.text, sizeof prefix.text, "%s", optim->wrapping->prefix);
    } else if (optim->members.count > 1) {
        snprintf(prefix.text, sizeof prefix.text, "members.%" PRId64 ".", part);
    }
    return prefix;
}

static void append_under(hst_ctx *c, const char *origin, hst_list *state, struct prefix prefix,
                         const hst_list *part) {
    for (int64_t i = 0; part && i < part->count && context_ok(c); i++) {
        struct text key = {0};
        text_append(&key, "%s%s", prefix.text, part->entries[i].name);
        if (key.failed) {
            context_fail(c, HST_ERR_NO_MEMORY, origin, "out of memory: cannot make a key");
        }
        hst_list_append(c, state, key.bytes, &part->entries[i].value);
        text_free(&key);
    }
}

hst_list *optim_state(hst_ctx *c, const char *origin, hst_optim *optim, bool copies) {
    hst_scope scope = hst_scope_begin(c);
    hst_list *state = hst_list_new(c);
    for (int64_t i = 0; i < optim->members.count; i++) {
        append_under(c, origin, state, prefix_of(optim, i),
                     optimizer_state(c, origin, optim->members.at[i], copies));
    }
    if (optim->wrapping) {
        append_under(c, origin, state, prefix_of(optim, optim->members.count),
                     optim->wrapping->state(c, optim));
    }
    return hst_scope_return(c, scope, state);
}

/* One list for each part, with the prefixes taken off. The last part is tried first, since the
 * first may have none. */
static hst_list **split(hst_ctx *c, const char *origin, const hst_optim *optim,
                        const hst_list *state) {
    hst_list **parts = scope_allocate(c, origin, part_count(optim), sizeof(void *));
    for (int64_t part = 0; parts && part < part_count(optim); part++) {
        parts[part] = hst_list_new(c);
    }
    struct misfits misfits = {0};
    for (int64_t i = 0; parts && i < state->count && context_ok(c); i++) {
        const char *key = state->entries[i].name ? state->entries[i].name : "";
        int64_t part = part_count(optim);
        while (--part >= 0) {
            struct prefix prefix = prefix_of(optim, part);
            if (strncmp(key, prefix.text, strlen(prefix.text)) == 0) {
                hst_list_append(c, parts[part], key + strlen(prefix.text),
                                &state->entries[i].value);
                break;
            }
        }
        if (part < 0) {
            misfits_note(&misfits, MISFIT_EXTRA, key, NULL, NULL);
        }
    }
    misfits_report(c, origin, &misfits, "joined optimizers", true);
    return context_ok(c) ? parts : NULL;
}

struct optim_loading {
    hst_optim *optim;
    struct optimizer **prepared; /* one for each member */
    void *of_wrapper;
};

struct optim_loading *optim_prepare_load(hst_ctx *c, const char *origin, hst_optim *optim,
                                         hst_list *state, bool copies) {
    int64_t count = optim->members.count;
    hst_list **parts = split(c, origin, optim, state);
    /* A member takes over only tensors that its part alone holds. */
    for (int64_t i = 0; !copies && i < state->count; i++) {
        value_clear(&state->entries[i].value);
    }
    struct optim_loading *loading = scope_allocate(c, origin, 1, sizeof *loading);
    struct optimizer **prepared = scope_allocate(c, origin, count, sizeof(void *));
    if (!parts || !loading || !prepared) {
        return NULL;
    }
    *loading = (struct optim_loading){.optim = optim, .prepared = prepared};
    for (int64_t i = 0; i < count && context_ok(c); i++) {
        prepared[i] = optimizer_prepare_load(c, origin, optim->members.at[i], parts[i], copies);
    }
    if (optim->wrapping) {
        loading->of_wrapper = optim->wrapping->prepare_load(c, origin, optim, parts[count]);
    }
    return context_ok(c) ? loading : NULL;
}

void optim_commit_load(struct optim_loading *loading) {
    const hst_optim *optim = loading->optim;
    for (int64_t i = 0; i < optim->members.count; i++) {
        optimizer_commit_load(optim->members.at[i], loading->prepared[i]);
    }
    if (optim->wrapping) {
        optim->wrapping->commit_load(loading->of_wrapper);
    }
}

hst_list *hst_optim_state(hst_ctx *c, hst_optim *optim) {
    if (!optim_accepts(c, __func__, optim)) {
        return NULL;
    }
    hst_scope scope = scope_begin_bookkeeping(c, false);
    return hst_scope_return(c, scope, optim_state(c, __func__, optim, true));
}

hst_status hst_optim_load_state(hst_ctx *c, hst_optim *optim, hst_list *state) {
    if (optim_accepts(c, __func__, optim) &&
        context_accepts(c, __func__, "state", state, &list_class)) {
        hst_scope scope = scope_begin_bookkeeping(c, false);
        struct optim_loading *loading = optim_prepare_load(c, __func__, optim, state, true);
        if (loading) {
            optim_commit_load(loading);
        }
        hst_scope_end(c, scope);
    }
    return hst_error(c);
}
