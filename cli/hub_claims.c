#include "hub_claims.h"

#include "hub_name.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t count_in(const char *text) {
    size_t digits = text ? strspn(text, "0123456789") : 0;
    return digits >= 1 && digits <= 18 ? strtoll(text, NULL, 10) : -1;
}

static int64_t count_after(const char *text, char mark) {
    const char *at = strchr(text, mark);
    return count_in(at ? at + 1 : NULL);
}

struct claims claims_of(const struct http_reply *reply) {
    struct claims claims = {.size = count_in(reply->linked_size)};
    if (claims.size < 0) {
        claims.size =
            reply->status == 206 ? count_after(reply->range, '/') : count_in(reply->length);
    }
    claims.start = reply->status == 206 ? count_after(reply->range, ' ') : 0;
    if (hub_is_commit(reply->commit)) {
        memcpy(claims.commit, reply->commit, SHA1_DIGITS);
    }
    const char *etag = reply->linked_etag[0] ? reply->linked_etag : reply->etag;
    memcpy(claims.version, etag[0] ? etag : reply->modified, sizeof claims.version);

    /* The ETag of a storage server may look like a SHA-256, and be another kind of hash. */
    if (reply->linked_etag[0] || reply->from_endpoint) {
        etag += strncmp(etag, "W/", 2) == 0 ? 2 : 0;
        etag += etag[0] == '"';
        char bare[HTTP_TEXT_SIZE];
        snprintf(bare, sizeof bare, "%.*s", (int)strcspn(etag, "\""), etag);
        if (hub_is_hex(bare, SHA1_DIGITS) || hub_is_hex(bare, SHA256_DIGITS)) {
            memcpy(claims.hash, bare, strlen(bare) + 1);
        }
    }
    return claims;
}

static bool versions_agree(const struct claims *a, const struct claims *b) {
    return !a->version[0] || !b->version[0] || strcmp(a->version, b->version) == 0;
}

bool claims_agree(const struct claims *a, const struct claims *b) {
    return versions_agree(a, b) && (a->size < 0 || b->size < 0 || a->size == b->size);
}

void claims_complete(struct claims *claims, const struct claims *head) {
    if (!claims->commit[0]) {
        memcpy(claims->commit, head->commit, DIGEST_SIZE);
    }
    if (!claims->hash[0]) {
        memcpy(claims->hash, head->hash, DIGEST_SIZE);
    }
    bool is_same_file =
        claims->hash[0] ? strcmp(claims->hash, head->hash) == 0 : versions_agree(claims, head);
    if (is_same_file && head->size > 0) {
        claims->size = head->size;
    }
}
