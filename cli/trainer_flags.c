#include "trainer_flags.h"

#include "base/compiler.h"

#include <halfstep/halfstep.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PRECISION_F32,
    PRECISION_F16,
    PRECISION_BF16,
};

enum {
    LEVEL_O1,
    LEVEL_O2,
};

static const hst_dtype precisions[] = {
    [PRECISION_F32] = HST_F32, [PRECISION_F16] = HST_F16, [PRECISION_BF16] = HST_BF16};

const char *trainer_precision_name(int index) {
    return index < COUNT_OF(precisions) ? hst_dtype_name(precisions[index]) : NULL;
}

const char *trainer_level_name(int index) {
    return index == LEVEL_O1 ? "O1" : index == LEVEL_O2 ? "O2" : NULL;
}

void trainer_check_flags(struct trainer_flags *flags, const struct syntax *syntax) {
    if (flags->compact) {
        if (flags_given(syntax, "--precision") && flags->precision != PRECISION_BF16) {
            usage_error(syntax->command, "--compact trains in bf16, not in --precision %s",
                        trainer_precision_name(flags->precision));
        }
        if (flags->level == LEVEL_O1) {
            usage_error(syntax->command,
                        "--compact keeps bf16 weights, but --level O1 keeps f32 ones");
        }
        flags->precision = PRECISION_BF16;
        flags->level = LEVEL_O2;
    }
    if (flags->precision == PRECISION_F32 && flags->level == LEVEL_O2) {
        usage_error(syntax->command,
                    "--level O2 keeps 16-bit weights, so it needs --precision f16 or bf16");
    }
    if (flags->precision == PRECISION_F32 && flags_given(syntax, "--policy")) {
        usage_error(syntax->command,
                    "--policy steers autocast, so it needs --precision f16 or bf16");
    }
}

static void set_device_options(hst_ctx *c, hst_device device, const char *list,
                               const char *command) {
    for (const char *item = list; item;) {
        size_t length = strcspn(item, "=,");
        char *end = NULL;
        errno = 0;
        int64_t value = item[length] == '=' ? strtoll(item + length + 1, &end, 10) : 0;
        if (!end || end == item + length + 1 || errno || (*end && *end != ',')) {
            usage_error(command,
                        "--device-options takes NAME=INTEGER with commas between, not '%s'", list);
        }
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)length, item);
        hst_device_set(c, device, name, value);
        item = *end ? end + 1 : NULL;
    }
}

void trainer_open_device(hst_ctx *c, struct trainer_flags *flags, const char *command) {
    if (flags->plugin) {
        hst_plugin_load(c, flags->plugin);
    }
    flags->device = hst_device_parse(c, flags->device_name);
    if (hst_ok(c) && !strchr(flags->device_name, ':')) {
        flags->device =
            hst_device_at(c, flags->device, flags->local_rank % hst_device_count(flags->device));
    }
    set_device_options(c, flags->device, flags->device_options, command);
    hst_set_threads(c, flags->threads);
}

hst_dtype trainer_precision(const struct trainer_flags *flags) {
    return flags->precision < 0 ? HST_DTYPE_NONE : precisions[flags->precision];
}

struct trainer_settings trainer_settings_of(hst_ctx *c, const struct trainer_flags *flags) {
    static const hst_level levels[] = {[LEVEL_O1] = HST_O1, [LEVEL_O2] = HST_O2};
    return (struct trainer_settings){
        .device = flags->device,
        .precision = trainer_precision(flags),
        .level = flags->level < 0 ? HST_LEVEL_NONE : levels[flags->level],
        .policy = flags->policy ? hst_policy_load(c, flags->policy) : NULL,
        .compact = flags->compact,
        .lr = flags->lr,
        .clip_norm = flags->clip_norm,
        .seed = (uint64_t)flags->seed,
        .group = flags->group,
        .exchange = flags->exchange < 0 ? HST_F32 : (hst_dtype)flags->exchange,
    };
}

void trainer_settle_level(struct trainer_flags *flags, const struct trainer *trainer) {
    flags->level = strcmp(trainer->level, trainer_level_name(LEVEL_O2)) == 0 ? LEVEL_O2 : LEVEL_O1;
}

json_t *trainer_describe(hst_ctx *c, const struct trainer_flags *flags,
                         const struct trainer *trainer) {
    /* clang-format off */
    return json_pack("{ss ss sb ss sI}",
        "precision", hst_dtype_name(trainer->precision),
        "level", trainer->level,
        "compact", flags->compact,
        "device", hst_device_name(trainer->device),
        "fallback_calls", (json_int_t)trainer_check_fallback(c, trainer));
    /* clang-format on */
}
