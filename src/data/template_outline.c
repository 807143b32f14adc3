#include "data/template_outline.h"

#include <string.h>

enum {
    DEEPEST = 64
};

#define BLANKS " \t\n\f\v"

/* These never hold: there are no tools, and transformers always defines `tools`, as none, and
 * `add_generation_prompt`. */
static const char *const false_conditions[] = {
    "tools",
    "tools is not none",
    "not tools is defined",
    "custom_tools is defined",
    "builtin_tools is defined",
    "builtin_tools is defined or tools is not none",
    "tools is not none and not tools_in_user_message",
    "tools_in_user_message and not tools is none",
    "not add_generation_prompt is defined",
    "message.role=='tool'",
};

static const char *const true_conditions[] = {
    "not tools_in_user_message is defined",
    "not date_string is defined",
    "not(message.role=='ipython'or message.role=='tool'or'tool_calls'in message)",
};

/* The second never holds in an `elif` after a condition that ends with the first. */
#define TAKES_ANSWERS ")or(message.role=='assistant'and not message.tool_calls)"
#define IS_ANSWER "message.role=='assistant'"

/* An open `if` or `for`. */
struct block {
    bool is_loop;
    bool is_reached;
    bool is_written; /* its opening is in the outline */
    bool is_settled; /* a branch was sure to be taken */
    bool took_answers;
};

struct outliner {
    struct text *outline;
    struct text code; /* of the present tag, in the fixed spelling */
    bool is_live;     /* not within a branch that goes */
    int depth;
    struct block blocks[DEEPEST];
};

static void append_literal(struct text *text, char character) {
    character = character == '{' ? OUTLINE_BRACE : character == '\'' ? OUTLINE_QUOTE : character;
    text_append_bytes(text, &character, 1);
}

/* Copies a string, from its opening quote, and gives what follows it, or NULL. */
static const char *read_string(const char *at, struct text *code) {
    static const char letters[] = "ntr\\'\"";
    static const char meanings[] = "\n\t\r\\'\"";
    char quote = *at++;
    text_append(code, "'");
    for (; *at != quote; at++) {
        if (*at == '\0' || (*at == '\\' && at[1] == '\0')) {
            return NULL;
        }
        if (*at != '\\') {
            append_literal(code, *at);
            continue;
        }
        const char *letter = strchr(letters, *++at);
        if (letter) {
            append_literal(code, meanings[letter - letters]);
        } else {
            text_append(code, "{?}"); /* which is in no known outline */
        }
    }
    text_append(code, "'");
    return at + 1;
}

static bool is_in_word(char character) {
    char lower = (char)(character | 0x20);
    return (lower >= 'a' && lower <= 'z') || (character >= '0' && character <= '9') ||
           character == '_' || (character & 0x80);
}

static bool ends_with(const struct text *text, const char *end) {
    size_t length = strlen(end);
    return text->length >= length && strcmp(text->bytes + text->length - length, end) == 0;
}

static void respell_subscript(struct text *code) {
    static const char *const spellings[][2] = {{"['role']", ".role"}, {"['content']", ".content"}};
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        if (ends_with(code, spellings[i][0])) {
            code->length -= strlen(spellings[i][0]);
            text_append(code, "%s", spellings[i][1]);
        }
    }
}

/* Copies the inside of a tag, and gives its `closing`, or the - before that; NULL if it has none.
 */
static const char *read_code(const char *at, const char *closing, struct text *code) {
    code->length = 0;
    text_append_bytes(code, "", 0);
    bool follows_word = false;
    while (at && !code->failed) {
        at += strspn(at, BLANKS);
        if (*at == '\0') {
            return NULL;
        }
        if (strncmp(at + (*at == '-'), closing, 2) == 0) {
            return at;
        }
        size_t length = 0;
        while (is_in_word(at[length])) {
            length++;
        }
        if (length > 0) {
            text_append(code, "%s%.*s", follows_word ? " " : "", (int)length, at);
            at += length;
        } else if (*at == '\'' || *at == '"') {
            at = read_string(at, code);
        } else {
            text_append_bytes(code, at++, 1);
            respell_subscript(code);
        }
        follows_word = code->length > 0 && is_in_word(code->bytes[code->length - 1]);
    }
    return NULL;
}

static void write_output(struct text *outline, const char *code) {
    for (const char *term = code;; term++) {
        size_t length = 0;
        for (bool in_string = false; term[length] && (in_string || term[length] != '+'); length++) {
            in_string ^= term[length] == '\'';
        }
        if (term[0] == '\'' && strchr(term + 1, '\'') == term + length - 1) {
            text_append_bytes(outline, term + 1, length - 2);
        } else {
            text_append(outline, "{{%.*s}}", (int)length, term);
        }
        term += length;
        if (*term == '\0') {
            return;
        }
    }
}

/* What follows the statement's keyword, or NULL if it has another. */
static const char *after_keyword(const char *code, const char *keyword) {
    size_t length = strlen(keyword);
    bool matches = strncmp(code, keyword, length) == 0 && !is_in_word(code[length]);
    return matches ? code + length + (code[length] == ' ') : NULL;
}

