/* Sharing out the elements of a batch of images, [N, C, H, W], that are each made from a window of
 * another batch. Threads go through the result in the order of its memory. One takes a pack of
 * channels where those lie side by side, and a warp shares a large window. */
#ifndef CUDA_PIXELS_CUH
#define CUDA_PIXELS_CUH

#include "folds.cuh"
#include "runs.cuh"
#include "walk.cuh"

constexpr int64_t LARGE_WINDOW = 128;

struct pixel {
    int64_t y, x;
    int64_t in_result;
    int64_t planes[2]; /* where its plane begins in each of two other arrays */
    int row_lane, column_lane;

    DEVICE bool is_leader() const {
        return row_lane + column_lane == 0;
    }
};

struct pixels {
    walk<5> each;
    int row_lanes, column_lanes; /* one thread, or a warp */

    ANYWHERE bool has_teams() const {
        return row_lanes * column_lanes > 1;
    }

    int64_t threads() const {
        return each.count * row_lanes * column_lanes;
    }

    DEVICE pixel operator()(int64_t thread) const {
        int lane = has_teams() ? (int)(thread % WARP) : 0;
        offsets<5> found = each(has_teams() ? thread / WARP : thread);
        return {found.at[3],         found.at[4],        found.at[0], {found.at[1], found.at[2]},
                lane / column_lanes, lane % column_lanes};
    }
};

/* A window has at most `rows` by `columns` elements. */
inline pixels pixels_of(const hst_array &result, hst_array first, hst_array second, int channels,
                        int64_t rows = 1, int64_t columns = 1) {
    hst_array places = in_steps_of(result, 1, channels);
    first = in_steps_of(first, 1, channels);
    second = in_steps_of(second, 1, channels);
    first.strides[2] = first.strides[3] = second.strides[2] = second.strides[3] = 0;
    const hst_array ys = {nullptr, HST_I64, 4, {}, {0, 0, 1, 0}};
    const hst_array xs = {nullptr, HST_I64, 4, {}, {0, 0, 0, 1}};
    pixels made = {walk_over({&places, &first, &second, &ys, &xs}), 1, 1};
    if (rows * columns >= LARGE_WINDOW) {
        while (made.column_lanes < lesser<int64_t>(columns, WARP)) {
            made.column_lanes *= 2;
        }
        made.row_lanes = WARP / made.column_lanes;
    }
    return made;
}

inline bool has_channel_packs(const hst_array &images) {
    return images.sizes[1] % PACK == 0 && images.strides[1] == 1;
}

struct planes {
    elements data;
    int64_t row_stride, column_stride;

    DEVICE int64_t offset(int64_t plane, int64_t y, int64_t x) const {
        return plane + y * row_stride + x * column_stride;
    }
};

inline planes planes_of(const hst_array &images) {
    return {elements_of(&images), images.strides[2], images.strides[3]};
}

#endif
