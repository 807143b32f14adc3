/* The command as one of several processes that a launcher has started. Rank 0 alone prints. */
#ifndef CLI_RANKS_H
#define CLI_RANKS_H

#include "trainer_flags.h"

#include "base/compiler.h"

#include <stdarg.h>

/* clang-format off */
#define RANK_FLAGS(flags) \
    {"--exchange", NULL, "the type that gradients travel between ranks in", .otherwise = "f32", \
     .bearing = FLAG_IS_KEPT, .choice = &(flags)->exchange, .choices = ranks_exchange_name}, \
    {"--timeout", "S", "end the job once a rank keeps the others waiting S seconds", "600", \
     .bearing = FLAG_IS_FREE, .positive = &(flags)->timeout}
/* clang-format on */

/* The choices are numbered as the types are. */
const char *ranks_exchange_name(int index);

/* Call it before trainer_open_device(). It sets the flags' group, and shares this machine's
 * processors, memory and devices among the ranks that are on it. */
void ranks_join(hst_ctx *c, struct trainer_flags *flags);

/* Before a mistake on the command line is printed: if the command is one that ranks share, it tells
 * the others, which would wait for this one in MPI's start, and leaves the printing to rank 0. */
void ranks_share_mistake(const char *command, const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);

/* 1 for a process alone. */
int64_t ranks_count(void);

/* Whether any rank has noted a signal, which all then have. Every rank must ask at the same point.
 */
bool ranks_interrupted(hst_ctx *c);

/* After the command: all ranks fail if any has, and one is left to say why. */
void ranks_finish(hst_ctx *c);

#endif
