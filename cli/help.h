/* What --help prints. The man page and the list of released flags are made from this text, so its
 * layout matters: rows are indented by two spaces, and their further lines by more. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "flags.h"

#include <stdio.h>

/* `explanation` is wrapped, and is followed by `preset` unless that is NULL. */
void help_print_row(FILE *stream, const char *label, const char *explanation, const char *preset);

void help_print(const struct syntax *syntax);

/* Prints it, and exits. */
_Noreturn void help_show_version(void);

#endif
