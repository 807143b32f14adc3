/* Times the steps of hst_finetune(), from its progress callback.
 *
 *     finetune THREADS MODEL DATA OUT f32|f16|bf16 RANK
 *     time SECONDS   ->  seconds a step, and the peak resident megabytes
 */
#include "serve.h"

#include <halfstep/halfstep.h>

#include <math.h>

static double peak_megabytes(void) {
    FILE *status = fopen("/proc/self/status", "re");
    double kibibytes = NAN;
    for (char line[256]; status && fgets(line, sizeof line, status);) {
        kibibytes = strncmp(line, "VmHWM:", 6) == 0 ? strtod(line + 6, NULL) : kibibytes;
    }
    if (status) {
        fclose(status);
    }
    return kibibytes * 1024 / 1e6;
}

struct turn {
    double wanted, spent; /* seconds */
    int64_t applied;      /* steps */
    hst_finetune_progress last;
};

/* A turn is the mean of its applied steps. */
static bool take_turns(hst_ctx *c, const hst_finetune_progress *progress, void *user) {
    (void)c;
    struct turn *turn = user;
    if (progress->steps > 0 && progress->skipped_steps == turn->last.skipped_steps) {
        if (!(progress->loss > 0)) {
            stop("a step gave a wrong loss", "it is not positive");
        }
        turn->spent += progress->seconds - turn->last.seconds;
        turn->applied++;
    }
    turn->last = *progress;
    if (progress->steps > 0 && (turn->applied == 0 || turn->spent < turn->wanted)) {
        return true;
    }
    if (progress->steps > 0) {
        printf("{\"seconds\": %.9g, \"megabytes\": %.9g}\n", turn->spent / (double)turn->applied,
               peak_megabytes());
    }
    struct request request;
    if (!next_request(&request)) {
        exit(EXIT_SUCCESS);
    }
    *turn = (struct turn){.wanted = strtod(request.words[1], NULL), .last = *progress};
    return true;
}

int main(int argc, char **argv) {
    if (argc != 7) {
        stop("usage", "finetune THREADS MODEL DATA OUT PRECISION RANK");
    }
    struct turn turn = {0};
    hst_finetune_options options;
    hst_finetune_options_init(&options, sizeof options);
    options.progress = take_turns;
    options.user = &turn;
    options.precision = strcmp(argv[5], "f32") == 0   ? HST_F32
                        : strcmp(argv[5], "f16") == 0 ? HST_F16
                                                      : HST_BF16;
    options.lora = strtol(argv[6], NULL, 10);
    options.held_out = 0;
    options.save_seconds = INFINITY;

    hst_ctx *c = hst_ctx_new();
    hst_set_threads(c, (int64_t)positive(argv[1]));
    hst_finetune_with(c, argv[2], argv[3], argv[4], &options);
    stop("fine-tuning ended", hst_ok(c) ? "it has no steps left" : hst_error_message(c));
}
