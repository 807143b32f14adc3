/* The keys of a saved state that do not fit what loads it, gathered so that one message names all
 * kinds. */
#ifndef CORE_MISFITS_H
#define CORE_MISFITS_H

#include "base/text.h"
#include "core/context.h"

/* In the order in which they decide the status. */
enum misfit {
    MISFIT_MISSING,
    MISFIT_EXTRA,
    MISFIT_SIZES,
    MISFIT_TYPE,
    MISFIT_COUNT,
};

/* All zeros is none. */
struct misfits {
    struct text keys[MISFIT_COUNT];
    int64_t counts[MISFIT_COUNT];
};

/* `given` and `wanted` describe the two sides, and are NULL for a key that one of them lacks. */
void misfits_note(struct misfits *misfits, enum misfit kind, const char *key, const char *given,
                  const char *wanted);

/* Fails if there are any, and frees their texts. Unless `strict`, missing and extra keys are only
 * warned of. `owner` says what the state was for, such as "module". */
void misfits_report(hst_ctx *c, const char *origin, struct misfits *misfits, const char *owner,
                    bool strict);

#endif
