/* Small tokenizers for tests. */
#ifndef SUPPORT_TOKENIZERS_H
#define SUPPORT_TOKENIZERS_H

#include <jansson.h>

/* Each byte's id is its value. Merged tokens follow, in the order of their ranks, and then the
 * special ones. */
enum {
    SMALL_SPACE_T = 256,
    SMALL_HE,
    SMALL_SPACE_THE,
    SMALL_IN,
    SMALL_SPACE_A,
    SMALL_TWO_SPACES,
    SMALL_TWO_NEWLINES,
    SMALL_AA,
    SMALL_12,
    SMALL_END_OF_TEXT,
    SMALL_IM_START,
    SMALL_IM_END,
    SMALL_TOKEN_COUNT,
};

/* The object of a tokenizer.json in GPT-2's style, to be given to json_decref(). */
json_t *small_tokenizer_json(void);

/* Makes `folder` if need be, and writes that tokenizer.json there, with a tokenizer_config.json
 * that has the plain ChatML template, and <|endoftext|> as its eos_token. */
void write_small_tokenizer(const char *folder);

/* Writes the tokenizer.json alone, changed by `patch`: JSON in which ` stands for ". Its objects
 * are merged into the file's, and its "added_tokens" are appended and given their ids. */
void write_patched_tokenizer(const char *folder, const char *patch);

/* A copy with " for each `, to be given to free(). */
char *with_quotes(const char *text);

/* Writes a text in which ` stands for ". */
void write_quoted(const char *path, const char *text);

#endif
