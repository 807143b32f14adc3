#include "support/scaling.h"

#include <ctype.h>

struct rig make_rig(hst_ctx *c, hst_dtype dtype) {
    hst_tensor *w = as_leaf(c, VECTOR(c, dtype, 0));
    return (struct rig){w, hst_optim_adamw(c, list_of(c, w), 0.125)};
}

struct rig make_sgd_rig(hst_ctx *c, hst_scaler *scaler) {
    hst_tensor *w = LEAF(c, 0);
    hst_optim *sgd = hst_optim_sgd(c, list_of(c, w), 1);
    return (struct rig){w, scaler ? hst_optim_scaled(c, sgd, scaler) : sgd};
}

hst_scaler_options options_with(double scale, int64_t interval) {
    hst_scaler_options options;
    hst_scaler_options_init(&options, sizeof options);
    options.init_scale = scale;
    options.growth_interval = interval;
    return options;
}

hst_scaler *make_scaler(hst_ctx *c, double scale, int64_t interval) {
    hst_scaler_options options = options_with(scale, interval);
    return hst_scaler_new_with(c, &options);
}

hst_tensor *loss_with_slope(hst_ctx *c, struct rig rig, double slope) {
    return hst_mul_scalar(c, hst_to(c, rig.w, HST_F32), hst_float(slope));
}

void overflow(hst_ctx *c, hst_tensor *leaf) {
    hst_fill_(c, hst_grad(c, leaf), hst_float((double)INFINITY));
}

double explicit_step(hst_ctx *c, hst_scaler *scaler, struct rig rig, bool overflows) {
    hst_backward(c, hst_scaler_scale(c, scaler, loss_with_slope(c, rig, 1)));
    if (overflows) {
        overflow(c, rig.w);
    }
    hst_scaler_step(c, scaler, rig.optim);
    hst_scaler_update(c, scaler);
    hst_optim_zero_grad(c, rig.optim);
    expect_ok(c);
    return hst_scaler_get_scale(c, scaler);
}

void play(hst_ctx *c, const struct rig *rigs, const char *script) {
    const struct rig *rig = rigs;
    for (; *script; script++) {
        rig = isalpha(*script) ? &rigs[tolower(*script) - 'a'] : rig;
        if (islower(*script)) {
            hst_optim_backward(c, rig->optim, loss_with_slope(c, *rig, 1), 1);
        } else if (isupper(*script)) {
            hst_optim_step(c, rig->optim);
        } else if (*script == '!') {
            overflow(c, rig->w);
        }
    }
    expect_ok(c);
}

hst_value entry_of(hst_ctx *c, hst_list *state, const char *key) {
    int64_t at = 0;
    while (at < hst_list_count(c, state) && strcmp(hst_list_name(c, state, at), key) != 0) {
        at++;
    }
    hst_value value;
    hst_list_peek(c, state, at, &value);
    expect_ok(c);
    return value;
}

static bool same_value(hst_ctx *c, hst_value a, hst_value b) {
    if (a.kind != b.kind || a.count != b.count) {
        return false;
    }
    switch (a.kind) {
    case HST_KIND_TENSOR:
        return same_bits(c, a.as.tensor, b.as.tensor);
    case HST_KIND_TEXT:
        return strcmp(a.as.text, b.as.text) == 0;
    case HST_KIND_INTS:
    case HST_KIND_FLOATS:
        return a.count == 0 || memcmp(a.as.integers, b.as.integers, a.count * sizeof(int64_t)) == 0;
    default:
        return a.as.integer == b.as.integer;
    }
}

bool same_state(hst_ctx *c, hst_list *a, hst_list *b) {
    bool is_same = hst_ok(c) && hst_list_count(c, a) == hst_list_count(c, b);
    for (int64_t i = 0; is_same && i < hst_list_count(c, a); i++) {
        hst_value left, right;
        hst_list_peek(c, a, i, &left);
        hst_list_peek(c, b, i, &right);
        is_same = strcmp(hst_list_name(c, a, i), hst_list_name(c, b, i)) == 0 &&
                  same_value(c, left, right);
    }
    return is_same;
}
