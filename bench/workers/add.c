/* Times the smallest call: an add of one element, recorded for autograd, and freeing its result.
 *
 *     add
 *     SECONDS   ->  seconds a call
 */
#include "serve.h"

#include <halfstep/halfstep.h>

enum {
    CALLS = 2000
};

struct operands {
    hst_ctx *c;
    hst_tensor *left, *right;
};

static void add_repeatedly(void *user) {
    const struct operands *operands = user;
    for (int call = 0; call < CALLS; call++) {
        hst_drop(operands->c, hst_add(operands->c, operands->left, operands->right));
    }
}

static hst_tensor *leaf(hst_ctx *c, float value) {
    hst_tensor *tensor = hst_tensor_from(c, &value, 1, HST_F32, (int64_t[]){1}, 1);
    hst_set_requires_grad(c, tensor, true);
    return tensor;
}

int main(void) {
    hst_ctx *c = hst_ctx_new();
    /* As in training, the pool's threads exist. Without any, the C library skips its locks. */
    hst_drop(c, hst_zeros(c, (int64_t[]){1 << 22}, 1, HST_F32));
    struct operands operands = {c, leaf(c, 2), leaf(c, 3)};
    for (struct request request; next_request(&request);) {
        double seconds = median_seconds(add_repeatedly, &operands, positive(request.words[0]));
        hst_tensor *sum = hst_add(c, operands.left, operands.right);
        if (hst_item(c, sum) != 5 || !hst_requires_grad(c, sum)) {
            stop("the sum is wrong or was not recorded", hst_error_message(c));
        }
        printf("{\"seconds\": %.6e}\n", seconds / CALLS);
    }
    hst_ctx_free(c);
    return 0;
}
