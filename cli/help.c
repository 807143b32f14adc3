#include "help.h"

#include "output.h"

#include <halfstep/halfstep.h>

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 80,
    EXPLANATION_COLUMN = 24,
    ROW_ROOM = 512,
};

/* The line has reached `indent` already. */
static void print_wrapped(FILE *stream, const char *text, int indent) {
    for (int column = indent; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > WIDTH) {
            fprintf(stream, "\n%*s", indent, "");
            column = indent;
        }
        column += fprintf(stream, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
    }
    fputc('\n', stream);
}

void help_print_row(FILE *stream, const char *label, const char *explanation, const char *preset) {
    int column = fprintf(stream, "  %s", label);
    if (column + 2 > EXPLANATION_COLUMN) {
        fputc('\n', stream);
        column = 0;
    }
    fprintf(stream, "%*s", EXPLANATION_COLUMN - column, "");
    char text[ROW_ROOM];
    snprintf(text, sizeof text, preset ? "%s (default: %s)" : "%s", explanation, preset);
    print_wrapped(stream, text, EXPLANATION_COLUMN);
}

static void print_flag(const struct flag *flag) {
    struct phrase choices = flag_choices(flag, "|", "|");
    const char *value = flag->choices ? choices.text : flag->placeholder;
    char label[ROW_ROOM];
    snprintf(label, sizeof label, "%s%s%s", flag->name ? flag->name : "",
             flag->name && value ? " " : "", value ? value : "");
    help_print_row(stdout, label, flag->help, flag->preset ? flag->preset : flag->otherwise);
}

void help_print(const struct syntax *syntax) {
    printf("Usage: halfstep %s", syntax->command);
    for (int i = 0; i < syntax->flag_count; i++) {
        const struct flag *flag = &syntax->flags[i];
        if (!flag->name) {
            printf(flag->required ? " %s" : " [%s]", flag->placeholder);
        } else if (flag->required) {
            printf(" %s %s", flag->name, flag->placeholder);
        }
    }
    puts(" [OPTIONS]\n");
    print_wrapped(stdout, syntax->description, 0);
    putchar('\n');
    for (int i = 0; i < syntax->flag_count; i++) {
        print_flag(&syntax->flags[i]);
    }
    help_print_row(stdout, "-h, --help", "show this help", NULL);
}

void help_show_version(void) {
    printf("halfstep %s\n", hst_version());
    exit(output_flush(EXIT_SUCCESS));
}
