#include "training/examination.h"

#include "core/context.h"
#include "distributed/group.h"

#include <halfstep/halfstep.h>

struct examined {
    hst_module *model;
    trainer_loss loss;
    const void *batch;
};

static void give_loss(hst_ctx *c, hst_list *loss, void *user) {
    const struct examined *examined = user;
    hst_list_append_tensor(c, loss, NULL, examined->loss(c, examined->model, examined->batch));
}

void trainer_examine(hst_ctx *c, struct trainer *trainer, trainer_loss loss,
                     const struct micro_batch *parts, int64_t count) {
    if (!context_ok(c)) {
        return;
    }
    hst_scope scope = hst_scope_begin(c);
    hst_diagnose_options options = {sizeof options, trainer->policy, .census = trainer->census};
    options.scale = trainer->scaler ? hst_scaler_get_scale(c, trainer->scaler) : 0;
    hst_dtype dtype = trainer->precision == HST_F32 ? HST_F16 : trainer->precision;
    hst_report *report = NULL;
    for (int64_t i = 0; i < count && !(report && hst_report_finding(c, report)); i++) {
        struct examined examined = {trainer->model, loss, parts[i].batch};
        if (parts[i].weight > 0) {
            report = hst_diagnose_with(c, trainer->trained, dtype, give_loss, &examined, &options);
        }
    }
    if (context_ok(c)) {
        hst_release(trainer->report);
        trainer->report = report ? hst_retain(report) : NULL;
    } else {
        struct error failure = c->error;
        hst_error_clear(c);
        context_warn(c, NULL, "the precision doctor gave up: %s", failure.message);
    }
    hst_scope_end(c, scope);
}

void run_examine(hst_ctx *c, struct run *run) {
    if (!group_leads(run->settings.group)) {
        return;
    }
    hst_scope scope = hst_scope_begin(c);
    struct data_order ahead = run->order;
    hst_retain(ahead.shuffle);
    hst_tensor *indices =
        run->bad_batch ? run->bad_batch : data_order_next(c, &ahead, run->plan.batch_size);
    run->trainer->only_examines = true;
    int64_t count = indices ? hst_tensor_count(c, indices) : 0;
    int64_t ranks = group_size(run->settings.group);
    for (int64_t rank = 0; rank < min_i64(ranks, count) && context_ok(c); rank++) {
        struct share share = share_of(count, rank, ranks);
        run->task.step(c, run->trainer, run->task.data,
                       hst_narrow(c, indices, 0, share.first, share.count));
        if (run->trainer->report && hst_report_finding(c, run->trainer->report)) {
            break;
        }
    }
    run->trainer->only_examines = false;
    data_order_release(&ahead);
    hst_scope_end(c, scope);
}
