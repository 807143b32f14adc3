/* The command line of one command, described by a table that serves parsing and --help alike. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include <stdbool.h>
#include <stdint.h>

/* Names the choices in turn; NULL past the end. */
typedef const char *(*choice_list)(int index);

/* Exactly one destination is set, and it gives the flag its kind. */
struct flag {
    const char *name;        /* such as "--epochs"; NULL for the command's one operand */
    const char *placeholder; /* such as "N"; NULL for a switch */
    const char *help;
    const char *preset; /* parsed as if typed first; with none, the destination is left alone */
    bool required;      /* for the operand */

    bool *on;
    const char **text;
    double *positive;
    int64_t *integer; /* from `least` to `most`, or with no upper limit if that is 0 */
    int64_t least;
    int64_t most;
    int *choice; /* an index into `choices` */
    choice_list choices;
};

struct syntax {
    const char *command;
    const char *description;
    const struct flag *flags;
    int flag_count;
};

/* Fills the destinations from the words after the command's name, which end with NULL. It exits
 * after printing the help, or with EXIT_USAGE after naming a mistake. */
void flags_parse(const struct syntax *syntax, char **words);

/* Prints a mistake on the command line and exits with EXIT_USAGE. `command` may be NULL. */
_Noreturn void usage_error(const char *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
