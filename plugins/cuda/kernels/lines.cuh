/* Folding some dimensions of an array away. A line is the elements that make one result, and a step
 * is one strip of it. Strips lie along the lines if those are runs in memory, as rows are. Those of
 * columns lie across, and a thread then follows a bundle of neighbouring lines.
 *
 * A block takes a piece of the steps of a few bundles. If that leaves several pieces, a second
 * launch folds their totals. The order of it all depends on sizes and strides, never on types. */
#ifndef CUDA_LINES_CUH
#define CUDA_LINES_CUH

#include "strips.cuh"
#include "walk.cuh"

struct line_layout {
    walk<2> bundles; /* to an offset, and to the number of the first line's result */
    walk<2> steps;   /* to an offset, and to the position in a run */
    int64_t results;
    int64_t run;         /* the size of the dimension that is cut into strips */
    int width;           /* the most lines in a bundle */
    int64_t result_step; /* from one of them to the next */
    bool has_neighbours; /* bundles are closer in memory than steps are */
};

/* One element at a step. Bit i of `folded` stands for dimension i, and results are row-major. */
inline line_layout lines_of(const hst_array *array, unsigned folded,
                            order of_steps = order::of_memory) {
    hst_array kept = *array;
    hst_array line = *array;
    hst_array numbers = *array;
    int64_t results = 1;
    for (int64_t dim = array->rank - 1; dim >= 0; dim--) {
        (folded >> dim & 1 ? kept : line).sizes[dim] = 1;
        numbers.strides[dim] = results;
        results *= kept.sizes[dim];
    }
    line_layout made = {walk_over({&kept, &numbers}), walk_over<2>({&line, nullptr}, of_steps),
                        results, 1, 1};
    made.has_neighbours = results > 1 && made.bundles.strides[0][0] < made.steps.strides[0][0];
    return made;
}

inline hst_array as_matrix(void *data, int64_t dtype, int64_t rows, int64_t columns) {
    return {data, dtype, 2, {rows, columns}, {columns, 1}};
}

/* The rows of a row-major matrix. */
inline line_layout lines_of(int64_t rows, int64_t length) {
    hst_array matrix = as_matrix(nullptr, HST_F32, rows, length);
    return lines_of(&matrix, 1u << 1);
}

/* Makes each step a pack. False, with no change, if no elements are neighbours. */
inline bool cut_into_packs(line_layout *layout) {
    bool is_along = layout->steps.strides[0][0] == 1 && layout->steps.count > 1;
    walk<2> &cut = is_along ? layout->steps : layout->bundles;
    if (layout->results == 0 || layout->steps.count == 0 ||
        (cut.strides[0][0] != 1 && cut.count > 1)) {
        return false;
    }
    layout->run = cut.sizes[0];
    layout->width = is_along ? 1 : PACK;
    layout->result_step = cut.strides[0][1];
    layout->has_neighbours = !is_along;
    cut.sizes[0] = pieces_in(layout->run, PACK);
    cut.count = cut.count / layout->run * cut.sizes[0];
    cut.strides[0][0] = PACK;
    cut.strides[0][1] = is_along ? PACK : PACK * layout->result_step;
    return true;
}

/* For an array that has elements and no gaps, and so always has neighbours. */
template <class T> line_layout strips_of(const hst_array *dense, unsigned folded) {
    line_layout layout = lines_of(dense, folded);
    if (STRIP < T >> 1) {
        cut_into_packs(&layout);
    }
    return layout;
}

/* One thread's part of the work. */
struct bundle {
    const line_layout &layout;
    int64_t start, first_result;
    int lines;
    share steps;

    DEVICE bundle(const line_layout &whole, int64_t number, share own)
        : layout(whole), lines(1), steps(own) {
        offsets<2> found = layout.bundles(number);
        start = found.at[0];
        first_result = found.at[1];
        if (layout.width > 1) {
            int64_t position = number % layout.bundles.sizes[0] * PACK;
            lines = (int)lesser<int64_t>(layout.run - position, PACK);
        }
    }

    DEVICE place operator[](int64_t step) const {
        offsets<2> found = layout.steps(step);
        return {start + found.at[0],
                layout.width > 1 ? lines : (int)lesser<int64_t>(layout.run - found.at[1], PACK)};
    }

    /* The result that element `j` of each strip belongs to. Past the last line it is the first. */
    DEVICE int64_t result(int j) const {
        return first_result + (j < lines ? j * layout.result_step : 0);
    }
};

/* A block has `across` bundles, and `along` threads for each. Both are powers of two. */
struct line_plan {
    line_layout layout;
    int across, along;
    int64_t pieces, piece_steps;

    int64_t blocks() const {
        return pieces_in(layout.bundles.count, across) * pieces;
    }

    /* Neighbouring threads, and then neighbouring blocks, read neighbouring memory. */
    DEVICE int member() const {
        return layout.has_neighbours ? threadIdx.x % across : threadIdx.x / along;
    }

    DEVICE int slot() const {
        return layout.has_neighbours ? threadIdx.x / across : threadIdx.x % along;
    }

    DEVICE int64_t first_bundle() const {
        return (int64_t)(blockIdx.x % (gridDim.x / (unsigned)pieces)) * across;
    }

    DEVICE int64_t piece() const {
        return blockIdx.x / (gridDim.x / (unsigned)pieces);
    }

    DEVICE share steps() const {
        int64_t first = piece() * piece_steps;
        return {first + slot(), lesser(first + piece_steps, layout.steps.count), along};
    }
};

