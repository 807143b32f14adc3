/* A model of any kind with its optimizer, in the precision that the user chose. `train` and `bench`
 * take the very same step. */
#ifndef CLI_TRAINER_H
#define CLI_TRAINER_H

#include "flags.h"

#include <halfstep/autocast.h>
#include <halfstep/profiler.h>

/* What every command that trains lets the user choose. */
struct trainer_settings {
    int precision; /* an index among the choices of --precision */
    int level;     /* the same for --level */
    bool compact;
    const char *device_name;
    const char *plugin; /* or NULL */
    int64_t threads;
    bool json;

    /* Each command sets these in its own way, or leaves them zero. */
    double lr;
    double clip_norm;
    int64_t seed;
    bool trace;

    hst_device device; /* set by trainer_open_device() */
};

struct flag trainer_precision_flag(struct trainer_settings *settings);
struct flag trainer_level_flag(struct trainer_settings *settings);
struct flag trainer_compact_flag(struct trainer_settings *settings);
struct flag trainer_device_flag(struct trainer_settings *settings);
struct flag trainer_threads_flag(struct trainer_settings *settings);
struct flag trainer_json_flag(struct trainer_settings *settings);

/* After parsing: exits with EXIT_USAGE if the flags do not go together, and gives --compact the
 * precision and the level that it implies. */
void trainer_check_flags(struct trainer_settings *settings, const struct syntax *syntax);

/* Loads any plug-in, and finds the device. */
void trainer_open_device(hst_ctx *c, struct trainer_settings *settings);

/* The handles belong to the scope that was innermost at trainer_new(). */
struct trainer {
    hst_device device;
    hst_dtype precision;
    const char *level; /* "O1" or "O2" */
    char mode[32];     /* such as "f16" or "bf16 at O2", for people */
    hst_policy *policy;
    hst_module *model;
    hst_optim *optim;
    hst_scaler *scaler; /* NULL unless the precision is f16 */
    bool traces_next_step;
    hst_profile *profile; /* that takes in each step, or NULL */
};

/* Takes an f32 model, moves it to the device, and converts it if the level asks for that. `policy`
 * may be NULL. With no
 * --level, the policy's is taken and written to `settings`. Also gives the context its threads. */
struct trainer trainer_new(hst_ctx *c, struct trainer_settings *settings, hst_policy *policy,
                           hst_module *model);

/* What its kernels are, for people: the CPU's instruction set, or the device's backend. */
const char *trainer_kernels(hst_ctx *c, const struct trainer *trainer);

/* How many ops the device has handed to the CPU. It warns if there are any. */
int64_t trainer_check_fallback(hst_ctx *c, const struct trainer *trainer);

/* Opens the autocast region that the model runs in. */
hst_scope trainer_region_begin(hst_ctx *c, const struct trainer *trainer);

/* The model's mean loss on a batch. */
typedef hst_tensor *(*trainer_loss)(hst_ctx *c, hst_module *model, const void *batch);

/* Forward, backward and AdamW. Returns the loss. */
double trainer_step(hst_ctx *c, struct trainer *trainer, trainer_loss loss, const void *batch);

/* The model's state with every float as f32: a 16-bit parameter's master, where it has one. */
hst_list *trainer_weights(hst_ctx *c, const struct trainer *trainer);

#endif
