/* The flags of a run that is saved, and how a command's flags enter its recipe and come back. */
#ifndef CLI_RUN_FLAGS_H
#define CLI_RUN_FLAGS_H

#include "flags.h"

#include "training/run.h"

/* clang-format off */
#define RUN_FLAGS(settings) \
    {"--out", "DIR", "keep the weights and a checkpoint in this folder", \
     .bearing = FLAG_IS_FREE, .text = &(settings)->out}, \
    {"--resume", NULL, "continue the run in --out, with its flags, or start it if there is none", \
     .bearing = FLAG_IS_FREE, .on = &(settings)->resume}, \
    {"--overwrite", NULL, "replace the run in --out", \
     .bearing = FLAG_IS_FREE, .on = &(settings)->overwrite}, \
    {"--stop-after", "N", "save and stop after step N of the planned run", \
     .bearing = FLAG_IS_FREE, .integer = &(settings)->stop_after, .least = 1}, \
    {"--save-seconds", "S", "save a checkpoint every S seconds", "60", \
     .bearing = FLAG_IS_FREE, .positive = &(settings)->save_seconds}, \
    {"--save-every", "N", "save one every N steps instead", \
     .bearing = FLAG_IS_FREE, .integer = &(settings)->save_every, .least = 1}
/* clang-format on */

/* After parsing: exits with EXIT_USAGE if they do not go together. */
void run_check_flags(const struct syntax *syntax);

/* After run_open(): flags that were left out get the values of the run being resumed, which last as
 * long as the run. It fails if one that was given differs. */
void run_recall_flags(hst_ctx *c, struct run *run, const struct syntax *syntax);

/* Records the flags, once their defaults are settled. */
void run_record_flags(hst_ctx *c, struct run *run, const struct syntax *syntax);

#endif
