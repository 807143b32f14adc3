/* What every command that runs a model lets the user choose. */
#ifndef CLI_TRAINER_FLAGS_H
#define CLI_TRAINER_FLAGS_H

#include "flags.h"

#include "training/trainer.h"

struct trainer_flags {
    int precision; /* an index among the choices of --precision, or -1 */
    int level;     /* the same for --level */
    bool compact;
    const char *device_name;
    const char *device_options; /* or NULL, as is the next */
    const char *plugin;
    int64_t threads;
    bool json;

    /* Each command sets these in its own way, or leaves them zero. */
    const char *policy;
    double lr;
    double clip_norm;
    int64_t seed;

    /* For RANK_FLAGS, and from ranks_join(). Other commands leave them zero. */
    int exchange; /* an hst_dtype, or -1 */
    double timeout;
    hst_group *group;   /* NULL for a process alone */
    int64_t local_rank; /* among those on this machine */

    hst_device device; /* set by trainer_open_device() */
};

/* `preset` may be NULL. */
struct flag trainer_precision_flag(struct trainer_flags *flags, const char *preset);
struct flag trainer_level_flag(struct trainer_flags *flags);
struct flag trainer_compact_flag(struct trainer_flags *flags);
struct flag trainer_policy_flag(struct trainer_flags *flags);
struct flag trainer_device_flag(struct trainer_flags *flags);
struct flag trainer_device_options_flag(struct trainer_flags *flags);
struct flag trainer_threads_flag(struct trainer_flags *flags);
struct flag trainer_json_flag(struct trainer_flags *flags);

/* After parsing: exits with EXIT_USAGE if the flags do not go together, and gives --compact the
 * precision and the level that it implies. */
void trainer_check_flags(struct trainer_flags *flags, const struct syntax *syntax);

/* Loads any plug-in, finds the device, and gives the context its threads. The ranks on a machine
 * take its devices in turn, unless the name has an index. */
void trainer_open_device(hst_ctx *c, struct trainer_flags *flags);

/* HST_DTYPE_NONE if --precision has no value. */
hst_dtype trainer_precision(const struct trainer_flags *flags);

/* It loads the policy's file. */
struct trainer_settings trainer_settings_of(hst_ctx *c, const struct trainer_flags *flags);

/* Gives a --level that was left out the value that the trainer took. */
void trainer_settle_level(struct trainer_flags *flags, const struct trainer *trainer);

#endif
