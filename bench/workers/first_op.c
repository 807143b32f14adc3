/* A whole program that runs one op, so that its time is that of starting up. */
#include <halfstep/halfstep.h>

int main(void) {
    hst_ctx *c = hst_ctx_new();
    hst_tensor *ones = hst_ones(c, (int64_t[]){1, 1}, 2, HST_F32);
    bool is_right = hst_item(c, hst_matmul(c, ones, ones)) == 1;
    hst_ctx_free(c);
    return !is_right;
}
