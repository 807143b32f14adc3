/* Small language models for tests, in folders as transformers and peft save them. */
#ifndef SUPPORT_MODELS_H
#define SUPPORT_MODELS_H

#include "support/tokenizers.h"

/* The vocabulary is SMALL_TOKEN_COUNT. */
enum {
    SMALL_LAYERS = 2,
    SMALL_WIDTH = 16,
    SMALL_HIDDEN = 24,
    SMALL_POSITIONS = 128,
    SMALL_RANK = 2,
};

/* Each makes `folder` if need be, and writes a config, seeded random f32 weights and the small
 * tokenizer. GPT-2 has a tied head and its usual dropout. Llama has a head of its own, and two
 * query heads for each key head. */
void write_small_gpt2(const char *folder);
void write_small_llama(const char *folder);

/* An adapter of each q_proj of the small Llama in `base`, with A and B both random. */
void write_small_adapter(const char *folder, const char *base);

/* Sets the members of `patch`, an object in which ` stands for ", in the file's object. */
void patch_json_file(const char *path, const char *patch);

#endif
