/* Reads a file, a pipe or a terminal from start to end, inflating it if its first bytes say that it
 * is gzipped. It refuses a device, a pipe with no writer and a gzip bomb; see docs/limits.md. */
#ifndef IO_READER_H
#define IO_READER_H

#include "core/context.h"

struct reader;

/* `path` must outlive the reader. */
struct reader *reader_open(hst_ctx *c, const char *path);

/* Returns how many bytes it read: fewer than `count` at the end of the file or after an error. A
 * gzipped file has passed its checksum once a read has come up short with no error. */
int64_t reader_read(hst_ctx *c, struct reader *reader, void *bytes, int64_t count);

/* Accepts NULL. */
void reader_close(struct reader *reader);

#endif
