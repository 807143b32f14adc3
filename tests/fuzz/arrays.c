/* Files of numbers: safetensors, .npy, IDX and pictures. */
#include "fuzz/harness.h"

#include "picture.h"
#include "support/check.h"
#include "support/files.h"
#include "support/pictures.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

/* An input with the part "elements" is a header and those, and gets its `magic` and the header's
 * length in `width` bytes. Any other is the file itself. */
static void put_framed(struct input input, struct input magic, size_t width) {
    struct input elements = part_named(input, "elements");
    if (!elements.bytes) {
        put_file("file", input);
        return;
    }
    struct input header = part_named(input, "");
    struct text file = {0};
    text_append_bytes(&file, magic.bytes, magic.size);
    text_append_bytes(&file, (const char *)&(uint64_t){header.size}, width);
    text_append_bytes(&file, header.bytes, header.size);
    text_append_bytes(&file, elements.bytes, elements.size);
    put_file("file", (struct input){file.bytes, file.length});
    text_free(&file);
}

static void add_file_as_seed(const char *path) {
    struct contents file = file_read(path);
    add_seed((struct input){file.data, file.size});
    free(file.data);
}

static void prepare_safetensors(hst_ctx *c) {
    add_quoted_seed("{`a`:{`dtype`:`F16`,`shape`:[2,2],`data_offsets`:[0,8]},"
                    "`b`:{`dtype`:`BOOL`,`shape`:[3],`data_offsets`:[8,11]},"
                    "`c`:{`dtype`:`I64`,`shape`:[0,7],`data_offsets`:[8,8]},"
                    "`__metadata__`:{`format`:`pt`}}" PART("elements") "0123456789a");
    add_quoted_seed(
        "{`a`:{`dtype`:`F32`,`shape`:[],`data_offsets`:[0,4]}}" PART("elements") "0123");
    hst_safetensors_options options;
    hst_safetensors_options_init(&options, sizeof options);
    options.checksums = true;
    options.metadata = hst_list_new(c);
    hst_list_append(c, options.metadata, "note", &(hst_value){HST_KIND_TEXT, .as.text = "naïve"});
    hst_list *tensors = hst_list_new(c);
    hst_list_append_tensor(c, tensors, "w", VECTOR(c, HST_BF16, 1.25, 2.5));
    hst_safetensors_write_with(c, "file", tensors, &options);
    add_file_as_seed("file");

    struct contents file = file_read("file");
    add_quoted_seed("%.*s" PART("elements") "%s", (int)file.size - 12, file.data + 8,
                    file.data + file.size - 4);
    free(file.data);
}

/* What can be read can be written, and then reads the same. */
static void read_safetensors(hst_ctx *c, struct input input) {
    put_framed(input, LITERAL(""), 8);
    hst_safetensors *file = hst_safetensors_open(c, "file");
    hst_safetensors_options options;
    hst_safetensors_options_init(&options, sizeof options);
    options.metadata = hst_safetensors_metadata(c, file);
    hst_safetensors_shapes(c, file);
    hst_list *tensors = hst_safetensors_tensors(c, file);
    struct text again = {0};
    if (hst_safetensors_write_to(c, collect_bytes, &again, tensors, &options) != HST_OK) {
        text_free(&again);
        return;
    }
    file = hst_safetensors_open_memory(c, again.bytes, (int64_t)again.length, again.bytes, free);
    for (int64_t i = 0; i < hst_list_count(c, tensors); i++) {
        require(same_bits(c, hst_list_tensor(c, tensors, i),
                          hst_safetensors_tensor(c, file, hst_list_name(c, tensors, i))));
    }
    require(hst_ok(c));
}

const struct harness safetensors_harness = {"safetensors", prepare_safetensors, read_safetensors};

/* Reads every element, so that ASan sees a tensor that is smaller than its sizes. */
static void touch(hst_ctx *c, hst_tensor *tensor) {
    if (tensor) {
        require(same_bits(c, tensor, hst_clone(c, tensor)) && hst_ok(c));
    }
}

static void prepare_npy(hst_ctx *c) {
    (void)c;
    static const char *const arrays[][3] = {
        {"<f4", "False", "(2, 3)"}, {">i2", "True", "(2, 3, 2)"}, {"|b1", "False", "(24,)"},
        {"<u8", "False", "(3L,)"},  {">f8", "True", "(1, 3)"},    {"|i1", "False", "(4, 6)"},
    };
    for (int i = 0; i < COUNT_OF(arrays); i++) {
        add_quoted_seed("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }  " PART(
                            "elements") "0123456789abcdefghijklmn",
                        arrays[i][0], arrays[i][1], arrays[i][2]);
    }
    add_seed(LITERAL("\x93NUMPY\2\0\x30\0\0\0{'descr':'|u1','fortran_order':False,'shape':()}7"));
}

