/* Requests to the hub. Redirects are followed here and not by libcurl, since what the hub says of a
 * file comes with the redirect, and since each step decides anew whether it gets the token. */
#ifndef CLI_HUB_HTTP_H
#define CLI_HUB_HTTP_H

#include "core/context.h"

enum {
    HTTP_TEXT_SIZE = 256
};

/* Each text is printable ASCII and never holds the token. It is empty if the server sent none. */
struct http_reply {
    int status;                  /* 0 if no answer came */
    char origin[HTTP_TEXT_SIZE]; /* who gave it, as "https://host" */
    bool from_endpoint;
    char failure[HTTP_TEXT_SIZE]; /* why the exchange broke off */
    bool may_recover;             /* from that failure, if asked again */

    /* The last step's headers. */
    bool marks_its_end; /* a body that is cut short would be a failure */
    char length[HTTP_TEXT_SIZE];
    char range[HTTP_TEXT_SIZE];
    char etag[HTTP_TEXT_SIZE];
    char modified[HTTP_TEXT_SIZE];
    char retry_after[HTTP_TEXT_SIZE];
    char message[HTTP_TEXT_SIZE];

    /* From the first step that had them. */
    char commit[HTTP_TEXT_SIZE];
    char linked_etag[HTTP_TEXT_SIZE];
    char linked_size[HTTP_TEXT_SIZE];
};

/* Takes the body of a reply with status 200 or 206. Either function returns false to end the
 * exchange, which is no failure. */
struct http_sink {
    bool (*begin)(void *user, const struct http_reply *reply);
    bool (*write)(void *user, const char *bytes, int64_t count);
    void *user;
};

struct http;

/* Takes its endpoint, token and time limit from the environment, and sends nothing yet. */
struct http *http_open(hst_ctx *c);

/* Accepts NULL. */
void http_close(struct http *http);

/* The endpoint without its path or password, for messages. */
const char *http_origin(const struct http *http);

bool http_has_token(const struct http *http);

/* Gets the endpoint's `path` from byte `offset` on; with no sink, it asks for the headers alone.
 * The network's failures go in the reply. Only a forbidden redirect is an error. */
void http_request(hst_ctx *c, struct http *http, const char *path, int64_t offset,
                  const struct http_sink *sink, struct http_reply *reply);

#endif
