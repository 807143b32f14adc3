/* The profiler's sums, table and trace. Times are checked only by how they add up. */
#include "device/async_device.h"
#include "support/runs.h"

#include <jansson.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static const hst_summary_record *find(hst_ctx *c, hst_summary *summary, const char *name,
                                      hst_phase phase, const char *module) {
    for (int64_t i = 0; i < hst_summary_count(c, summary); i++) {
        const hst_summary_record *record = hst_summary_at(c, summary, i);
        if (strcmp(record->name, name) == 0 && record->phase == phase &&
            (!module || strcmp(record->module, module) == 0)) {
            return record;
        }
    }
    fail_msg("the summary has no %s", name);
    abort();
}

static const hst_summary_record *sum_of(hst_ctx *c, hst_profile *profile, const char *name) {
    return find(c, hst_profile_summarize(c, profile, false), name, HST_PHASE_FORWARD, NULL);
}

#define expect_sum(record, ...)                                                            \
    assert_memory_equal(((int64_t[]){(record)->calls, (record)->bytes_read,                \
                                     (record)->bytes_written, (record)->bytes_allocated}), \
                        ((int64_t[]){__VA_ARGS__}), 4 * sizeof(int64_t))

static hst_profile *profile_keeping(hst_ctx *c, int64_t event_limit) {
    hst_profile_options options;
    hst_profile_options_init(&options, sizeof options);
    options.event_limit = event_limit;
    return hst_profile_new_with(c, &options);
}

/* The context's modes stay, so that later calls of the test are profiled too. */
static hst_profile *start(hst_ctx *c) {
    hst_profile *profile = hst_profile_new(c);
    hst_profile_begin(c, profile);
    return profile;
}

static void bytes_follow_from_shapes_and_types(void **state) {
    hst_ctx *c = *state;
    hst_tensor *a = random_tensor(c, HST_F32, SIZES(4, 8));
    hst_tensor *b = random_tensor(c, HST_F32, SIZES(8, 2));
    hst_tensor *row = hst_expand(c, random_tensor(c, HST_F16, SIZES(8)), SIZES(4, 8));
    hst_profile *profile = start(c);
    hst_mm(c, a, b);
    hst_mm(c, a, b);
    hst_add_(c, a, row);
    hst_uniform_(c, b, 0, 1);
    hst_clone(c, a);
    hst_transpose(c, a, 0, 1);
    hst_dropout(c, a, 0.5, false);
    hst_foreach_exp_(c, (hst_tensor *[]){a, b}, 2);

    expect_sum(sum_of(c, profile, "mm"), 2, 2 * (128 + 64), 2 * 32, 2 * 32);
    expect_sum(sum_of(c, profile, "add_"), 1, 128 + 16, 128, 0);
    expect_sum(sum_of(c, profile, "uniform_"), 1, 0, 64, 0);
    expect_sum(sum_of(c, profile, "clone"), 1, 128, 128, 128);
    expect_sum(sum_of(c, profile, "transpose"), 1, 0, 0, 0);
    expect_sum(sum_of(c, profile, "dropout"), 1, 0, 0, 0);
    expect_sum(sum_of(c, profile, "_foreach_exp_"), 1, 192, 192, 0);
}

static void take_step(hst_ctx *c, hst_module *model) {
    hst_tensor *inputs = random_tensor(c, HST_F32, SIZES(2, 5));
    hst_backward(c, loss_in_region(c, HST_F16, model, inputs, VECTOR(c, HST_I64, 0, 2)));
}

static void self_times_add_up_to_the_span_round_them(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 5, 4, 3);
    int64_t reads = hst_host_reads(c);
    hst_profile *profile = start(c);
    hst_span *span = hst_span_begin(c, "all");
    take_step(c, model);
    hst_span_end(c, span);
    hst_span_end(c, span);
    assert_int_equal(hst_host_reads(c), reads);

    hst_summary *summary = hst_profile_summarize(c, profile, false);
    int64_t self_time = 0;
    for (int64_t i = 0; i < hst_summary_count(c, summary); i++) {
        const hst_summary_record *record = hst_summary_at(c, summary, i);
        assert_in_range(record->self_time, 0, record->total_time);
        assert_true(i == 0 || record->self_time <= hst_summary_at(c, summary, i - 1)->self_time);
        self_time += record->self_time;
    }
    const hst_summary_record *all = sum_of(c, profile, "all");
    assert_true(all->is_span && all->calls == 1 && all->self_time < all->total_time);
    assert_int_equal(self_time, all->total_time);
}

