#include "data/corpus.h"

#include "base/c_locale.h"
#include "data/record.h"
#include "io/text_file.h"
#include "io/utf8.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Examples that met one fate, and the lines of the first few. */
struct tally {
    int64_t count;
    int64_t lines[3];
};

struct builder {
    const char *path;
    const struct text_format *format;
    int64_t longest; /* of an example */
    int64_t longest_text;
    struct text_file *file;
    struct token_stream *stream;
    struct token_ids ids;
    struct corpus *corpus;
    int64_t sequence_capacity;
    int64_t examples;
    int64_t longest_example; /* in tokens that the model would read */
    struct tally truncated;
    struct tally cut_off; /* dropped, since all that they teach comes after the cut */
    struct tally empty;   /* dropped, since they teach nothing */
};

static void count_line(struct builder *builder, struct tally *tally) {
    if (tally->count < COUNT_OF(tally->lines)) {
        tally->lines[tally->count] = text_file_line_number(builder->file);
    }
    tally->count++;
}

static void add_sequence(hst_ctx *c, struct builder *builder, int64_t start, int64_t length) {
    struct corpus *corpus = builder->corpus;
    if (context_reserve(c, builder->path, &corpus->sequences, &builder->sequence_capacity,
                        corpus->sequence_count + 1, sizeof *corpus->sequences)) {
        corpus->sequences[corpus->sequence_count++] = (struct sequence){start, length};
    }
}

/* Each sequence starts with the last token of the one before, which it reads but does not predict.
 */
static void pack(hst_ctx *c, struct builder *builder) {
    int64_t last = builder->ids.count - 1;
    builder->corpus->longest = builder->longest_text;
    for (int64_t start = 0; start < last && context_ok(c);) {
        int64_t predicted = min_i64(builder->longest_text, last - start);
        add_sequence(c, builder, start, predicted + 1);
        start += predicted;
    }
}

/* Makes a sequence of the ids from `start` on. It is truncated only if it loses a counted token. */
static void add_example(hst_ctx *c, struct builder *builder, int64_t start) {
    struct token_ids *ids = &builder->ids;
    int64_t first = 0;
    int64_t last = 0;
    for (int64_t i = 1; start + i < ids->count; i++) {
        if (token_is_counted(ids->at[start + i])) {
            first = first ? first : i;
            last = i;
        }
    }
    builder->longest_example = max_i64(builder->longest_example, last);
    if (first == 0 || first > builder->longest) {
        count_line(builder, first == 0 ? &builder->empty : &builder->cut_off);
        ids->count = start;
        return;
    }
    if (last > builder->longest) {
        count_line(builder, &builder->truncated);
    }
    ids->count = start + 1 + min_i64(ids->count - start - 1, builder->longest);
    add_sequence(c, builder, start, ids->count - start);
}

/* Closes the frame of a text whose own ids begin at `start`, and ends it with one end token. */
static void end_text(hst_ctx *c, struct builder *builder, const char *place, int64_t start) {
    const struct text_format *format = builder->format;
    struct token_ids *ids = &builder->ids;
    tokenizer_frame(c, format->tokenizer, FRAME_AFTER, ids);
    if (format->end_token < 0) {
        context_fail(c, HST_ERR_UNSUPPORTED, place,
                     "the model has no token to end an example with; set eos_token in its "
                     "tokenizer_config.json");
    } else if (ids->count == start || ids->at[ids->count - 1] != format->end_token) {
        token_ids_append(c, ids, &(int32_t){(int32_t)format->end_token}, 1);
    }
}

static void add_document(hst_ctx *c, struct builder *builder, const char *place, const char *text) {
    if (*text == '\0') {
        count_line(builder, &builder->empty);
        return;
    }
    tokenizer_frame(c, builder->format->tokenizer, FRAME_BEFORE, &builder->ids);
    int64_t start = builder->ids.count;
    token_stream_feed(c, builder->stream, text, strlen(text), true, &builder->ids);
    end_text(c, builder, place, start);
}

