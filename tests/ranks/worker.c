/* One of the ranks that mpiexec starts.
 *
 *     rank_worker RANKS            runs every scenario
 *     rank_worker RANKS MODEL DATA fine-tunes into "run", until the last rank cancels
 */
#include "ranks/scenarios.h"

#include <stdio.h>
#include <stdlib.h>

static char **words;

static bool cancel_on_last_rank(hst_ctx *c, const hst_finetune_progress *progress, void *group) {
    require(c, !progress->is_last || progress->steps == 3);
    return progress->steps < 3 || hst_group_rank(c, group) + 1 < hst_group_size(c, group);
}

static void finetune(hst_ctx *c, hst_group *group) {
    hst_finetune_options options;
    hst_finetune_options_init(&options, sizeof options);
    options.group = options.user = group;
    options.progress = cancel_on_last_rank;
    options.lora = 2;
    hst_finetune_with(c, words[2], words[3], "run", &options);
}

int main(int argc, char **argv) {
    words = argv;
    const struct scenario tuning[] = {{"finetune", finetune}, {0}};
    int failures = 0;
    for (const struct scenario *each = argc == 4 ? tuning : scenarios; each->name; each++) {
        hst_ctx *c = hst_ctx_new();
        hst_set_threads(c, 1);
        hst_group *group = hst_group_join(c);
        require(c, argc > 1 && hst_group_size(c, group) == strtol(argv[1], NULL, 10));
        if (hst_ok(c)) {
            each->run(c, group);
        }
        if (!hst_ok(c)) {
            fprintf(stderr, "%s: %s\n", each->name, hst_error_message(c));
            failures++;
        }
        hst_ctx_free(c);
    }
    return failures > 0;
}
