#include "hub_http.h"

#include "hub_settings.h"
#include "interrupt.h"
#include "libcurl.h"

#include "base/clock.h"
#include "base/text.h"

#include <halfstep/halfstep.h>

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_REDIRECTS = 10,
    CONNECT_SECONDS = 10,
    MOST_IGNORED_BYTES = 1 << 20, /* in the body of a redirect or a refusal */
    ORIGIN_SIZE = 1024,
};

struct http {
    struct libcurl curl;
    CURL *easy;
    double timeout;
    char token[HUB_TOKEN_SIZE];
    struct curl_slist *authorization;
    char origin[ORIGIN_SIZE];
    char error[CURL_ERROR_SIZE];
};

/* One request and its answer, within a chain of redirects. */
struct step {
    struct http *http;
    const struct http_sink *sink;
    struct http_reply *reply;
    bool has_begun;
    bool was_declined;
    int64_t ignored_bytes;
    double last_heard;
};

/* A server may quote the request that it refuses. */
static void take_text(const struct http *http, const char *bytes, size_t count,
                      char text[HTTP_TEXT_SIZE]) {
    if (http->token[0] && memmem(bytes, count, http->token, strlen(http->token))) {
        bytes = "(words that hold the token)";
        count = strlen(bytes);
    }
    size_t length = count < HTTP_TEXT_SIZE ? count : HTTP_TEXT_SIZE - 1;
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)(bytes[i] >= ' ' && bytes[i] <= '~' ? bytes[i] : '?');
    }
    text[length] = '\0';
}

static void take_header(const struct step *step, const char *line, size_t length, const char *name,
                        char value[HTTP_TEXT_SIZE]) {
    size_t start = strlen(name);
    if (value[0] || length < start || strncasecmp(line, name, start) != 0) {
        return;
    }
    while (start < length && isspace((unsigned char)line[start])) {
        start++;
    }
    while (length > start && isspace((unsigned char)line[length - 1])) {
        length--;
    }
    take_text(step->http, line + start, length - start, value);
}

static size_t on_header(char *line, size_t size, size_t count, void *user) {
    struct step *step = user;
    struct http_reply *reply = step->reply;
    size_t length = size * count;
    char version[HTTP_TEXT_SIZE] = "";
    char encoding[HTTP_TEXT_SIZE] = "";
    take_header(step, line, length, "HTTP/", version);
    take_header(step, line, length, "Transfer-Encoding:", encoding);
    take_header(step, line, length, "Content-Length:", reply->length);
    take_header(step, line, length, "Content-Range:", reply->range);
    take_header(step, line, length, "ETag:", reply->etag);
    take_header(step, line, length, "Last-Modified:", reply->modified);
    take_header(step, line, length, "Retry-After:", reply->retry_after);
    take_header(step, line, length, "X-Error-Message:", reply->message);
    take_header(step, line, length, "X-Repo-Commit:", reply->commit);
    take_header(step, line, length, "X-Linked-Etag:", reply->linked_etag);
    take_header(step, line, length, "X-Linked-Size:", reply->linked_size);
    if (version[0] >= '2' || strcasecmp(encoding, "chunked") == 0 || reply->length[0]) {
        reply->marks_its_end = true;
    }
    step->last_heard = clock_seconds();
    return length;
}

static bool has_content(const struct step *step) {
    long status = 0;
    step->http->curl.easy_getinfo(step->http->easy, CURLINFO_RESPONSE_CODE, &status);
    step->reply->status = (int)status;
    return status == 200 || status == 206;
}

static size_t on_body(char *bytes, size_t size, size_t count, void *user) {
    struct step *step = user;
    const struct http_sink *sink = step->sink;
    int64_t length = (int64_t)(size * count);
    if (!has_content(step) || !sink) {
        step->ignored_bytes += length;
        return step->ignored_bytes <= MOST_IGNORED_BYTES ? (size_t)length : 0;
    }
    step->was_declined = (!step->has_begun && !sink->begin(sink->user, step->reply)) ||
                         !sink->write(sink->user, bytes, length);
    step->has_begun = true;
    step->last_heard = clock_seconds();
    return step->was_declined ? 0 : (size_t)length;
}

/* libcurl calls this about once a second at the least. */
static int on_tick(void *user, curl_off_t down_total, curl_off_t down, curl_off_t up_total,
                   curl_off_t up) {
    (void)down_total;
    (void)down;
    (void)up_total;
    (void)up;
    const struct step *step = user;
    return interrupt_pending() || clock_seconds() - step->last_heard > step->http->timeout;
}