static bool is_among(const char *text, const char *const *texts, int count) {
    for (int i = 0; i < count; i++) {
        if (strcmp(text, texts[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* `condition` is NULL for an `else`. */
static void enter_branch(struct outliner *outliner, struct block *block, const char *condition) {
    bool is_false =
        condition && (is_among(condition, false_conditions, COUNT_OF(false_conditions)) ||
                      (block->took_answers && strcmp(condition, IS_ANSWER) == 0));
    outliner->is_live = block->is_reached && !block->is_settled && !is_false;
    if (!outliner->is_live) {
        return;
    }
    if (!condition || is_among(condition, true_conditions, COUNT_OF(true_conditions))) {
        block->is_settled = true;
        text_append(outliner->outline, "%s", block->is_written ? "{%else%}" : "");
        return;
    }
    text_append(outliner->outline, "{%%%s %s%%}", block->is_written ? "elif" : "if", condition);
    block->is_written = true;
    block->took_answers |= ends_with(&outliner->code, TAKES_ANSWERS);
}

static bool write_statement(struct outliner *outliner, const char *code) {
    const char *condition = after_keyword(code, "if");
    bool is_loop = after_keyword(code, "for") != NULL;
    struct block *block = outliner->depth > 0 ? &outliner->blocks[outliner->depth - 1] : NULL;
    bool is_written = outliner->is_live;
    if (condition || is_loop) {
        if (outliner->depth == DEEPEST) {
            return false;
        }
        block = &outliner->blocks[outliner->depth++];
        *block = (struct block){is_loop, outliner->is_live, .is_written = is_loop && is_written};
    }
    condition = condition ? condition : after_keyword(code, "elif");
    if (condition || strcmp(code, "else") == 0) {
        if (block) {
            enter_branch(outliner, block, condition);
        }
        return block != NULL;
    }
    if (strcmp(code, "endif") == 0 || strcmp(code, "endfor") == 0) {
        if (!block || block->is_loop != (strcmp(code, "endfor") == 0)) {
            return false;
        }
        outliner->depth--;
        outliner->is_live = block->is_reached;
        is_written = block->is_written;
    }
    if (is_written) {
        text_append(outliner->outline, "{%%%s%%}", code);
    }
    /* Tags within `raw` are not tags, and {%+ could hide any keyword. */
    return is_in_word(code[0]) && !after_keyword(code, "raw");
}

/* The next tag, or the end. */
static const char *find_tag(const char *at) {
    while (*at && !(at[0] == '{' && at[1] && strchr("{%#", at[1]))) {
        at++;
    }
    return at;
}

/* Where the text before `tag` ends, once Jinja has stripped it. */
static const char *stripped_end(const char *template, const char *start, const char *tag) {
    if (*tag == '\0') {
        return tag - (tag > start && tag[-1] == '\n');
    }
    bool strips_all = tag[2] == '-';
    const char *end = tag;
    while (end > start && strchr(BLANKS, end[-1]) && (strips_all || end[-1] != '\n')) {
        end--;
    }
    bool is_indent = tag[1] != '{' && tag[2] != '+' && (end == template || end[-1] == '\n');
    return strips_all || is_indent ? end : tag;
}

/* Gives the text after the tag, less what Jinja strips, or NULL. */
static const char *take_tag(struct outliner *outliner, const char *tag) {
    const char *inside = tag + 2 + (tag[2] == '-');
    const char *closing;
    if (tag[1] == '#') {
        closing = strstr(inside, "#}");
        if (!closing || closing[-1] == '+') {
            return NULL;
        }
        closing -= closing > inside && closing[-1] == '-';
    } else {
        closing = read_code(inside, tag[1] == '{' ? "}}" : "%}", &outliner->code);
        if (!closing || (tag[1] == '%' && !write_statement(outliner, outliner->code.bytes))) {
            return NULL;
        }
        if (tag[1] == '{' && outliner->is_live) {
            write_output(outliner->outline, outliner->code.bytes);
        }
    }
    if (*closing == '-') {
        return closing + 3 + strspn(closing + 3, BLANKS);
    }
    return closing + 2 + (tag[1] != '{' && closing[2] == '\n');
}

bool template_outline(const char *template, struct text *outline) {
    struct outliner outliner = {.outline = outline, .is_live = true};
    text_append_bytes(outline, "", 0);
    const char *at =
        strpbrk(template, (char[]){OUTLINE_BRACE, OUTLINE_QUOTE, '\r', '\0'}) ? NULL : template;
    while (at && *at) {
        const char *tag = find_tag(at);
        for (const char *end = stripped_end(template, at, tag); outliner.is_live && at < end;
             at++) {
            append_literal(outline, *at);
        }
        at = *tag ? take_tag(&outliner, tag) : tag;
    }
    outline->failed |= outliner.code.failed;
    text_free(&outliner.code);
    return at && outliner.depth == 0;
}