static void add_completion(hst_ctx *c, struct builder *builder, const char *place,
                           const struct record *record) {
    const hst_tokenizer *tokenizer = builder->format->tokenizer;
    struct token_ids *ids = &builder->ids;
    int64_t start = ids->count;
    tokenizer_frame(c, tokenizer, FRAME_BEFORE, ids);
    mark_uncounted(ids, start, ids->count);
    struct text text = {0};
    text_append(&text, "%s%s", record->prompt, record->text);
    if (text.failed) {
        error_set_system(&c->error, ENOMEM, "read", place);
    }
    encode_with_prompt(c, tokenizer, builder->stream, text.bytes, text.length,
                       strlen(record->prompt), ids);
    text_free(&text);
    end_text(c, builder, place, start);
    add_example(c, builder, start);
}

static void add_record(hst_ctx *c, struct builder *builder, const char *place,
                       const struct record *record) {
    int64_t start = builder->ids.count;
    builder->examples++;
    if (record->kind == RECORD_DOCUMENT) {
        builder->corpus->kind = "documents";
        add_document(c, builder, place, record->text);
    } else if (record->kind == RECORD_COMPLETION) {
        builder->corpus->kind = "completions";
        add_completion(c, builder, place, record);
    } else {
        builder->corpus->kind = record->kind == RECORD_CHAT ? "chats" : "completions";
        if (record->message_count > 0) {
            chat_example(c, builder->format, builder->stream, record->messages,
                         record->message_count, record->prompt_count, &builder->ids);
        }
        add_example(c, builder, start);
    }
}

static void read_records(hst_ctx *c, struct builder *builder) {
    struct text line = {0};
    struct text place = {0};
    struct record record = {0};
    enum record_kind kind = RECORD_DOCUMENT;
    int64_t first_line = 0;
    while (text_file_read_line(c, builder->file, &line)) {
        /* Files that were joined keep their marks. */
        size_t start = strncmp(line.bytes, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
        if (utf8_skip(line.bytes, start, line.length, is_white_space) == line.length) {
            continue;
        }
        place.length = 0;
        text_append(&place, "%s:%" PRId64, builder->path, text_file_line_number(builder->file));
        if (place.failed) {
            error_set_system(&c->error, ENOMEM, "read", builder->path);
            break;
        }
        record_parse(c, place.bytes, line.bytes + start, &record);
        if (first_line == 0) {
            first_line = text_file_line_number(builder->file);
            kind = record.kind;
        } else if (record.kind != kind) {
            context_fail(c, HST_ERR_CORRUPT, place.bytes,
                         "this line has %s, but line %" PRId64 " has %s; a file holds one kind",
                         record_keys(record.kind), first_line, record_keys(kind));
        }
        if (context_ok(c)) {
            add_record(c, builder, place.bytes, &record);
        }
    }
    if (kind == RECORD_DOCUMENT) {
        pack(c, builder);
    }
    record_free(&record);
    text_free(&place);
    text_free(&line);
}

/* Editors differ in how they end a file, so the text is given exactly one last newline. */
static void read_prose(hst_ctx *c, struct builder *builder) {
    struct token_ids *ids = &builder->ids;
    tokenizer_frame(c, builder->format->tokenizer, FRAME_BEFORE, ids);
    bool has_text = false;
    size_t held_newlines = 0;
    size_t length;
    for (const char *text; *(text = text_file_peek(c, builder->file, &length));) {
        size_t end = length;
        while (end > 0 && text[end - 1] == '\n') {
            end--;
        }
        for (; end > 0 && held_newlines > 0; held_newlines--) {
            token_stream_feed(c, builder->stream, "\n", 1, false, ids);
        }
        token_stream_feed(c, builder->stream, text, end, false, ids);
        has_text |= end > 0;
        held_newlines += length - end;
        text_file_skip(builder->file, length);
    }
    if (has_text) {
        token_stream_feed(c, builder->stream, "\n", 1, true, ids);
        tokenizer_frame(c, builder->format->tokenizer, FRAME_AFTER, ids);
        pack(c, builder);
    }
}

static bool has_extension(const char *path, const char *extension) {
    size_t length = strlen(path);
    size_t wanted = strlen(extension);
    return length >= wanted && c_strcasecmp(path + length - wanted, extension) == 0;
}

/* In any case, and also before ".gz". */
static bool is_named(const char *path, const char *extension) {
    char zipped[16];
    snprintf(zipped, sizeof zipped, "%s.gz", extension);
    return has_extension(path, extension) || has_extension(path, zipped);
}

/* Whether a text opens as an object does, or an array of objects or of strings. Python's printing
 * of a dict counts, so that it is refused, not learnt. */
static bool looks_like_json(const char *text, size_t length) {
    char opener = '\0';
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '"' || text[i] == '\'') {
            return opener == '{' || (opener == '[' && text[i] == '"');
        }
        if ((text[i] == '[' || text[i] == '{') && opener != '{') {
            opener = text[i];
        } else if (!strchr(" \t\n", text[i])) {
            break;
        }
    }
    return false;
}

