/* This drives inflate() itself, because gzread() can miss a file that is cut within its checksum.
 */
#include "io/reader.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    INPUT_BYTES = 1 << 16,
    GZIP_WRAPPER = 16,       /* added to inflateInit2()'s window bits */
    WRITER_WAIT_SECONDS = 5, /* enough for a script that was started alongside to load */
    /* Text and pictures shrink by 3 to 10 times, and one byte repeated by 1,030. */
    MOST_INFLATION = 256,
    FREE_INFLATION_MIB = 8,
};

struct reader {
    const char *path;
    FILE *file;
    bool gzipped;
    bool inside_member;         /* a gzip file is a run of members, each with a checksum */
    int64_t deflated, inflated; /* the bytes that have gone into zlib, and come out */
    z_stream stream;            /* next_in and avail_in serve a plain file too */
    unsigned char input[INPUT_BYTES];
};

/* Whether there is input left, after fetching more if need be. */
static bool has_input(hst_ctx *c, struct reader *reader) {
    if (reader->stream.avail_in == 0) {
        reader->stream.next_in = reader->input;
        reader->stream.avail_in = (uInt)fread(reader->input, 1, INPUT_BYTES, reader->file);
        if (ferror(reader->file)) {
            error_set_system(&c->error, errno, "read", reader->path);
            return false;
        }
    }
    return reader->stream.avail_in > 0;
}

static void check_zlib(hst_ctx *c, const struct reader *reader, int result) {
    if (result == Z_MEM_ERROR) {
        error_set_system(&c->error, ENOMEM, "inflate", reader->path);
    } else if (result != Z_OK && result != Z_STREAM_END) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s has damaged gzip data: %s", reader->path,
                     reader->stream.msg ? reader->stream.msg : zError(result));
    }
}

/* A plain open() of a pipe waits for a writer without end. After this one, a pipe that has found
 * none reads as empty. */
static FILE *open_stream(const char *path, struct stat *status) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    bool is_ready = fstat(descriptor, status) == 0 && fcntl(descriptor, F_SETFL, 0) == 0;
    FILE *file = is_ready ? fdopen(descriptor, "rb") : NULL;
    if (!file) {
        int cause = errno;
        close(descriptor);
        errno = cause;
    }
    return file;
}

/* A signal ends poll() early, whatever its handler's flags. */
static bool stays_silent(struct pollfd *source) {
    double deadline = clock_seconds() + WRITER_WAIT_SECONDS;
    for (double left; (left = deadline - clock_seconds()) > 0;) {
        if (poll(source, 1, (int)(1000 * left) + 1) > 0) {
            return false;
        }
    }
    return true;
}

/* Fetches the first input, and refuses a source that may never give any, or never stop. */
static bool has_first_input(hst_ctx *c, struct reader *reader, mode_t kind) {
    struct pollfd source = {fileno(reader->file), .events = POLLIN};
    bool is_silent = S_ISFIFO(kind) && stays_silent(&source);
    bool has_any = has_input(c, reader);
    /* A writer that has come and gone leaves a hang-up. */
    if (is_silent && !has_any && poll(&source, 1, 0) == 0) {
        context_fail(c, HST_ERR_IO, NULL,
                     "cannot read %s: it is a pipe that nothing opened for writing within %d s",
                     reader->path, WRITER_WAIT_SECONDS);
    } else if (has_any && (S_ISCHR(kind) || S_ISBLK(kind)) && !isatty(source.fd)) {
        context_fail(c, HST_ERR_IO, NULL, "cannot read %s: it is a device, not a file",
                     reader->path);
    }
    return has_any && context_ok(c);
}

struct reader *reader_open(hst_ctx *c, const char *path) {
    struct reader *reader = context_allocate(c, path, 1, sizeof *reader);
    if (!reader) {
        return NULL;
    }
    reader->path = path;
    struct stat status;
    reader->file = open_stream(path, &status);
    if (!reader->file) {
        error_set_system(&c->error, errno, "open", path);
    } else if (has_first_input(c, reader, status.st_mode) && reader->input[0] == 0x1f &&
               reader->input[1] == 0x8b) {
        reader->gzipped = true;
        check_zlib(c, reader, inflateInit2(&reader->stream, MAX_WBITS + GZIP_WRAPPER));
    }
    if (!context_ok(c)) {
        reader_close(reader);
        return NULL;
    }
    return reader;
}

static int64_t copy_some(z_stream *stream, unsigned char *bytes, int64_t room) {
    uInt count = (uInt)min_i64(room, stream->avail_in);
    memcpy(bytes, stream->next_in, count);
    stream->next_in += count;
    stream->avail_in -= count;
    return count;
}

static int64_t inflate_some(hst_ctx *c, struct reader *reader, unsigned char *bytes, int64_t room) {
    z_stream *stream = &reader->stream;
    if (!reader->inside_member) {
        inflateReset(stream);
    }
    stream->next_out = bytes;
    stream->avail_out = (uInt)min_i64(room, 1 << 20);
    uInt offered = stream->avail_in;
    int result = inflate(stream, Z_NO_FLUSH);
    check_zlib(c, reader, result);
    reader->deflated += offered - stream->avail_in;
    reader->inflated += stream->next_out - bytes;
    if (reader->inflated > (FREE_INFLATION_MIB << 20) + MOST_INFLATION * reader->deflated) {
        context_fail(c, HST_ERR_UNSUPPORTED, NULL,
                     "%s inflates to more than %d MiB plus %d times its size; if it is meant to, "
                     "gunzip it first",
                     reader->path, FREE_INFLATION_MIB, MOST_INFLATION);
    }
    reader->inside_member = result != Z_STREAM_END;
    return stream->next_out - bytes;
}

int64_t reader_read(hst_ctx *c, struct reader *reader, void *bytes, int64_t count) {
    int64_t done = 0;
    while (done < count && context_ok(c) && has_input(c, reader)) {
        unsigned char *next = (unsigned char *)bytes + done;
        done += reader->gzipped ? inflate_some(c, reader, next, count - done)
                                : copy_some(&reader->stream, next, count - done);
    }
    if (done < count && reader->inside_member) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s is truncated: its gzip data ends early",
                     reader->path);
    }
    return done;
}

void reader_close(struct reader *reader) {
    if (!reader) {
        return;
    }
    if (reader->gzipped) {
        inflateEnd(&reader->stream);
    }
    if (reader->file) {
        fclose(reader->file);
    }
    free(reader);
}
