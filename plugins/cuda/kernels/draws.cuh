/* The generator's stream, for the kernels that draw. */
#ifndef CUDA_DRAWS_CUH
#define CUDA_DRAWS_CUH

#include "../call.h"
#include "core/philox.h"

/* `index` is the generator's place among the arguments. A call that has failed does not advance it.
 */
inline random_stream take_stream(cuda_call *k, int index) {
    random_stream stream = {};
    hst_kernel_call *call = k->call;
    if (k->status == HST_OK) {
        k->status =
            call->draw(call, call->arguments[index].as.generator, &stream.seed, &stream.call);
    }
    return stream;
}

/* For an op whose last argument is the generator. */
inline random_stream take_stream(cuda_call *k) {
    return take_stream(k, (int)k->call->argument_count - 1);
}

#endif
