/* The numbers of a step that live on the device, such as the scale and the verdict. */
#ifndef CUDA_STEP_STATE_CUH
#define CUDA_STEP_STATE_CUH

#include "elements.cuh"

/* NULL if the argument was left out. */
template <class T> T *address_at(const cuda_call *k, int index) {
    return (T *)elements_of(array_at(k, index)).data;
}

DEVICE double inverse_of(const float *scale) {
    return scale ? 1.0 / *scale : 1.0;
}

#endif
