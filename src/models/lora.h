/* Low-rank adapters: a frozen linear layer gives W x + scale * B A x, and only A and B are trained.
 * Names and files are peft's. */
#ifndef MODELS_LORA_H
#define MODELS_LORA_H

#include <halfstep/module.h>

#include <jansson.h>
#include <limits.h>

#define ADAPTER_CONFIG_NAME "adapter_config.json"
#define ADAPTER_WEIGHTS_NAME "adapter_model.safetensors"

enum {
    MOST_LORA_RANK = 1 << 14
};

struct lora {
    int64_t rank;
    double alpha;
    double dropout;
    bool is_rank_stabilized; /* the scale is alpha over the rank's root, not over the rank */
};

/* Whether the linear layer at `path` gets an adapter. */
typedef bool (*lora_chooser)(const char *path, const void *user);

/* Freezes the model, and adapts the chosen layers but for the head. A and B take no memory until
 * they are loaded, so a config's rank costs nothing before the stored tensors bear it out. */
void lora_attach_stand_ins(hst_ctx *c, hst_module *model, struct lora lora, lora_chooser choose,
                           const void *user);

/* The same for the layers whose paths end in one of the comma-separated `targets`, each of which
 * must match some; for NULL, all. A is drawn as a linear layer's weight is, and B is zero. */
void lora_attach_to(hst_ctx *c, hst_module *model, struct lora lora, const char *targets);

/* The parameters of the adapters, or else all the others, under each of their paths. */
hst_list *lora_tensors(hst_ctx *c, hst_module *model, bool of_adapters);

/* What an adapter adds to its weight: scale * B A. */
hst_tensor *lora_change(hst_ctx *c, struct lora lora, hst_tensor *a, hst_tensor *b);

/* The adapted layers as peft's "target_modules", to be given to json_decref(). */
json_t *lora_target_names(hst_ctx *c, hst_module *model);

/* adapter_config.json */

bool lora_is_in(hst_ctx *c, const char *folder);

/* Refuses by name whatever is not supported. */
struct lora lora_read_config(hst_ctx *c, const char *folder);

/* The folder or the hub name of the adapter's model, the latter perhaps as "name@revision". */
void lora_read_base(hst_ctx *c, const char *folder, char name[PATH_MAX]);

/* `is_transposed` says whether the model's matrices are stored as [in, out]. */
void lora_write_config(hst_ctx *c, const char *folder, hst_module *model, struct lora lora,
                       const char *base, bool is_transposed);

#endif
