/* Telling what kind of model a folder holds. */
#ifndef MODELS_PRETRAINED_H
#define MODELS_PRETRAINED_H

#include <halfstep/pretrained.h>

#define CONFIG_NAME "config.json"

/* True for an adapter too. False for an image classifier, and after an error. */
bool pretrained_is_language_model(hst_ctx *c, const char *folder);

/* Fails as loading would, if the folder's config is at fault. It needs no weights. */
void pretrained_check_config(hst_ctx *c, const char *folder);

#endif
