#include "io/text_file.h"

#include "io/reader.h"
#include "io/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    RAW_BYTES = 1 << 16,
    LONGEST_LINE_MIB = 64,
};

/* A mark comes before any other that begins it. */
static const struct mark {
    const char *bytes;
    size_t length;
    const char *encoding; /* NULL for UTF-8 */
} marks[] = {
    {"\xEF\xBB\xBF", 3, NULL},   {"\xFF\xFE\0\0", 4, "UTF-32LE"}, {"\0\0\xFE\xFF", 4, "UTF-32BE"},
    {"\xFF\xFE", 2, "UTF-16LE"}, {"\xFE\xFF", 2, "UTF-16BE"},
};

struct text_file {
    const char *path;
    struct reader *reader;
    const char *encoding; /* NULL unless `converter` is open */
    iconv_t converter;
    bool is_drained;   /* the reader has no more */
    bool after_return; /* the last character was a CR */
    int64_t newlines;  /* in all that has been decoded */
    int64_t lines_read;
    size_t raw_length;
    size_t start, end; /* of what is unread in `text` */
    char raw[RAW_BYTES];
    char text[RAW_BYTES / 2 * 3]; /* two bytes of UTF-16 can make three */
};

static void fetch(hst_ctx *c, struct text_file *file) {
    if (!file->is_drained) {
        int64_t room = RAW_BYTES - (int64_t)file->raw_length;
        int64_t count = reader_read(c, file->reader, file->raw + file->raw_length, room);
        file->raw_length += (size_t)count;
        file->is_drained = count < room;
    }
}

static void drop_raw(struct text_file *file, size_t count) {
    file->raw_length -= count;
    memmove(file->raw, file->raw + count, file->raw_length);
}

static void take_mark(hst_ctx *c, struct text_file *file) {
    for (const struct mark *mark = marks; mark < marks + COUNT_OF(marks); mark++) {
        if (file->raw_length < mark->length || memcmp(file->raw, mark->bytes, mark->length) != 0) {
            continue;
        }
        drop_raw(file, mark->length);
        if (mark->encoding &&
            (file->converter = iconv_open("UTF-8", mark->encoding)) == (iconv_t)-1) {
            error_set_system(&c->error, errno, "convert the UTF-16 or UTF-32 of", file->path);
        } else {
            file->encoding = mark->encoding;
        }
        return;
    }
}

struct text_file *text_file_open(hst_ctx *c, const char *path) {
    struct text_file *file = context_allocate(c, path, 1, sizeof *file);
    if (!file) {
        return NULL;
    }
    file->path = path;
    file->reader = reader_open(c, path);
    if (file->reader) {
        fetch(c, file);
        take_mark(c, file);
    }
    if (!context_ok(c)) {
        text_file_close(file);
        return NULL;
    }
    return file;
}

/* Moves the valid characters at the start of `raw` to `text`, and gives their new length. */
static size_t decode(struct text_file *file) {
    if (!file->encoding) {
        size_t length = utf8_valid_length(file->raw, file->raw_length);
        memcpy(file->text, file->raw, length);
        drop_raw(file, length);
        return length;
    }
    char *from = file->raw;
    char *to = file->text;
    iconv(file->converter, &from, &(size_t){file->raw_length}, &to, &(size_t){sizeof file->text});
    drop_raw(file, (size_t)(from - file->raw));
    return (size_t)(to - file->text);
}

/* Makes the first `length` bytes of `text` the unread ones, with LF for each CRLF or CR. */
static void clean(hst_ctx *c, struct text_file *file, size_t length) {
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        char byte = file->text[i];
        if (byte == '\0') {
            context_fail(c, HST_ERR_CORRUPT, NULL,
                         "%s:%" PRId64 ": there is a NUL byte, so this is not text, or it is "
                         "UTF-16 with no byte-order mark; save it as UTF-8",
                         file->path, file->newlines + 1);
            return;
        }
        if (byte != '\n' || !file->after_return) {
            file->newlines += byte == '\n' || byte == '\r';
            file->text[kept++] = byte == '\r' ? '\n' : byte;
        }
        file->after_return = byte == '\r';
    }
    file->start = 0;
    file->end = kept;
}

static void refill(hst_ctx *c, struct text_file *file) {
    fetch(c, file);
    clean(c, file, decode(file));
    /* All that may be left is a character whose other bytes are still to come. */
    if (file->raw_length < (file->is_drained ? 1 : UTF8_LONGEST)) {
        return;
    }
    if (file->encoding) {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s:%" PRId64 ": this is not the %s that the byte-order mark declares",
                     file->path, file->newlines + 1, file->encoding);
    } else {
        context_fail(c, HST_ERR_CORRUPT, NULL,
                     "%s:%" PRId64 ": the byte 0x%02X is not valid UTF-8; save the file as UTF-8, "
                     "or convert it, as in iconv -f WINDOWS-1252 -t UTF-8",
                     file->path, file->newlines + 1, (uint8_t)file->raw[0]);
    }
}

const char *text_file_peek(hst_ctx *c, struct text_file *file, size_t *length) {
    while (context_ok(c) && file->start == file->end &&
           (!file->is_drained || file->raw_length > 0)) {
        refill(c, file);
    }
    *length = context_ok(c) ? file->end - file->start : 0;
    return *length > 0 ? file->text + file->start : "";
}

void text_file_skip(struct text_file *file, size_t length) {
    file->start += length;
}

/* Replaces `text` with what comes before the next `stop`, and passes over that too. It gives up
 * once it has more than `most` bytes. Returns whether there was anything to read. */
static bool read_until(hst_ctx *c, struct text_file *file, char stop, size_t most,
                       struct text *text) {
    text->length = 0;
    text_append_bytes(text, "", 0);
    const char *found = NULL;
    while (!found && text->length <= most && !text->failed) {
        size_t length;
        const char *bytes = text_file_peek(c, file, &length);
        if (length == 0) {
            break;
        }
        found = memchr(bytes, stop, length);
        length = found ? (size_t)(found - bytes) : length;
        text_append_bytes(text, bytes, length);
        text_file_skip(file, length + (found != NULL));
    }
    if (text->failed) {
        error_set_system(&c->error, ENOMEM, "read", file->path);
    }
    return found || text->length > 0;
}

bool text_file_read_line(hst_ctx *c, struct text_file *file, struct text *line) {
    const size_t most = (size_t)LONGEST_LINE_MIB << 20;
    if (!context_ok(c) || !read_until(c, file, '\n', most, line)) {
        return false;
    }
    file->lines_read++;
    if (line->length > most) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL, "%s:%" PRId64 ": the line is longer than %d MiB",
                     file->path, file->lines_read, LONGEST_LINE_MIB);
    }
    return context_ok(c);
}

int64_t text_file_line_number(const struct text_file *file) {
    return file->lines_read;
}

void text_file_close(struct text_file *file) {
    if (!file) {
        return;
    }
    if (file->encoding) {
        iconv_close(file->converter);
    }
    reader_close(file->reader);
    free(file);
}

char *read_text_file(hst_ctx *c, const char *path, size_t most) {
    struct text_file *file = text_file_open(c, path);
    if (!file) {
        return NULL;
    }
    struct text text = {0};
    read_until(c, file, '\0', most, &text);
    text_file_close(file);
    if (text.length > most) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL, "%s is longer than %zu bytes", path, most);
    }
    if (!context_ok(c)) {
        text_free(&text);
    }
    return text.bytes;
}
