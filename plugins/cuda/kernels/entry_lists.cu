/* The kernels that make and rearrange lists of entries, and touch no row. */
#include "entries.cuh"

namespace {

/* What can be wrong with an offset, in the order of the checks. */
enum offset_fault {
    FIRST_IS_NOT_ZERO,
    DESCENDS,
    PASSES_END,
    LAST_IS_NOT_END,
    NO_OFFSET_FAULT,
};

#define BAD_OFFSET(reason) \
    "element %" PRId64 " of offsets is %" PRId64 ", " reason "; input has %" PRId64 " ids"

struct offset_list {
    index_list offsets;
    bool includes_last;
    int64_t id_count;
    const char *formats[NO_OFFSET_FAULT];

    DEVICE offset_fault fault_at(int64_t i) const {
        int64_t offset = offsets.given(i);
        bool is_last = includes_last && i + 1 == offsets.places.count;
        return i == 0 && offset != 0                    ? FIRST_IS_NOT_ZERO
               : i > 0 && offset < offsets.given(i - 1) ? DESCENDS
               : offset > id_count                      ? PASSES_END
               : is_last && offset != id_count          ? LAST_IS_NOT_END
                                                        : NO_OFFSET_FAULT;
    }

    DEVICE int64_t checked(int64_t i) const {
        auto is_bad = [this](int64_t other) { return fault_at(other) != NO_OFFSET_FAULT; };
        if (is_bad(i) && is_first_fault(offsets.alarm, i, is_bad)) {
            fault_alarm alarm = offsets.alarm;
            alarm.format = formats[fault_at(i)];
            alarm.sound(i, offsets.given(i), id_count);
        }
        return offsets.given(i);
    }
};

DEVICE int64_t within(int64_t x, int64_t most) {
    return lesser(greater<int64_t>(x, 0), most);
}

void starts_from_offsets(cuda_call *k, int64_t *starts, int64_t bag_count, int64_t id_count) {
    offset_list list = {list_indices(k, array_at(k, 1), 0, 0, nullptr),
                        integer_at(k, 3) != 0,
                        id_count,
                        {BAD_OFFSET("but the first bag must start at 0"),
                         BAD_OFFSET("less than the one before it"),
                         BAD_OFFSET("past the end of input"),
                         BAD_OFFSET("but the last bag must end where input does")}};
    if (list.offsets.places.count == 0 && id_count > 0) {
        cuda_fail(k, HST_ERR_INDEX, "offsets is empty, but input has %" PRId64 " ids", id_count);
    }
    prepare_each(k, bag_count + 1, [=] __device__(int64_t i) {
        starts[i] = i < list.offsets.places.count ? within(list.checked(i), id_count) : id_count;
    });
}

void starts_from_lengths(cuda_call *k, int64_t *starts, int64_t bag_count, int64_t id_count) {
    index_list lengths =
        list_indices(k, array_at(k, 2), 0, 0,
                     "element %" PRId64 " of lengths is %" PRId64 ", which is negative");
    fault_alarm too_long = alarm_for(k, HST_ERR_INDEX,
                                     "element %" PRId64 " of lengths is %" PRId64
                                     ", but only %" PRId64 " of the ids in input are left");
    fault_alarm too_few = alarm_for(k, HST_ERR_INDEX,
                                    "the %" PRId64 " lengths add up to %" PRId64
                                    ", which leaves some of the %" PRId64 " ids in input unused");
    int64_t *sums = scratch_of<int64_t>(k, bag_count + 1);
    prepare_each(k, bag_count + 1, [=] __device__(int64_t i) {
        sums[i] = i < bag_count ? within(lengths.given(i), id_count) : 0;
    });
    cuda_scan(k, sums, bag_count + 1);
    prepare_each(k, bag_count + 1, [=] __device__(int64_t i) {
        auto is_bad = [&](int64_t bag) {
            return bag == bag_count
                       ? sums[bag] < id_count
                       : lengths.given(bag) < 0 || lengths.given(bag) > id_count - sums[bag];
        };
        if (is_bad(i) && is_first_fault(too_few, i, is_bad)) {
            if (i == bag_count) {
                too_few.sound(bag_count, sums[i], id_count);
            } else {
                int64_t length = lengths.given(i);
                (length < 0 ? lengths.alarm : too_long).sound(i, length, id_count - sums[i]);
            }
        }
        starts[i] = lesser(sums[i], id_count);
    });
}

/* Where each bag starts, and then where the last ends. Even after a fault, they lie in
 * [0, id_count]. With no `starts`, all bags have one `length`. */
struct bag_bounds {
    const int64_t *starts;
    int64_t count, length;

    DEVICE int64_t start(int64_t bag) const {
        return starts ? starts[bag] : bag * length;
    }

