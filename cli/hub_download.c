#include "hub_download.h"

#include "download_bar.h"
#include "hub_part.h"
#include "hub_settings.h"
#include "interrupt.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_FAILURES = 4,   /* in a row, of attempts that get no further than an earlier one */
    MOST_BAD_COPIES = 2, /* each of which cost a whole download */
    LONGEST_RETRY_AFTER = 60,
    LARGEST_SMALL_FILE = 1 << 30,
    REASON_SIZE = 2 * HTTP_TEXT_SIZE,
};

/* What a reply says of the whole file. */
struct claims {
    char hash[DIGEST_SIZE];
    int64_t size;                 /* -1 if it is not known */
    char version[HTTP_TEXT_SIZE]; /* changes when the file does */
};

struct download {
    hst_ctx *c;
    struct hub_client *client;
    const char *file;
    char path[PATH_MAX]; /* on the server */
    bool wants_body;
    enum {
        PENDING,
        PRESENT,
        ABSENT
    } outcome;

    struct claims claims;
    struct hub_part part;
    struct download_bar bar;
    int bad_copies;

    /* Of the present attempt. */
    bool is_receiving;
    char reason[REASON_SIZE]; /* why it failed */
};

/* The count that `text` starts with, or -1. */
static int64_t count_in(const char *text) {
    size_t digits = text ? strspn(text, "0123456789") : 0;
    return digits >= 1 && digits <= 18 ? strtoll(text, NULL, 10) : -1;
}

static int64_t count_after(const char *text, char mark) {
    const char *at = strchr(text, mark);
    return count_in(at ? at + 1 : NULL);
}

static struct claims claims_of(const struct http_reply *reply) {
    struct claims claims = {.size = count_in(reply->linked_size)};
    if (claims.size < 0) {
        claims.size =
            reply->status == 206 ? count_after(reply->range, '/') : count_in(reply->length);
    }
    const char *etag = reply->linked_etag[0] ? reply->linked_etag : reply->etag;
    memcpy(claims.version, etag[0] ? etag : reply->modified, sizeof claims.version);