static void read_npy(hst_ctx *c, struct input input) {
    put_framed(input, LITERAL("\x93NUMPY\1\0"), 2);
    touch(c, hst_npy_read(c, "file"));
}

const struct harness npy_harness = {"npy", prepare_npy, read_npy};

static void prepare_idx(hst_ctx *c) {
    (void)c;
    add_seed(LITERAL("\0\0\x08\2\0\0\0\2\0\0\0\3uvwxyz"));
    add_seed(LITERAL("\0\0\x0b\1\0\0\0\3uvwxyz"));
    add_seed(LITERAL("\0\0\x0e\0stuvwxyz"));
    file_write_idx("file.gz", (uint32_t[]){2, 1, 3}, 3, (const uint8_t *)"uvwxyz");
    add_file_as_seed("file.gz");
}

/* Two gzip members of one stored block each, which takes no time to make. */
static void put_gzipped(const char *path, struct input input) {
    struct text file = {0};
    size_t half = input.size / 2;
    const struct input halves[] = {{input.bytes, half}, {input.bytes + half, input.size - half}};
    for (const struct input *part = halves; part < halves + COUNT_OF(halves); part++) {
        const uint16_t lengths[] = {(uint16_t)part->size, (uint16_t)~part->size};
        const uint32_t ending[] = {(uint32_t)crc32_z(0, (const Bytef *)part->bytes, part->size),
                                   (uint32_t)part->size};
        text_append_bytes(&file, "\x1f\x8b\x08\0\0\0\0\0\0\0\1", 11);
        text_append_bytes(&file, (const char *)lengths, sizeof lengths);
        text_append_bytes(&file, part->bytes, part->size);
        text_append_bytes(&file, (const char *)ending, sizeof ending);
    }
    put_file(path, (struct input){file.bytes, file.length});
    text_free(&file);
}

/* Gzipping a file changes nothing. */
static void read_idx(hst_ctx *c, struct input input) {
    put_file("file", input);
    if (input.size == 0 || input.size > UINT16_MAX || input.bytes[0] == 0x1f) {
        touch(c, hst_idx_read(c, "file"));
        return;
    }
    put_gzipped("file.gz", input);
    hst_tensor *inflated = hst_idx_read(c, "file.gz");
    hst_error_clear(c);
    hst_tensor *plain = hst_idx_read(c, "file");
    require(plain ? inflated && same_bits(c, plain, inflated) : !inflated);
}

const struct harness idx_harness = {"idx", prepare_idx, read_idx};

static void prepare_picture(hst_ctx *c) {
    (void)c;
    static const struct picture_style styles[] = {{".png", 4, .orientation = 6},
                                                  {".jpg", 3, .orientation = 7}};
    for (int i = 0; i < COUNT_OF(styles); i++) {
        char path[32];
        write_pictures("pictures", styles[i]);
        snprintf(path, sizeof path, "pictures/ant/0%s", styles[i].extension);
        add_file_as_seed(path);
    }
}

static void mend_png_checksums(uint8_t *file, size_t size) {
    uint32_t word;
    for (size_t at = 8, length; at + 12 <= size; at += 12 + length) {
        memcpy(&word, file + at, sizeof word);
        length = __builtin_bswap32(word);
        if (at + 12 + length <= size) {
            word = __builtin_bswap32((uint32_t)crc32_z(0, file + at + 4, length + 4));
            memcpy(file + at + 8 + length, &word, sizeof word);
        }
    }
}

static void read_picture(hst_ctx *c, struct input input) {
    struct text bytes = {0};
    text_append_bytes(&bytes, input.bytes, input.size);
    if (bytes.bytes[0] == '\x89') {
        mend_png_checksums((uint8_t *)bytes.bytes, bytes.length);
    }
    put_file("file", (struct input){bytes.bytes, bytes.length});
    text_free(&bytes);
    struct error error = {0};
    struct picture_file file;
    if (!picture_open(&error, "file", &file)) {
        hst_error_set(c, error.status, error.message);
        return;
    }
    const struct picture *picture = &file.picture;
    const volatile uint8_t *corner = picture->first + picture->channels - 1;
    (void)corner[(picture->height - 1) * picture->row_stride];
    (void)corner[(picture->width - 1) * picture->column_stride];
    picture_close(&file);
}

const struct harness picture_harness = {"picture", prepare_picture, read_picture};
