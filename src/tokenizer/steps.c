/* Reads the sections of a tokenizer.json into steps. */
#include "tokenizer/steps.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_ADDED_TOKEN = 1 << 10
};

/* GPT-2's, which ByteLevel implies. */
#define WORD_PATTERN \
    "'(?:[stmd]|re|ve|ll)| ?\\p{L}+| ?\\p{N}+| ?[^\\s\\p{L}\\p{N}]+|\\s+(?!\\S)|\\s+"

/* Digits goes by Unicode 17, which has two more ranges than patterns know. */
#define DIGIT_PATTERN "[\\p{N}\\x{11DE0}-\\x{11DE9}\\x{16FF4}-\\x{16FF6}]"

struct builder {
    const struct source *source;
    hst_tokenizer *tokenizer;
    bool has_byte_level;
    bool has_template;
};

static struct step *add_step(struct builder *builder, struct step step) {
    hst_tokenizer *tokenizer = builder->tokenizer;
    if (tokenizer->step_count == MOST_STEPS) {
        source_refuse(builder->source, "more than %d steps", MOST_STEPS);
    }
    if (!context_ok(builder->source->c)) {
        return NULL;
    }
    tokenizer->steps[tokenizer->step_count] = step;
    return &tokenizer->steps[tokenizer->step_count++];
}

