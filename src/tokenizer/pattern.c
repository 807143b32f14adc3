#include "tokenizer/pattern.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_PATTERN = 1 << 16,
    FREE_STEPS = 500,     /* of matching, at each place in a text */
    BASE_STEPS = 2000000, /* beyond those, for a whole text */
    STEPS_PER_BYTE = 100,
    MOST_BACKTRACKING_MIB = 64,
};

/* Unicode's White_Space, and all else. PCRE2's own \s also takes U+180E. */
#define SPACES \
    "\\t-\\r \\x85\\xa0\\x{1680}\\x{2000}-\\x{200a}\\x{2028}\\x{2029}\\x{202f}\\x{205f}\\x{3000}"
#define NON_SPACES                                                                             \
    "\\x00-\\x08\\x0e-\\x1f!-\\x84\\x86-\\x9f\\xa1-\\x{167f}\\x{1681}-\\x{1fff}\\x{200b}-\\x{" \
    "2027}"                                                                                    \
    "\\x{202a}-\\x{202e}\\x{2030}-\\x{205e}\\x{2060}-\\x{2fff}\\x{3001}-\\x{10ffff}"

/* The `tokenizers` library matches by Unicode 16, and PCRE2 10.42 knows Unicode 14. These are the
 * characters in between, by general category. */
static const struct {
    const char *category;
    const char *ranges;
} additions[] = {
    {"Lu", "1C89 A7CB-A7CC A7DA A7DC 10D50-10D65"},
    {"Ll", "1C8A A7CD A7DB 10D70-10D85 1DF25-1DF2A"},
    {"Lm", "10D4E 10D6F 16D40-16D42 16D6B-16D6C 1E030-1E06D 1E4EB"},
    {"Lo", "105C0-105F3 10D4A-10D4D 10D4F 10EC2-10EC4 1123F-11240 11380-11389 1138B 1138E "
           "11390-113B5 113B7 113D1 113D3 11BC0-11BE0 11F02 11F04-11F10 11F12-11F33 1342F "
           "13441-13446 13460-143FA 16100-1611D 16D43-16D6A 18CFF 1B132 1B155 1E4D0-1E4EA "
           "1E5D0-1E5ED 1E5F0 2B739 2EBF0-2EE5D 31350-323AF"},
    {"Mn", "897 ECE 10D69-10D6D 10EFC-10EFF 11241 113BB-113C0 113CE 113D0 113D2 113E1-113E2 "
           "11F00-11F01 11F36-11F3A 11F40 11F42 11F5A 13440 13447-13455 1611E-16129 1612D-1612F "
           "1E08F 1E4EC-1E4EF 1E5EE-1E5EF"},
    {"Mc", "CF3 113B8-113BA 113C2 113C5 113C7-113CA 113CC-113CD 113CF 11F03 11F34-11F35 "
           "11F3E-11F3F 11F41 1612A-1612C"},
    {"Nd", "10D40-10D49 116D0-116E3 11BF0-11BF9 11F50-11F59 16130-16139 16D70-16D79 1CCF0-1CCF9 "
           "1E4F0-1E4F9 1E5F1-1E5FA"},
    {"No", "1D2C0-1D2D3"},
    {"Pd", "10D6E"},
    {"Po",
     "1B4E-1B4F 1B7F 113D4-113D5 113D7-113D8 11B00-11B09 11BE1 11F43-11F4F 16D6D-16D6F 1E5FF"},
    {"Sm", "10D8E-10D8F"},
    {"So", "2427-2429 2FFC-2FFF 31E4-31E5 31EF 1CC00-1CCEF 1CD00-1CEB3 1F6DC 1F774-1F776 "
           "1F77B-1F77F 1F7D9 1F8B2-1F8BB 1F8C0-1F8C1 1FA75-1FA77 1FA87-1FA89 1FA8F 1FAAD-1FAAF "
           "1FABB-1FABF 1FAC6 1FACE-1FACF 1FADA-1FADC 1FADF 1FAE8-1FAE9 1FAF7-1FAF8 1FBCB-1FBEF"},
    {"Cf", "13439-1343F"},
};

const char *category_of_newcomer(int32_t character) {
    for (int i = 0; i < COUNT_OF(additions); i++) {
        char *end;
        for (const char *at = additions[i].ranges; *at; at = end) {
            long first = strtol(at, &end, 16);
            long last = *end == '-' ? strtol(end + 1, &end, 16) : first;
            if (character >= first && character <= last) {
                return additions[i].category;
            }
        }
    }
    return "";
}

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "ABCDEFabcdef"

