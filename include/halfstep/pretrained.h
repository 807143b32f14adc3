/* Pretrained models, from folders as Hugging Face's libraries save them. Files fail as io.h says,
 * and whatever Halfstep lacks is HST_ERR_UNSUPPORTED, by name. */
#ifndef HALFSTEP_PRETRAINED_H
#define HALFSTEP_PRETRAINED_H

#include <halfstep/types.h>

/* The model in `folder`, in eval mode, with the names that its modules have in Python. Weights are
 * read one at a time.
 *
 * A language model (GPT-2, Llama or Qwen2) maps tokens [batch, length] to logits [batch, length,
 * vocabulary]. With a second input named "targets", of the tokens' sizes, it gives their mean cross
 * entropy instead, where -100 is ignored. The folder may hold a LoRA adapter, and only that is then
 * trained.
 *
 * An image classifier (timm's resnet18 or resnet34, or what `halfstep train` saved) maps images
 * [batch, channels, height, width] to logits [batch, classes]. The caller resizes and normalises
 * them, as "pretrained_cfg" in the folder's config.json says. */
HST_API hst_module *hst_pretrained_load(hst_ctx *c, const char *folder);

typedef struct hst_pretrained_options {
    uint64_t size;
    const char *base; /* NULL; the folder of an adapter's model, if its config does not name one */
    int64_t dtype;    /* HST_F32; of a language model's matrices. HST_DTYPE_NONE: as stored */
} hst_pretrained_options;

HST_API void hst_pretrained_options_init(hst_pretrained_options *options, size_t size);
HST_API hst_module *hst_pretrained_load_with(hst_ctx *c, const char *folder,
                                             const hst_pretrained_options *options);

#endif