static void read_file(hst_ctx *c, struct builder *builder) {
    const char *path = builder->path;
    size_t length;
    const char *start = text_file_peek(c, builder->file, &length);
    if (is_named(path, ".jsonl") || is_named(path, ".ndjson") || is_named(path, ".json") ||
        looks_like_json(start, length)) {
        read_records(c, builder);
    } else {
        read_prose(c, builder);
    }
}

static void check_request(hst_ctx *c, const char *path, int64_t longest) {
    static const char *const tables[] = {".csv", ".tsv", ".parquet", ".arrow", ".xlsx"};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        if (is_named(path, tables[i])) {
            context_fail(c, HST_ERR_UNSUPPORTED, path,
                         "%s tables are not supported; convert it to JSON Lines", tables[i]);
        }
    }
    if (longest < 1) {
        context_fail(c, HST_ERR_ARGUMENT, path, "sequences need at least 1 token, not %" PRId64,
                     longest);
    }
}

static void describe(struct text *text, const struct tally *tally, const char *fate) {
    if (tally->count == 0) {
        return;
    }
    text_append(text, "%s%" PRId64 " %s %s (line%s", text->length ? ", " : "", tally->count,
                tally->count == 1 ? "was" : "were", fate, tally->count == 1 ? "" : "s");
    for (int i = 0; i < min_i64(tally->count, COUNT_OF(tally->lines)); i++) {
        text_append(text, "%s %" PRId64, i ? "," : "", tally->lines[i]);
    }
    text_append(text, "%s)", tally->count > COUNT_OF(tally->lines) ? ", ..." : "");
}

static void report(hst_ctx *c, const struct builder *builder) {
    struct text fates = {0};
    describe(&fates, &builder->truncated, "truncated");
    describe(&fates, &builder->cut_off, "dropped for a prompt that fills the sequence");
    describe(&fates, &builder->empty, "dropped for having nothing to predict");
    if (builder->longest_example > builder->longest) {
        text_append(&fates, "; the sequence length is %" PRId64 ", and %" PRId64 " would fit all",
                    builder->longest, builder->longest_example);
    }
    const char *plural = builder->examples == 1 ? "" : "s";
    bool is_empty = builder->corpus->sequence_count == 0;
    if (fates.failed) {
        error_set_system(&c->error, ENOMEM, "read", builder->path);
    } else if (is_empty && fates.bytes) {
        context_fail(c, HST_ERR_CORRUPT, builder->path,
                     "there is nothing to learn: of %" PRId64 " example%s, %s", builder->examples,
                     plural, fates.bytes);
    } else if (is_empty) {
        context_fail(c, HST_ERR_CORRUPT, builder->path,
                     "there is nothing to learn: the file is empty, or has just one token");
    } else if (fates.bytes) {
        context_warn(c, builder->path, "of %" PRId64 " example%s, %s", builder->examples, plural,
                     fates.bytes);
    }
    text_free(&fates);
}

void corpus_read_by_kind(hst_ctx *c, const char *path, const struct text_format *format,
                         int64_t longest_text, int64_t longest_example, struct corpus *corpus) {
    *corpus = (struct corpus){.longest = longest_example, .kind = "text"};
    check_request(c, path, min_i64(longest_text, longest_example));
    struct builder builder = {path, format, longest_example, longest_text, .corpus = corpus};
    builder.file = text_file_open(c, path);
    builder.stream = token_stream_new(c, format->tokenizer);
    if (context_ok(c)) {
        read_file(c, &builder);
    }
    token_stream_free(builder.stream);
    text_file_close(builder.file);
    corpus->tokens = (uint32_t *)builder.ids.at;
    corpus->token_count = builder.ids.count;
    corpus->truncated = builder.truncated.count;
    corpus->dropped = builder.cut_off.count + builder.empty.count;
    if (context_ok(c)) {
        report(c, &builder);
    }
}

void corpus_free(struct corpus *corpus) {
    free(corpus->tokens);
    free(corpus->sequences);
    *corpus = (struct corpus){0};
}
