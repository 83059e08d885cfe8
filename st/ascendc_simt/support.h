#pragma once

#include "../ascendc_api/support.h"

template <class Body> __simt_vf__ void Thread(const Body *body) {
    (*body)(threadIdx.x);
}

// Runs body(threadIdx.x) on each thread.
template <class Body> void Threads(dim3 count, const Body &body) {
    asc_vf_call<Thread<Body>>(count, &body);
}

template <class T = float> T *Scratch(const Env &env) {
    return (T *)env.scratch.GetPhyAddr();
}

template <class T> T *At(const LocalTensor<T> &tensor) {
    return (T *)tensor.GetPhyAddr(); // NOLINT(performance-no-int-to-ptr): as kernels do it
}
