#include "flags.h"

#include "base/suggest.h"
#include "base/text.h"
#include "help.h"
#include "output.h"
#include "ranks.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void usage_error(const char *command, const char *format, ...) {
    const char *space = command ? " " : "";
    command = command ? command : "";
    va_list arguments;
    va_start(arguments, format);
    ranks_share_mistake(command, format, arguments);
    va_end(arguments);

    char mistake[1024];
    va_start(arguments, format);
    vsnprintf(mistake, sizeof mistake, format, arguments);
    va_end(arguments);
    struct text line = {0};
    text_append_printable(&line, mistake);
    fprintf(stderr, "halfstep%s%s: %s (see 'halfstep%s%s --help')\n", space, command,
            line.failed ? mistake : line.bytes, space, command);
    text_free(&line);
    exit(EXIT_USAGE);
}

struct phrase flag_choices(const struct flag *flag, const char *joint, const char *last_joint) {
    struct phrase phrase = {""};
    for (int i = 0; flag->choices && flag->choices(i); i++) {
        size_t used = strlen(phrase.text);
        const char *before = flag->choices(i + 1) ? joint : last_joint;
        snprintf(phrase.text + used, sizeof phrase.text - used, "%s%s", i ? before : "",
                 flag->choices(i));
    }
    return phrase;
}

static const char *label(const struct flag *flag) {
    return flag->name ? flag->name : flag->placeholder;
}

/* The flag called `name`, or for NULL the operand; NULL if there is none. */
static struct flag *find_flag(const struct syntax *syntax, const char *name) {
    for (int i = 0; i < syntax->flag_count; i++) {
        const char *own = syntax->flags[i].name;
        if (own && name ? strcmp(own, name) == 0 : own == name) {
            return &syntax->flags[i];
        }
    }
    return NULL;
}

static int64_t parse_integer(const char *command, const struct flag *flag, const char *value) {
    char *end = NULL;
    errno = 0;
    int64_t number = strtoll(value, &end, 10);
    int64_t most = flag->most ? flag->most : INT64_MAX;
    if (end == value || *end || number < flag->least) {
        usage_error(command, "%s takes a whole number of %" PRId64 " or more, not '%s'",
                    label(flag), flag->least, value);
    }
    if (errno == ERANGE || number > most) {
        usage_error(command, "%s takes at most %" PRId64 ", not '%s'", label(flag), most, value);
    }
    return number;
}

static double parse_real(const char *command, const struct flag *flag, const char *value) {
    char *end = NULL;
    double number = strtod(value, &end);
    if (*end || !isfinite(number) || number < 0 || (flag->positive && number == 0)) {
        usage_error(command, "%s takes a number %s, not '%s'", label(flag),
                    flag->positive ? "above 0" : "of 0 or more", value);
    }
    return fabs(number); /* not -0 */
}

static int parse_choice(const char *command, const struct flag *flag, const char *value) {
    struct suggestion nearest = {.typed = value};
    for (int i = 0; flag->choices(i); i++) {
        if (strcmp(flag->choices(i), value) == 0) {
            return i;
        }
        suggestion_consider(&nearest, flag->choices(i));
    }
    usage_error(command, "%s takes %s, not '%s'%s", label(flag),
                flag_choices(flag, ", ", " or ").text, value, nearest.text);
}

static void assign(const char *command, const struct flag *flag, const char *value) {
    if (!value || !value[0]) {
        usage_error(command, "%s needs a value", label(flag));
    }
    if (flag->integer) {
        *flag->integer = parse_integer(command, flag, value);
    } else if (flag->positive) {
        *flag->positive = parse_real(command, flag, value);
    } else if (flag->amount) {
        *flag->amount = parse_real(command, flag, value);
    } else if (flag->choice) {
        *flag->choice = parse_choice(command, flag, value);
    } else {
        *flag->text = value;
    }
}

static _Noreturn void reject(const struct syntax *syntax, const char *what, const char *word) {
    struct suggestion nearest = {.typed = word};
    suggestion_consider(&nearest, "--help");
    for (int i = 0; i < syntax->flag_count; i++) {
        if (syntax->flags[i].name) {
            suggestion_consider(&nearest, syntax->flags[i].name);
        }
    }
    usage_error(syntax->command, "%s '%s'%s", what, word, nearest.text);
}

