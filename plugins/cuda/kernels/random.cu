/* Random draws. Element i takes the words of the stream that it takes on the CPU: word i, or for
 * f64 and for integers words 2i and 2i + 1. */
#include "dispatch/conventions.h"
#include "draws.cuh"
#include "flags.cuh"
#include "formulas/distributions.h"
#include "formulas/real.h"

#include <inttypes.h>

namespace {

template <class real> struct formulas {
#include "formulas/dropout.h"
};

constexpr int WORDS_PER_BLOCK = 4;

DEVICE uint32_t word_at(random_stream stream, int64_t i) {
    return (uint32_t)(random_wide_word(stream, i / 2) >> i % 2 * 32);
}

/* Uniform on [0, 1). */
DEVICE float f32_unit(uint32_t word) {
    return (float)(word >> 8) * 0x1p-24f;
}

/* Rounding to the tensor's type can reach the open end of the range, which then wraps round. */
void uniform_(cuda_call *k) {
    elements self = elements_of(array_at(k, 0));
    double from = real_at(k, 1), to = real_at(k, 2);
    float first = (float)from, end = rounded_to(self.dtype, (float)to);
    float half_width = (float)((to - from) / 2); /* the whole width could overflow */
    random_stream stream = take_stream(k);
    for_each(k, element_count(array_at(k, 0)), [=] __device__(int64_t i) {
        if (self.dtype == HST_F64) {
            double value = from + (to - from) * random_unit(stream, i);
            self.store_real(i, value < to ? value : from);
        } else {
            float half_step = f32_unit(word_at(stream, i)) * half_width;
            float value = rounded_to(self.dtype, first + half_step + half_step);
            self.store_f32(i, value < end ? value : first);
        }
    });
}

/* An even element and the next are the coordinates of one point of Box and Muller's. */
void draw_normal(cuda_call *k, random_stream stream) {
    elements self = elements_of(array_at(k, 0));
    int64_t count = element_count(array_at(k, 0));
    double mean = real_at(k, 1), deviation = real_at(k, 2);
    if (self.dtype == HST_F64) {
        for_each(k, count, [=] __device__(int64_t i) {
            double z = box_muller(random_unit(stream, i & -2), random_unit(stream, i | 1), i & 1);
            self.store_real(i, mean + deviation * z);
        });
        return;
    }
    float middle = (float)mean, spread = (float)deviation;
    for_each(k, pieces_in(count, 2), [=] __device__(int64_t pair) {
        uint64_t words = random_wide_word(stream, pair);
        float radius = sqrtf(-2 * logf(((float)((uint32_t)words >> 1) + 0.5f) * 0x1p-31f));
        float angle = (float)(2 * M_PI) * f32_unit((uint32_t)(words >> 32));
        self.store_f32(2 * pair, middle + spread * (radius * cosf(angle)));
        if (2 * pair + 1 < count) {
            self.store_f32(2 * pair + 1, middle + spread * (radius * sinf(angle)));
        }
    });
}

void normal_(cuda_call *k) {
    draw_normal(k, take_stream(k));
}

/* Plain draws that are out of range are made again, from the blocks that follow theirs. */
void truncated_normal_(cuda_call *k) {
    elements self = elements_of(array_at(k, 0));
    int64_t count = element_count(array_at(k, 0));
    double mean = real_at(k, 1), deviation = real_at(k, 2);
    double from = real_at(k, 3), to = real_at(k, 4);
    double low = (from - mean) / deviation, high = (to - mean) / deviation;
    random_stream stream = take_stream(k);
    draw_normal(k, stream);
    for_each(k, count, [=] __device__(int64_t i) {
        double value = self.load<double>(i);
        if (!(value >= from && value <= to)) {
            double z = NAN;
            for (int64_t block = count + i; isnan(z); block += count) {
                z = try_truncated(low, high, random_unit(stream, 2 * block),
                                  random_unit(stream, 2 * block + 1));
            }
            self.store(i, fmin(fmax(mean + deviation * z, from), to));
        }
    });
}

void random_from(cuda_call *k) {
    /* Each type holds all the whole numbers from 0 to these. */
    static const int64_t last_whole[] = {1 << 24,   1 << 11,   1 << 8,    INT64_C(1) << 53,
                                         INT64_MAX, INT32_MAX, UINT8_MAX, 1};
    elements self = elements_of(array_at(k, 0));
    int64_t count = element_count(array_at(k, 0));
    uint64_t from = (uint64_t)integer_at(k, 1);
    uint64_t end =
        is_given(k, 2) ? (uint64_t)integer_at(k, 2) : (uint64_t)last_whole[self.dtype] + 1;
    uint64_t range = end - from; /* 0 stands for 2^64 */
    /* Without the lowest few words, every remainder is equally common. */
    uint64_t surplus = range ? (0 - range) % range : 0;
    random_stream stream = take_stream(k);
    for_each(k, count, [=] __device__(int64_t i) {
        int64_t index = i;
        uint64_t word;
        do {
            word = random_wide_word(stream, index);
            index += count;
        } while (word < surplus);
        self.store(i, (int64_t)(from + (range ? word % range : word)));
    });
}

void bernoulli(cuda_call *k) {
    elements chances = elements_of(array_at(k, 0)), result = elements_of(result_at(k, 0));
    fault_alarm alarm = alarm_for(
        k, HST_ERR_ARGUMENT, "a probability must be from 0 to 1, but element %" PRId64 " is not");
    random_stream stream = take_stream(k);
    for_each(k, element_count(array_at(k, 0)), [=] __device__(int64_t i) {
        double chance = chances.load<double>(i);
        if (!(chance >= 0 && chance <= 1)) {
            alarm.sound(i);
        }
        double unit = chances.dtype == HST_F64 ? random_unit(stream, i)
                                               : (double)f32_unit(word_at(stream, i));
        result.store(i, unit < chance ? 1.0f : 0.0f);
    });
}

/* Gives 1 or 0 from one word, whatever the type. */
struct coin {
    uint32_t limit;

