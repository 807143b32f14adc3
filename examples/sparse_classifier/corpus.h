/* Labelled texts, read from a file or a folder and split three ways. */
#ifndef CORPUS_H
#define CORPUS_H

#include <halfstep/halfstep.h>

#define FORTUNES "/usr/share/games/fortunes"

enum part {
    TRAINING,   /* about 70% */
    VALIDATION, /* 10%, for choosing settings */
    TEST,       /* 20%, for the result alone */
    PART_COUNT,
};

struct example {
    char *label;
    char *text;
    int64_t class_index;
    enum part part;
};

struct examples {
    struct example *at;
    int64_t count;
};

struct corpus {
    struct examples all;
    struct examples parts[PART_COUNT]; /* runs of `all` */
    int64_t class_count;
    int64_t majority_class; /* in training */
    int64_t capacity;
};

/* `path` is one of:
 * - a UTF-8 file with one example a line: a label, a tab, and the text. It has no header, and blank
 *   lines are skipped.
 * - a folder of fortune files, each of which is a class: NAME, beside an index NAME.dat, holds
 * texts between lines of one "%". A text's words decide its part, so copies of it never lie on both
 * sides of the split. A failure leaves an error on the context. Call corpus_free() either way. */
struct corpus corpus_read(hst_ctx *c, const char *path);
void corpus_free(struct corpus *corpus);

#endif
