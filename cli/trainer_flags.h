/* What every command that runs a model lets the user choose. */
#ifndef CLI_TRAINER_FLAGS_H
#define CLI_TRAINER_FLAGS_H

#include "flags.h"

#include "base/pool.h"
#include "io/json.h"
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

const char *trainer_precision_name(int index);
const char *trainer_level_name(int index);

/* `usual` is a preset, or sets `otherwise`. */
/* clang-format off */
#define PRECISION_FLAG(flags, usual) \
    {"--precision", NULL, "the type of products", usual, \
     .choice = &(flags)->precision, .choices = trainer_precision_name}

#define LEVEL_FLAGS(flags) \
    {"--level", NULL, "f32 weights, or 16-bit ones with f32 masters", .otherwise = "O1", \
     .choice = &(flags)->level, .choices = trainer_level_name}, \
    {"--compact", NULL, "bf16 weights and moments with no masters, rounded stochastically", \
     .on = &(flags)->compact}

#define DEVICE_FLAGS(flags) \
    {"--device", "NAME", "where to run, such as cuda or cuda:1", "cpu", \
     .bearing = FLAG_IS_FREE, .text = &(flags)->device_name}, \
    {"--device-options", "LIST", "for its backend, as in exhaustive_search=1,workspace_bytes=0", \
     .bearing = FLAG_IS_FREE, .text = &(flags)->device_options}, \
    PLUGIN_FLAG(&(flags)->plugin), \
    {"--threads", "N", "threads to use", .otherwise = "one for each processor", \
     .bearing = FLAG_IS_FREE, .integer = &(flags)->threads, .least = 1, .most = POOL_MAX_THREADS}

#define JSON_FLAG(flags) \
    {"--json", NULL, "print the result as one JSON object", \
     .bearing = FLAG_IS_FREE, .on = &(flags)->json}
/* clang-format on */

/* After parsing: exits with EXIT_USAGE if the flags do not go together, and gives --compact the
 * precision and the level that it implies. */
void trainer_check_flags(struct trainer_flags *flags, const struct syntax *syntax);

/* Loads any plug-in, finds the device, and gives the context its threads. The ranks on a machine
 * take its devices in turn, unless the name has an index. It exits with EXIT_USAGE if
 * --device-options is malformed. */
void trainer_open_device(hst_ctx *c, struct trainer_flags *flags, const char *command);

/* HST_DTYPE_NONE if --precision has no value. */
hst_dtype trainer_precision(const struct trainer_flags *flags);

/* It loads the policy's file. */
struct trainer_settings trainer_settings_of(hst_ctx *c, const struct trainer_flags *flags);

/* Gives a --level that was left out the value that the trainer took. */
void trainer_settle_level(struct trainer_flags *flags, const struct trainer *trainer);

/* The keys of a result that say how it was trained. It warns of calls that fell back to the CPU. */
json_t *trainer_describe(hst_ctx *c, const struct trainer_flags *flags,
                         const struct trainer *trainer);

#endif