    explicit coin(double chance) : limit((uint32_t)nearbyint(chance * 0x1p31)) {}

    DEVICE float operator()(uint32_t word) const {
        return word >> 1 < limit ? 1.0f : 0.0f;
    }
};

void bernoulli_float(cuda_call *k) {
    elements self = elements_of(array_at(k, 0));
    coin toss(real_at(k, 1));
    random_stream stream = take_stream(k);
    for_each(k, element_count(array_at(k, 0)),
             [=] __device__(int64_t i) { self.store(i, toss(word_at(stream, i))); });
}

void dropout_with_mask(cuda_call *k) {
    elements input = elements_of(array_at(k, 0)), output = elements_of(result_at(k, 0));
    uint8_t *mask = (uint8_t *)result_at(k, 1)->data;
    int64_t count = element_count(array_at(k, 0));
    coin toss(1 - real_at(k, 1));
    double scale = dropout_scale(1 - real_at(k, 1));
    random_stream stream = take_stream(k);
    if (input.dtype == HST_F64) {
        for_each(k, count, [=] __device__(int64_t i) {
            double is_kept = toss(word_at(stream, i));
            mask[i] = is_kept != 0;
            output.store_real(i, formulas<double>::dropout_backward_real(input.load_real<double>(i),
                                                                         is_kept, scale));
        });
        return;
    }
    float f32_scale = (float)scale;
    for_each(k, pieces_in(count, PACK), [=] __device__(int64_t number) {
        int64_t first = number * PACK;
        pack x = input.load_pack(first, count - first);
        const philox_block blocks[] = {random_block(stream, 2 * number),
                                       random_block(stream, 2 * number + 1)};
        pack is_kept;
#pragma unroll
        for (int j = 0; j < PACK; j++) {
            is_kept.at[j] = toss(blocks[j / WORDS_PER_BLOCK].words[j % WORDS_PER_BLOCK]);
            x.at[j] = formulas<float>::dropout_backward_real(x.at[j], is_kept.at[j], f32_scale);
        }
        output.store_pack(first, x, count - first);
        store_flags(mask + first, is_kept, count - first);
    });
}

} // namespace

const cuda_kernel random_kernels[] = {
    {"uniform_", uniform_},
    {"normal_", normal_},
    {"_truncated_normal_", truncated_normal_},
    {"random_.from", random_from},
    {"bernoulli", bernoulli},
    {"bernoulli_.float", bernoulli_float},
    {"_dropout_with_mask", dropout_with_mask},
    {},
};
