/* Runs every scenario as one rank of those that mpiexec starts. Usage: rank_worker RANKS */
#include "ranks/scenarios.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int failures = 0;
    for (const struct scenario *scenario = scenarios; scenario->name; scenario++) {
        hst_ctx *c = hst_ctx_new();
        hst_set_threads(c, 1);
        hst_group *group = hst_group_join(c);
        require(c, argc == 2 && hst_group_size(c, group) == strtol(argv[1], NULL, 10));
        if (hst_ok(c)) {
            scenario->run(c, group);
        }
        if (!hst_ok(c)) {
            fprintf(stderr, "%s: %s\n", scenario->name, hst_error_message(c));
            failures++;
        }
        hst_ctx_free(c);
    }
    return failures > 0;
}