/* Parses `text` and gives its scheme, host and port. NULL unless it is an http or https URL. */
static CURLU *parse_url(const struct libcurl *curl, const char *text, char origin[ORIGIN_SIZE]) {
    CURLU *url = curl->url();
    char *scheme = NULL;
    char *host = NULL;
    char *port = NULL;
    bool is_good = url && curl->url_set(url, CURLUPART_URL, text, 0) == CURLUE_OK &&
                   curl->url_get(url, CURLUPART_SCHEME, &scheme, 0) == CURLUE_OK &&
                   curl->url_get(url, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
                   curl->url_get(url, CURLUPART_PORT, &port, CURLU_DEFAULT_PORT) == CURLUE_OK &&
                   (strcmp(scheme, "http") == 0 || strcmp(scheme, "https") == 0);
    if (is_good) {
        bool is_usual = strcmp(port, strcmp(scheme, "http") == 0 ? "80" : "443") == 0;
        is_good = snprintf(origin, ORIGIN_SIZE, "%s://%s%s%s", scheme, host, is_usual ? "" : ":",
                           is_usual ? "" : port) < ORIGIN_SIZE;
    }
    curl->free(scheme);
    curl->free(host);
    curl->free(port);
    if (!is_good) {
        curl->url_cleanup(url);
        return NULL;
    }
    return url;
}

/* The curl command reads these variables, but the library does not. */
static void set_certificates(const struct http *http) {
    static const struct {
        const char *variable;
        CURLoption option;
    } sources[] = {
        {"SSL_CERT_DIR", CURLOPT_CAPATH},
        {"CURL_CA_BUNDLE", CURLOPT_CAINFO},
        {"SSL_CERT_FILE", CURLOPT_CAINFO}, /* last, so that it wins */
    };
    for (int i = 0; i < COUNT_OF(sources); i++) {
        const char *path = getenv(sources[i].variable);
        if (path && path[0]) {
            http->curl.easy_setopt(http->easy, sources[i].option, path);
        }
    }
}

static void configure(hst_ctx *c, struct http *http) {
    const struct libcurl *curl = &http->curl;
    char line[HUB_TOKEN_SIZE + 32];
    snprintf(line, sizeof line, "Authorization: Bearer %s", http->token);
    http->authorization = curl->slist_append(NULL, line);
    http->easy = curl->easy_init();
    if (!http->authorization || !http->easy) {
        context_fail(c, HST_ERR_NO_MEMORY, NULL, "libcurl could not start");
        return;
    }
    snprintf(line, sizeof line, "halfstep/%s", hst_version());
    curl->easy_setopt(http->easy, CURLOPT_USERAGENT, line);
    curl->easy_setopt(http->easy, CURLOPT_ERRORBUFFER, http->error);
    curl->easy_setopt(http->easy, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl->easy_setopt(http->easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl->easy_setopt(http->easy, CURLOPT_BUFFERSIZE, 256L * 1024);
    curl->easy_setopt(http->easy, CURLOPT_HEADERFUNCTION, on_header);
    curl->easy_setopt(http->easy, CURLOPT_WRITEFUNCTION, on_body);
    curl->easy_setopt(http->easy, CURLOPT_XFERINFOFUNCTION, on_tick);
    set_certificates(http);
}

struct http *http_open(hst_ctx *c) {
    struct http *http = context_allocate(c, "download", 1, sizeof *http);
    if (http && libcurl_load(c, &http->curl)) {
        CURLU *endpoint = parse_url(&http->curl, hub_settings_endpoint(), http->origin);
        if (!endpoint) {
            context_fail(c, HST_ERR_ARGUMENT, NULL,
                         "HF_ENDPOINT must be a URL that starts with https:// or http://");
        }
        http->curl.url_cleanup(endpoint);
        http->timeout = hub_settings_timeout();
        hub_settings_token(c, http->token);
        configure(c, http);
    }
    if (!context_ok(c)) {
        http_close(http);
        return NULL;
    }
    return http;
}

void http_close(struct http *http) {
    if (http && http->easy) {
        http->curl.easy_cleanup(http->easy);
    }
    if (http && http->authorization) {
        http->curl.slist_free_all(http->authorization);
    }
    free(http);
}

const char *http_origin(const struct http *http) {
    return http->origin;
}

bool http_has_token(const struct http *http) {
    return http->token[0];
}

static void note_failure(const struct http *http, CURLcode code, struct http_reply *reply) {
    const char *reason = code == CURLE_ABORTED_BY_CALLBACK ? "the server fell silent"
                         : http->error[0]                  ? http->error
                                                           : http->curl.easy_strerror(code);
    take_text(http, reason, strlen(reason), reply->failure);
    reply->may_recover = code != CURLE_PEER_FAILED_VERIFICATION && code != CURLE_SSL_CACERT_BADFILE;
}

static void exchange(struct http *http, CURLU *url, int64_t offset, const struct http_sink *sink,
                     struct http_reply *reply) {
    const struct libcurl *curl = &http->curl;
    struct step step = {.http = http, .sink = sink, .reply = reply, .last_heard = clock_seconds()};
    bool gets_token = reply->from_endpoint && http->token[0];
    char range[32];
    snprintf(range, sizeof range, "%" PRId64 "-", offset);
    curl->easy_setopt(http->easy, CURLOPT_CURLU, url);
    curl->easy_setopt(http->easy, sink ? CURLOPT_HTTPGET : CURLOPT_NOBODY, 1L);
    curl->easy_setopt(http->easy, CURLOPT_RANGE, offset > 0 ? range : NULL);
    curl->easy_setopt(http->easy, CURLOPT_HTTPHEADER, gets_token ? http->authorization : NULL);
    curl->easy_setopt(http->easy, CURLOPT_HEADERDATA, &step);
    curl->easy_setopt(http->easy, CURLOPT_WRITEDATA, &step);
    curl->easy_setopt(http->easy, CURLOPT_XFERINFODATA, &step);
    curl->easy_setopt(http->easy, CURLOPT_NOPROGRESS, 0L);
    CURLcode code = curl->easy_perform(http->easy);
    curl->easy_setopt(http->easy, CURLOPT_NOPROGRESS, 1L);
    curl->easy_setopt(http->easy, CURLOPT_CURLU, NULL);

    if (has_content(&step) && sink && code == CURLE_OK && !step.has_begun) {
        sink->begin(sink->user, reply); /* the body is empty */
    }
    if (code != CURLE_OK && !step.was_declined) {
        note_failure(http, code, reply);
    }
}

static void begin_step(const struct http *http, const char *origin, struct http_reply *reply) {
    struct http_reply next = {.from_endpoint = strcasecmp(origin, http->origin) == 0};
    take_text(http, origin, strlen(origin), next.origin);
    memcpy(next.commit, reply->commit, HTTP_TEXT_SIZE);
    memcpy(next.linked_etag, reply->linked_etag, HTTP_TEXT_SIZE);
    memcpy(next.linked_size, reply->linked_size, HTTP_TEXT_SIZE);
    *reply = next;
}

static bool is_secure(const char *origin) {
    return strncmp(origin, "https:", 6) == 0;
}

static void follow(hst_ctx *c, struct http *http, const char *address, int64_t offset,
                   const struct http_sink *sink, struct http_reply *reply) {
    for (int redirects = 0; address && context_ok(c); redirects++) {
        char origin[ORIGIN_SIZE];
        CURLU *url = parse_url(&http->curl, address, origin);
        const char *fault = NULL;
        if (!url) {
            fault = "leads to an address that is neither https nor http";
        } else if (is_secure(reply->origin) && !is_secure(origin)) {
            fault = "redirects from https to http, which is not safe";
        } else if (redirects > MOST_REDIRECTS) {
            fault = "redirects without end";
        }
        if (fault) {
            context_fail(c, HST_ERR_IO, NULL, "the download from %s %s", http->origin, fault);
        } else {
            begin_step(http, origin, reply);
            exchange(http, url, offset, sink, reply);
            address = NULL;
            if (!reply->failure[0] && reply->status / 100 == 3) {
                http->curl.easy_getinfo(http->easy, CURLINFO_REDIRECT_URL, &address);
            }
        }
        http->curl.url_cleanup(url);
    }
}

void http_request(hst_ctx *c, struct http *http, const char *path, int64_t offset,
                  const struct http_sink *sink, struct http_reply *reply) {
    const char *endpoint = hub_settings_endpoint();
    int length = (int)strlen(endpoint);
    while (endpoint[length - 1] == '/') {
        length--;
    }
    struct text address = {0};
    text_append(&address, "%.*s/%s", length, endpoint, path);
    if (address.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, NULL, "out of memory for a download");
    }
    *reply = (struct http_reply){0};
    follow(c, http, address.bytes, offset, sink, reply);
    text_free(&address);
}
