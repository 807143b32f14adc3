/* Lays generated C out for reading, within 100 columns where that is possible. */
#ifndef OPGEN_LAYOUT_H
#define OPGEN_LAYOUT_H

#include "opgen/prototypes.h"

enum {
    LINE_WIDTH = 100
};

/* Writes `head`, the items with commas between them, `tail` and a newline. Later lines align with
 * the first item. */
void write_list(struct text *out, const char *head, const struct words *items, const char *tail);

/* `prefix` is "HST_API " or the like, and `tail` is ";" or " {". */
void write_prototype(struct text *out, const char *prefix, const struct prototype *prototype,
                     const char *tail);

/* Writes a block comment. Each line of `text` is wrapped by itself, and keeps its indentation. */
void write_comment(struct text *out, const char *text);

/* The comment that opens every generated file. */
void write_banner(struct text *out, const char *purpose);

/* `text` with nothing in it that would open or close a comment. */
const char *safe_in_comment(const char *text);

/* Writes a heading if `entry` is the first of its family for which this is called. */
void write_family_heading(struct text *out, const struct entry *entry, const char **family);

#endif
