#include "hub_download.h"

#include "download_bar.h"
#include "hub_claims.h"
#include "hub_part.h"
#include "hub_settings.h"
#include "interrupt.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    MOST_FAILURES = 4,   /* in a row, of attempts that get no further than an earlier one */
    MOST_HEADS = 2,      /* after which the server is taken not to know that method */
    MOST_BAD_COPIES = 2, /* each of which cost a whole download */
    LONGEST_RETRY_AFTER = 60,
    LARGEST_SMALL_FILE = 1 << 30,
    REASON_SIZE = 2 * HTTP_TEXT_SIZE,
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

    int heads_left;
    struct claims head;
    struct claims claims; /* about the part */
    struct hub_part part;
    struct download_bar bar;
    int bad_copies;

    /* Of the present attempt. */
    bool is_receiving;
    char reason[REASON_SIZE]; /* why it failed */
};

static bool check_commit(const struct download *download, const struct claims *claims) {
    const struct hub_client *client = download->client;
    const char *commit = client->cache.commit;
    if (commit[0] && claims->commit[0] && strcmp(claims->commit, commit) != 0) {
        context_fail(
            download->c, HST_ERR_IO, NULL,
            "%s has %s of %s at commit %s, not %s; if the model has just changed, try again",
            http_origin(client->http), download->file, client->name->repository, claims->commit,
            commit);
    }
    return context_ok(download->c);
}

/* A plain mirror knows no commits, so its snapshot is named for what it does say. */
static void choose_commit(struct hub_client *client, const struct claims *claims) {
    if (claims->commit[0]) {
        memcpy(client->cache.commit, claims->commit, DIGEST_SIZE);
    } else {
        digest_lines(
            (const char *[]){hub_settings_endpoint(), client->revision, claims->version, NULL},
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
    hub_part_empty(c, part);
    if (!part->is_open || strcmp(claims->hash, part->hash) != 0) {
        hub_part_close(c, part);
        if (!hub_part_reuse(c, part, claims->hash, claims->size)) {
            hub_part_open(c, part, claims->hash);
        }
    }
    if (hub_part_reuse(c, part, claims->hash, claims->size)) { /* perhaps after a wait */
        hub_part_empty(c, part);
        download->outcome = PRESENT;
    }
    download->claims = *claims;
    return download->outcome == PENDING && part->size == 0;
}

static bool on_begin(void *user, const struct http_reply *reply) {
    struct download *download = user;
    struct claims claims = claims_of(reply);
    claims_complete(&claims, &download->head);
    if (!check_commit(download, &claims)) {
        return false;
    }
    if (!download->wants_body) {
        download->outcome = PRESENT;
        return false;
    }
    if (!download->client->cache.commit[0]) {
        choose_commit(download->client, &claims);
    }
    if (claims.start == 0) {
        download->is_receiving = start_part(download, &claims);
    } else if (claims.start == download->part.size && claims_agree(&claims, &download->claims)) {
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

static bool is_passing_trouble(int status) {
    return status == 408 || status == 429 || (status / 100 == 5 && status != 501);
}

static void judge_refusal(struct download *download, const struct http_reply *reply) {
    int status = reply->status;
    snprintf(download->reason, sizeof download->reason, "%.100s answered %d%s%s%s",
             reply->from_endpoint ? "it" : reply->origin, status, reply->message[0] ? " (" : "",
             reply->message, reply->message[0] ? ")" : "");
    /* Once the hub has described a file, a refusal is its storage's fault. */
    bool is_known = reply->linked_etag[0] || reply->linked_size[0] || download->head.hash[0] ||
                    download->part.is_open;
    if (status == 404 && !is_known) {
        struct claims claims = claims_of(reply);
        check_commit(download, &claims);
        download->outcome = ABSENT;
    } else if ((status == 401 || status == 403) && !is_known) {
        fail_for_access(download);
    } else if (status == 416) {
        hub_part_empty(download->c, &download->part);
    } else if (!is_passing_trouble(status)) {
        fail(download, HST_ERR_IO, "");
    }
}

static void judge_body(struct download *download, const struct http_reply *reply) {
    struct hub_part *part = &download->part;
    bool has_ended = download->is_receiving && !reply->failure[0];
    bool is_sure = reply->marks_its_end && reply->status == 200;
    int64_t size = download->claims.size;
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

/* Only a reply with status 200 is believed, as not every server knows HEAD. */
static void ask_for_head(struct download *download, struct http_reply *reply) {
    struct hub_client *client = download->client;
    http_request(download->c, client->http, download->path, 0, NULL, reply);
    if (reply->status == 0 || is_passing_trouble(reply->status)) {
        if (--download->heads_left > 0 && reply->status == 0) {
            give_up_attempt(download, reply->failure);
        } else if (download->heads_left > 0) {
            judge_refusal(download, reply);
        }
        return;
    }
    download->heads_left = 0;
    if (reply->status == 200 && context_ok(download->c)) {
        const struct claims head = claims_of(reply);
        download->head = head;
        if (check_commit(download, &head) &&
            (!download->wants_body ||
             (client->cache.commit[0] &&
              hub_part_reuse(download->c, &download->part, head.hash, head.size)))) {
            download->outcome = PRESENT;
        }
    }
}

static bool is_undecided(const struct download *download) {
    return context_ok(download->c) && download->outcome == PENDING && !download->reason[0];
}

static void attempt(struct download *download, struct http_reply *reply) {
    download->is_receiving = false;
    download->reason[0] = '\0';
    if (download->heads_left > 0) {
        ask_for_head(download, reply);
    }
    if (is_undecided(download)) {
        const struct http_sink sink = {on_begin, on_write, download};
        http_request(download->c, download->client->http, download->path, download->part.size,
                     &sink, reply);
        download_bar_end(&download->bar);
    }
    if (interrupt_pending()) {
        context_fail(download->c, HST_ERR_IO, NULL, "the download of %s was interrupted",
                     download->file);
    }
    if (!is_undecided(download)) {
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
        struct http_reply reply = {0};
        attempt(download, &reply);
        download->client->is_impatient &= reply.status == 0;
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
        .heads_left = MOST_HEADS,
        .head = {.size = -1},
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
