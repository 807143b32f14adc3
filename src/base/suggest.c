#include "base/suggest.h"

#include "base/c_locale.h"
#include "base/compiler.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_WORD = 40
};

/* The fewest insertions, deletions, changes and swaps of neighbours that turn one into the other.
 */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int64_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int changed = c_tolower(a[i - 1]) != c_tolower(b[j - 1]);
            cost[i][j] =
                min_i64(cost[i - 1][j - 1] + changed, min_i64(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = min_i64(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return (int)cost[a_length][b_length];
}

void suggestion_consider(struct suggestion *suggestion, const char *candidate) {
    const char *typed = suggestion->typed + strspn(suggestion->typed, "-");
    const char *meant = candidate + strspn(candidate, "-");
    int typed_length = (int)strnlen(typed, LONGEST_WORD);
    int meant_length = (int)strnlen(meant, LONGEST_WORD);

    int distance = edit_distance(typed, typed_length, meant, meant_length);
    int near = distance <= max_i64(1, meant_length / 3) ||
               (typed_length >= 3 && (strstr(meant, typed) || strstr(typed, meant)));
    if (near && (!suggestion->text[0] || distance < suggestion->distance)) {
        suggestion->distance = distance;
        snprintf(suggestion->text, sizeof suggestion->text, "; did you mean %s?", candidate);
    }
}
