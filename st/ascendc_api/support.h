// What the cases share. Each case runs on the device, and checks its own results with assert.
#pragma once

#include "kernel_operator.h"

using namespace AscendC;

// `ramp` holds the floats 0 to 4095, and `scratch` 4096 zeros.
struct Env {
    TPipe pipe;
    GlobalTensor<float> ramp, scratch;

    template <class T> LocalTensor<T> Buffer(uint32_t count = 256) {
        TBuf<> buffer;
        pipe.InitBuffer(buffer, count * static_cast<uint32_t>(sizeof(T)));
        return buffer.Get<T>();
    }

    // Element i is first + i * step.
    template <class T = float>
    LocalTensor<T> Ramp(double first, double step = 1, uint32_t count = 256) {
        const LocalTensor<T> tensor = Buffer<T>(count);
        for (uint32_t i = 0; i < count; i++) {
            tensor.SetValue(i, first + i * step);
        }
        return tensor;
    }
};

struct Case {
    static inline const Case *newest = nullptr;

    const char *name;
    void (*run)(Env &);
    const Case *next = newest;

    Case(const char *title, void (*body)(Env &)) : name(title), run(body) {
        newest = this;
    }
};

// The test finds these in the source. CASE_950 is for that chip only, and CASE_910B for the other.
#define CASE(name)                              \
    static void name(Env &);                    \
    static const Case name##_case(#name, name); \
    static void name([[maybe_unused]] Env &env)
#define CASE_950 CASE
#define CASE_910B CASE

template <class Tensor> __attribute__((noinline)) double ValueOf(const Tensor &tensor, int index) {
    return static_cast<double>(tensor.GetValue(static_cast<uint32_t>(index)));
}

// Each of the first `count` elements equals `expected`, in which `i` is its index.
#define EXPECT_EACH(tensor, count, expected)                               \
    for (int i = 0; i < (count); i++) {                                    \
        const double found = ValueOf(tensor, i);                           \
        ascendc_assert(found == (expected), "element %d is %f", i, found); \
    }
