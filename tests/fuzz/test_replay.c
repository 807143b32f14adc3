/* Runs the seeds and the fuzzers' findings through the harnesses, with no libFuzzer. */
#include "fuzz/harness.h"

#include "support/check.h"
#include "support/files.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

/* Each file in findings/, with its right answer. */
static const struct finding {
    const struct harness *harness;
    const char *name;
    hst_status status;
    const char *message;
} findings[] = {
    {&schema_harness, "schema-name-ends-in-underscore", HST_OK, ""},
    {&schema_harness, "schema-optional-result", HST_OK, ""},
};

static void replay(const struct harness *harness, const char *path, hst_status status,
                   const char *message) {
    struct contents file = file_read(path);
    struct error answer = harness_run(harness, (struct input){file.data, file.size});
    free(file.data);
    if (answer.status != status || !strstr(answer.message, message)) {
        fail_msg("%s for %s gives status %d: %s", path, harness->name, answer.status,
                 answer.message);
    }
}

static void seeds_are_accepted_and_findings_get_their_answers(void **state) {
    (void)state;
    for (const struct harness *const *harness = harnesses; *harness; harness++) {
        assert_int_equal(scratch_enter(NULL), 0);
        harness_prepare(*harness);
        glob_t seeds;
        assert_int_equal(glob("seeds/*", 0, NULL, &seeds), 0);
        for (size_t i = 0; i < seeds.gl_pathc; i++) {
            replay(*harness, seeds.gl_pathv[i], HST_OK, "");
        }
        globfree(&seeds);
        for (const struct finding *at = findings; at < findings + COUNT_OF(findings); at++) {
            char path[PATH_MAX];
            snprintf(path, sizeof path, "%s/%s", FINDINGS_PATH, at->name);
            if (at->harness == *harness) {
                replay(*harness, path, at->status, at->message);
            }
        }
        assert_int_equal(scratch_leave(NULL), 0);
    }
}

static void every_finding_is_listed(void **state) {
    (void)state;
    assert_int_equal(folder_entry_count(FINDINGS_PATH), COUNT_OF(findings));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_are_accepted_and_findings_get_their_answers),
        cmocka_unit_test(every_finding_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
