/* Finds what a mistyped word was meant to be. */
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

/* Set `typed` and leave the rest as zeros. */
struct suggestion {
    const char *typed;
    int distance;
    char text[80]; /* such as "; did you mean --epochs?", or "" if nothing was near */
};

void suggestion_consider(struct suggestion *suggestion, const char *candidate);

#endif
