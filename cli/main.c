#include "base/suggest.h"
#include "commands.h"
#include "flags.h"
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
    {"train", "train an image classifier, test it and save its weights", command_train},
    {"eval", "test a model on data", command_eval},
    {"finetune", "fine-tune a pretrained language model on your text", command_finetune},
    {"generate", "continue a text with a language model, or chat with one", command_generate},
    {"tokenize", "print the token ids of a text file", command_tokenize},
    {"bench", "time whole training steps on random data", command_bench},
    {"info", "show the version, the processor and the devices", command_info},
    {"ops", "list the ops with their signatures and autocast policies", command_ops},
};

static void print_help(FILE *stream) {
    fputs("Usage: halfstep COMMAND [OPTIONS]\n\n"
          "Trains neural networks in automatic mixed precision.\n\n",
          stream);
    for (int i = 0; i < COUNT_OF(commands); i++) {
        fprintf(stream, "  %-12s%s\n", commands[i].name, commands[i].summary);
    }
    fputs("\n  -h, --help  show this help, or after a command its options\n"
          "  --version   show the version\n",
          stream);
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
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_help(stdout);
        return output_flush(EXIT_SUCCESS);
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("halfstep %s\n", hst_version());
        return output_flush(EXIT_SUCCESS);
    }
    const struct command *command = find_command(argv[1]);

    /* Static, so that it is still reachable if the parser exits. */
    static hst_ctx *c;
    c = output_context_new();
    command->run(c, argv + 2);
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
