/* The patterns of pre-tokenizers. They are written for Oniguruma and run here by PCRE2, so what the
 * two read differently is rewritten, or refused. */
#ifndef TOKENIZER_PATTERN_H
#define TOKENIZER_PATTERN_H

#include "tokenizer/source.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct pattern {
    pcre2_code *code;
    bool is_jitted;
    size_t reach; /* no match looks further back than this many bytes */
};

/* A pattern that could match no text at all is refused. */
void pattern_compile(const struct source *source, const char *text, bool is_literal,
                     struct pattern *pattern);

void pattern_free(struct pattern *pattern);

/* The general category, such as "Lu", of a character that Unicode 15 or 16 added; else "". */
const char *category_of_newcomer(int32_t character);

/* What one thread needs in order to search. */
struct searcher {
    pcre2_match_data *data;
    pcre2_match_context *limits;
    int64_t spare_steps; /* for the places where a pattern backtracks much */
};

void searcher_start(hst_ctx *c, struct searcher *searcher);
void searcher_free(struct searcher *searcher);

/* Backtracking through a long run is fine, so each byte of a text earns some spare steps. */
void searcher_allow_for(struct searcher *searcher, size_t length);

struct span {
    size_t start, end;
};

/* Finds the first match from byte `from` on. If there is none, or if one depends on text that is
 * still to come, it is false, and no match can begin before `match->start`. */
bool pattern_search(hst_ctx *c, const struct pattern *pattern, struct searcher *searcher,
                    const char *text, size_t length, size_t from, bool ends, struct span *match);

#endif
