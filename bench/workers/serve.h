/* What the workers in C share. A worker answers each line of words on standard input with a line of
 * JSON, and ends with its input. */
#ifndef BENCH_SERVE_H
#define BENCH_SERVE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_WORDS = 8,
    MOST_SAMPLES = 1001,
};

struct request {
    char line[256];
    const char *words[MOST_WORDS]; /* those that were not given are empty */
};

static inline _Noreturn void stop(const char *problem, const char *detail) {
    fprintf(stderr, "%s: %s\n", problem, detail);
    exit(EXIT_FAILURE);
}

/* Sends the last answer on its way, and waits. Returns 0 at the end of the input. */
static inline int next_request(struct request *request) {
    fflush(stdout);
    if (!fgets(request->line, sizeof request->line, stdin)) {
        return 0;
    }
    char *rest = NULL;
    for (int i = 0; i < MOST_WORDS; i++) {
        const char *word = strtok_r(i == 0 ? request->line : NULL, " \n", &rest);
        request->words[i] = word ? word : "";
    }
    return 1;
}

static inline double positive(const char *word) {
    char *end;
    double value = strtod(word, &end);
    if (*end || !(value > 0)) {
        stop("not a positive number", word);
    }
    return value;
}

static inline double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static inline int compare_seconds(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The median time of calls that add up to `seconds`, of which there is at least one. */
static inline double median_seconds(void (*call)(void *), void *user, double seconds) {
    double samples[MOST_SAMPLES];
    size_t count = 0;
    double end = now() + seconds;
    do {
        double start = now();
        call(user);
        samples[count++] = now() - start;
    } while (count < MOST_SAMPLES && now() < end);
    qsort(samples, count, sizeof *samples, compare_seconds);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

#endif
