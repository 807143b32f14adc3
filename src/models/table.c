#include "base/compiler.h"
#include "models/architecture.h"

#include <string.h>

static const struct architecture *const architectures[] = {
    &mlp_architecture,      &mlp_tiny_architecture, &cnn_architecture,
    &resnet18_architecture, &resnet34_architecture,
};

const struct architecture *architecture_at(int index) {
    return index < COUNT_OF(architectures) ? architectures[index] : NULL;
}

const struct architecture *architecture_named(const char *name) {
    for (int i = 0; i < COUNT_OF(architectures); i++) {
        if (strcmp(architectures[i]->name, name) == 0) {
            return architectures[i];
        }
    }
    return NULL;
}
