/* The table of samples, read from tests/samples, whose README gives the format. */
#ifndef TESTS_OPS_SAMPLES_H
#define TESTS_OPS_SAMPLES_H

#include "dispatch/boxed.h"

struct settings {
    uint32_t dtypes; /* a bit for each type under test */
    double error;
    double roundings;
    bool specials, contiguous, channels_last, random, unset, first_order, no_gradient;
};

struct sample {
    const struct op *op;
    struct settings settings;
    char *arguments; /* as written */
    char place[96];  /* file and line */
};

struct samples {
    struct sample *at;
    int count;
};

/* Ends the program if a file cannot be read or understood. */
struct samples samples_read(const char *folder);
void samples_free(struct samples *samples);

#endif
