/* Finding the transport that a new group goes by. */
#include "core/options.h"
#include "dispatch/pending.h"
#include "distributed/group.h"
#include "plugin/bundled.h"

#include <inttypes.h>
#include <stdlib.h>

/* They are kept for as long as the process lives. */
struct registered {
    struct pending pending; /* first, for settle() */
    hst_transport table;
    struct registered *older;
};

static struct registered *_Atomic newest;

static void settle(struct pending *pending, bool keep) {
    struct registered *registered = (struct registered *)pending;
    if (!keep) {
        free(registered);
        return;
    }
    registered->older = newest;
    while (!atomic_compare_exchange_weak(&newest, &registered->older, registered)) {
    }
}

hst_status hst_transport_register(hst_ctx *c, const hst_transport *transport) {
    hst_transport table = {0};
    if (context_accepts_pointer(c, __func__, "transport", transport) &&
        options_read(c, __func__, &table, sizeof table, transport) &&
        !(table.join && table.start && table.test && table.leave)) {
        context_fail(c, HST_ERR_ARGUMENT, __func__,
                     "the transport must have join, start, test and leave");
    }
    struct registered *registered = context_allocate(c, __func__, 1, sizeof *registered);
    if (registered) {
        *registered = (struct registered){.pending.settle = settle, .table = table};
        pending_add(c, &registered->pending);
    }
    return hst_error(c);
}

/* The processes that MPICH's or Open MPI's launcher, or Slurm's on their behalf, has started. */
static int64_t launched_count(void) {
    const char *text = getenv("OMPI_COMM_WORLD_SIZE");
    text = text ? text : getenv("PMI_SIZE");
    text = text || !getenv("PMIX_RANK") ? text : getenv("SLURM_STEP_NUM_TASKS");
    return text ? strtoll(text, NULL, 10) : 1;
}

static const hst_group_options default_options = {.timeout = 600};

void hst_group_options_init(hst_group_options *options, size_t size) {
    options_init(options, size, &default_options, sizeof default_options);
}

hst_group *hst_group_join_with(hst_ctx *c, const hst_group_options *options) {
    static const char origin[] = "hst_group_join";
    hst_group_options chosen = default_options;
    if (options_read(c, origin, &chosen, sizeof chosen, options) && !(chosen.timeout > 0)) {
        context_fail(c, HST_ERR_ARGUMENT, origin, "the timeout must be positive, but is %g",
                     chosen.timeout);
    }
    int64_t launched = launched_count();
    if (context_ok(c) && launched > 1 && !newest) {
        bundled_load(c, "mpi", "MPI", "MPICH or Open MPI");
    }
    const struct registered *registered = newest;
    hst_group *group = group_open(c, registered ? &registered->table : NULL, chosen.timeout);

    /* Each would otherwise train by itself, and all would write the same files. */
    if (group && launched > 1 && group->size == 1) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "the launcher started %" PRId64
                     " processes, but MPI sees only this one; use the mpiexec of the MPI that "
                     "Halfstep was built with",
                     launched);
    }
    return context_ok(c) ? group : NULL;
}

hst_group *hst_group_join(hst_ctx *c) {
    return hst_group_join_with(c, NULL);
}
