/* Rotary positions. As on the CPU, angles are worked out in f64, and once for each position however
 * many heads share it. */
#include "runs.cuh"
#include "walk.cuh"

namespace {

/* They travel as a kernel's argument, so that nothing is uploaded. */
struct frequency_run {
    static constexpr int MOST = 128;
    double at[MOST];
};

/* [..., 2 * pairs]: for each position the cosines, and then the sines. */
template <class T> hst_array make_table(cuda_call *k, int64_t length, int64_t pairs) {
    const hst_array *given = array_at(k, 1);
    hst_array shape = given ? *given : hst_array{nullptr, HST_I64, 1, {length}};
    int64_t places = element_count(&shape);
    shape.sizes[shape.rank++] = 2 * pairs;
    hst_array table = cuda_scratch_array(k, std::is_same_v<T, double> ? HST_F64 : HST_F32,
                                         shape.sizes, shape.rank);
    T *to = (T *)table.data;
    elements positions = elements_of(given);
    double offset = (double)integer_at(k, 2);
    for (int64_t first = 0; first < pairs; first += frequency_run::MOST) {
        int64_t count = lesser<int64_t>(pairs - first, frequency_run::MOST);
        frequency_run frequencies = {};
        for (int64_t i = 0; i < count; i++) {
            frequencies.at[i] =
                (integer_at(k, 5) ? -1 : 1) * k->call->arguments[3].as.reals[first + i];
        }
        for_each(k, places * count, [=] __device__(int64_t i) {
            int64_t place = i / count;
            double position = positions.data ? positions.load<double>(place) : (double)place;
            double sine, cosine;
            sincos((position + offset) * frequencies.at[i % count], &sine, &cosine);
            to[2 * pairs * place + first + i % count] = (T)cosine;
            to[2 * pairs * place + pairs + first + i % count] = (T)sine;
        });
    }
    return table;
}

template <class T> DEVICE void turn(T &first, T &second, T cosine, T sine) {
    T turned = fma(cosine, first, -sine * second);
    second = fma(cosine, second, sine * first);
    first = turned;
}

/* A thread turns N pairs, which lie in two runs. */
template <class T, int N> void turn_pairs(cuda_call *k, const hst_array &table) {
    const hst_array *input = array_at(k, 0);
    const hst_array *result = result_at(k, 0);
    bool is_interleaved = integer_at(k, 4);
    int64_t last = input->rank - 1;
    int64_t pairs = input->sizes[last] / 2;
    hst_array starts[] = {*result, *input, broadcast_like(table, *input)};
    for (int i = 0; i < COUNT_OF(starts); i++) {
        starts[i].sizes[last] = pairs / N;
        starts[i].strides[last] *= is_interleaved && i < 2 ? 2 * N : N;
    }
    walk<3> walk = walk_over({&starts[0], &starts[1], &starts[2]});
    int64_t gap = is_interleaved ? N : pairs;
    int64_t input_gap = gap * input->strides[last];
    elements to = elements_of(result);
    elements from = elements_of(input);
    elements angles = elements_of(&table);
    for_each(k, walk.count, [=] __device__(int64_t i) {
        offsets<3> offset = walk(i);
        element_run<T, N> x[] = {load_run<T, N>(from, offset.at[1]),
                                 load_run<T, N>(from, offset.at[1] + input_gap)};
        element_run<T, N> cosines = load_run<T, N>(angles, offset.at[2]);
        element_run<T, N> sines = load_run<T, N>(angles, offset.at[2] + pairs);
#pragma unroll
        for (int j = 0; j < N; j++) {
            if (is_interleaved) {
                turn(x[2 * j / N].at[2 * j % N], x[(2 * j + 1) / N].at[(2 * j + 1) % N],
                     cosines.at[j], sines.at[j]);
            } else {
                turn(x[0].at[j], x[1].at[j], cosines.at[j], sines.at[j]);
            }
        }
        store_run(to, offset.at[0], x[0]);
        store_run(to, offset.at[0] + gap, x[1]);
    });
}

void rotate_pairs(cuda_call *k) {
    const hst_array *input = array_at(k, 0);
    int64_t last = input->rank - 1;
    int64_t pairs = input->sizes[last] / 2;
    if (element_count(input) == 0) {
        return;
    }
    hst_array table = IN_REAL_TYPE(input->dtype, make_table, k, input->sizes[last - 1], pairs);
    bool has_packs = pairs % PACK == 0 && input->strides[last] == 1;
    (input->dtype == HST_F64 ? turn_pairs<double, 1>
     : has_packs             ? turn_pairs<float, PACK>
                             : turn_pairs<float, 1>)(k, table);
}

} // namespace

const cuda_kernel rotary_kernels[] = {
    {"_rotary_embedding", rotate_pairs, nullptr, 0b1},
    {},
};