static int index_of(const char *name, const char *const *names, int count) {
    for (int i = 0; name && i < count; i++) {
        if (strcmp(names[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

typedef void (*part_reader)(struct builder *builder, const char *type, const json_t *part);

/* Reads a section, which may be absent, or be a Sequence whose parts are under `list_key`. */
static void read_section(struct builder *builder, const json_t *section, const char *list_key,
                         part_reader read_part) {
    if (!section || !context_ok(builder->source->c)) {
        return;
    }
    const char *type = json_string_value(get_json(section, "type"));
    if (!type) {
        source_damaged(builder->source, "one of the %s has no \"type\"", list_key);
    } else if (strcmp(type, "Sequence") != 0) {
        read_part(builder, type, section);
    } else if (!source_list(builder->source, section, list_key)) {
        source_damaged(builder->source, "a Sequence has no \"%s\"", list_key);
    } else {
        json_t *parts = get_json(section, list_key);
        for (size_t i = 0; i < json_array_size(parts); i++) {
            read_section(builder, json_array_get(parts, i), list_key, read_part);
        }
    }
}

static void read_normalizer(struct builder *builder, const char *type, const json_t *part) {
    (void)part;
    static const char *const forms[] = {"NFC", "NFD", "NFKC", "NFKD", "Lowercase"};
    int form = index_of(type, forms, COUNT_OF(forms));
    if (form < 0) {
        source_refuse(builder->source, "the normalizer %s", excerpt(type).text);
        return;
    }
    add_step(builder, (struct step){STEP_NORMALIZE, .form = (enum normal_form)form});
}

static void add_split(struct builder *builder, const char *pattern, bool is_literal,
                      enum split_behavior behavior, bool is_inverted) {
    struct step *step = add_step(
        builder, (struct step){STEP_SPLIT, .behavior = behavior, .is_inverted = is_inverted});
    if (step) {
        pattern_compile(builder->source, pattern, is_literal, &step->pattern);
    }
}

static void read_split(struct builder *builder, const json_t *part) {
    static const char *const behaviors[] = {"Isolated", "Removed", "MergedWithPrevious",
                                            "MergedWithNext", "Contiguous"};
    const char *name = json_string_value(get_json(part, "behavior"));
    int behavior = index_of(name, behaviors, COUNT_OF(behaviors));
    json_t *literal = get_json(get_json(part, "pattern"), "String");
    json_t *pattern = literal ? literal : get_json(get_json(part, "pattern"), "Regex");
    const char *text = json_string_value(pattern);
    if (!name || !text) {
        source_damaged(builder->source, "a Split needs a \"pattern\" and a \"behavior\"");
    } else if (behavior < 0) {
        source_refuse(builder->source, "the Split behavior %s", excerpt(name).text);
    } else if (strlen(text) != json_string_length(pattern)) {
        source_refuse(builder->source, "a NUL in a pattern");
    } else {
        add_split(builder, text, literal != NULL, (enum split_behavior)behavior,
                  source_flag(builder->source, part, "invert", false));
    }
}

static void read_pre_tokenizer(struct builder *builder, const char *type, const json_t *part) {
    const struct source *source = builder->source;
    if (builder->has_byte_level) {
        /* It would see the printable alphabet in place of the text. */
        source_refuse(source, "the pre-tokenizer %s after ByteLevel", excerpt(type).text);
    } else if (strcmp(type, "ByteLevel") == 0) {
        builder->has_byte_level = true;
        if (source_flag(source, part, "add_prefix_space", true)) {
            add_step(builder, (struct step){.kind = STEP_PREFIX_SPACE});
        }
        if (source_flag(source, part, "use_regex", true)) {
            add_split(builder, WORD_PATTERN, false, SPLIT_ISOLATED, false);
        }
    } else if (strcmp(type, "Digits") == 0) {
        bool is_single = source_flag(source, part, "individual_digits", false);
        add_split(builder, DIGIT_PATTERN, false, is_single ? SPLIT_ISOLATED : SPLIT_CONTIGUOUS,
                  false);
    } else if (strcmp(type, "Split") == 0) {
        read_split(builder, part);
    } else {
        source_refuse(source, "the pre-tokenizer %s", excerpt(type).text);
    }
}

static void read_frame_token(struct builder *builder, const json_t *part, const char *name,
                             struct token_ids *side) {
    json_t *ids = get_json(get_json(get_json(part, "special_tokens"), name), "ids");
    bool is_known = json_is_array(ids);
    for (size_t i = 0; is_known && i < json_array_size(ids); i++) {
        json_t *value = json_array_get(ids, i);
        int64_t id = json_is_integer(value) ? json_integer_value(value) : -1;
        is_known = id >= 0 && id < builder->tokenizer->vocabulary.size;
        token_ids_append(builder->source->c, side, &(int32_t){(int32_t)id}, 1);
    }
    if (!is_known) {
        source_damaged(builder->source, "the post-processor's \"%s\" is not in the vocabulary",
                       excerpt(name).text);
    }
}

static void read_template(struct builder *builder, const json_t *part) {
    json_t *items = source_list(builder->source, part, "single");
    int texts = 0;
    for (size_t i = 0; i < json_array_size(items) && context_ok(builder->source->c); i++) {
        json_t *item = json_array_get(items, i);
        const char *name = json_string_value(get_json(get_json(item, "SpecialToken"), "id"));
        const char *text = json_string_value(get_json(get_json(item, "Sequence"), "id"));
        if (name) {
            read_frame_token(builder, part, name,
                             &builder->tokenizer->frame[texts ? FRAME_AFTER : FRAME_BEFORE]);
        } else if (text && strcmp(text, "A") == 0) {
            texts++;
        } else {
            source_damaged(builder->source, "item %zu of the post-processor is unknown", i + 1);
        }
    }
    if (texts != 1) {
        source_refuse(builder->source, "a TemplateProcessing that has the text %d times", texts);
    }
}

static void read_post_processor(struct builder *builder, const char *type, const json_t *part) {
    bool is_template = strcmp(type, "TemplateProcessing") == 0;
    if (is_template && !builder->has_template) {
        builder->has_template = true;
        read_template(builder, part);
    } else if (strcmp(type, "ByteLevel") != 0) { /* which changes only offsets */
        source_refuse(builder->source, "%s post-processor %s", is_template ? "a second" : "the",
                      excerpt(type).text);
    }
}

static void read_decoder(struct builder *builder, const char *type, const json_t *part) {
    (void)part;
    if (strcmp(type, "ByteLevel") != 0) {
        source_refuse(builder->source, "the decoder %s", excerpt(type).text);
    }
}

/* A token that is normalised is looked for in the form that the normalisers give it. */
static void insert_added(struct builder *builder, const json_t *content, bool is_normalized,
                         struct added_token token) {
    hst_ctx *c = builder->source->c;
    hst_tokenizer *tokenizer = builder->tokenizer;
    const char *bytes = json_string_value(content);
    size_t length = json_string_length(content);
    struct text forms[2] = {0};
    for (int i = 0; is_normalized && i < tokenizer->step_count && context_ok(c); i++) {
        if (tokenizer->steps[i].kind == STEP_NORMALIZE) {
            struct text *next = bytes == forms[0].bytes ? &forms[1] : &forms[0];
            normalize(c, tokenizer->steps[i].form, bytes, length, true, next);
            bytes = next->bytes;
            length = next->length;
        }
    }
    struct added_set *set = is_normalized ? &tokenizer->normalized_added : &tokenizer->raw_added;
    if (context_ok(c) && !added_insert(c, set, bytes, length, token)) {
        source_damaged(builder->source, "two added tokens both stand for \"%s\"",
                       excerpt(bytes).text);
    }
    text_free(&forms[0]);
    text_free(&forms[1]);
}

/* The `tokenizers` library does not go by the ids in the list, but numbers the tokens that the
 * model lacks from the size of its vocabulary on. A file in which the two differ is ambiguous. */
static void read_added_tokens(struct builder *builder, const json_t *root) {
    const struct source *source = builder->source;
    struct vocabulary *vocabulary = &builder->tokenizer->vocabulary;
    json_t *model_ids = get_json(get_json(root, "model"), "vocab");
    json_t *list = source_list(source, root, "added_tokens");
    int64_t next_id = (int64_t)json_object_size(model_ids);
    for (size_t i = 0; i < json_array_size(list) && context_ok(source->c); i++) {
        json_t *entry = json_array_get(list, i);
        json_t *content = get_json(entry, "content");
        const char *bytes = json_string_value(content);
        size_t length = json_string_length(content);
        if (length == 0 || length > LONGEST_ADDED_TOKEN) {
            source_damaged(source, "added token %zu needs a \"content\" of 1 to %d bytes", i + 1,
                           LONGEST_ADDED_TOKEN);
            return;
        }
        json_t *model_id = json_object_getn(model_ids, bytes, length);
        int64_t id = model_id ? json_integer_value(model_id) : next_id++;
        json_t *listed = get_json(entry, "id");
        if (!json_is_integer(listed) || json_integer_value(listed) != id) {
            source_damaged(source, "by its place, the added token \"%s\" must have the id %" PRId64,
                           excerpt(bytes).text, id);
        } else if (!model_id) {
            vocabulary_add(source, vocabulary, id, bytes, length);
        }
        if (!context_ok(source->c)) {
            return;
        }
        bool is_special = source_flag(source, entry, "special", false);
        vocabulary->tokens[id].is_special = is_special;
        struct added_token token = {
            .id = (int32_t)id,
            .strips_left = source_flag(source, entry, "lstrip", false),
            .strips_right = source_flag(source, entry, "rstrip", false),
            .is_single_word = source_flag(source, entry, "single_word", false),
        };
        insert_added(builder, content, source_flag(source, entry, "normalized", !is_special),
                     token);
    }
}

void tokenizer_read(const struct source *source, const json_t *root, hst_tokenizer *tokenizer) {
    struct builder builder = {.source = source, .tokenizer = tokenizer};
    vocabulary_read(source, get_json(root, "model"), &tokenizer->vocabulary);
    static const char *const batching[] = {"truncation", "padding"};
    for (int i = 0; i < COUNT_OF(batching); i++) {
        if (get_json(root, batching[i])) {
            source_refuse(source, "%s, which would change the ids; set it to null", batching[i]);
        }
    }

    add_step(&builder, (struct step){STEP_ADDED_TOKENS, .added = &tokenizer->raw_added});
    read_section(&builder, get_json(root, "normalizer"), "normalizers", read_normalizer);
    add_step(&builder, (struct step){STEP_ADDED_TOKENS, .added = &tokenizer->normalized_added});
    read_section(&builder, get_json(root, "pre_tokenizer"), "pretokenizers", read_pre_tokenizer);
    if (!builder.has_byte_level) {
        source_refuse(source, "BPE with no ByteLevel pre-tokenizer");
    }
    add_step(&builder, (struct step){.kind = STEP_MERGE});

    read_added_tokens(&builder, root);
    read_section(&builder, get_json(root, "post_processor"), "processors", read_post_processor);
    read_section(&builder, get_json(root, "decoder"), "decoders", read_decoder);
}