/* Each function that rewrites takes the construct at `at`, and gives its length, or 0 to refuse. */
struct rewriter {
    const char *at;
    struct text result;
    bool in_class;
    int depth;
    int caseless_depth; /* of the outermost open (?i: group, or 0 */
    size_t lookbehinds;
};

static size_t copy(struct rewriter *rewriter, size_t length) {
    text_append_bytes(&rewriter->result, rewriter->at, length);
    return length;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void append_ranges(struct text *result, const char *ranges) {
    while (*ranges) {
        int length = (int)strspn(ranges, HEX_DIGITS);
        text_append(result, "\\x{%.*s}%s", length, ranges, ranges[length] == '-' ? "-" : "");
        ranges += length + (ranges[length] != '\0');
    }
}

/* Only general categories pass: PCRE2 reads a script as its extensions, and has no case for
 * properties. */
static bool append_category(struct rewriter *rewriter, const char *name, size_t length,
                            bool is_negated) {
    bool is_known = (length == 1 && strchr("LMNPSZ", name[0])) ||
                    (length == 2 && strchr("LMNPSZC", name[0]) && name[1] >= 'a' &&
                     name[1] <= 'z' && !starts_with(name, "Cn") && !starts_with(name, "Lc"));
    if (!is_known || (is_negated && rewriter->in_class) || rewriter->caseless_depth > 0) {
        return false;
    }
    struct text *result = &rewriter->result;
    text_append(result, "%s\\p{%.*s}",
                rewriter->in_class ? ""
                : is_negated       ? "[^"
                                   : "[",
                (int)length, name);
    for (int i = 0; i < COUNT_OF(additions); i++) {
        if (strncmp(additions[i].category, name, length) == 0) {
            append_ranges(result, additions[i].ranges);
        }
    }
    text_append(result, "%s", rewriter->in_class ? "" : "]");
    return true;
}

/* Within a class, a set cannot be an end of a range. */
static bool is_by_dash(const struct rewriter *rewriter, size_t length) {
    const char *at = rewriter->at;
    return rewriter->in_class && ((at[length] == '-' && at[length + 1] != ']') ||
                                  (at[-1] == '-' && !strchr("[^\\", at[-2])));
}

static size_t rewrite_set(struct rewriter *rewriter) {
    const char *at = rewriter->at;
    size_t length = 2;
    if (at[1] == 's' || at[1] == 'S') {
        text_append(&rewriter->result, rewriter->in_class ? "%s" : "[%s]",
                    at[1] == 's' ? SPACES : NON_SPACES);
    } else if (at[1] == 'd' || at[1] == 'D') {
        length = append_category(rewriter, "Nd", 2, at[1] == 'D') ? 2 : 0;
    } else {
        size_t name = at[2] == '{' ? strcspn(at + 3, "}") : 0;
        bool is_closed = name > 0 && at[3 + name] == '}';
        length = is_closed && append_category(rewriter, at + 3, name, at[1] == 'P') ? name + 4 : 0;
    }
    return length > 0 && !is_by_dash(rewriter, length) ? length : 0;
}

static size_t rewrite_escape(struct rewriter *rewriter) {
    const char *at = rewriter->at;
    if (at[1] == '\0') {
        return 0;
    }
    if (strchr("sSdDpP", at[1])) {
        return rewrite_set(rewriter);
    }
    if (at[1] == 'u' && strspn(at + 2, HEX_DIGITS) >= 4) {
        text_append(&rewriter->result, "\\x{%.4s}", at + 2);
        return 6;
    }
    if (at[1] == 'x' && at[2] == '{') {
        size_t digits = strspn(at + 3, HEX_DIGITS);
        return at[3 + digits] == '}' ? copy(rewriter, digits + 4) : 0;
    }
    if (at[1] == 'x') {
        /* Above 0x7F, Oniguruma takes it for a byte. */
        return strspn(at + 2, HEX_DIGITS) >= 2 && at[2] < '8' ? copy(rewriter, 4) : 0;
    }
    char lower = (char)(at[1] | 0x20);
    bool has_meaning = (lower >= 'a' && lower <= 'z') || strchr(DIGITS, at[1]);
    return !has_meaning || strchr("tnrfAz", at[1]) ? copy(rewriter, 2) : 0;
}

static size_t rewrite_group(struct rewriter *rewriter) {
    static const char *const openings[] = {"(?:", "(?i:", "(?=", "(?!", "(?<=", "(?<!", "(?>"};
    const char *at = rewriter->at;
    rewriter->depth++;
    rewriter->lookbehinds += starts_with(at, "(?<");
    if (starts_with(at, "(?i:") && rewriter->caseless_depth == 0) {
        rewriter->caseless_depth = rewriter->depth;
    }
    for (int i = 0; i < COUNT_OF(openings); i++) {
        if (starts_with(at, openings[i])) {
            return copy(rewriter, strlen(openings[i]));
        }
    }
    return at[1] == '?' || at[1] == '*' ? 0 : copy(rewriter, 1);
}

/* To Oniguruma {,n} is a count, {n,m}+ is not possessive, and {n}? is not lazy. */
static size_t rewrite_count(struct rewriter *rewriter) {
    const char *at = rewriter->at;
    size_t inside = strspn(at + 1, DIGITS ", ");
    if (inside == 0 || at[1 + inside] != '}') {
        return copy(rewriter, 1);
    }
    char next = at[2 + inside];
    bool differs = at[1] == ',' || memchr(at, ' ', inside + 1) || next == '+' ||
                   (next == '?' && !memchr(at, ',', inside + 1));
    return differs ? 0 : copy(rewriter, inside + 2);
}

static size_t rewrite_next(struct rewriter *rewriter) {
    const char *at = rewriter->at;
    if (*at == '\\') {
        return rewrite_escape(rewriter);
    }
    if (rewriter->in_class) {
        rewriter->in_class = *at != ']';
        return *at == '[' || starts_with(at, "&&") ? 0 : copy(rewriter, 1);
    }
    switch (*at) {
    case '[':
        rewriter->in_class = true;
        return copy(rewriter, starts_with(at, "[^]") ? 3 : starts_with(at, "[]") ? 2 : 1);
    case '(':
        return rewrite_group(rewriter);
    case ')':
        if (rewriter->depth-- == rewriter->caseless_depth) {
            rewriter->caseless_depth = 0;
        }
        return copy(rewriter, 1);
    case '{':
        return rewrite_count(rewriter);
    default:
        return copy(rewriter, 1);
    }
}

static void compile(const struct source *source, const char *original, const char *text,
                    uint32_t options, struct pattern *pattern) {
    pcre2_compile_context *settings = pcre2_compile_context_create(NULL);
    int error = PCRE2_ERROR_HEAP_FAILED;
    if (settings) {
        pcre2_set_newline(settings, PCRE2_NEWLINE_LF);
        pattern->code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, PCRE2_UTF | options,
                                      &error, &(size_t){0}, settings);
        pcre2_compile_context_free(settings);
    }
    if (!pattern->code && error == PCRE2_ERROR_HEAP_FAILED) {
        error_set_system(&source->c->error, ENOMEM, "read", source->path);
    } else if (!pattern->code) {
        PCRE2_UCHAR reason[128];
        pcre2_get_error_message(error, reason, sizeof reason);
        source_refuse(source, "the pattern %s (%s)", excerpt(original).text, (char *)reason);
    }
}

