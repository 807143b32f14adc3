/* What the manual's C examples take for granted; see tools/check_docs.py. A page that needs other
 * things has a header of its own name here. */
#include <halfstep/halfstep.h>

#include <assert.h>
#include <stdio.h>
#include <unistd.h>

struct batch {
    hst_tensor *inputs, *labels;
    double count;
};
struct batch next_batch(hst_ctx *c);

extern hst_ctx *c;
extern hst_module *model, *critic, *tables, *layers;
extern hst_optim *optim, *adamw, *critic_adam, *generator_adam, *body_sgd, *head_adam, *first_optim,
    *second_optim;
extern hst_scaler *scaler;
extern hst_checkpoint *run;
extern hst_device device;
extern hst_generator *generator;
extern hst_tensor *x, *images, *labels, *loss, *weight, *mask, *batch_indices, *critic_loss,
    *generator_loss, *first_loss, *second_loss, *table, *moment, *gradient, *ids, *offsets;
extern hst_tensor **averages, **weights, **gradients;
extern struct batch *parts;
extern int64_t steps, count, part_count, epoch, sample;
extern uint64_t seed;
extern double lr, best, total_count;
extern const char *path;

extern const hst_backend toy;
extern const char softclip_schema[];
hst_status add(hst_kernel_call *call);
static hst_status softclip_shape(hst_kernel_call *call);
hst_status softclip_cpu(hst_kernel_call *call);
extern int destructions;
void count_destruction(void *counter);