    /* The ETags of the hub's storage servers look like a SHA-256, but are hashes of another kind.
     */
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

static bool claims_agree(const struct claims *a, const struct claims *b) {
    return (!a->version[0] || !b->version[0] || strcmp(a->version, b->version) == 0) &&
           (a->size < 0 || b->size < 0 || a->size == b->size);
}

static bool check_commit(const struct download *download, const struct http_reply *reply) {
    const struct hub_client *client = download->client;
    const char *commit = client->cache.commit;
    if (commit[0] && hub_is_commit(reply->commit) && strcmp(reply->commit, commit) != 0) {
        context_fail(
            download->c, HST_ERR_IO, NULL,
            "%s has %s of %s at commit %s, not %s; if the model has just changed, try again",
            http_origin(client->http), download->file, client->name->repository, reply->commit,
            commit);
    }
    return context_ok(download->c);
}

/* A plain mirror knows no commits, so its snapshot is named for what it does say. */
static void choose_commit(struct hub_client *client, const struct http_reply *reply,
                          const char *version) {
    if (hub_is_commit(reply->commit)) {
        memcpy(client->cache.commit, reply->commit, SHA1_DIGITS + 1);
    } else {
        digest_lines((const char *[]){hub_settings_endpoint(), client->revision, version, NULL},
                     client->cache.commit);
    }
}

static bool give_up_attempt(struct download *download, const char *reason) {
    snprintf(download->reason, sizeof download->reason, "%s", reason);
    download->is_receiving = false;
    return false;
}

/* For a reply that starts at the file's first byte. False if its body is not needed. */
static bool start_part(struct download *download, const struct claims *claims) {
    hst_ctx *c = download->c;
    struct hub_part *part = &download->part;
    if (part->is_open) {
        hub_part_empty(c, part);
        if (!claims->version[0] && claims_agree(claims, &download->claims)) {
            return true; /* what an earlier reply said of the file still holds */
        }
        hub_part_close(c, part);
    }
    download->claims = *claims;
    if (!hub_part_reuse(c, part, claims->hash, claims->size)) {
        hub_part_open(c, part, claims->hash);
    }
    if (hub_part_reuse(c, part, claims->hash, claims->size)) { /* perhaps after a wait */
        hub_part_empty(c, part);
        download->outcome = PRESENT;
    }
    return download->outcome == PENDING && part->size == 0;
}

static bool on_begin(void *user, const struct http_reply *reply) {
    struct download *download = user;
    struct claims claims = claims_of(reply);
    if (!check_commit(download, reply)) {
        return false;
    }
    if (!download->wants_body) {
        download->outcome = PRESENT;
        return false;
    }
    if (!download->client->cache.commit[0]) {
        choose_commit(download->client, reply, claims.version);
    }
    int64_t start = reply->status == 206 ? count_after(reply->range, ' ') : 0;
    if (start == 0) {
        download->is_receiving = start_part(download, &claims);
    } else if (start == download->part.size && claims_agree(&claims, &download->claims)) {
        download->claims.size = max_i64(claims.size, download->claims.size);
        download->is_receiving = true;
    } else {
        hub_part_empty(download->c, &download->part);
        give_up_attempt(download, "the server went on with other bytes than were asked for");
    }
    return download->is_receiving && context_ok(download->c);
}

static bool on_write(void *user, const char *bytes, int64_t count) {
    struct download *download = user;
    struct hub_part *part = &download->part;
    int64_t size = download->claims.size;
    if (size >= 0 && count > size - part->size) {
        hub_part_empty(download->c, part);
        return give_up_attempt(download, "the server sent more than the length that it stated");
    }
    if (part->size + count > LARGEST_SMALL_FILE && !strstr(download->file, ".safetensors")) {
        hub_part_empty(download->c, part);
        context_fail(download->c, HST_ERR_UNSUPPORTED, NULL, "%s of %s is larger than 1 GiB",
                     download->file, download->client->name->repository);
        return false;
    }
    download_bar_show(&download->bar, part->size, size);
    hub_part_write(download->c, part, bytes, count);
    download_bar_show(&download->bar, part->size, size);
    return context_ok(download->c);
}

static void fail(const struct download *download, hst_status status, const char *advice) {
    const struct hub_client *client = download->client;
    context_fail(download->c, status, NULL, "cannot download %s of %s from %s: %s%s",
                 download->file, client->name->repository, http_origin(client->http),
                 download->reason, advice);
}

/* The hub answers alike for a private model and for one that does not exist. */
static void fail_for_access(const struct download *download) {
    fail(download, HST_ERR_NOT_FOUND,
         http_has_token(download->client->http)
             ? ". Check the name, which is not a local folder either. If the model is gated or "
               "private, accept its terms on its page, and check that your token (HF_TOKEN) is "
               "valid and may read it"
             : ". Check the name, which is not a local folder either. If the model is gated or "
               "private, accept its terms on its page, and set HF_TOKEN to an access token");
}

static void judge_refusal(struct download *download, const struct http_reply *reply) {
    int status = reply->status;
    snprintf(download->reason, sizeof download->reason, "%.100s answered %d%s%s%s",
             reply->from_endpoint ? "it" : reply->origin, status, reply->message[0] ? " (" : "",
             reply->message, reply->message[0] ? ")" : "");
    /* Once the hub has described a file, a refusal is its storage's fault. */
    bool is_known = reply->linked_etag[0] || reply->linked_size[0] || download->part.is_open;
    if (status == 404 && !is_known) {
        check_commit(download, reply);
        download->outcome = ABSENT;
    } else if ((status == 401 || status == 403) && !is_known) {
        fail_for_access(download);
    } else if (status == 416) {
        hub_part_empty(download->c, &download->part);
    } else if (status != 408 && status != 429 && (status < 500 || status > 599)) {
        fail(download, HST_ERR_IO, "");
    }
}

/* A connection that just closes does not show whether the body is whole. */
static void ask_for_size(struct download *download) {
    struct http_reply reply;
    http_request(download->c, download->client->http, download->path, 0, NULL, &reply);
    struct claims claims = claims_of(&reply);
    if (reply.status == 200 && claims.size > 0 && claims_agree(&claims, &download->claims)) {
        download->claims.size = claims.size;
    }
}

static void judge_body(struct download *download, const struct http_reply *reply) {
    struct hub_part *part = &download->part;
    bool has_ended = download->is_receiving && !reply->failure[0];
    bool is_sure = reply->marks_its_end && reply->status == 200;
    if (has_ended && !is_sure && download->claims.size < 0) {
        ask_for_size(download);
    }
    int64_t size = download->claims.size;
    if (!context_ok(download->c)) {
        return;
    }
    if (size >= 0 ? part->size < size : !has_ended) {
        if (has_ended) {
            snprintf(download->reason, sizeof download->reason,
                     "it ended after %" PRId64 " of %" PRId64 " bytes", part->size, size);
        }
        return;
    }
    if (size < 0 && !is_sure && !hub_part_is_checkable(part)) {
        give_up_attempt(download, "the server states neither its length nor its checksum");
        fail(download, HST_ERR_IO, ", so it may be cut short");
        return;
    }
    const char *fault = size >= 0 && part->size > size
                            ? "what arrived is longer than the server stated"
                            : hub_part_finish(download->c, part);
    if (!fault) {
        download->outcome = PRESENT;
        return;
    }
    give_up_attempt(download, fault);
    hub_part_empty(download->c, part);
    if (++download->bad_copies == MOST_BAD_COPIES) {
        fail(download, HST_ERR_CORRUPT, "");
    }
}

static void attempt(struct download *download, struct http_reply *reply) {
    struct hub_client *client = download->client;
    const struct http_sink sink = {on_begin, on_write, download};
    download->is_receiving = false;
    download->reason[0] = '\0';
    http_request(download->c, client->http, download->path, download->part.size, &sink, reply);
    download_bar_end(&download->bar);
    if (interrupt_pending()) {
        context_fail(download->c, HST_ERR_IO, NULL, "the download of %s was interrupted",
                     download->file);
    }
    if (reply->status != 0) {
        client->is_impatient = false;
    }
    if (!context_ok(download->c) || download->outcome != PENDING || download->reason[0]) {
        return;
    }
    if (reply->status >= 400 ||
        (!reply->failure[0] && reply->status != 200 && reply->status != 206)) {
        judge_refusal(download, reply);
        return;
    }
    snprintf(download->reason, sizeof download->reason, "%s", reply->failure);
    if (download->part.is_open) {
        judge_body(download, reply);
    }
}

static void pause_after(int failures, const struct http_reply *reply) {
    int64_t asked = min_i64(count_in(reply->retry_after), LONGEST_RETRY_AFTER);
    int64_t milliseconds = max_i64(1000 * asked, (int64_t)125 << failures);
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

static void persist(struct download *download) {
    int64_t furthest = 0;
    for (int failures = 0; context_ok(download->c);) {
        struct http_reply reply;
        attempt(download, &reply);
        if (!context_ok(download->c) || download->outcome != PENDING) {
            return;
        }
        failures = download->part.size > furthest ? 0 : failures + 1;
        furthest = max_i64(furthest, download->part.size);
        if (failures == MOST_FAILURES || download->client->is_impatient ||
            (reply.failure[0] && !reply.may_recover)) {
            fail(download, HST_ERR_IO, "");
        } else if (download->reason[0]) {
            fprintf(stderr, "%s: %s; trying again\n", download->file, download->reason);
            pause_after(failures, &reply);
        }
    }
}

/* A revision is one step of the path, even if it has slashes. */
static void make_path(const struct hub_client *client, const char *file, char path[PATH_MAX]) {
    int length = snprintf(path, PATH_MAX, "%s/resolve/", client->name->repository);
    for (const char *at = client->revision; *at; at++) {
        length += snprintf(path + length, 4, strchr("/+", *at) ? "%%%02X" : "%c", *at);
    }
    snprintf(path + length, (size_t)(PATH_MAX - length), "/%s", file);
}

static bool request(hst_ctx *c, struct hub_client *client, const char *file, bool wants_body) {
    struct download download = {
        .c = c,
        .client = client,
        .file = file,
        .wants_body = wants_body,
        .part = {.cache = &client->cache, .file = file},
        .bar = {.repository = client->name->repository, .file = file},
    };
    make_path(client, file, download.path);
    persist(&download);
    hub_part_close(c, &download.part);
    return context_ok(c) && download.outcome == PRESENT;
}

bool hub_download(hst_ctx *c, struct hub_client *client, const char *file) {
    return hub_cache_has(c, &client->cache, file) || request(c, client, file, true);
}

bool hub_offers(hst_ctx *c, struct hub_client *client, const char *file) {
    return request(c, client, file, false);
}
