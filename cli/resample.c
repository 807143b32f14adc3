/* Pretrained models learnt from Pillow's resizing, so this computes what Pillow does, where
 * stb_image_resize would not: a filter that widens to shrink, is cut off at the picture's edges,
 * and runs along the rows and then down the columns, with rounding to bytes after each. */
#include "resample.h"

#include <math.h>
#include <stdlib.h>

static const double smallest_zoom = 0.85;
static const double furthest_shift = 0.1; /* of the window's side */

/* The middle `kept` pixels, once the picture's `size` ones are resized to `resized`. */
static struct extent middle(int64_t size, double resized, int64_t kept) {
    double scale = (double)size / resized;
    return (struct extent){nearbyint((resized - (double)kept) / 2) * scale, (double)kept * scale};
}

struct window window_for_testing(const struct image_input *input, const struct picture *picture) {
    double height = floor((double)input->height / input->crop_share);
    double width = floor((double)input->width / input->crop_share);
    if (!input->is_squashed && picture->height < picture->width) {
        width = floor(height * (double)picture->width / (double)picture->height);
    } else if (!input->is_squashed) {
        height = floor(width * (double)picture->height / (double)picture->width);
    }
    return (struct window){middle(picture->height, height, input->height),
                           middle(picture->width, width, input->width)};
}

static struct extent vary(struct extent extent, int64_t size, double zoom, double draw) {
    double length = extent.length * zoom;
    double room = ((double)size - length) / 2;
    return (struct extent){room + (2 * draw - 1) * fmin(room, furthest_shift * extent.length),
                           length};
}

struct window window_vary(struct window window, const struct picture *picture,
                          const double draws[3]) {
    double zoom = smallest_zoom + (1 - smallest_zoom) * draws[0];
    return (struct window){vary(window.rows, picture->height, zoom, draws[1]),
                           vary(window.columns, picture->width, zoom, draws[2])};
}

/* A triangle, or Keys's cubic with a = -1/2. */
static double filter_at(double distance, bool is_bilinear) {
    double x = fabs(distance);
    if (is_bilinear) {
        return fmax(1 - x, 0);
    }
    return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;
}

/* One output pixel's share of each of `count` input pixels. */
struct taps {
    int64_t first;
    int64_t count;
    float *weights;
};

/* For each of `outputs` pixels, in one block to be given to free(). */
static struct taps *taps_new(struct extent extent, int64_t size, int64_t outputs,
                             bool is_bilinear) {
    double scale = extent.length / (double)outputs;
    double spread = fmax(scale, 1);
    double reach = spread * (is_bilinear ? 1 : 2);
    size_t most = (size_t)(2 * reach) + 2;
    struct taps *all = calloc((size_t)outputs, sizeof *all + most * sizeof(float));
    for (int64_t i = 0; all && i < outputs; i++) {
        double centre = extent.start + ((double)i + 0.5) * scale;
        int64_t first = max_i64((int64_t)(centre - reach + 0.5), 0);
        struct taps taps = {first, min_i64((int64_t)(centre + reach + 0.5), size) - first,
                            (float *)(all + outputs) + (size_t)i * most};
        float sum = 0;
        for (int64_t tap = 0; tap < taps.count; tap++) {
            double distance = ((double)(first + tap) + 0.5 - centre) / spread;
            taps.weights[tap] = (float)filter_at(distance, is_bilinear);
            sum += taps.weights[tap];
        }
        for (int64_t tap = 0; tap < taps.count; tap++) {
            taps.weights[tap] /= sum;
        }
        all[i] = taps;
    }
    return all;
}

static uint8_t to_byte(float value) {
    return (uint8_t)(value <= 0 ? 0 : value >= UINT8_MAX ? UINT8_MAX : value + 0.5f);
}

/* Grey is repeated in each channel, and colour becomes grey by the weights of Rec. 601. */
static void blend(const uint8_t *from, int64_t stride, int64_t channels, const struct taps *taps,
                  uint8_t *to, int64_t to_channels) {
    int64_t step = channels == 3;
    float red = 0;
    float green = 0;
    float blue = 0;
    for (int64_t tap = 0; tap < taps->count; tap++) {
        const uint8_t *pixel = from + tap * stride;
        red += taps->weights[tap] * (float)pixel[0];
        green += taps->weights[tap] * (float)pixel[step];
        blue += taps->weights[tap] * (float)pixel[2 * step];
    }
    if (to_channels == 3) {
        to[0] = to_byte(red);
        to[1] = to_byte(green);
        to[2] = to_byte(blue);
    } else {
        to[0] = to_byte(step ? 0.299f * red + 0.587f * green + 0.114f * blue : red);
    }
}

bool resample(const struct picture *picture, struct window window, const struct image_input *input,
              uint8_t *pixels) {
    int64_t channels = input->channels;
    int64_t row_bytes = input->width * channels;
    struct taps *across =
        taps_new(window.columns, picture->width, input->width, input->is_bilinear);
    struct taps *down = taps_new(window.rows, picture->height, input->height, input->is_bilinear);
    const struct taps *last = down ? &down[input->height - 1] : NULL;
    int64_t rows = last ? last->first + last->count - down->first : 0;
    uint8_t *narrowed = across && rows > 0 ? calloc((size_t)rows, (size_t)row_bytes) : NULL;

    for (int64_t y = 0; narrowed && y < rows; y++) {
        const uint8_t *row = picture->first + (down->first + y) * picture->row_stride;
        for (int64_t x = 0; x < input->width; x++) {
            blend(row + across[x].first * picture->column_stride, picture->column_stride,
                  picture->channels, &across[x], narrowed + y * row_bytes + x * channels, channels);
        }
    }
    for (int64_t y = 0; narrowed && y < input->height; y++) {
        const uint8_t *row = narrowed + (down[y].first - down->first) * row_bytes;
        for (int64_t at = 0; at < row_bytes; at += channels) {
            blend(row + at, row_bytes, channels, &down[y], pixels + y * row_bytes + at, channels);
        }
    }
    bool is_done = narrowed != NULL;
    free(narrowed);
    free(down);
    free(across);
    return is_done;
}
