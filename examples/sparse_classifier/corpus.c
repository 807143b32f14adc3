#include "corpus.h"

#include "words.h"

#include <dirent.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__attribute__((format(printf, 3, 4))) static void fail(hst_ctx *c, hst_status status,
                                                       const char *format, ...) {
    char message[4400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hst_error_set(c, status, message);
}

/* Copies both texts. */
static void add_example(hst_ctx *c, struct corpus *corpus, const char *label, const char *text) {
    struct examples *all = &corpus->all;
    if (all->count == corpus->capacity) {
        int64_t capacity = 2 * all->count + 1024;
        struct example *grown = realloc(all->at, (size_t)capacity * sizeof *grown);
        if (!grown) {
            fail(c, HST_ERR_NO_MEMORY, "out of memory for the examples");
            return;
        }
        all->at = grown;
        corpus->capacity = capacity;
    }
    struct example example = {.label = strdup(label), .text = strdup(text)};
    all->at[all->count++] = example;
    if (!example.label || !example.text) {
        fail(c, HST_ERR_NO_MEMORY, "out of memory for the examples");
    }
}

/* Turns CRLF and CR into LF, and returns the number of lines. */
static long unify_line_ends(char *text) {
    long lines = 1;
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (from[0] != '\r' || from[1] != '\n') {
            *to = *from == '\r' ? '\n' : *from;
            lines += *to++ == '\n';
        }
    }
    *to = '\0';
    return lines;
}

/* The whole file with LF at its lines' ends, for the caller to free; NULL after an error. */
static char *read_text(hst_ctx *c, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail(c, errno == ENOENT ? HST_ERR_NOT_FOUND : HST_ERR_IO, "%s: %s", path, strerror(errno));
        return NULL;
    }
    /* Text holds no zero byte, so reading up to one reads it all. */
    char *text = NULL;
    size_t capacity = 0;
    ssize_t size = getdelim(&text, &capacity, '\0', file);
    if (size < 0 || ferror(file)) {
        fail(c, HST_ERR_IO, "%s: %s", path, feof(file) ? "the file is empty" : strerror(errno));
    } else {
        bool has_zero = text[size - 1] == '\0';
        long lines = unify_line_ends(text);
        if (strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0) {
            fail(c, HST_ERR_CORRUPT, "%s: the file is UTF-16; save it as UTF-8", path);
        } else if (has_zero) {
            fail(c, HST_ERR_CORRUPT,
                 "%s:%ld: a zero byte, as in UTF-16 or a compressed file; save it as UTF-8 text",
                 path, lines);
        }
    }
    fclose(file);
    if (!hst_ok(c)) {
        free(text);
        return NULL;
    }
    return text;
}

static char *trimmed(char *text) {
    static const char blanks[] = " \t\n\f\v\x1A"; /* DOS ends a file with the last */
    text += strspn(text, blanks);
    size_t length = strlen(text);
    while (length > 0 && strchr(blanks, text[length - 1])) {
        length--;
    }
    text[length] = '\0';
    return text;
}

/* A header, or swapped columns, would otherwise pass as classes that nothing can learn. */
static void check_first_label(hst_ctx *c, struct examples all, const char *path, long line) {
    for (int64_t i = 1; i < all.count; i++) {
        if (strcmp(all.at[i].label, all.at[0].label) == 0) {
            return;
        }
    }
    if (all.count > 1) {
        fail(c, HST_ERR_CORRUPT,
             "%s:%ld: no other line has the label \"%.40s\"; the file takes no header, and the "
             "label comes before the text",
             path, line, all.at[0].label);
    }
}

static void read_labelled_lines(hst_ctx *c, struct corpus *corpus, const char *path) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *contents = read_text(c, path);
    char *rest = contents;
    long first = 0;
    for (long line = 1; rest && hst_ok(c); line++) {
        char *text = strsep(&rest, "\n");
        /* Files that were joined have a mark on later lines too. */
        while (strncmp(text, byte_order_mark, 3) == 0) {
            text += 3;
        }
        const char *label = trimmed(strsep(&text, "\t"));
        text = text ? trimmed(text) : NULL;
        if (*label && text && *text) {
            first = first ? first : line;
            add_example(c, corpus, label, text);
        } else if (*label || (text && *text)) {
            const char *lacking = !text ? "tab" : *label ? "text" : "label";
            fail(c, HST_ERR_CORRUPT, "%s:%ld: expected a label, a tab and a text, but found no %s",
                 path, line, lacking);
        }
    }
    free(contents);
    if (hst_ok(c)) {
        check_first_label(c, corpus->all, path, first);
    }
}

