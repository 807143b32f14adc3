/* Making a descriptor from a schema at run time, as tools/opgen does for the op table. */
#ifndef DISPATCH_DESCRIBE_H
#define DISPATCH_DESCRIBE_H

#include "dispatch/definition.h"

/* The definition for the schema `text`, with all but its policy and its shape function; NULL after
 * an error. */
struct definition *definition_new(hst_ctx *c, const char *origin, const char *text,
                                  const char *doc);

/* For one that was never in force. Accepts NULL. */
void definition_free(struct definition *definition);

#endif
