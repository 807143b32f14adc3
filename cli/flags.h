/* The command line of one command, described by a table that serves parsing and --help alike. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "training/recipe.h"

/* Names the choices in turn; NULL past the end. */
typedef const char *(*choice_list)(int index);

/* What a flag means to a run that is resumed. */
enum flag_bearing {
    FLAG_SHAPES_RUN,  /* the result depends on it, so it cannot change */
    FLAG_FINDS_INPUT, /* a path, which may change if the contents do not */
    FLAG_IS_KEPT,     /* it leaves the bits alone, so it is recalled but may change */
    FLAG_IS_FREE,
};

/* Exactly one destination is set, and it gives the flag its kind. */
struct flag {
    const char *name;        /* such as "--epochs"; NULL for the command's one operand */
    const char *placeholder; /* such as "N"; NULL for a switch, or a flag with choices */
    const char *help;
    const char *preset;    /* parsed as if typed first; with none, the destination is left alone */
    const char *otherwise; /* in words, the default of a flag with no preset */
    enum flag_bearing bearing;
    bool required;
    bool is_list; /* for one text flag of a command: "a b" is taken as "a,b" */
    bool given;   /* set by the parser */

    bool *on;
    const char **text;
    double *positive;
    double *amount;   /* 0 or more */
    int64_t *integer; /* from `least` to `most`, or with no upper limit if that is 0 */
    int64_t least;
    int64_t most;
    int *choice; /* an index into `choices`; -1 if there is no preset and none is given */
    choice_list choices;
};

/* It is never taken from a saved run, or a checkpoint could run code. */
/* clang-format off */
#define PLUGIN_FLAG(path) \
    {"--plugin", "FILE", "load this shared library first, for its devices or ops", \
     .bearing = FLAG_IS_FREE, .text = (path)}
/* clang-format on */

struct syntax {
    const char *command;
    const char *description;
    struct flag *flags;
    int flag_count;
};

/* Fills the destinations from the words after the command's name, which end with NULL. It exits
 * after printing the help or the version, or with EXIT_USAGE after naming a mistake. */
void flags_parse(const struct syntax *syntax, char **words);

/* Exits with EXIT_USAGE if a required flag has no value. flags_parse() does this, except under
 * --resume, where the saved run has yet to supply its own. */
void flags_check_required(const struct syntax *syntax);

bool flags_given(const struct syntax *syntax, const char *name);

/* Exits with EXIT_USAGE if `name` was given without `needed`, or together with `other`. */
void flags_require(const struct syntax *syntax, const char *name, const char *needed);
void flags_exclude(const struct syntax *syntax, const char *name, const char *other);

struct phrase {
    char text[256];
};

/* Such as "f32, f16 or bf16". It is empty if the flag has no choices. */
struct phrase flag_choices(const struct flag *flag, const char *joint, const char *last_joint);

/* The flag's value in one fixed spelling, or NULL if it has none. A switch that is set is "on". */
const char *flag_value(const struct flag *flag, char room[NUMBER_ROOM]);

/* Sets the flag to what flag_value() gave, which is borrowed and is not NULL. */
void flag_restore(const struct syntax *syntax, const struct flag *flag, const char *value);

/* Prints a mistake on the command line and exits with EXIT_USAGE. `command` may be NULL. */
_Noreturn void usage_error(const char *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
