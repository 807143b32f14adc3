#include "tokenizer/added.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

struct added_node {
    int32_t child, sibling;
    char byte;
    bool has_token;
    struct added_token token;
};

/* The child of `parent` for a byte, or 0. */
static int32_t follow(const struct added_set *set, int32_t parent, char byte) {
    int32_t node = parent ? set->nodes[parent].child : set->roots[(uint8_t)byte];
    while (node && set->nodes[node].byte != byte) {
        node = set->nodes[node].sibling;
    }
    return node;
}

bool added_insert(hst_ctx *c, struct added_set *set, const char *bytes, size_t length,
                  struct added_token token) {
    if (!context_reserve(c, TOKENIZER, &set->nodes, &set->capacity,
                         set->count + 1 + (int64_t)length, sizeof *set->nodes)) {
        return true;
    }
    int32_t node = 0;
    for (size_t i = 0; i < length; i++) {
        int32_t next = follow(set, node, bytes[i]);
        if (!next) {
            int32_t *first = node ? &set->nodes[node].child : &set->roots[(uint8_t)bytes[i]];
            next = (int32_t)++set->count;
            set->nodes[next] = (struct added_node){.sibling = *first, .byte = bytes[i]};
            *first = next;
        }
        node = next;
    }
    if (set->nodes[node].has_token) {
        return false;
    }
    set->nodes[node].has_token = true;
    set->nodes[node].token = token;
    set->strips_left |= token.strips_left;
    return true;
}

void added_free(struct added_set *set) {
    free(set->nodes);
}

/* Unicode's \w: letters, marks, digits, connectors, the two joiners, and enclosed letters. */
static bool is_word_character(int32_t character) {
    static const int32_t others[][2] = {
        {0x200C, 0x200D},   {0x24B6, 0x24E9},   {0x1F130, 0x1F149},
        {0x1F150, 0x1F169}, {0x1F170, 0x1F189},
    };
    for (int i = 0; i < COUNT_OF(others); i++) {
        if (character >= others[i][0] && character <= others[i][1]) {
            return true;
        }
    }
    const char *category = utf8proc_category_string(character);
    category = strcmp(category, "Cn") == 0 ? category_of_newcomer(character) : category;
    return category[0] == 'L' || category[0] == 'M' || strcmp(category, "Nd") == 0 ||
           strcmp(category, "Nl") == 0 || strcmp(category, "Pc") == 0;
}

static bool touches_word(const char *text, size_t length, struct span span) {
    return (span.start > 0 &&
            is_word_character(utf8_next(text, &(size_t){utf8_start(text, span.start - 1)}))) ||
           (span.end < length && is_word_character(utf8_next(text, &span.end)));
}

/* The longest token at `span->start`, or NULL. `*reached` is where the comparison stopped. */
static const struct added_token *longest_at(const struct added_set *set, const char *text,
                                            size_t length, struct span *span, size_t *reached) {
    const struct added_token *token = NULL;
    size_t at = span->start;
    for (int32_t node = 0; at < length && (node = follow(set, node, text[at])) != 0;) {
        at++;
        if (set->nodes[node].has_token) {
            token = &set->nodes[node].token;
            span->end = at;
        }
    }
    *reached = at;
    return token;
}

const struct added_token *added_search(const struct added_set *set, const char *text, size_t length,
                                       size_t floor, size_t *from, bool ends, struct span *match) {
    size_t at = *from;
    while (at < length) {
        if (!set->roots[(uint8_t)text[at]]) {
            at++;
            continue;
        }
        struct span span = {at, at + 1};
        size_t reached;
        const struct added_token *token = longest_at(set, text, length, &span, &reached);
        if (reached == length && !ends) {
            break;
        }
        if (!token || (token->is_single_word && touches_word(text, length, span))) {
            at = span.end;
            continue;
        }
        match->start = token->strips_left ? utf8_skip_back(text, floor, at, is_white_space) : at;
        /* Up to `floor` there is only white space that an earlier token took. */
        size_t after = span.end > floor ? span.end : floor;
        match->end =
            token->strips_right ? utf8_skip(text, after, length, is_white_space) : span.end;
        if (match->end == length && !ends) {
            break;
        }
        *from = span.end;
        return token;
    }
    *from = at;
    match->start = set->strips_left && !ends ? utf8_skip_back(text, floor, at, is_white_space) : at;
    return NULL;
}
