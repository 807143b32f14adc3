/* Reads a file or a pipe, perhaps gzipped, as clean text: valid UTF-8 with no byte-order mark and
 * no NUL, whose lines end in LF. A mark may declare UTF-16 or UTF-32. Whatever else is there fails
 * with HST_ERR_CORRUPT, and with its line. */
#ifndef IO_TEXT_FILE_H
#define IO_TEXT_FILE_H

#include "base/text.h"
#include "core/context.h"

struct text_file;

/* `path` must outlive the file. */
struct text_file *text_file_open(hst_ctx *c, const char *path);

/* The next bytes, which stay unread and last until the next peek. They end with a whole character.
 * `*length` is 0 at the end of the file, and after an error. */
const char *text_file_peek(hst_ctx *c, struct text_file *file, size_t *length);

/* Passes over some of the bytes that the last peek gave. */
void text_file_skip(struct text_file *file, size_t length);

/* Replaces `line` with the next one, less its newline; false at the end, and after an error. A line
 * of more than 64 MiB is refused. */
bool text_file_read_line(hst_ctx *c, struct text_file *file, struct text *line);

/* The number of the line that was read last, from 1. */
int64_t text_file_line_number(const struct text_file *file);

/* Accepts NULL. */
void text_file_close(struct text_file *file);

/* All the text of a file, terminated, to be given to free(). More than `most` bytes are refused. */
char *read_text_file(hst_ctx *c, const char *path, size_t most);

#endif