static void sums_are_by_phase_and_optionally_by_module(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 5, 4, 3);
    hst_profile *profile = start(c);
    hst_profile_begin(c, profile);
    take_step(c, model);

    assert_int_equal(sum_of(c, profile, "linear")->calls, 2);
    assert_null(sum_of(c, profile, "linear")->module);
    hst_summary *summary = hst_profile_summarize(c, profile, true);
    /* Its result, and the 16-bit copy of its input that it saves. */
    assert_int_equal(find(c, summary, "linear", HST_PHASE_FORWARD, "fc1")->bytes_written, 16 + 20);
    assert_int_equal(find(c, summary, "mm", HST_PHASE_BACKWARD, "fc2")->calls, 2);
    assert_int_equal(find(c, summary, "mm", HST_PHASE_BACKWARD, "fc1")->calls, 1);
    hst_summary_at(c, summary, hst_summary_count(c, summary));
    expect_error(c, HST_ERR_INDEX, "out of range");
}

static void the_table_is_sorted_aligned_and_keeps_names_as_text(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = random_tensor(c, HST_F32, SIZES(640));
    hst_profile *profile = start(c);
    hst_span_end(c, hst_span_begin(c, "a\n\033[2J"));
    hst_exp(c, x);
    hst_relu(c, x);
    hst_relu(c, x);
    hst_summary *summary = hst_profile_summarize(c, profile, false);

    const char *table = hst_summary_table(c, summary, "bytes_read", 2);
    const char *second = strchr(table, '\n') + 1;
    const char *third = strchr(second, '\n') + 1;
    assert_memory_equal(table, "op    phase    calls  ", 22);
    assert_memory_equal(second, "relu  forward      2  ", 22);
    assert_memory_equal(third, "exp   forward      1  ", 22);
    assert_int_equal(second - table, third - second);
    assert_non_null(strstr(third, "2.56 kB  2.56 kB    2.56 kB\nrows not shown: 1\nself time"));
    assert_non_null(strstr(hst_summary_table(c, summary, NULL, -1), "[a\\x0a\\x1b[2J]"));

    hst_summary_table(c, summary, "speed", -1);
    expect_error(c, HST_ERR_ARGUMENT, "sort_by must be calls,");
    hst_summary_table(c, summary, NULL, -2);
    expect_error(c, HST_ERR_ARGUMENT, "row_limit");
    profile_keeping(c, -1);
    expect_error(c, HST_ERR_ARGUMENT, "event_limit");
}

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    assert_non_null(text);
    return text;
}

static int64_t nanoseconds_at(const json_t *event, const char *key) {
    assert_true(json_is_number(json_object_get(event, key)));
    return llround(1000 * json_number_value(json_object_get(event, key)));
}

static bool nest_or_are_apart(const json_t *a, const json_t *b) {
    int64_t a_start = nanoseconds_at(a, "ts");
    int64_t b_start = nanoseconds_at(b, "ts");
    int64_t a_end = a_start + nanoseconds_at(a, "dur");
    int64_t b_end = b_start + nanoseconds_at(b, "dur");
    return !(a_start < b_start && b_start < a_end && a_end < b_end) ||
           !json_equal(json_object_get(a, "tid"), json_object_get(b, "tid"));
}

/* The events of one type, after the checks that the format asks of all. */
static json_t *written_events(hst_ctx *c, hst_profile *profile, const char *type) {
    hst_profile_save_trace(c, profile, "trace.json");
    expect_ok(c);
    json_t *file = json_load_file("trace.json", JSON_REJECT_DUPLICATES, NULL);
    json_t *all = json_object_get(file, "traceEvents");
    json_t *events = json_array();
    assert_true(json_is_array(all));
    for (size_t i = 0; i < json_array_size(all); i++) {
        json_t *event = json_array_get(all, i);
        text_at(event, "name");
        assert_true(json_is_integer(json_object_get(event, "pid")));
        assert_true(json_is_integer(json_object_get(event, "tid")));
        if (strcmp(text_at(event, "ph"), type) == 0) {
            json_array_append(events, event);
        }
    }
    size_t count = type[0] == 'X' ? json_array_size(events) : 0;
    for (size_t i = 0; i < count * count; i++) {
        assert_true(nest_or_are_apart(json_array_get(events, i / count),
                                      json_array_get(events, i % count)));
    }
    json_decref(file);
    return events;
}

