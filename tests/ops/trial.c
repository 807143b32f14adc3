#include "ops/trial.h"

#include "core/layout.h"
#include "core/list.h"
#include "ops/target.h"

#include <halfstep/device.h>
#include <halfstep/random.h>
#include <halfstep/stream.h>

#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

void trial_fail(const struct trial *trial, const char *format, ...) {
    static const char *const layouts[] = {"row-major", "reversed", "gapped", "channels-last"};
    char problem[1400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    const struct variant *variant = &trial->variant;
    fail_msg("%s: %s(%s) in %s, %s%s: %s", trial->sample->place, trial->sample->op->full_name,
             trial->sample->arguments, hst_dtype_name(variant->dtype), layouts[variant->layout],
             variant->specials ? ", with specials" : "", problem);
    abort();
}

void trial_expect_ok(const struct trial *trial) {
    target_skip_if_missing(trial->c);
    if (!hst_ok(trial->c)) {
        trial_fail(trial, "%s", hst_error_message(trial->c));
    }
}

double next_unit(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (double)(*state >> 11) * 0x1p-53;
}

double rounding_unit(hst_dtype dtype) {
    static const double units[DTYPE_COUNT] = {
        [HST_F32] = 0x1p-24, [HST_F16] = 0x1p-11, [HST_BF16] = 0x1p-8, [HST_F64] = 0x1p-53};
    return units[dtype];
}

struct plain plain_new(hst_ctx *c, struct ints sizes) {
    hst_tensor *holder = tensor_empty(c, __func__, HST_F64, sizes);
    assert_non_null(holder);
    struct plain plain = {holder->array, array_count(&holder->array), holder->array.data};
    memset(plain.at, 0, plain.count * sizeof(double));
    return plain;
}

static int64_t offset_of(const struct array *array, int64_t index) {
    int64_t offset = 0;
    for (int dim = array->rank - 1; dim >= 0; dim--) {
        offset += index % array->sizes[dim] * array->strides[dim];
        index /= array->sizes[dim];
    }
    return offset;
}

struct plain plain_of(hst_ctx *c, hst_tensor *tensor) {
    tensor = target_mirror(c, tensor, HST_CPU);
    assert_string_equal(hst_error_message(c), "");
    const struct array *array = &tensor->array;
    struct plain plain = plain_new(c, array_sizes(array));
    bool in_order = array_is_contiguous(array);
    for (int64_t i = 0; i < plain.count; i++) {
        plain.at[i] =
            element_load_f64(array->dtype, array->data, in_order ? i : offset_of(array, i));
    }
    return plain;
}

hst_tensor *tensor_of_plain(hst_ctx *c, struct plain plain, hst_dtype dtype, enum layout layout) {
    struct array array = plain.shape;
    int64_t stride = layout == LAYOUT_GAPPED ? 2 : 1;
    for (int place = 0; place < array.rank; place++) {
        int dim = layout == LAYOUT_REVERSED ? place : array.rank - 1 - place;
        array.strides[dim] = stride;
        stride *= max_i64(array.sizes[dim], 1);
    }
    if (layout == LAYOUT_CHANNELS_LAST && array.rank == 4) {
        array_set_channels_last_strides(&array);
    }
    /* Exactly as long as it must be, so that AddressSanitizer sees any read past the end. */
    int64_t bytes = max_i64(array_span(&array), 1) * dtype_size(dtype);
    void *data = malloc(bytes);
    assert_non_null(data);
    memset(data, 0xFF, bytes);
    for (int64_t i = 0; i < plain.count; i++) {
        element_store_f64(dtype, data, layout == LAYOUT_ROW_MAJOR ? i : offset_of(&array, i),
                          plain.at[i]);
    }
    return hst_tensor_wrap(c, data, dtype, array.sizes, array.strides, array.rank, data, free);
}

hst_tensor *trial_tensor(const struct trial *trial, struct plain plain, hst_dtype dtype,
                         enum layout layout) {
    hst_tensor *on_host = tensor_of_plain(trial->c, plain, dtype, layout);
    hst_tensor *tensor = target_mirror(trial->c, on_host, trial->variant.device);
    if (!tensor) {
        trial_fail(trial, "%s", hst_error_message(trial->c));
    }
    return tensor;
}

/* Reads "1,2]" as `kind`, and moves `text` past it. */
static hst_value read_numbers(hst_ctx *c, char **text, hst_kind kind) {
    enum {
        MOST = 2 * HST_MAX_RANK
    };
    int64_t *integers = scope_allocate(c, __func__, MOST, sizeof(int64_t));
    double *reals = scope_allocate(c, __func__, MOST, sizeof(double));
    int64_t count = 0;
    for (; **text && **text != ']' && count < MOST; count++) {
        reals[count] = strtod(*text, text);
        integers[count] = (int64_t)reals[count];
        *text += **text == ',';
    }
    *text += **text == ']';
    return kind == HST_KIND_INTS ? box_ints((struct ints){integers, count})
                                 : box_floats((struct floats){reals, count});
}

static void draw_elements(struct plain plain, hst_dtype dtype, const char *range, uint64_t *state) {
    bool is_float = dtype_is_float(dtype);
    double high = is_float ? 2 : 4;
    double low = dtype == HST_U8 ? 0 : -high;
    if (range[0] == ':') {
        char *rest;
        low = strtod(range + 1, &rest);
        high = strtod(rest + 1, NULL);
    }
    if (dtype == HST_BOOL) {
        low = range[0] == ':' && low >= 1;
        high = range[0] != ':' || high >= 1;
    }
    for (int64_t i = 0; i < plain.count; i++) {
        double unit = next_unit(state);
        plain.at[i] = is_float ? dtype_round(dtype, low + (high - low) * unit)
                               : ceil(low) + floor((floor(high) - ceil(low) + 1) * unit);
    }
}

/* Few enough that most rows of a large tensor stay ordinary. */
static void scatter_specials(struct plain plain, uint64_t *state) {
    const double specials[] = {NAN, INFINITY, -INFINITY, 0.0, -0.0};
    for (int i = 0; plain.count > 0 && i < COUNT_OF(specials); i++) {
        plain.at[(int64_t)(next_unit(state) * (double)plain.count)] = specials[i];
    }
}

static void add_tensor(struct trial *trial, int argument, char *word) {
    struct variant variant = trial->variant;
    const char *kind = strsep(&word, "[");
    hst_dtype dtype = dtype_from_name(kind);
    if (strcmp(kind, "x") == 0) {
        dtype = variant.dtype;
    } else if (strcmp(kind, "w") == 0) {
        dtype = variant.dtype == HST_F64 ? HST_F64 : HST_F32;
    }
    if (!word || dtype == HST_DTYPE_NONE || trial->input_count == MAX_TENSORS) {
        trial_fail(trial, "cannot make the tensor \"%s\"", kind);
    }
    hst_value sizes = read_numbers(trial->c, &word, HST_KIND_INTS);
    struct plain plain = plain_new(trial->c, unbox_ints(&sizes));
    uint64_t state =
        0x9E3779B97F4A7C15u * (uint64_t)(trial->input_count + 1) + (uint64_t)plain.count;
    draw_elements(plain, dtype, word, &state);
    if (variant.specials && kind[0] == 'x') {
        scatter_specials(plain, &state);
    }
    trial->owners[trial->input_count] = argument;
    trial->is_tested[trial->input_count] = kind[0] == 'x';
    trial->inputs[trial->input_count++] = trial_tensor(
        trial, plain, variant.widened && dtype_is_float(dtype) ? HST_F64 : dtype, variant.layout);
}

static hst_value read_constant(struct trial *trial, const struct op_argument *schema, char *word) {
    if (word[0] == '[') {
        word++;
        return read_numbers(trial->c, &word,
                            schema->type == ARGUMENT_FLOATS ? HST_KIND_FLOATS : HST_KIND_INTS);
    }
    if (word[0] == '"') {
        word[strlen(word) - 1] = '\0';
        return box_text(word + 1);
    }
    if (strcmp(word, "True") == 0 || strcmp(word, "False") == 0) {
        return box_bool(word[0] == 'T');
    }
    if (strcmp(word, "None") == 0 || dtype_from_name(word) != HST_DTYPE_NONE) {
        return box_dtype(dtype_from_name(word));
    }
    if (strcmp(word, "stream") == 0) {
        return box_stream(hst_default_stream(trial->c, trial->variant.device));
    }
    if (strcmp(word, "cpu") == 0) {
        return box_device(trial->variant.device);
    }
    char *end;
    int64_t integer = strtoll(word, &end, 10);
    hst_value number = *end ? box_float(strtod(word, &end)) : box_int(integer);
    if (*end) {
        trial_fail(trial, "cannot read \"%s\"", word);
    }
    return schema->type == ARGUMENT_FLOAT ? box_float(scalar_to_f64(unbox_scalar(&number)))
                                          : number;
}

static hst_value read_value(struct trial *trial, int argument, char *word, char **rest) {
    int first = trial->input_count;
    if (strcmp(word, "(") == 0) {
        while ((word = strtok_r(NULL, " ", rest)) && strcmp(word, ")") != 0) {
            add_tensor(trial, argument, word);
        }
        return box_tensors((struct tensors){&trial->inputs[first], trial->input_count - first});
    }
    if (word[0] != '[' && strchr(word, '[')) {
        add_tensor(trial, argument, word);
        return box_tensor(trial->inputs[first]);
    }
    return read_constant(trial, &trial->sample->op->arguments[argument], word);
}

void trial_make(struct trial *trial, hst_ctx *c, const struct sample *sample,
                struct variant variant) {
    const struct op *op = sample->op;
    *trial = (struct trial){.c = c, .sample = sample, .variant = variant};
    for (int index = 0; index < op->argument_count; index++) {
        trial->arguments[index] = op->arguments[index].default_value;
    }
    int64_t length = (int64_t)strlen(sample->arguments) + 1;
    char *words = memcpy(scope_allocate(c, __func__, length, 1), sample->arguments, length);
    char *rest;
    int index = 0;
    for (char *word = strtok_r(words, " ", &rest); word;
         word = strtok_r(NULL, " ", &rest), index++) {
        if (strchr(word, '=')) {
            const char *name = strsep(&word, "=");
            for (index = 0;
                 index < op->argument_count && strcmp(op->arguments[index].name, name) != 0;) {
                index++;
            }
        }
        if (index >= op->argument_count) {
            trial_fail(trial, "\"%s\" fits no argument", word);
        }
        trial->arguments[index] = read_value(trial, index, word, &rest);
    }
    for (index = 0; variant.device != HST_CPU && index < op->argument_count; index++) {
        /* An op with a tensor should follow that, and is not told. */
        if (op->arguments[index].type == ARGUMENT_DEVICE && trial->input_count == 0) {
            trial->arguments[index] = box_device(variant.device);
        }
    }
}

struct variant variant_of_reference(struct variant variant) {
    variant.device = HST_CPU;
    variant.layout = LAYOUT_ROW_MAJOR;
    variant.widened = true;
    return variant;
}

void trial_replace_input(struct trial *trial, int index, hst_tensor *tensor) {
    hst_value *argument = &trial->arguments[trial->owners[index]];
    trial->inputs[index] = tensor;
    if (argument->kind == HST_KIND_TENSOR) {
        argument->as.tensor = tensor;
    }
}

/* An op on an empty list has none to follow. */
static bool names_a_device(const struct trial *trial) {
    bool found = trial->input_count > 0;
    for (int index = 0; index < trial->sample->op->argument_count; index++) {
        found = found || trial->arguments[index].kind == HST_KIND_DEVICE;
    }
    return found;
}

struct outputs trial_run(struct trial *trial, const struct op *op) {
    hst_value results[OP_MAX_RETURNS];
    int count = op->form == FORM_FUNCTIONAL ? op->result_count : 0;
    hst_seed(trial->c, 7);
    hst_op_call(trial->c, (const hst_op *)op, trial->arguments, op->argument_count, results, count);
    hst_device_synchronize(trial->c, trial->variant.device);
    trial_expect_ok(trial);

    struct outputs outputs = {.count = 0};
    for (int64_t i = 0; count > 0 && op->returns_list && i < results[0].as.list->count; i++) {
        outputs.at[outputs.count++] = list_tensor_at(results[0].as.list, i);
    }
    for (int i = 0; !op->returns_list && i < count; i++) {
        outputs.at[outputs.count++] = results[i].as.tensor;
    }
    for (int index = 0; index < op->argument_count; index++) {
        struct tensors tensors = unbox_tensors(&trial->arguments[index]);
        for (int64_t i = 0; op->arguments[index].written && i < tensors.count; i++) {
            outputs.at[outputs.count++] = tensors.at[i];
        }
    }
    for (int i = 0; i < outputs.count && names_a_device(trial); i++) {
        if (tensor_device(outputs.at[i]) != trial->variant.device) {
            trial_fail(trial, "result %d is on %s", i,
                       hst_device_name(tensor_device(outputs.at[i])));
        }
    }
    return outputs;
}