static void read_fortune_file(hst_ctx *c, struct corpus *corpus, const char *folder,
                              const char *name) {
    char path[4400];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    char *contents = read_text(c, path);
    char *start = contents;
    for (char *line = contents; line && hst_ok(c);) {
        char *end = strchr(line, '\n');
        bool divides = line[0] == '%' && (line[1] == '\n' || line[1] == '\0');
        if (divides) {
            *line = '\0';
        }
        if (divides || !end) {
            const char *text = trimmed(start);
            if (*text) {
                add_example(c, corpus, name, text);
            }
            start = end;
        }
        line = end ? end + 1 : NULL;
    }
    free(contents);
}

static void read_fortunes(hst_ctx *c, struct corpus *corpus, const char *path, DIR *folder) {
    for (const struct dirent *entry; hst_ok(c) && (entry = readdir(folder));) {
        const char *suffix = strrchr(entry->d_name, '.');
        if (suffix && strcmp(suffix, ".dat") == 0) {
            char name[sizeof entry->d_name];
            snprintf(name, sizeof name, "%.*s", (int)(suffix - entry->d_name), entry->d_name);
            read_fortune_file(c, corpus, path, name);
        }
    }
}

/* Case, spacing, punctuation and the attribution often differ between copies, so none counts. */
static enum part part_of(const char *text) {
    const char *end = attribution_of(text);
    uint64_t key = 0;
    for (struct token token; next_token(&text, &token) && (!end || text <= end);) {
        key = token.is_word ? hash_pair(key, token.hash) : key;
    }
    uint64_t tenth = key % 10;
    return tenth < 7 ? TRAINING : tenth < 8 ? VALIDATION : TEST;
}

static int by_label(const void *first, const void *second) {
    const struct example *a = first, *b = second;
    int order = strcmp(a->label, b->label);
    return order ? order : strcmp(a->text, b->text);
}

static int by_part(const void *first, const void *second) {
    const struct example *a = first, *b = second;
    return a->part != b->part ? (int)a->part - (int)b->part : by_label(a, b);
}

/* Sorting also makes a run independent of the order of the lines and files. */
static void number_and_split(struct corpus *corpus) {
    struct examples all = corpus->all;
    qsort(all.at, (size_t)all.count, sizeof *all.at, by_label);
    int64_t in_training = 0, most = 0;
    for (int64_t i = 0; i < all.count; i++) {
        struct example *example = &all.at[i];
        if (i == 0 || strcmp(example->label, all.at[i - 1].label) != 0) {
            corpus->class_count++;
            in_training = 0;
        }
        example->class_index = corpus->class_count - 1;
        example->part = part_of(example->text);
        corpus->parts[example->part].count++;
        if (example->part == TRAINING && ++in_training > most) {
            most = in_training;
            corpus->majority_class = example->class_index;
        }
    }
    qsort(all.at, (size_t)all.count, sizeof *all.at, by_part);
    for (int part = 0; part < PART_COUNT; part++) {
        corpus->parts[part].at = all.at;
        all.at += corpus->parts[part].count;
    }
}

struct corpus corpus_read(hst_ctx *c, const char *path) {
    struct corpus corpus = {0};
    /* The folder alone proves nothing, since fortunes-min puts three categories there. */
    if (strcmp(path, FORTUNES) == 0 && access(FORTUNES "/computers.dat", F_OK) != 0) {
        fail(c, HST_ERR_NOT_FOUND,
             "%s lacks the fortunes; run `sudo apt-get install fortunes`, or name a labelled file",
             path);
        return corpus;
    }
    DIR *folder = opendir(path);
    if (folder) {
        read_fortunes(c, &corpus, path, folder);
        closedir(folder);
    } else {
        read_labelled_lines(c, &corpus, path);
    }
    if (!hst_ok(c) || corpus.all.count == 0) {
        fail(c, HST_ERR_CORRUPT, "%s: no examples%s", path,
             folder ? "; a folder must hold fortune files, as the package fortunes has them" : "");
        return corpus;
    }
    number_and_split(&corpus);
    if (corpus.class_count < 2) {
        fail(c, HST_ERR_CORRUPT, "%s: all examples have one label, but two are needed", path);
    }
    for (int part = 0; part < PART_COUNT; part++) {
        if (corpus.parts[part].count == 0) {
            fail(c, HST_ERR_CORRUPT,
                 "%s: too few different texts to split into training, validation and test", path);
        }
    }
    return corpus;
}

void corpus_free(struct corpus *corpus) {
    for (int64_t i = 0; i < corpus->all.count; i++) {
        free(corpus->all.at[i].label);
        free(corpus->all.at[i].text);
    }
    free(corpus->all.at);
}
