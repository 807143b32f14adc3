/* The ops that pick, place or add elements by index. They differ only in their routes. */
#include "entries.cuh"

#include <numeric>

namespace {

/* From a selection to the whole. The selection's element at some place is the one that lies
 * `positions[points[place]] * step` elements past `origins[place]`. Both arrays have the
 * selection's sizes, and `points` has only strides. */
struct route {
    hst_array origins, points;
    index_list positions;
    int64_t step;
    bool may_repeat; /* whether two places can lead to one element */
};

hst_array at_least_vector(const hst_array *array) {
    hst_array vector = *array;
    if (vector.rank == 0) {
        vector.rank = vector.sizes[0] = 1;
        vector.strides[0] = 0;
    }
    return vector;
}

/* The first elements of `array`, as many in each dimension as `model` has. One of rank 0 repeats.
 */
hst_array corner_like(const hst_array *array, const hst_array &model) {
    hst_array corner = *array;
    corner.rank = model.rank;
    for (int64_t dim = 0; dim < model.rank; dim++) {
        corner.sizes[dim] = model.sizes[dim];
        corner.strides[dim] = dim < array->rank ? array->strides[dim] : 0;
    }
    return corner;
}

/* A route that goes nowhere yet. */
route blank_route(const hst_array *whole, const hst_array &selection) {
    hst_array nowhere = {};
    nowhere.data = whole->data;
    nowhere.dtype = whole->dtype;
    route r = {};
    r.origins = r.points = corner_like(&nowhere, selection);
    return r;
}

/* In place of `dim`, the selection has dimensions that run through `index`. */
route route_of_slices(cuda_call *k, const hst_array *whole, int64_t dim, const hst_array *index,
                      const char *format, const hst_array *selection) {
    dim += dim < 0 ? whole->rank : 0;
    int64_t span = selection->rank - whole->rank + 1;
    route r = blank_route(whole, *selection);
    for (int64_t own = 0; own < whole->rank; own++) {
        if (own != dim) {
            r.origins.strides[own < dim ? own : own + span - 1] = whole->strides[own];
        }
    }
    for (int64_t own = dim + span - 1, stride = 1; own >= dim; own--) {
        r.points.strides[own] = stride;
        stride *= selection->sizes[own];
    }
    r.positions = list_indices(k, index, 0, whole->sizes[dim], format);
    r.step = whole->strides[dim];
    r.may_repeat = element_count(index) > 1;
    return r;
}

/* That of gather. An expanded index stays expanded, so that whole runs can be moved. */
route route_of_elements(cuda_call *k, const hst_array *given_whole, int64_t dim,
                        const hst_array *index) {
    hst_array whole = at_least_vector(given_whole);
    hst_array distinct = at_least_vector(index);
    dim += dim < 0 ? whole.rank : 0;
    route r = blank_route(&whole, distinct);
    r.may_repeat = distinct.sizes[dim] > 1;
    for (int64_t own = distinct.rank - 1, stride = 1; own >= 0; own--) {
        r.origins.strides[own] = own == dim ? 0 : whole.strides[own];
        if (distinct.strides[own] == 0) {
            distinct.sizes[own] = lesser<int64_t>(distinct.sizes[own], 1);
        } else {
            r.points.strides[own] = stride;
            stride *= distinct.sizes[own];
        }
    }
    r.positions = list_indices(k, &distinct, 0, whole.sizes[dim], OUT_OF_RANGE("index"));
    r.step = whole.strides[dim];
    return r;
}

/* Adds to each point's position its share from one dimension. That of a faulty point is -1. */
void add_coordinates(cuda_call *k, const hst_array *index, int64_t dim, int64_t size,
                     int64_t stride, bool is_first, int64_t *positions) {
    index_list list = list_indices(k, index, -size, size,
                                   "index %" PRId64 " is out of range for dimension %" PRId64
                                   " of size %" PRId64);
    prepare_each(k, list.places.count, [=] __device__(int64_t i) {
        int64_t coordinate = list.given(i);
        int64_t sum = is_first ? 0 : positions[i];
        if (!list.admits(coordinate) && list.is_first_outside(i)) {
            list.alarm.sound(coordinate, dim, size);
        }
        positions[i] = list.admits(coordinate) && sum >= 0
                           ? sum + (coordinate < 0 ? coordinate + size : coordinate) * stride
                           : -1;
    });
}

/* For a call whose arguments 1 to 3 are those of _index. */
route route_of_points(cuda_call *k, const hst_array *whole) {
    const int64_t *dims = integers_at(k, 1);
    const hst_array *indices = array_at(k, 2);
    int64_t place = integer_at(k, 3);
    int64_t step = 0;
    unsigned indexed = 0;
    for (int64_t i = 0; i < count_at(k, 1); i++) {
        step = std::gcd(step, whole->strides[dims[i]]);
        indexed |= 1u << dims[i];
    }
    hst_array positions = cuda_scratch_array(k, HST_I64, indices->sizes, 1);
    for (int64_t i = 0; i < count_at(k, 1); i++) {
        add_coordinates(k, &indices[i], dims[i], whole->sizes[dims[i]],
                        whole->strides[dims[i]] / greater<int64_t>(step, 1), i == 0,
                        (int64_t *)positions.data);
    }

    hst_array origins = {};
    origins.rank = whole->rank - count_at(k, 1) + 1;
    origins.sizes[place] = positions.sizes[0];
    for (int64_t dim = 0, next = 0; dim < whole->rank; dim++) {
        next += next == place;
        if (!(indexed >> dim & 1)) {
            origins.sizes[next] = whole->sizes[dim];
            origins.strides[next++] = whole->strides[dim];
        }
    }
    route r = blank_route(whole, origins);
    memcpy(r.origins.strides, origins.strides, sizeof origins.strides);
    r.points.strides[place] = 1;
    r.positions = list_indices(k, &positions, -1, INT64_MAX, OUT_OF_RANGE("indices"));
    r.step = step;
    r.may_repeat = positions.sizes[0] > 1;
    return r;
}

/* The arrays of a walk along a route. */
enum {
    SELECTION,
    ORIGINS,
    POINTS,
    ROUTE_ARRAYS,
};

using route_walk = walk<ROUTE_ARRAYS>;

/* The longest group of elements that are adjacent on both sides and divides every run and stride.
 * Two such groups of the whole are the same or apart. */
int64_t longest_group(const route_walk &places, int64_t step) {
    const int64_t *fastest = places.strides[0];
    if (fastest[SELECTION] != 1 || fastest[ORIGINS] != 1 || fastest[POINTS] != 0) {
        return 1;
    }
    int64_t length = std::gcd(places.sizes[0], step);
    for (int dim = 1; dim < places.rank; dim++) {
        length = std::gcd(length, places.strides[dim][SELECTION]);
        length = std::gcd(length, places.strides[dim][ORIGINS]);
    }
    return length;
}

/* Makes it a walk over groups, whose length divides longest_group(). */
void count_in_groups(route_walk *places, int64_t length) {
    places->count /= length;
    places->sizes[0] /= length;
    for (int dim = 1; dim < places->rank; dim++) {
        places->strides[dim][SELECTION] /= length;
        places->strides[dim][ORIGINS] /= length;
    }
}

enum class direction {
    to_selection, /* with zeros for a faulty position */
    to_whole,
};

/* Copies in the widest accesses that fit. */
void move_along(cuda_call *k, const route &r, const hst_array &selection, direction way) {
    route_walk places = walk_over({&selection, &r.origins, &r.points});
    const index_list positions = r.positions;
    if (places.count == 0 || way == direction::to_whole) {
        cuda_check_indices(k, positions);
    }
    char *selected = (char *)selection.data;
    char *whole = (char *)r.origins.data;
    int64_t size = element_bytes(selection.dtype);
    uint64_t multiples = (uint64_t)(longest_group(places, r.step) * size) | (uintptr_t)selected |
                         (uintptr_t)whole | ACCESS_BYTES;
    int bytes = (int)(multiples & (0 - multiples));
    int64_t step = r.step * size / bytes;
    count_in_groups(&places, bytes / size);
    for_each(k, places.count, [=] __device__(int64_t i) {
        offsets<ROUTE_ARRAYS> offset = places(i);
        int64_t position = positions.checked(offset.at[POINTS]);
        char *own = selected + offset.at[SELECTION] * bytes;
        if (position >= 0) {
            char *other = whole + (offset.at[ORIGINS] + position * step) * bytes;
            bool reads = way == direction::to_selection;
            move_bytes(reads ? own : other, reads ? other : own, bytes);
        } else if (way == direction::to_selection) {
            for (int byte = 0; byte < bytes; byte++) {
                own[byte] = 0;
            }
        }
    });
}

/* The rows of a route's entries are groups of the whole. */
struct group_finder {
    route_walk places;
    index_list positions;
    int64_t step, skipped;

