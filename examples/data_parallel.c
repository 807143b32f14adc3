/* Fits a curve on several processes. Run it as `mpiexec -n 4 data_parallel`, or by itself. The four
 * numbered lines are all that it has beyond a program for one process. */
#include <halfstep/halfstep.h>

#include <stdio.h>

enum {
    STEPS = 300,
    BATCH = 250, /* over all ranks, which need not divide it */
};

static hst_tensor *error_at(hst_ctx *c, hst_module *model, hst_tensor *x) {
    return hst_mse_loss(c, hst_forward(c, model, x), hst_sin(c, x));
}

static hst_tensor *draw_points(hst_ctx *c) {
    hst_tensor *x = hst_empty(c, (int64_t[]){BATCH, 1}, 2, HST_F32);
    hst_uniform_(c, x, -3, 3);
    return x;
}

int main(void) {
    hst_ctx *c = hst_ctx_new();
    hst_group *group = hst_group_join(c); /* 1 */

    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, "fc1", hst_nn_linear(c, 1, 64));
    hst_module_add(c, model, "act", hst_nn_relu(c));
    hst_module_add(c, model, "fc2", hst_nn_linear(c, 64, 1));
    hst_list *parameters = hst_module_parameters(c, model);
    hst_replica *replica = hst_replica_new(c, group, parameters); /* 2 */
    hst_optim *adamw = hst_optim_adamw(c, parameters, 2e-2);
    hst_optim_cosine_schedule(c, adamw, STEPS);
    hst_optim *optim = hst_optim_scaled(c, adamw, hst_scaler_new(c));

    /* Every rank has the same seed, so all draw the same batch, and each keeps its share. */
    for (int step = 0; step < STEPS && hst_ok(c); step++) {
        hst_scope iteration = hst_scope_begin(c);
        hst_tensor *x = hst_group_shard(c, group, draw_points(c));         /* 3 */
        hst_replica_set_count(c, replica, (double)hst_tensor_count(c, x)); /* 4: if shares differ */

        hst_scope forward = hst_autocast_begin(c, HST_F16);
        hst_tensor *loss = hst_scope_return(c, forward, error_at(c, model, x));
        hst_optim_backward_step(c, optim, loss);
        hst_scope_end(c, iteration);
    }

    double error = hst_item(c, error_at(c, model, draw_points(c)));
    bool ok = hst_ok(c);
    if (!ok)
        fprintf(stderr, "%s\n", hst_error_message(c));
    else if (hst_group_rank(c, group) == 0)
        printf("%d ranks: mean squared error %.4f\n", (int)hst_group_size(c, group), error);
    hst_ctx_free(c);
    return !ok;
}
