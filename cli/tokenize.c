#include "commands.h"
#include "flags.h"
#include "hub.h"

#include "data/corpus.h"
#include "io/text_file.h"
#include "tokenizer/tokenizer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static hst_tokenizer *load_tokenizer(hst_ctx *c, const char *model) {
    struct stat status;
    if (stat(model, &status) == 0 && S_ISREG(status.st_mode)) {
        return hst_tokenizer_load(c, model);
    }
    char folder[PATH_MAX];
    hub_resolve(c, model, HUB_TOKENIZER, folder);
    return hst_tokenizer_load(c, folder);
}

/* After an error the array stays open, so that no reader of JSON takes it for whole. */
static void print_ids(hst_ctx *c, const hst_tokenizer *tokenizer, struct text_file *file) {
    struct token_stream *stream = token_stream_new(c, tokenizer);
    struct token_ids ids = {0};
    tokenizer_frame(c, tokenizer, FRAME_BEFORE, &ids);
    int64_t printed = 0;
    for (bool has_more = true; has_more && !ferror(stdout); ids.count = 0) {
        has_more = token_stream_read(c, stream, file, &ids);
        if (!has_more) {
            tokenizer_frame(c, tokenizer, FRAME_AFTER, &ids);
        }
        for (int64_t i = 0; i < ids.count && context_ok(c); i++) {
            printf("%s%" PRId32, printed++ ? ", " : "[", ids.at[i]);
        }
    }
    if (context_ok(c)) {
        puts(printed ? "]" : "[]");
    }
    free(ids.at);
    token_stream_free(stream);
}

static void print_sequence(const uint32_t *tokens, int64_t length) {
    const int32_t ignored = -100; /* the label that the loss of transformers skips */
    for (int64_t i = 0; i < length; i++) {
        printf("%s%" PRIu32, i ? ", " : "{\"input_ids\": [", tokens[i] & ~TOKEN_UNCOUNTED);
    }
    for (int64_t i = 0; i < length; i++) {
        int32_t token = (int32_t)tokens[i];
        printf("%s%" PRId32, i ? ", " : "], \"labels\": [",
               i > 0 && token_is_counted(token) ? token : ignored);
    }
    puts("]}");
}

static void print_examples(hst_ctx *c, const char *model, const char *path) {
    char folder[PATH_MAX];
    struct text_format format;
    struct corpus corpus;
    hub_resolve(c, model, HUB_TOKENIZER, folder);
    text_format_load(c, folder, &format);
    corpus_read(c, path, &format, INT32_MAX, &corpus);
    for (int64_t i = 0; i < corpus.sequence_count && context_ok(c) && !ferror(stdout); i++) {
        print_sequence(corpus.tokens + corpus.sequences[i].start, corpus.sequences[i].length);
    }
    corpus_free(&corpus);
    text_format_free(&format);
}

void command_tokenize(hst_ctx *c, char **words) {
    const char *path = NULL;
    const char *model = NULL;
    bool wants_examples = false;
    struct flag flags[] = {
        {NULL, "FILE", "the text, or - for standard input", .required = true, .text = &path},
        {"--model", "NAME", "a model's folder, its name on the hub, or a tokenizer.json",
         .required = true, .text = &model},
        {"--examples", NULL, "read it as training data, and print each example's ids and labels",
         .on = &wants_examples},
    };
    const char *description =
        "Prints the token ids of a file as a JSON array. As in training, a byte-order mark is "
        "dropped, and CRLF and CR are read as LF.";
    flags_parse(&(struct syntax){"tokenize", description, flags, COUNT_OF(flags)}, words);
    path = strcmp(path, "-") == 0 ? "/dev/stdin" : path;
    if (wants_examples) {
        print_examples(c, model, path);
        return;
    }
    struct text_file *file = text_file_open(c, path);
    hst_tokenizer *tokenizer = file ? load_tokenizer(c, model) : NULL;
    if (tokenizer) {
        print_ids(c, tokenizer, file);
    }
    text_file_close(file);
}
