/* Loading a scaler in two steps, so that a checkpoint can load many things or none. */
#ifndef AMP_STATE_H
#define AMP_STATE_H

#include <halfstep/scaler.h>

struct scaler_loading;

/* Makes every check and allocation, and no visible change. The innermost scope owns the result,
 * which is NULL after an error. */
struct scaler_loading *scaler_prepare_load(hst_ctx *c, const char *origin, hst_scaler *scaler,
                                           const hst_list *state);

/* Cannot fail. Call it once, before that scope ends. */
void scaler_commit_load(struct scaler_loading *loading);

#endif