static void expect_in_trace(const char *text) {
    struct contents file = file_read("trace.json");
    bool is_there = strstr(file.data, text);
    free(file.data);
    if (!is_there) {
        fail_msg("the trace lacks %s", text);
    }
}

static size_t count_events(hst_ctx *c, hst_profile *profile, const char *type) {
    json_t *events = written_events(c, profile, type);
    size_t count = json_array_size(events);
    json_decref(events);
    return count;
}

static void the_trace_nests_and_has_modules_shapes_and_types(void **state) {
    hst_ctx *c = *state;
    hst_module *model = make_mlp(c, 5, 4, 3);
    hst_profile *profile = start(c);
    hst_span *span = hst_span_begin(c, "\"},<b>\n\xC3\xA9");
    take_step(c, model);
    hst_span_end(c, hst_span_begin(c, "caf\xE9"));
    hst_mm(c, VECTOR(c, HST_F32, 1), VECTOR(c, HST_F32, 1));
    hst_span_end(c, span);
    expect_error(c, HST_ERR_SHAPE, "mm");

    hst_summary *summary = hst_profile_summarize(c, profile, false);
    int64_t calls = 0;
    for (int64_t i = 0; i < hst_summary_count(c, summary); i++) {
        calls += hst_summary_at(c, summary, i)->calls;
    }
    assert_int_equal(count_events(c, profile, "X"), calls);
    expect_in_trace("{\"module\":\"fc1\",\"inputs\":[\"f32[2, 5]\",\"f32[4, 5]\",\"f32[4]\"],"
                    "\"results\":[\"f16[2, 4]\"],\"device\":\"cpu\",\"compute\":\"f16\"");
    expect_in_trace("\"backward of\":\"linear\"");
    expect_in_trace("\"error\":\"wrong shape\"");
    expect_in_trace("\"name\":\"\\\"},<b>\\n\xC3\xA9\"");
    expect_in_trace("\"name\":\"caf\\\\xe9\"");
}

static void spans_that_overlap_are_asynchronous_events(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1);
    hst_profile *outer = start(c);
    hst_profile *inner = start(c);
    hst_span *first = hst_span_begin(c, "first");
    hst_scope scope = hst_scope_begin(c);
    hst_span_begin(c, "second");
    hst_exp(c, x);
    hst_span_end(c, first);
    hst_scope_end(c, scope);

    assert_int_equal(count_events(c, outer, "X"), 2);
    assert_int_equal(count_events(c, inner, "b"), 1);
    assert_int_equal(count_events(c, inner, "e"), 1);
    expect_sum(sum_of(c, inner, "second"), 1, 4, 4, 4);
}

static void past_the_limit_calls_are_summed_but_not_kept(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = VECTOR(c, HST_F32, 1);
    hst_profile *profile = profile_keeping(c, 3);
    hst_span_begin(c, "before any profile");
    hst_profile_begin(c, profile);
    for (int i = 0; i < 10; i++) {
        hst_exp(c, x);
    }
    assert_int_equal(sum_of(c, profile, "exp")->calls, 10);
    assert_int_equal(hst_profile_dropped(c, profile), 7);
    assert_int_equal(count_events(c, profile, "X"), 3);
    expect_in_trace("\"dropped\":7");
}

static void names_without_end_take_bounded_room(void **state) {
    hst_ctx *c = *state;
    hst_profile *profile = profile_keeping(c, 0);
    hst_profile_begin(c, profile);
    for (int i = 0; i < 65536 + 5; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        hst_drop(c, hst_span_begin(c, name));
    }
    hst_summary *summary = hst_profile_summarize(c, profile, true);
    assert_int_equal(hst_summary_count(c, summary), 65536);
    assert_non_null(strstr(hst_summary_table(c, summary, NULL, 0), "for want of room: 5\n"));
}

