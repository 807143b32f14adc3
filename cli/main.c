#include "base/suggest.h"
#include "commands.h"
#include "flags.h"
#include "help.h"
#include "interrupt.h"
#include "output.h"
#include "ranks.h"

#include "base/compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct command {
    const char *name;
    const char *summary;
    void (*run)(hst_ctx *c, char **words);
} commands[] = {
    {"train", "train an image classifier, test it and save it", command_train},
    {"finetune", "fine-tune a pretrained language model on your text", command_finetune},
    {"eval", "test a model on data, or classify pictures", command_eval},
    {"generate", "continue a text with a language model, or chat", command_generate},
    {"tokenize", "print the token ids of a text file", command_tokenize},
    {"bench", "time whole training steps on random data", command_bench},
    {"info", "show the version, the processor and the devices", command_info},
    {"ops", "list the ops, their signatures and autocast policies", command_ops},
};

static void print_help(FILE *stream) {
    fputs("Usage: halfstep COMMAND [OPTIONS]\n\n"
          "Trains neural networks in automatic mixed precision.\n\n",
          stream);
    for (int i = 0; i < COUNT_OF(commands); i++) {
        help_print_row(stream, commands[i].name, commands[i].summary, NULL);
    }
    fputc('\n', stream);
    help_print_row(stream, "-h, --help", "show this help, or with a command its options", NULL);
    help_print_row(stream, "--version", "show the version", NULL);
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static const struct command *find_command(const char *name) {
    struct suggestion nearest = {.typed = name};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i].name, name) == 0) {
            return &commands[i];
        }
        suggestion_consider(&nearest, commands[i].name);
    }
    suggestion_consider(&nearest, "--help");
    suggestion_consider(&nearest, "--version");
    usage_error(NULL, "unknown %s '%s'%s", name[0] == '-' ? "flag" : "command", name, nearest.text);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    bool is_help = asks_for_help(argv[1]);
    const char *name = argv[1 + is_help];
    if (!name || asks_for_help(name)) {
        print_help(stdout);
        return output_flush(EXIT_SUCCESS);
    }
    if (strcmp(name, "--version") == 0) {
        help_show_version();
    }
    const struct command *command = find_command(name);

    /* Static, so that it is still reachable if the parser exits. */
    static hst_ctx *c;
    c = output_context_new();
    command->run(c, is_help ? (char *[]){"--help", NULL} : argv + 2);
    ranks_finish(c);
    bool failed = !hst_ok(c);
    int status = output_context_finish(c);
    /* A launcher takes death by a signal for a crash. */
    if (!failed && interrupt_pending() && ranks_count() > 1) {
        return EXIT_BY_SIGNAL + interrupt_pending();
    }
    if (!failed) {
        interrupt_deliver();
    }
    return status;
}
