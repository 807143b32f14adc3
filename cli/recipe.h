/* What makes a run the run that it is: its command, the flags that shape its result, and a
 * description of each input's contents. A checkpoint holds it as a JSON object of strings. */
#ifndef CLI_RECIPE_H
#define CLI_RECIPE_H

#include "flags.h"

#include <halfstep/types.h>

#include <jansson.h>

/* All zeros is an empty recipe. */
struct recipe {
    json_t *present;
    json_t *saved; /* of the run that is being resumed; NULL for a new one */
    int changes;   /* each was printed when it was found */
};

/* Takes `text`, from the file `path`, as the saved recipe. Flags that were left out get its values,
 * which last as long as the recipe; those that were given are compared with it. */
void recipe_adopt(hst_ctx *c, struct recipe *recipe, const struct syntax *syntax, const char *path,
                  const char *text);

/* What the saved recipe has under `name`, or NULL. */
const char *recipe_recall(const struct recipe *recipe, const char *name);

/* Records an input, and compares it with the saved one. NULL stands for its absence. */
void recipe_add_input(hst_ctx *c, struct recipe *recipe, const char *name, const char *contents);

/* Records the flags, once their defaults are settled. */
void recipe_add_flags(hst_ctx *c, struct recipe *recipe, const struct syntax *syntax);

/* What was recorded. Give it to free(). */
char *recipe_text(hst_ctx *c, const struct recipe *recipe);

void recipe_free(struct recipe *recipe);

#endif
