/* Results go to standard output, and everything else to standard error. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "flags.h"

#include "io/json.h"
#include "training/recipe.h"

#include <halfstep/context.h>

enum {
    EXIT_USAGE = 2,
    EXIT_BY_SIGNAL = 128, /* plus its number */
};

/* Prints `object` on one line and frees it. NULL counts as memory having run out. */
void output_json(hst_ctx *c, json_t *object);

/* Moves the keys of `more` to the end of `object`, and returns that. If either is NULL or memory
 * runs out, it frees both and returns NULL. */
json_t *output_join(json_t *object, json_t *more);

/* A whole number, or null if it is not known. */
json_t *output_bytes(double bytes);

/* These print a shell command on a line of standard error. A switch has no `value`. It ends with
 * the device, its options and the plug-in of the present command, as no file keeps those. */
void output_command_begin(const char *command);
void output_command_flag(const char *name, const char *value);
void output_command_end(const struct syntax *syntax);

/* The one that resumes the run in `folder`. */
void output_resume_command(const struct syntax *syntax, const char *folder,
                           const struct recipe *recipe);

/* A context whose warnings are printed. */
hst_ctx *output_context_new(void);

/* Prints the context's error, if any, frees the context, and gives the exit status. */
int output_context_finish(hst_ctx *c);

/* Gives `status`, or a failure if standard output could not be written. */
int output_flush(int status);

#endif
