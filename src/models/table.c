#include "base/compiler.h"
#include "models/architecture.h"

static const struct architecture *const architectures[] = {
    &mlp_architecture,
    &mlp_tiny_architecture,
    &cnn_architecture,
};

const struct architecture *architecture_at(int index) {
    return index < COUNT_OF(architectures) ? architectures[index] : NULL;
}
