/* Cutting text into hashed tokens. A word is a run of letters, digits and other characters outside
 * ASCII. Each ASCII mark of punctuation is a token too, and case is ignored in ASCII. */
#ifndef WORDS_H
#define WORDS_H

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct token {
    uint64_t hash;
    bool is_word;
};

/* The order of the two matters. */
static inline uint64_t hash_pair(uint64_t first, uint64_t second) {
    const uint64_t golden = 0x9E3779B97F4A7C15u;
    uint64_t hash = (first * golden + second + 1) * golden;
    return hash ^ hash >> 32;
}

/* The bytes of a no-break space, or of a typographic space, dash or quote, at `at`; else 0. */
static inline int wide_gap_at(const unsigned char *at) {
    if (at[0] == 0xC2 && at[1] == 0xA0) {
        return 2;
    }
    return at[0] == 0xE2 && at[1] == 0x80 && at[2] ? 3 : 0;
}

static inline bool is_in_word(const unsigned char *at) {
    return isalnum(*at) || (*at >= 0x80 && !wide_gap_at(at));
}

/* Moves `*text` past its next token. False if there is none. */
static inline bool next_token(const char **text, struct token *token) {
    const unsigned char *at = (const unsigned char *)*text;
    while (*at && !is_in_word(at) && !ispunct(*at)) {
        at += wide_gap_at(at) ? wide_gap_at(at) : 1;
    }
    if (!*at) {
        return false;
    }
    *token = (struct token){.is_word = is_in_word(at)};
    do {
        token->hash = hash_pair(token->hash, (uint64_t)tolower(*at++));
    } while (token->is_word && is_in_word(at));
    *text = (const char *)at;
    return true;
}

/* The "-- " of a closing line such as "-- Mark Twain", or NULL. */
static inline const char *attribution_of(const char *text) {
    for (const char *line = strchr(text, '\n'); line; line = strchr(line + 1, '\n')) {
        const char *start = line + 1 + strspn(line + 1, " \t");
        if (strncmp(start, "-- ", 3) == 0) {
            return start;
        }
    }
    return NULL;
}

#endif
