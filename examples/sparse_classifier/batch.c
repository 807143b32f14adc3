#include "batch.h"

#include "words.h"

#include <math.h>

/* An i64 or f32 vector that is filled from the front. */
struct column {
    hst_tensor *tensor;
    void *data;
    int64_t count;
};

static struct column column_new(hst_ctx *c, int64_t capacity, hst_dtype dtype) {
    hst_tensor *tensor = hst_empty(c, &capacity, 1, dtype);
    return (struct column){tensor, hst_tensor_data(c, tensor), 0};
}

static void push_integer(struct column *column, int64_t value) {
    ((int64_t *)column->data)[column->count++] = value;
}

static void push_float(struct column *column, double value) {
    ((float *)column->data)[column->count++] = (float)value;
}

static void append_column(hst_ctx *c, hst_list *list, struct column column) {
    hst_list_append_tensor(c, list, NULL, hst_narrow(c, column.tensor, 0, 0, column.count));
}

struct floats {
    struct column lengths, ids, values;
};

static void add_float(struct floats *floats, enum feature id, double value) {
    push_integer(&floats->ids, id);
    push_float(&floats->values, value);
}

/* Each is scaled to be of the order of 1. */
static void add_floats(struct floats *floats, const char *text) {
    double length = 0, letters = 0, capitals = 0, lines = 1;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        length++;
        letters += isalpha(*at) != 0;
        capitals += isupper(*at) != 0;
        lines += *at == '\n';
    }
    const char *number = strpbrk(text, "0123456789");
    const char *attribution = attribution_of(text);

    int64_t before = floats->ids.count;
    add_float(floats, LENGTH, log(length / 100));
    if (letters > 0) {
        add_float(floats, CAPITALS, 3 * sqrt(capitals / letters));
    }
    if (number) {
        add_float(floats, FIRST_NUMBER, log((double)strspn(number, "0123456789")));
    }
    if (lines > 1) {
        add_float(floats, LINE_LENGTH, 2 * log(length / lines / 50));
    }
    if (attribution) {
        add_float(floats, ATTRIBUTION_LENGTH, log((double)strlen(attribution) / 25));
    }
    push_integer(&floats->lengths, floats->ids.count - before);
}

struct lists {
    struct column lengths, ids, value_lengths, values, scores;
};

/* The scores give the list a norm of 1, so that a long text does not outweigh a short one. */
static void add_list(struct lists *lists, enum feature id, const char *text, int64_t rows) {
    int64_t count = 0;
    struct token previous = {0}, token;
    for (bool is_first = true; next_token(&text, &token); is_first = false) {
        if (id == TOKENS || !is_first) {
            uint64_t hash = id == TOKENS ? token.hash : hash_pair(previous.hash, token.hash);
            push_integer(&lists->values, (int64_t)(hash % (uint64_t)rows));
            count++;
        }
        previous = token;
    }
    for (int64_t i = 0; i < count; i++) {
        push_float(&lists->scores, 1 / sqrt((double)count));
    }
    if (count > 0) {
        push_integer(&lists->ids, id);
        push_integer(&lists->value_lengths, count);
    }
}

static void add_lists(struct lists *lists, const char *text, int64_t rows) {
    int64_t before = lists->ids.count;
    add_list(lists, TOKENS, text, rows);
    add_list(lists, TOKEN_PAIRS, text, rows);
    push_integer(&lists->lengths, lists->ids.count - before);
}

struct batch batch_of(hst_ctx *c, struct examples from, hst_tensor *picks, int64_t rows) {
    const int64_t *picked = hst_tensor_data(c, picks);
    int64_t size = hst_ok(c) ? hst_tensor_count(c, picks) : 0;
    int64_t features = size * FEATURE_COUNT;
    int64_t ngrams = 0; /* at most a token and a pair for each byte */
    for (int64_t i = 0; i < size; i++) {
        ngrams += 2 * (int64_t)strlen(from.at[picked[i]].text);
    }
    struct column classes = column_new(c, size, HST_I64);
    struct floats floats = {column_new(c, size, HST_I64), column_new(c, features, HST_I64),
                            column_new(c, features, HST_F32)};
    struct lists lists = {column_new(c, size, HST_I64), column_new(c, features, HST_I64),
                          column_new(c, features, HST_I64), column_new(c, ngrams, HST_I64),
                          column_new(c, ngrams, HST_F32)};
    for (int64_t i = 0; i < size && hst_ok(c); i++) {
        const struct example *example = &from.at[picked[i]];
        push_integer(&classes, example->class_index);
        add_floats(&floats, example->text);
        add_lists(&lists, example->text, rows);
    }

    struct batch batch = {hst_list_new(c), hst_list_new(c), classes.tensor, size};
    append_column(c, batch.floats, floats.lengths);
    append_column(c, batch.floats, floats.ids);
    append_column(c, batch.floats, floats.values);
    append_column(c, batch.ngrams, lists.lengths);
    append_column(c, batch.ngrams, lists.ids);
    append_column(c, batch.ngrams, lists.value_lengths);
    append_column(c, batch.ngrams, lists.values);
    append_column(c, batch.ngrams, lists.scores);
    return batch;
}
