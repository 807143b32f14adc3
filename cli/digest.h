/* The hashes by which the hub names files, in lower-case hexadecimal. */
#ifndef CLI_DIGEST_H
#define CLI_DIGEST_H

#include "core/context.h"

enum {
    SHA1_DIGITS = 40,
    SHA256_DIGITS = 64,
    DIGEST_SIZE = SHA256_DIGITS + 1,
};

enum digest_kind {
    DIGEST_SHA1,
    DIGEST_GIT, /* the SHA-1 of the file as a git object */
    DIGEST_SHA256,
};

void digest_file(hst_ctx *c, const char *path, enum digest_kind kind, char digest[DIGEST_SIZE]);

/* The SHA-1 of some lines of text; NULL ends the list. */
void digest_lines(const char *const *lines, char digest[DIGEST_SIZE]);

#endif