/* Joins the words up to the next flag to the value, and returns how many there were. */
static int extend_list(const char *command, const struct flag *flag, char **words) {
    static char list[4 * PATH_MAX];
    int count = 0;
    for (; flag->is_list && words[count] && words[count][0] != '-'; count++) {
        size_t used = count ? strlen(list) : 0;
        size_t length = (size_t)snprintf(list + used, sizeof list - used, "%s,%s",
                                         count ? "" : *flag->text, words[count]);
        if (used + length >= sizeof list) {
            usage_error(command, "%s has too many values", flag->name);
        }
        *flag->text = list;
    }
    return count;
}

/* Takes the flag at `words[0]`, and returns how many words that used. */
static int parse_flag(const struct syntax *syntax, char **words) {
    char name[64];
    size_t length = strcspn(words[0], "=");
    snprintf(name, sizeof name, "%.*s", (int)length, words[0]);
    const char *attached = words[0][length] ? words[0] + length + 1 : NULL;

    struct flag *flag = find_flag(syntax, name);
    if (!flag) {
        reject(syntax, "unknown flag", name);
    }
    flag->given = true;
    if (flag->on) {
        if (attached) {
            usage_error(syntax->command, "%s takes no value", name);
        }
        *flag->on = true;
        return 1;
    }
    if (attached) {
        assign(syntax->command, flag, attached);
        return 1 + extend_list(syntax->command, flag, words + 1);
    }
    /* In "--out --json" the folder was forgotten; it is not called "--json". */
    assign(syntax->command, flag, words[1] && strncmp(words[1], "--", 2) != 0 ? words[1] : NULL);
    return 2 + extend_list(syntax->command, flag, words + 2);
}

static void answer_questions(const struct syntax *syntax, char **words) {
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0) {
            help_print(syntax);
            exit(output_flush(EXIT_SUCCESS));
        }
        if (strcmp(*words, "--version") == 0) {
            help_show_version();
        }
    }
}

void flags_parse(const struct syntax *syntax, char **words) {
    answer_questions(syntax, words);
    for (int i = 0; i < syntax->flag_count; i++) {
        const struct flag *flag = &syntax->flags[i];
        if (flag->preset) {
            assign(syntax->command, flag, flag->preset);
        } else if (flag->choice) {
            *flag->choice = -1;
        }
    }
    const struct flag *operand = find_flag(syntax, NULL);
    for (bool takes_flags = true; *words;) {
        if (takes_flags && strcmp(*words, "--") == 0) {
            takes_flags = false;
            words++;
        } else if (takes_flags && words[0][0] == '-' && words[0][1]) {
            words += parse_flag(syntax, words);
        } else if (operand) {
            assign(syntax->command, operand, *words++);
            operand = NULL;
        } else {
            reject(syntax, "unexpected argument", *words);
        }
    }
    if (!flags_given(syntax, "--resume")) {
        flags_check_required(syntax);
    }
}

void flags_check_required(const struct syntax *syntax) {
    for (int i = 0; i < syntax->flag_count; i++) {
        const struct flag *flag = &syntax->flags[i];
        char room[NUMBER_ROOM];
        if (flag->required && !flag_value(flag, room)) {
            usage_error(syntax->command, "%s is required%s%s", label(flag),
                        flag->choices ? "; name " : "", flag_choices(flag, ", ", " or ").text);
        }
    }
}

bool flags_given(const struct syntax *syntax, const char *name) {
    const struct flag *flag = find_flag(syntax, name);
    return flag && flag->given;
}

void flags_require(const struct syntax *syntax, const char *name, const char *needed) {
    if (flags_given(syntax, name) && !flags_given(syntax, needed)) {
        usage_error(syntax->command, "%s needs %s", name, needed);
    }
}

void flags_exclude(const struct syntax *syntax, const char *name, const char *other) {
    if (flags_given(syntax, name) && flags_given(syntax, other)) {
        usage_error(syntax->command, "give %s or %s, not both", name, other);
    }
}

const char *flag_value(const struct flag *flag, char room[NUMBER_ROOM]) {
    if (flag->on) {
        return *flag->on ? "on" : NULL;
    }
    if (flag->integer) {
        snprintf(room, NUMBER_ROOM, "%" PRId64, *flag->integer);
        return *flag->integer >= flag->least ? room : NULL;
    }
    if (flag->positive) {
        return *flag->positive > 0 ? recipe_spell(*flag->positive, room) : NULL;
    }
    if (flag->amount) {
        return *flag->amount >= 0 ? recipe_spell(*flag->amount, room) : NULL;
    }
    if (flag->choice) {
        return *flag->choice >= 0 ? flag->choices(*flag->choice) : NULL;
    }
    return *flag->text;
}

void flag_restore(const struct syntax *syntax, const struct flag *flag, const char *value) {
    if (flag->on) {
        *flag->on = true;
    } else {
        assign(syntax->command, flag, value);
    }
}
