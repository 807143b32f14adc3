/* What --doctor does for every command that trains, and what a run that is stuck does unasked. */
#ifndef CLI_DOCTOR_H
#define CLI_DOCTOR_H

#include "flags.h"

#include "training/run.h"

/* clang-format off */
#define DOCTOR_FLAG(wanted) \
    {"--doctor", NULL, "watch the precision, diagnose the last batch, and write doctor.html", \
     .bearing = FLAG_IS_FREE, .on = (wanted)}
/* clang-format on */

/* Prints the summary, and writes the report's files in the run's folder, or with --doctor and no
 * folder in the present one. It is called after the run has finished or failed, and leaves its
 * error in place. */
void doctor_report(hst_ctx *c, const struct run *run);

#endif
