/* A small HTTP server on loopback, with a thread for each connection. */
#ifndef SUPPORT_SERVER_H
#define SUPPORT_SERVER_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

struct request {
    int socket; /* closed when the handler returns */
    char method[8];
    char path[512];
    char text[2048]; /* with all its headers */
    long offset;     /* where its Range starts, or 0 */
};

struct server {
    char url[32];
    void (*handler)(const struct request *request);
    int socket;
    pthread_t thread;
    atomic_int connections;
    pthread_mutex_t mutex;
    char log[1 << 17];
};

/* With no handler, the server holds its port but refuses every connection. */
void server_start(struct server *server, void (*handler)(const struct request *request));
void server_stop(struct server *server);

/* How often `text` occurs in the requests since the last server_forget(). */
int server_count(struct server *server, const char *text);
void server_forget(struct server *server);

/* Sends the status line and headers. `format` gives whole lines, each ended by \r\n. */
__attribute__((format(printf, 3, 4))) void reply_head(const struct request *request, int status,
                                                      const char *format, ...);

/* Sends nothing in answer to HEAD. */
void reply_body(const struct request *request, const void *bytes, size_t count);

/* Stays silent until the client leaves. */
void reply_never(const struct request *request);

#endif
