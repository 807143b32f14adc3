#include "digest.h"

#include <errno.h>
#include <inttypes.h>
#include <nettle/base16.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

union state {
    struct sha1_ctx sha1;
    struct sha256_ctx sha256;
};

static void finish(const struct nettle_hash *hash, union state *state, char digest[DIGEST_SIZE]) {
    uint8_t bytes[SHA256_DIGEST_SIZE];
    hash->digest(state, hash->digest_size, bytes);
    base16_encode_update(digest, hash->digest_size, bytes);
    digest[BASE16_ENCODE_LENGTH(hash->digest_size)] = '\0';
}

void digest_file(hst_ctx *c, const char *path, enum digest_kind kind, char digest[DIGEST_SIZE]) {
    const struct nettle_hash *hash = kind == DIGEST_SHA256 ? &nettle_sha256 : &nettle_sha1;
    union state state;
    hash->init(&state);
    struct stat status;
    FILE *file = fopen(path, "rbe");
    bool is_open = file && fstat(fileno(file), &status) == 0;

    uint8_t block[1 << 16];
    if (is_open && kind == DIGEST_GIT) {
        int length =
            snprintf((char *)block, sizeof block, "blob %" PRId64, (int64_t)status.st_size);
        hash->update(&state, (size_t)length + 1, block);
    }
    while (is_open && !feof(file) && !ferror(file)) {
        hash->update(&state, fread(block, 1, sizeof block, file), block);
    }
    if (!is_open || ferror(file)) {
        error_set_system(&c->error, errno, "read", path);
    }
    if (file) {
        fclose(file);
    }
    finish(hash, &state, digest);
}

void digest_lines(const char *const *lines, char digest[DIGEST_SIZE]) {
    union state state;
    nettle_sha1.init(&state);
    for (; *lines; lines++) {
        nettle_sha1.update(&state, strlen(*lines), (const uint8_t *)*lines);
        nettle_sha1.update(&state, 1, (const uint8_t *)"\n");
    }
    finish(&nettle_sha1, &state, digest);
}
