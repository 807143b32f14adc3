/* The control groups are folders that each test lays out as Linux would. */
#include "base/quota.h"
#include "support/files.h"

#include <halfstep/halfstep.h>

#include <limits.h>
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include <cmocka.h>

/* Writes a file, and the folders on the way to it. */
static void put(const char *path, const char *text) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    file_write(path, text, strlen(text));
}

static int64_t quota(void) {
    return quota_processors("membership", "groups");
}

static void a_quota_is_rounded_up_to_whole_processors(void **state) {
    (void)state;
    put("membership", "0::/\n");
    put("groups/cpu.max", "300000 100000\n");
    assert_int_equal(quota(), 3);
    put("groups/cpu.max", "125000 50000\n");
    assert_int_equal(quota(), 3);
    put("groups/cpu.max", "1000 100000\n");
    assert_int_equal(quota(), 1);
}

static void the_tightest_of_a_group_and_its_ancestors_holds(void **state) {
    (void)state;
    put("membership", "0::/pods/pod:7/job\n");
    put("groups/pods/cpu.max", "800000 100000\n");
    put("groups/pods/pod:7/cpu.max", "400000 100000\n");
    put("groups/pods/pod:7/job/cpu.max", "max 100000\n");
    put("groups/pods/other/cpu.max", "100000 100000\n");
    assert_int_equal(quota(), 4);
    put("groups/pods/pod:7/job/cpu.max", "200000 100000\n");
    assert_int_equal(quota(), 2);
}

static void version_1_follows_the_cpu_controller_alone(void **state) {
    (void)state;
    put("membership", "4:cpuset:/tight\n3:cpuacct,cpu:/job\n1:name=systemd:/tight\n0::/\n");
    put("groups/cpu/tight/cpu.cfs_quota_us", "100000\n");
    put("groups/cpu/tight/cpu.cfs_period_us", "100000\n");
    put("groups/cpu/job/cpu.cfs_quota_us", "250000\n");
    put("groups/cpu/job/cpu.cfs_period_us", "50000\n");
    assert_int_equal(quota(), 5);
    put("groups/cpu/job/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(quota(), INT64_MAX);
}

static void a_container_finds_its_group_at_the_root(void **state) {
    (void)state;
    put("membership", "3:cpu,cpuacct:/docker/0123abcd\n");
    put("groups/cpu/cpu.cfs_quota_us", "200000\n");
    put("groups/cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(quota(), 2);
}

static void missing_or_odd_files_set_no_quota(void **state) {
    (void)state;
    assert_int_equal(quota(), INT64_MAX);
    put("membership", "nonsense\n1:cpu\n\n0::/");
    assert_int_equal(quota(), INT64_MAX);
    const char *settings[] = {"max 100000\n", "", "100000\n", "100000 0\n", "0 100000\n"};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        put("groups/cpu.max", settings[i]);
        assert_int_equal(quota(), INT64_MAX);
    }
}

static void the_default_follows_the_affinity_mask(void **state) {
    (void)state;
    cpu_set_t allowed, narrowed;
    assert_int_equal(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    int64_t limit = quota_processors("/proc/self/cgroup", "/sys/fs/cgroup");
    CPU_ZERO(&narrowed);
    for (int cpu = 0; cpu < CPU_SETSIZE && CPU_COUNT(&narrowed) < 4; cpu++) {
        if (CPU_ISSET(cpu, &allowed)) {
            CPU_SET(cpu, &narrowed);
            assert_int_equal(sched_setaffinity(0, sizeof narrowed, &narrowed), 0);
            hst_ctx *c = hst_ctx_new();
            int64_t count = CPU_COUNT(&narrowed);
            assert_int_equal(hst_threads(c), count < limit ? count : limit);
            hst_ctx_free(c);
        }
    }
    assert_int_equal(sched_setaffinity(0, sizeof allowed, &allowed), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_quota_is_rounded_up_to_whole_processors),
        scratch_test(the_tightest_of_a_group_and_its_ancestors_holds),
        scratch_test(version_1_follows_the_cpu_controller_alone),
        scratch_test(a_container_finds_its_group_at_the_root),
        scratch_test(missing_or_odd_files_set_no_quota),
        cmocka_unit_test(the_default_follows_the_affinity_mask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
