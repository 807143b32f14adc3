#include "ranks.h"

#include "interrupt.h"

#include "base/cpu.h"
#include "core/dtype.h"
#include "distributed/group.h"
#include "training/budget.h"

#include <halfstep/halfstep.h>

#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static hst_group *group; /* retained; NULL for a process alone */
static FILE *own_stderr;

const char *ranks_exchange_name(int index) {
    return dtype_fits_f32((hst_dtype)index) ? hst_dtype_name((hst_dtype)index) : NULL;
}

/* At exit, so that a mistake on the command line leaves in good order too. */
static void leave(void) {
    fflush(NULL);
    hst_release(group);
}

/* The descriptors stay, for what MPI or a crash has to say. */
static void fall_silent(void) {
    FILE *nowhere = fopen("/dev/null", "we");
    if (nowhere) {
        own_stderr = stderr;
        stdout = stderr = nowhere;
    }
}

struct place {
    uint64_t machine;
    uint64_t processors; /* of that machine, which the rank may run on */
};

static struct place own_place(void) {
    char name[256] = "";
    gethostname(name, sizeof name - 1);
    cpu_set_t allowed = {0};
    sched_getaffinity(0, sizeof allowed, &allowed);
    uint64_t machine = fingerprint_add(0, name, strlen(name));
    return (struct place){machine, fingerprint_add(machine, &allowed, sizeof allowed)};
}

static void share_machine(hst_ctx *c, struct trainer_flags *flags) {
    const struct place own = own_place();
    struct greeting greeting = {.purpose = PURPOSE_COMPARE};
    memcpy(greeting.marks, &own, sizeof own);
    if (!group_greet(c, group, &greeting)) {
        return;
    }
    int64_t neighbours = 1;
    int64_t rivals = 1;
    for (int64_t rank = 0; rank < group->size; rank++) {
        struct place theirs;
        memcpy(&theirs, group->greetings[rank].marks, sizeof theirs);
        neighbours += rank != group->rank && theirs.machine == own.machine;
        rivals += rank != group->rank && theirs.processors == own.processors;
        flags->local_rank += rank < group->rank && theirs.machine == own.machine;
    }
    flags->threads = flags->threads ? flags->threads : max_i64(cpu_default_threads() / rivals, 1);
    budget_share(neighbours);
}

/* Whether there are other ranks. */
static bool keep(hst_ctx *c, hst_group *joined) {
    if (!group_is_shared(joined)) {
        return false;
    }
    group = hst_retain(joined);
    hst_drop(c, joined);
    atexit(leave);
    if (!group_leads(group)) {
        fall_silent();
    } else if (!isatty(STDERR_FILENO)) {
        /* A launcher merges the two streams as their bytes come, even in the midst of a line. */
        setvbuf(stderr, NULL, _IOLBF, 0);
    }
    return true;
}

void ranks_join(hst_ctx *c, struct trainer_flags *flags) {
    if (!c) {
        return;
    }
    /* It may bring a transport. If it fails, trainer_open_device() finds that again, and by then
     * the other ranks can be told. */
    if (flags->plugin && hst_plugin_load(c, flags->plugin) != HST_OK) {
        hst_error_clear(c);
    }
    hst_group_options options;
    hst_group_options_init(&options, sizeof options);
    options.timeout = flags->timeout;
    if (keep(c, hst_group_join_with(c, &options))) {
        flags->group = group;
        share_machine(c, flags);
    }
}

void ranks_share_mistake(const char *command, const char *format, va_list arguments) {
    bool is_shared = strcmp(command, "train") == 0 || strcmp(command, "finetune") == 0;
    hst_ctx *c = is_shared ? hst_ctx_new() : NULL;
    if (c && (group || keep(c, hst_group_join(c)))) {
        error_vset(&c->error, HST_ERR_ARGUMENT, NULL, format, arguments);
        ranks_finish(c);
    }
    hst_ctx_free(c);
}

int64_t ranks_count(void) {
    return group ? group->size : 1;
}

bool ranks_interrupted(hst_ctx *c) {
    bool is_any = group_any(c, group, interrupt_pending());
    if (is_any) {
        interrupt_adopt(SIGINT);
    }
    return is_any;
}

void ranks_finish(hst_ctx *c) {
    group_agree(c, group);
    if (own_stderr && group->standing == GROUP_BROKEN) {
        stderr = own_stderr;
    }
}