inline line_plan plan_lines(const cuda_call *k, const line_layout &layout, bool may_split = true) {
    /* Steps for one thread: fewer would not repay the fold, and more would add to its error. */
    constexpr int LEAST_STEPS = 8, MOST_STEPS = 64;
    /* So many neighbours read whole lines of the cache. */
    constexpr int NEIGHBOURS = 16;
    constexpr int BLOCKS_FOR_A_PROCESSOR = 16;

    int64_t steps = layout.steps.count;
    int64_t bundles = greater<int64_t>(layout.bundles.count, 1);
    int64_t wanted = pieces_in(steps, LEAST_STEPS);
    int along = layout.has_neighbours
                    ? power_of_two_for(wanted, BLOCK / power_of_two_for(bundles, NEIGHBOURS))
                    : power_of_two_for(greater(wanted, lesser<int64_t>(steps, NEIGHBOURS)), BLOCK);
    int across = power_of_two_for(bundles, BLOCK / along);

    int64_t to_fill =
        pieces_in(BLOCKS_FOR_A_PROCESSOR * k->gpu->processors, pieces_in(bundles, across));
    int64_t pieces = greater(lesser(to_fill, wanted / along), pieces_in(steps, along * MOST_STEPS));
    pieces = may_split ? greater<int64_t>(pieces, 1) : 1;
    int64_t piece_steps = greater<int64_t>(pieces_in(steps, pieces * along), 1) * along;
    return {layout, across, along, greater<int64_t>(pieces_in(steps, piece_steps), 1), piece_steps};
}

template <class Visit>
__global__ void each_bundle(line_plan const __grid_constant__ plan,
                            Visit const __grid_constant__ visit) {
    int64_t number = plan.first_bundle() + plan.member();
    if (number < plan.layout.bundles.count) {
        visit(bundle(plan.layout, number, plan.steps()));
    }
}

/* Shares out the steps as a fold would, and runs `visit(bundle)` in each thread. */
template <class Visit> void sweep_lines(cuda_call *k, const line_layout &layout, Visit visit) {
    line_plan plan = plan_lines(k, layout);
    launch(k, each_bundle<Visit>, plan.blocks(), plan.across * plan.along, plan, visit);
}

template <class Total, class Gather, class Join, class Finish> struct line_fold {
    Total identity;
    Gather gather;
    Join join;
    Finish finish;
    Total *partials; /* [results, pieces] */
    bool is_second;
};

template <int N, class Total, class Fold>
__global__ void fold_bundles(line_plan const __grid_constant__ plan,
                             Fold const __grid_constant__ fold) {
    __shared__ Total totals[N * BLOCK]; /* [along, across, width] */
    const line_layout &layout = plan.layout;
    int columns = plan.across * layout.width;
    int64_t number = plan.first_bundle() + plan.member();

    strip<Total, N> own = strip_of<Total, N>(fold.identity);
    if (number < layout.bundles.count && fold.is_second) {
        const Total *partials = fold.partials + number * layout.steps.count;
        in_batches<2>(
            plan.steps(), [&](int64_t step) { return partials[step]; },
            [&](const Total &partial) { own.at[0] = fold.join(own.at[0], partial); });
    } else if (number < layout.bundles.count) {
        own = fold.gather(bundle(layout, number, plan.steps()));
    }
    Total *mine = totals + plan.slot() * columns + plan.member() * layout.width;
    if (layout.width == 1) {
#pragma unroll
        for (int j = 1; j < N; j++) {
            own.at[0] = fold.join(own.at[0], own.at[j]);
        }
        mine[0] = own.at[0];
    } else {
        for (int j = 0; j < N; j++) {
            mine[j] = own.at[j];
        }
    }
    __syncthreads();
    for (int reach = plan.along / 2 * columns; reach >= columns; reach /= 2) {
#pragma unroll 1
        for (int i = threadIdx.x; i < reach; i += blockDim.x) {
            totals[i] = fold.join(totals[i], totals[i + reach]);
        }
        __syncthreads();
    }

#pragma unroll 1
    for (int i = threadIdx.x; i < columns; i += blockDim.x) {
        number = plan.first_bundle() + i / layout.width;
        bundle done(layout, number, {});
        int j = i % layout.width;
        if (number < layout.bundles.count && j < done.lines) {
            if (plan.pieces > 1) {
                fold.partials[done.result(j) * plan.pieces + plan.piece()] = totals[i];
            } else {
                fold.finish(done.result(j), totals[i]);
            }
        }
    }
}

/* `gather(bundle)` gives a strip of N totals, one for each place in the strips that the thread
 * reads. `join(a, b)` must not care which comes first, but for rounding. `finish(result, total)`
 * runs once for each line. Nothing halts. */
template <int N, class Total, class Gather, class Join, class Finish>
void fold_lines(cuda_call *k, const line_layout &layout, Total identity, Gather gather, Join join,
                Finish finish) {
    using Fold = line_fold<Total, Gather, Join, Finish>;
    line_plan plan = plan_lines(k, layout);
    int64_t partial_count = plan.pieces > 1 ? layout.results * plan.pieces : 0;
    Total *partials = (Total *)cuda_scratch(k, partial_count, sizeof(Total));
    Fold fold = {identity, gather, join, finish, partials, false};
    launch(k, fold_bundles<N, Total, Fold>, plan.blocks(), plan.across * plan.along, plan, fold);
    if (partials) {
        plan = plan_lines(k, lines_of(layout.results, plan.pieces), false);
        fold.is_second = true;
        launch(k, fold_bundles<N, Total, Fold>, plan.blocks(), plan.across * plan.along, plan,
               fold);
    }
}

/* Sums into a row-major result of any floating type. */
void cuda_sum(cuda_call *k, const hst_array *array, unsigned folded, const hst_array *result);

#endif
