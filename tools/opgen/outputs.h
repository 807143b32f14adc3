/* One writer for each generated file. None can find a mistake: the table is checked by now. */
#ifndef OPGEN_OUTPUTS_H
#define OPGEN_OUTPUTS_H

#include "opgen/layout.h"

/* Named here since the file's #line directives mention it. */
#define DESCRIPTORS_PATH "generated/descriptors.c"

void write_public_header(struct text *out, const struct table *table);
void write_functions_header(struct text *out, const struct table *table);
void write_table_header(struct text *out, const struct table *table);
void write_implementations_header(struct text *out, const struct table *table);
void write_wrappers(struct text *out, const struct table *table);
void write_descriptors(struct text *out, const struct table *table);
void write_kernels_header(struct text *out, const struct table *table);
void write_kernels(struct text *out, const struct table *table);
void write_json(struct text *out, const struct table *table);

/* Writes the entry's backward functions, and the array derivatives_of_NAME that lists them. */
void write_backward(struct text *out, const struct entry *entry);

/* What a thunk passes on: `first`, then each input of the entry, taken from `arguments`. */
struct words unboxed_inputs(const struct entry *entry, const char *first);

#endif