    DEVICE int64_t operator()(int64_t i) const {
        offsets<ROUTE_ARRAYS> offset = places(i);
        int64_t position = positions.checked(offset.at[POINTS]);
        return position < 0 || position == skipped ? -1 : offset.at[ORIGINS] + position * step;
    }
};

/* Those at the position `skipped` are left out. */
entries entries_along(cuda_call *k, const route &r, const hst_array *whole,
                      const hst_array &selection, int64_t skipped = -1) {
    if (element_count(&selection) == 0) {
        cuda_check_indices(k, r.positions);
        return {{}, nullptr, elements_of(nullptr), elements_of(&selection), 0};
    }
    hst_array values = selection;
    if (!is_row_major(&selection)) {
        values = cuda_scratch_array(k, (hst_dtype)selection.dtype, selection.sizes, selection.rank);
        cuda_copy(k, &values, &selection);
    }
    route_walk places = walk_over({&values, &r.origins, &r.points}, order::row_major);
    int64_t width = longest_group(places, r.step);
    count_in_groups(&places, width);
    int64_t last = 0;
    for (int64_t dim = 0; dim < whole->rank; dim++) {
        last += greater<int64_t>(whole->sizes[dim] - 1, 0) * whole->strides[dim];
    }
    runs sorted = sort_into_runs(k, places.count, last / width + 1,
                                 group_finder{places, r.positions, r.step / width, skipped});
    return {sorted, nullptr, elements_of(nullptr), elements_of(&values), width};
}

/* The result starts as self. */
const hst_array *start_result(cuda_call *k) {
    const hst_array *result = result_at(k, 0);
    if (result->data != array_at(k, 0)->data) {
        cuda_copy(k, result, array_at(k, 0));
    }
    return result;
}

void add_along(cuda_call *k, const route &r, const hst_array &selection, const hst_operand &alpha) {
    const hst_array *result = start_result(k);
    cuda_add_entries(k, entries_along(k, r, result, selection), alpha, elements_of(result), false);
}

/* Of the places that lead to one element, the last wins. A single value needs no contest. */
void write_along(cuda_call *k, const route &r, const hst_array *given) {
    const hst_array *result = start_result(k);
    hst_array selection = corner_like(given, r.origins);
    walk<1> own = walk_over({&selection});
    if (!r.may_repeat || (own.rank == 1 && own.strides[0][0] == 0)) {
        move_along(k, r, selection, direction::to_whole);
        return;
    }
    entries e = entries_along(k, r, result, selection);
    char *to = (char *)result->data;
    int bytes = (int)element_bytes(result->dtype);
    for_each(k, e.sorted.count * e.width, [=] __device__(int64_t item) {
        int64_t i = item / e.width;
        int64_t column = item % e.width;
        int64_t row = e.sorted.row(i);
        if (row >= 0 && (i + 1 == e.sorted.count || e.sorted.starts_at(i + 1))) {
            move_bytes(to + (row * e.width + column) * bytes,
                       (const char *)e.values.data + (e.sorted.order[i] * e.width + column) * bytes,
                       bytes);
        }
    });
}

void index_select(cuda_call *k) {
    const hst_array *result = result_at(k, 0);
    route r = route_of_slices(k, array_at(k, 0), integer_at(k, 1), array_at(k, 2),
                              OUT_OF_RANGE("index"), result);
    move_along(k, r, *result, direction::to_selection);
}

void index_add(cuda_call *k) {
    const hst_array *source = array_at(k, 3);
    route r = route_of_slices(k, result_at(k, 0), integer_at(k, 1), array_at(k, 2),
                              OUT_OF_RANGE("index"), source);
    add_along(k, r, *source, k->call->arguments[4]);
}

void embedding(cuda_call *k) {
    const hst_array *result = result_at(k, 0);
    route r = route_of_slices(k, array_at(k, 1), 0, array_at(k, 0), OUT_OF_RANGE("input"), result);
    move_along(k, r, *result, direction::to_selection);
}

void embedding_backward(cuda_call *k) {
    const hst_array *gradient = array_at(k, 0);
    const hst_array *table = result_at(k, 0);
    route r = route_of_slices(k, table, 0, array_at(k, 1), OUT_OF_RANGE("input"), gradient);
    set_bytes(k, table->data, 0, element_count(table) * element_bytes(table->dtype));
    entries e = entries_along(k, r, table, *gradient, padding_row_at(k, 3, table->sizes[0]));
    cuda_add_entries(k, e, ALPHA_OF_ONE, elements_of(table), true);
}

void gather(cuda_call *k) {
    route r = route_of_elements(k, array_at(k, 0), integer_at(k, 1), array_at(k, 2));
    move_along(k, r, at_least_vector(result_at(k, 0)), direction::to_selection);
}

route route_of_scatter(cuda_call *k) {
    return route_of_elements(k, result_at(k, 0), integer_at(k, 1), array_at(k, 2));
}

void scatter(cuda_call *k) {
    write_along(k, route_of_scatter(k), array_at(k, 3));
}

void scatter_value(cuda_call *k) {
    hst_array single = cuda_scratch_array(k, (hst_dtype)result_at(k, 0)->dtype, nullptr, 0);
    elements to = elements_of(&single);
    bool is_real = k->call->arguments[3].kind == HST_KIND_FLOAT;
    double real = real_at(k, 3);
    int64_t integer = integer_at(k, 3);
    prepare_each(k, 1,
                 [=] __device__(int64_t i) { is_real ? to.store(i, real) : to.store(i, integer); });
    write_along(k, route_of_scatter(k), &single);
}

void scatter_add(cuda_call *k) {
    route r = route_of_scatter(k);
    add_along(k, r, corner_like(array_at(k, 3), r.origins), ALPHA_OF_ONE);
}

void index_points(cuda_call *k) {
    move_along(k, route_of_points(k, array_at(k, 0)), *result_at(k, 0), direction::to_selection);
}

void put_points(cuda_call *k) {
    route r = route_of_points(k, result_at(k, 0));
    if (integer_at(k, 5)) {
        add_along(k, r, corner_like(array_at(k, 4), r.origins), ALPHA_OF_ONE);
    } else {
        write_along(k, r, array_at(k, 4));
    }
}

void one_hot(cuda_call *k) {
    int64_t classes = integer_at(k, 1);
    index_list list = list_indices(k, array_at(k, 0), 0, classes, OUT_OF_RANGE("self"));
    int64_t *result = (int64_t *)result_at(k, 0)->data;
    for_each(k, list.places.count * classes,
             [=] __device__(int64_t i) { result[i] = list.checked(i / classes) == i % classes; });
}

void first_nonzero(cuda_call *k) {
    const hst_array mask = *array_at(k, 0);
    const uint8_t *is_set = (const uint8_t *)mask.data;
    int64_t length = element_count(&mask);
    int64_t wanted = integer_at(k, 1);
    int64_t *result = (int64_t *)result_at(k, 0)->data;
    if (wanted == 0 || mask.rank == 0) {
        return;
    }
    int64_t *ranks = scratch_of<int64_t>(k, length);
    prepare_each(k, length, [=] __device__(int64_t i) { ranks[i] = is_set[i] != 0; });
    cuda_scan(k, ranks, length);
    set_bytes(k, result, 0xFF, wanted * mask.rank * (int64_t)sizeof *result);
    for_each(k, length, [=] __device__(int64_t i) {
        if (is_set[i] && ranks[i] < wanted) {
            for (int64_t dim = mask.rank - 1, rest = i; dim >= 0; dim--) {
                result[ranks[i] * mask.rank + dim] = rest % mask.sizes[dim];
                rest /= mask.sizes[dim];
            }
        }
    });
}

} // namespace

void cuda_check_indices(cuda_call *k, const index_list &list) {
    const index_list copy = list;
    prepare_each(k, list.places.count, [=] __device__(int64_t i) { copy.checked(i); });
}

const cuda_kernel indexing_kernels[] = {
    {"index_select", index_select, nullptr, HST_ALL_STRIDED},
    {"index_add", index_add, nullptr, HST_ALL_STRIDED},
    {"embedding", embedding, nullptr, HST_ALL_STRIDED},
    {"_embedding_backward", embedding_backward, nullptr, 1 << 0 | 1 << 1},
    {"gather", gather, nullptr, HST_ALL_STRIDED},
    {"scatter.src", scatter, nullptr, HST_ALL_STRIDED},
    {"scatter.value", scatter_value, nullptr, HST_ALL_STRIDED},
    {"scatter_add", scatter_add, nullptr, HST_ALL_STRIDED},
    {"_index", index_points, nullptr, HST_ALL_STRIDED},
    {"_index_put", put_points, nullptr, HST_ALL_STRIDED},
    {"_one_hot", one_hot},
    {"_nonzero", first_nonzero},
    {},
};
