/* What a server's headers say of a file. */
#ifndef CLI_HUB_CLAIMS_H
#define CLI_HUB_CLAIMS_H

#include "digest.h"
#include "hub_http.h"

/* A text that was not stated is empty, and a number -1. */
struct claims {
    char commit[DIGEST_SIZE];
    char hash[DIGEST_SIZE];
    char version[HTTP_TEXT_SIZE]; /* changes when the file does */
    int64_t size;                 /* of the whole file */
    int64_t start;                /* where in the file this reply's body belongs */
};

struct claims claims_of(const struct http_reply *reply);

/* Whether both may be about the same file. */
bool claims_agree(const struct claims *a, const struct claims *b);

/* Adds what was said in answer to HEAD, since some mirrors describe a file only then. */
void claims_complete(struct claims *claims, const struct claims *head);

/* The count that a header's value starts with, or -1. Accepts NULL. */
int64_t count_in(const char *text);

#endif
