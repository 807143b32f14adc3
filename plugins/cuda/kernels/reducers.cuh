/* What the reductions compute: a term of each element, and a way to join two totals. */
#ifndef CUDA_REDUCERS_CUH
#define CUDA_REDUCERS_CUH

#include "strips.cuh"

/* Integers have the first two, and packs the first four. */
enum class term {
    itself,
    truth,
    magnitude,
    square,
    power,
    exponential
};

enum class joining {
    sum,
    product,
    greatest,
    least
};

template <class T> using wrapping = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;

template <class T> DEVICE T wrapping_sum(T a, T b) {
    return (T)((wrapping<T>)a + (wrapping<T>)b);
}

template <class T> DEVICE T wrapping_product(T a, T b) {
    return (T)((wrapping<T>)a * (wrapping<T>)b);
}

struct reducer {
    term of_element;
    joining of_totals;
    double power;

    bool suits_packs() const {
        return of_element <= term::square;
    }

    template <class T> ANYWHERE T identity() const {
        bool has_signs = of_element == term::itself;
        return convert<T>(of_totals == joining::product                 ? 1.0f
                          : of_totals == joining::least                 ? INFINITY
                          : of_totals == joining::greatest && has_signs ? -INFINITY
                                                                        : 0.0f);
    }

    template <class T> DEVICE T term_of(T x) const {
        if constexpr (std::is_same_v<T, double>) {
            if (of_element > term::square) {
                return of_element == term::power ? pow(fabs(x), power) : exp(x);
            }
        }
        if constexpr (std::is_floating_point_v<T>) {
            if (of_element > term::truth) {
                return of_element == term::square ? x * x : fabs(x);
            }
        }
        return of_element == term::truth ? (T)(x != 0) : x;
    }

    /* Extremes pass a NaN on. */
    template <class T> DEVICE T operator()(T a, T b) const {
        return of_totals == joining::sum                                    ? wrapping_sum(a, b)
               : of_totals == joining::product                              ? wrapping_product(a, b)
               : (of_totals == joining::greatest ? a > b : a < b) || a != a ? a
                                                                            : b;
    }

    /* The choices are made once for the strip, which leaves a sum nothing but its additions. */
    template <class T> DEVICE void take(strip<T> *totals, strip<T> x, int count) const {
        if (of_element != term::itself) {
            for (T &each : x.at) {
                each = term_of(each);
            }
        }
        x = padded(x, count, identity<T>());
        if (std::is_same_v<T, float> && of_totals == joining::sum) {
            for (int j = 0; j < STRIP<T>; j++) {
                totals->at[j] += x.at[j];
            }
        } else {
            for (int j = 0; j < STRIP<T>; j++) {
                totals->at[j] = (*this)(totals->at[j], x.at[j]);
            }
        }
    }
};

#endif
