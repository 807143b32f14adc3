/* Philox 4x32-10 (Salmon, Moraes, Dror and Shaw, 2011): 128 random bits as a pure function of a key
 * and a counter, so that any thread can make any part of a sequence. */
#ifndef CORE_PHILOX_H
#define CORE_PHILOX_H

#include "base/compiler.h"

#define PHILOX_MULTIPLIER_0 0xD2511F53u
#define PHILOX_MULTIPLIER_1 0xCD9E8D57u
#define PHILOX_KEY_STEP_0 0x9E3779B9u
#define PHILOX_KEY_STEP_1 0xBB67AE85u

enum {
    PHILOX_ROUNDS = 10
};

struct philox_block {
    uint32_t words[4];
};

/* The counter is `low` and `high`, least significant word first; so is the key. */
FORMULA struct philox_block philox(uint64_t key, uint64_t low, uint64_t high) {
    uint32_t key0 = (uint32_t)key;
    uint32_t key1 = (uint32_t)(key >> 32);
    struct philox_block x = {
        {(uint32_t)low, (uint32_t)(low >> 32), (uint32_t)high, (uint32_t)(high >> 32)}};
    for (int round = 0; round < PHILOX_ROUNDS; round++) {
        uint64_t first = (uint64_t)PHILOX_MULTIPLIER_0 * x.words[0];
        uint64_t second = (uint64_t)PHILOX_MULTIPLIER_1 * x.words[2];
        x = (struct philox_block){{(uint32_t)(second >> 32) ^ x.words[1] ^ key0, (uint32_t)second,
                                   (uint32_t)(first >> 32) ^ x.words[3] ^ key1, (uint32_t)first}};
        key0 += PHILOX_KEY_STEP_0;
        key1 += PHILOX_KEY_STEP_1;
    }
    return x;
}

/* The random bits of one op call. It has all 2^64 values of the counter's low half to itself. */
struct random_stream {
    uint64_t seed;
    uint64_t call;
};

FORMULA struct philox_block random_block(struct random_stream stream, int64_t index) {
    return philox(stream.seed, (uint64_t)index, stream.call);
}

/* Words 2 * index and 2 * index + 1 as one. */
FORMULA uint64_t random_wide_word(struct random_stream stream, int64_t index) {
    struct philox_block block = random_block(stream, index / 2);
    return (uint64_t)block.words[index % 2 * 2 + 1] << 32 | block.words[index % 2 * 2];
}

/* Uniform on [0, 1). */
FORMULA double unit_of_word(uint64_t word) {
    return (double)(word >> 11) * 0x1p-53;
}

FORMULA double random_unit(struct random_stream stream, int64_t index) {
    return unit_of_word(random_wide_word(stream, index));
}

#endif
