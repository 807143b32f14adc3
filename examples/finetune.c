/* Fine-tunes a LoRA adapter for at most a given time. Run it again, and it goes on from there.
 * Usage: finetune MODEL_FOLDER DATA_FILE OUT_FOLDER [SECONDS] */
#include <halfstep/halfstep.h>

#include <stdio.h>
#include <stdlib.h>

static bool show(hst_ctx *c, const hst_finetune_progress *progress, void *most_seconds) {
    (void)c;
    if (progress->is_last) {
        printf("saved after %lld of %lld steps\n", (long long)progress->steps,
               (long long)progress->planned_steps);
    } else if (progress->tokens > 0) {
        printf("step %lld  loss %.3f\n", (long long)progress->steps, progress->loss);
    }
    return progress->seconds <= *(double *)most_seconds; /* false cancels, and saves */
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("Usage: finetune MODEL_FOLDER DATA_FILE OUT_FOLDER [SECONDS]\n", stderr);
        return 2;
    }
    double most_seconds = argc > 4 ? strtod(argv[4], NULL) : 600;
    hst_finetune_options options;
    hst_finetune_options_init(&options, sizeof options);
    options.lora = 8;
    options.resume = true;
    options.progress = show;
    options.user = &most_seconds;

    hst_ctx *c = hst_ctx_new();
    bool ok = hst_finetune_with(c, argv[1], argv[2], argv[3], &options) == HST_OK;
    if (!ok) {
        fprintf(stderr, "%s\n", hst_error_message(c));
    }
    hst_ctx_free(c);
    return !ok;
}
