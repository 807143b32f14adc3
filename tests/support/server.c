#include "support/server.h"

#include <arpa/inet.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cmocka.h>

struct connection {
    struct server *server;
    struct request request;
};

static bool read_request(struct request *request) {
    for (size_t length = 0; !strstr(request->text, "\r\n\r\n");) {
        ssize_t count =
            read(request->socket, request->text + length, sizeof request->text - 1 - length);
        if (count <= 0) {
            return false;
        }
        length += (size_t)count;
    }
    const char *range = strstr(request->text, "Range: bytes=");
    request->offset = range ? strtol(strchr(range, '=') + 1, NULL, 10) : 0;
    return sscanf(request->text, "%7s %511s", request->method, request->path) == 2;
}

static void *serve(void *argument) {
    struct connection *connection = argument;
    struct server *server = connection->server;
    if (read_request(&connection->request)) {
        pthread_mutex_lock(&server->mutex);
        size_t length = strlen(server->log);
        snprintf(server->log + length, sizeof server->log - length, "%s", connection->request.text);
        pthread_mutex_unlock(&server->mutex);
        server->handler(&connection->request);
    }
    close(connection->request.socket);
    free(connection);
    server->connections--;
    return NULL;
}

static void *accept_all(void *argument) {
    struct server *server = argument;
    for (int socket = 0; (socket = accept(server->socket, NULL, NULL)) >= 0;) {
        struct connection *connection = malloc(sizeof *connection);
        if (!connection) {
            abort();
        }
        *connection = (struct connection){server, {.socket = socket}};
        server->connections++;
        pthread_t thread;
        if (pthread_create(&thread, NULL, serve, connection) != 0) {
            abort();
        }
        pthread_detach(thread);
    }
    return NULL;
}

void server_start(struct server *server, void (*handler)(const struct request *request)) {
    *server = (struct server){.handler = handler, .mutex = PTHREAD_MUTEX_INITIALIZER};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    server->socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(server->socket, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(server->socket, (struct sockaddr *)&address, &size), 0);
    snprintf(server->url, sizeof server->url, "http://127.0.0.1:%d", ntohs(address.sin_port));
    if (handler) {
        assert_int_equal(listen(server->socket, 16), 0);
        assert_int_equal(pthread_create(&server->thread, NULL, accept_all, server), 0);
    }
}

void server_stop(struct server *server) {
    if (server->handler) {
        shutdown(server->socket, SHUT_RDWR);
        pthread_join(server->thread, NULL);
    }
    while (server->connections > 0) {
        usleep(1000);
    }
    close(server->socket);
}

int server_count(struct server *server, const char *text) {
    int count = 0;
    pthread_mutex_lock(&server->mutex);
    for (const char *at = strstr(server->log, text); at; at = strstr(at + 1, text)) {
        count++;
    }
    pthread_mutex_unlock(&server->mutex);
    return count;
}

void server_forget(struct server *server) {
    pthread_mutex_lock(&server->mutex);
    server->log[0] = '\0';
    pthread_mutex_unlock(&server->mutex);
}

void reply_head(const struct request *request, int status, const char *format, ...) {
    char headers[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(headers, sizeof headers, format, arguments);
    va_end(arguments);
    char head[2048];
    int length = snprintf(head, sizeof head, "HTTP/1.1 %d Status\r\nConnection: close\r\n%s\r\n",
                          status, headers);
    send(request->socket, head, (size_t)length, MSG_NOSIGNAL);
}

void reply_body(const struct request *request, const void *bytes, size_t count) {
    if (strcmp(request->method, "HEAD") != 0) {
        send(request->socket, bytes, count, MSG_NOSIGNAL);
    }
}

void reply_never(const struct request *request) {
    char byte = 0;
    while (read(request->socket, &byte, 1) > 0) {
    }
}
