/* What every rank of a group does in one test. The same ones run on threads and on MPI. Each gets a
 * new context and a new group of 2 to 4 ranks, and fails by leaving an error. */
#ifndef RANKS_SCENARIOS_H
#define RANKS_SCENARIOS_H

#include <halfstep/halfstep.h>

struct scenario {
    const char *name;
    void (*run)(hst_ctx *c, hst_group *group);
};

/* It ends with one that has no name. */
extern const struct scenario scenarios[];

#define require(c, condition) require_at(c, condition, #condition, __LINE__)
void require_at(hst_ctx *c, bool holds, const char *text, int line);

/* Takes the context's error away if it is this one. Otherwise one is left there. */
void require_error(hst_ctx *c, hst_status status, const char *fragment);

#endif