static void a_trace_that_cannot_be_written_leaves_nothing(void **state) {
    hst_ctx *c = *state;
    hst_profile *profile = hst_profile_new(c);
    hst_profile_save_trace(c, profile, "missing/trace.json");
    expect_error(c, HST_ERR_NOT_FOUND, "missing/trace.json");
    assert_int_equal(folder_entry_count("."), 0);
    assert_int_equal(count_events(c, profile, "X"), 0);
    assert_int_equal(folder_entry_count("."), 1);
}

static void *profile_a_hundred_calls(void *profile) {
    hst_ctx *c = hst_ctx_new();
    hst_tensor *x = VECTOR(c, HST_F32, 1);
    hst_profile_begin(c, profile);
    for (int i = 0; i < 100; i++) {
        hst_exp(c, x);
        hst_profile_summarize(c, profile, false);
    }
    hst_ctx_free(c);
    return NULL;
}

static void each_context_has_a_track_of_its_own(void **state) {
    hst_ctx *c = *state;
    hst_profile *profile = hst_profile_new(c);
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) {
        pthread_create(&threads[i], NULL, profile_a_hundred_calls, profile);
    }
    for (int i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
    }
    const hst_summary_record *exp = sum_of(c, profile, "exp");
    expect_sum(exp, 300, 1200, 1200, 1200);
    assert_int_equal(exp->self_time, exp->total_time);
    assert_int_equal(count_events(c, profile, "X"), 300);
    expect_in_trace("\"tid\":3,\"args\":{\"name\":\"context 3\"}");
}

static void a_device_is_waited_for_or_its_times_are_called_the_hosts(void **state) {
    hst_ctx *c = *state;
    hst_tensor *x = hst_to_device(c, VECTOR(c, HST_F32, 1, 2), async_device(c, 1));
    int64_t reads = hst_host_reads(c);
    for (int waits = 0; waits < 2; waits++) {
        hst_profile_options options;
        hst_profile_options_init(&options, sizeof options);
        options.synchronize = waits;
        hst_profile *profile = hst_profile_new_with(c, &options);
        hst_scope scope = hst_profile_begin(c, profile);
        hst_exp(c, x);
        hst_scope_end(c, scope);

        assert_int_equal(async_device_counts().queued == 0, waits);
        const char *label = waits ? "the host waited for the device" : "times are the host's";
        hst_summary *summary = hst_profile_summarize(c, profile, false);
        assert_non_null(strstr(hst_summary_table(c, summary, NULL, -1), label));
        assert_int_equal(count_events(c, profile, "X"), 1);
        expect_in_trace(label);
        expect_in_trace("\"device\":\"async:1\"");
    }
    assert_int_equal(hst_host_reads(c), reads);
}

static void waiting_leaves_a_devices_fault_to_the_program(void **state) {
    hst_ctx *c = *state;
    hst_device device = async_device(c, 0);
    hst_tensor *x = hst_to_device(c, VECTOR(c, HST_F32, 1, 2), device);
    hst_tensor *index = hst_to_device(c, VECTOR(c, HST_I64, 5), device);
    hst_scope scope = hst_profile_begin(c, hst_profile_new(c));
    hst_index_select(c, x, 0, index);
    hst_scope_end(c, scope);
    expect_ok(c);
    hst_device_synchronize(c, device);
    expect_error(c, HST_ERR_INDEX, "5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(bytes_follow_from_shapes_and_types),
        CONTEXT_TEST(self_times_add_up_to_the_span_round_them),
        CONTEXT_TEST(sums_are_by_phase_and_optionally_by_module),
        CONTEXT_TEST(the_table_is_sorted_aligned_and_keeps_names_as_text),
        FILE_TEST(the_trace_nests_and_has_modules_shapes_and_types),
        FILE_TEST(spans_that_overlap_are_asynchronous_events),
        FILE_TEST(past_the_limit_calls_are_summed_but_not_kept),
        CONTEXT_TEST(names_without_end_take_bounded_room),
        FILE_TEST(a_trace_that_cannot_be_written_leaves_nothing),
        FILE_TEST(each_context_has_a_track_of_its_own),
        FILE_TEST(a_device_is_waited_for_or_its_times_are_called_the_hosts),
        CONTEXT_TEST(waiting_leaves_a_devices_fault_to_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
