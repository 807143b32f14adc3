#include "output.h"

#include "progress.h"
#include "ranks.h"

#include "base/json_text.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void output_json(hst_ctx *c, json_t *object) {
    /* Nine digits tell any two f32 values apart. */
    struct text text = {0};
    json_text_append(&text, object, JSON_REAL_PRECISION(9));
    if (!text.failed) {
        puts(text.bytes);
    } else {
        hst_error_set(c, HST_ERR_NO_MEMORY, "out of memory for the JSON report");
    }
    text_free(&text);
    json_decref(object);
}

json_t *output_join(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *output_bytes(double bytes) {
    return isfinite(bytes) ? json_integer(llround(bytes)) : json_null();
}

static void print_shell_word(const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,:/@";
    if (!word[strspn(word, plain)]) {
        fputs(word, stderr);
        return;
    }
    fputc('\'', stderr);
    for (; *word; word++) {
        if (*word == '\'') {
            fputs("'\\''", stderr);
        } else {
            fputc(*word, stderr);
        }
    }
    fputc('\'', stderr);
}

static void begin_command(const char *command, int64_t ranks) {
    fputs("  ", stderr);
    if (ranks > 1) {
        fprintf(stderr, "mpiexec -n %" PRId64 " ", ranks);
    }
    print_shell_word(program_invocation_name);
    fprintf(stderr, " %s", command);
}

void output_command_begin(const char *command) {
    begin_command(command, 1);
}

void output_command_flag(const char *name, const char *value) {
    fprintf(stderr, " %s", name);
    if (value) {
        fputc(value[0] == '-' ? '=' : ' ', stderr);
        print_shell_word(value);
    }
}

void output_command_end(const struct syntax *syntax) {
    for (int i = 0; i < syntax->flag_count; i++) {
        const struct flag *flag = &syntax->flags[i];
        if (flag->given &&
            (strcmp(flag->name, "--plugin") == 0 || strcmp(flag->name, "--device") == 0 ||
             strcmp(flag->name, "--device-options") == 0)) {
            output_command_flag(flag->name, *flag->text);
        }
    }
    fputc('\n', stderr);
}

void output_resume_command(const struct syntax *syntax, const char *folder,
                           const struct recipe *recipe) {
    begin_command(syntax->command, ranks_count());
    output_command_flag("--resume", NULL);
    output_command_flag("--out", folder);
    for (int i = 0; i < syntax->flag_count; i++) {
        const struct flag *flag = &syntax->flags[i];
        /* A recipe cannot hold a path that is not UTF-8. */
        if (flag->given && flag->bearing == FLAG_FINDS_INPUT &&
            !json_object_get(recipe->present, flag->name)) {
            output_command_flag(flag->name, *flag->text);
        }
    }
    output_command_end(syntax);
}

static void print_warning(const char *message, void *user) {
    (void)user;
    progress_end();
    fprintf(stderr, "halfstep: warning: %s\n", message);
}

hst_ctx *output_context_new(void) {
    hst_ctx *c = hst_ctx_new();
    hst_set_warning_callback(c, print_warning, NULL, NULL);
    return c;
}

int output_context_finish(hst_ctx *c) {
    int status = output_flush(hst_ok(c) ? EXIT_SUCCESS : EXIT_FAILURE);
    if (!hst_ok(c)) {
        fprintf(stderr, "halfstep: %s\n", hst_error_message(c));
    }
    hst_ctx_free(c);
    return status;
}

int output_flush(int status) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("halfstep: cannot write to standard output");
        return EXIT_FAILURE;
    }
    return status;
}