static uint32_t fact_about(const struct pattern *pattern, uint32_t what) {
    uint32_t fact = 0;
    pcre2_pattern_info(pattern->code, what, &fact);
    return fact;
}

void pattern_compile(const struct source *source, const char *text, bool is_literal,
                     struct pattern *pattern) {
    if (strlen(text) > LONGEST_PATTERN) {
        source_refuse(source, "a pattern of more than %d bytes", LONGEST_PATTERN);
        return;
    }
    struct rewriter rewriter = {.at = text};
    while (!is_literal && *rewriter.at && context_ok(source->c)) {
        size_t length = rewrite_next(&rewriter);
        if (length == 0) {
            source_refuse(source, "in a pattern, the construct at the start of %s",
                          excerpt(rewriter.at).text);
        }
        rewriter.at += length;
    }
    if (rewriter.result.failed) {
        error_set_system(&source->c->error, ENOMEM, "read", source->path);
    }
    if (context_ok(source->c)) {
        compile(source, text, rewriter.result.bytes ? rewriter.result.bytes : text,
                is_literal ? PCRE2_LITERAL : PCRE2_MULTILINE, pattern);
    }
    text_free(&rewriter.result);
    if (!pattern->code) {
        return;
    }
    if (fact_about(pattern, PCRE2_INFO_MATCHEMPTY)) {
        source_refuse(source, "a pattern that can match empty text: %s", excerpt(text).text);
    }
    /* Lookbehinds may nest, and ^ looks at one character more. */
    pattern->reach =
        UTF8_LONGEST * (1 + rewriter.lookbehinds * fact_about(pattern, PCRE2_INFO_MAXLOOKBEHIND));
    pattern->is_jitted =
        pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE | PCRE2_JIT_PARTIAL_HARD) == 0;
}

