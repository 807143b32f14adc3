/* Trains a classifier on Fashion-MNIST in mixed precision. Usage: quickstart [DATA_FOLDER] */
#include <halfstep/halfstep.h>

#include <stdio.h>

static hst_tensor *load(hst_ctx *c, const char *folder, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s-ubyte.gz", folder, name);
    return hst_idx_read(c, path);
}

static hst_tensor *predict(hst_ctx *c, hst_module *model, hst_tensor *images) {
    return hst_forward(c, model, hst_div_scalar(c, hst_flatten(c, images, 1), hst_float(255)));
}

int main(int argc, char **argv) {
    const char *folder = argc > 1 ? argv[1] : "/usr/share/datasets/fashion-mnist";
    hst_ctx *c = hst_ctx_new();
    hst_tensor *images = load(c, folder, "train-images-idx3");
    hst_tensor *labels = load(c, folder, "train-labels-idx1");
    hst_tensor *order = hst_randperm(c, hst_tensor_count(c, labels));
    int64_t batch = 128, batches = hst_tensor_count(c, labels) / batch, steps = 3 * batches;

    hst_module *model = hst_nn_sequential(c);
    hst_module_add(c, model, "fc1", hst_nn_linear(c, 784, 256));
    hst_module_add(c, model, "act", hst_nn_relu(c));
    hst_module_add(c, model, "fc2", hst_nn_linear(c, 256, 10));
    hst_optim *adamw = hst_optim_adamw(c, hst_module_parameters(c, model), 3e-3);
    hst_optim_cosine_schedule(c, adamw, steps);
    hst_optim *optim = hst_optim_scaled(c, adamw, hst_scaler_new(c));

    /* After an error every call does nothing, so one check in a loop is enough. */
    for (int64_t step = 0; step < steps && hst_ok(c); step++) {
        hst_scope iteration = hst_scope_begin(c);
        hst_tensor *picks = hst_narrow(c, order, 0, step % batches * batch, batch);

        hst_scope forward = hst_autocast_begin(c, HST_F16);
        hst_tensor *logits = predict(c, model, hst_index_select(c, images, 0, picks));
        hst_tensor *loss = hst_cross_entropy(c, logits, hst_index_select(c, labels, 0, picks));
        hst_scope_return(c, forward, loss); /* frees the temporaries, restores the precision */

        hst_optim_backward_step(c, optim, loss); /* scale, backward, update or skip, rescale */
        if (step % 200 == 0) {
            printf("step %4d  loss %.3f\n", (int)step, hst_item(c, loss));
        }
        hst_scope_end(c, iteration);
    }

    hst_no_grad_begin(c);
    hst_tensor *logits = predict(c, model, load(c, folder, "t10k-images-idx3"));
    hst_tensor *guesses = hst_argmax(c, logits, &(int64_t){1});
    hst_tensor *hits = hst_eq(c, guesses, load(c, folder, "t10k-labels-idx1"));
    double accuracy = hst_item(c, hst_sum(c, hits)) / (double)hst_tensor_count(c, hits);

    bool ok = hst_ok(c);
    if (ok)
        printf("test accuracy %.2f%%\n", 100 * accuracy);
    else
        fprintf(stderr, "%s\n", hst_error_message(c));
    hst_ctx_free(c); /* frees all that is left */
    return !ok;
}