    /* The last that starts at or before `i`, or -1. */
    DEVICE int64_t bag_of(int64_t i) const {
        if (!starts) {
            return i / length;
        }
        int64_t low = -1;
        for (int64_t high = count; high - low > 1;) {
            int64_t middle = (low + high) / 2;
            bool is_later = starts[middle] > i;
            low = is_later ? low : middle;
            high = is_later ? middle : high;
        }
        return low;
    }
};

bag_bounds find_bags(cuda_call *k) {
    const hst_array *input = array_at(k, 0);
    int64_t count = result_at(k, 2)->sizes[0];
    if (!is_given(k, 1) && !is_given(k, 2)) {
        return {nullptr, count, input->sizes[1]};
    }
    int64_t *starts = scratch_of<int64_t>(k, count + 1);
    (is_given(k, 1) ? starts_from_offsets : starts_from_lengths)(k, starts, count,
                                                                 element_count(input));
    return {starts, count, 0};
}

void embedding_bag(cuda_call *k) {
    bag_bounds bags = find_bags(k);
    int64_t row_count = integer_at(k, 4);
    int64_t padding = padding_row_at(k, 5, row_count);
    index_list input = list_indices(k, array_at(k, 0), 0, row_count, OUT_OF_RANGE("input"));
    int64_t count = input.places.count;
    int64_t *ids = (int64_t *)result_at(k, 0)->data;
    int64_t *bag_of = (int64_t *)result_at(k, 1)->data;
    for_each(k, count, [=] __device__(int64_t i) {
        int64_t id = input.checked(i);
        ids[i] = id == padding ? -1 : id;
        bag_of[i] = bags.bag_of(i);
    });

    int64_t *counted = nullptr; /* how many earlier ids are not padding */
    if (padding >= 0) {
        counted = scratch_of<int64_t>(k, count + 1);
        prepare_each(k, count + 1,
                     [=] __device__(int64_t i) { counted[i] = i < count && ids[i] >= 0; });
        cuda_scan(k, counted, count + 1);
    }
    float *divisors = (float *)result_at(k, 2)->data;
    for_each(k, bags.count, [=] __device__(int64_t bag) {
        int64_t begin = bags.start(bag);
        int64_t end = bags.start(bag + 1);
        divisors[bag] =
            (float)greater<int64_t>(counted ? counted[end] - counted[begin] : end - begin, 1);
    });
}

struct row_checker {
    index_list rows;

    DEVICE int64_t operator()(int64_t i) const {
        return rows.checked(i);
    }
};

runs sort_rows(cuda_call *k, const hst_array *rows, int64_t row_count) {
    return sort_into_runs(k, element_count(rows), row_count,
                          row_checker{list_indices(k, rows, -1, row_count, OUT_OF_RANGE("rows"))});
}

void sort_entries(cuda_call *k) {
    runs sorted = sort_rows(k, array_at(k, 0), integer_at(k, 3));
    const int64_t *sources = (const int64_t *)array_at(k, 1)->data;
    elements factors = elements_of(array_at(k, 2));
    int bytes = (int)element_bytes(factors.dtype);
    int64_t *sorted_rows = (int64_t *)result_at(k, 0)->data;
    int64_t *sorted_sources = (int64_t *)result_at(k, 1)->data;
    char *sorted_factors = (char *)result_at(k, 2)->data;
    for_each(k, sorted.count, [=] __device__(int64_t i) {
        int64_t entry = sorted.order[i];
        sorted_rows[i] = sorted.row(i);
        sorted_sources[i] = sources[entry];
        if (factors.data) {
            move_bytes(sorted_factors + i * bytes, (const char *)factors.data + entry * bytes,
                       bytes);
        }
    });
}

void distinct_rows(cuda_call *k) {
    runs sorted = sort_rows(k, array_at(k, 0), integer_at(k, 1));
    int64_t count = sorted.count;
    int64_t *earlier = scratch_of<int64_t>(k, count + 1); /* how many runs start before an entry */
    prepare_each(k, count + 1,
                 [=] __device__(int64_t i) { earlier[i] = i < count && sorted.starts_at(i); });
    cuda_scan(k, earlier, count + 1);

    int64_t *distinct = (int64_t *)result_at(k, 0)->data;
    int64_t *places = (int64_t *)result_at(k, 1)->data;
    int64_t *distinct_count = (int64_t *)result_at(k, 2)->data;
    for_each(k, count + 1, [=] __device__(int64_t i) {
        if (i == count) {
            *distinct_count = earlier[count];
            return;
        }
        places[sorted.order[i]] = earlier[i + 1] - 1;
        if (sorted.starts_at(i)) {
            distinct[earlier[i]] = sorted.row(i);
        }
        if (i >= earlier[count]) {
            distinct[i] = -1;
        }
    });
}

} // namespace

const cuda_kernel entry_list_kernels[] = {
    {"_embedding_bag", embedding_bag, nullptr, 1 << 0 | 1 << 1 | 1 << 2},
    {"_sort_entries", sort_entries},
    {"_distinct_rows", distinct_rows},
    {},
};