void pattern_free(struct pattern *pattern) {
    pcre2_code_free(pattern->code);
}

void searcher_start(hst_ctx *c, struct searcher *searcher) {
    searcher->data = pcre2_match_data_create(1, NULL);
    searcher->limits = pcre2_match_context_create(NULL);
    if (!searcher->data || !searcher->limits) {
        context_fail(c, HST_ERR_NO_MEMORY, TOKENIZER, "out of memory for a search");
        return;
    }
    searcher->spare_steps = BASE_STEPS;
    pcre2_set_heap_limit(searcher->limits, MOST_BACKTRACKING_MIB << 10);
}

void searcher_free(struct searcher *searcher) {
    pcre2_match_data_free(searcher->data);
    pcre2_match_context_free(searcher->limits);
}

void searcher_allow_for(struct searcher *searcher, size_t length) {
    searcher->spare_steps += STEPS_PER_BYTE * (int64_t)length;
}

/* PCRE2 counts steps afresh at each place in a text, so its limit alone bounds no search. This
 * tries one place at a time under a limit that doubles, and pays for each try that runs out. */
static int search_carefully(const struct pattern *pattern, struct searcher *searcher,
                            const char *text, size_t length, size_t from, uint32_t options) {
    for (int64_t steps = FREE_STEPS; from < length;) {
        pcre2_set_match_limit(searcher->limits, (uint32_t)min_i64(steps, UINT32_MAX));
        int result =
            pcre2_match(pattern->code, (PCRE2_SPTR)text, length, from,
                        options | PCRE2_ANCHORED | PCRE2_NO_JIT, searcher->data, searcher->limits);
        if (result == PCRE2_ERROR_NOMATCH) {
            utf8_next(text, &from);
            steps = FREE_STEPS;
        } else if (result == PCRE2_ERROR_MATCHLIMIT && searcher->spare_steps >= 2 * steps) {
            searcher->spare_steps -= steps;
            steps *= 2;
        } else {
            return result;
        }
    }
    return PCRE2_ERROR_NOMATCH;
}

bool pattern_search(hst_ctx *c, const struct pattern *pattern, struct searcher *searcher,
                    const char *text, size_t length, size_t from, bool ends, struct span *match) {
    uint32_t options = PCRE2_NO_UTF_CHECK | (ends ? 0 : PCRE2_PARTIAL_HARD);
    pcre2_set_match_limit(searcher->limits, FREE_STEPS);
    int result = (pattern->is_jitted ? pcre2_jit_match : pcre2_match)(
        pattern->code, (PCRE2_SPTR)text, length, from, options, searcher->data, searcher->limits);
    if (result == PCRE2_ERROR_MATCHLIMIT || result == PCRE2_ERROR_JIT_STACKLIMIT) {
        result = search_carefully(pattern, searcher, text, length, from, options);
    }
    if (result >= 0 || result == PCRE2_ERROR_PARTIAL) {
        const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(searcher->data);
        *match = (struct span){bounds[0], bounds[1]};
        return result >= 0;
    }
    if (result == PCRE2_ERROR_NOMEMORY) {
        context_fail(c, HST_ERR_NO_MEMORY, TOKENIZER, "out of memory for a search");
    } else if (result != PCRE2_ERROR_NOMATCH) {
        context_fail(c, HST_ERR_UNSUPPORTED, TOKENIZER,
                     "the pattern of its pre-tokenizer backtracks too much on this text: by "
                     "more than %d steps and %d for each byte, or through more than %d MiB",
                     BASE_STEPS, STEPS_PER_BYTE, MOST_BACKTRACKING_MIB);
    }
    *match = (struct span){length, length};
    return false;
}
