// The yardstick for ascendc/op_kernel/gather_columns.cpp: its loop in plain C++. Prints JSON.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <omp.h>
#include <sys/mman.h>

namespace {

constexpr size_t kRows = 8192;
constexpr size_t kCores = 64;
constexpr size_t kHugePage = size_t{1} << 21;

struct Tensors {
    float *x, *y;
    uint32_t *index;
    uint32_t columns;
};

// On huge pages, as the program's tensors are.
template <class T> T *allocate(size_t count) {
    void *memory = aligned_alloc(kHugePage, count * sizeof(T));
    if (memory == nullptr) {
        abort();
    }
    (void)madvise(memory, count * sizeof(T), MADV_HUGEPAGE);
    return static_cast<T *>(memory);
}

// With one thread, the elements come in the order of memory.
__attribute__((noinline)) void pick(const Tensors &t, size_t core, uint32_t threads) {
    const uint32_t columns = t.columns;
    const uint32_t count = kRows / kCores * columns;
    float *y = t.y + core * count;
    const float *x = t.x + core * count;
    const uint32_t *index = t.index + core * count;
    for (uint32_t thread = 0; thread < threads; thread++) {
        for (uint32_t i = thread; i < count; i += threads) {
            y[i] = x[i / columns * columns + index[i]];
        }
    }
}

double median_seconds(const Tensors &t, uint32_t threads) {
    std::array<double, 15> times{};
    for (double &time : times) {
        const double start = omp_get_wtime();
#pragma omp parallel for
        for (size_t core = 0; core < kCores; core++) {
            pick(t, core, threads);
        }
        time = omp_get_wtime() - start;
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

} // namespace

int main() {
    // The kernel reads its row length at run time, so the compiler must not know this one.
    const volatile uint32_t columns = 1024;
    const size_t count = kRows * columns;
    const Tensors t{allocate<float>(count), allocate<float>(count), allocate<uint32_t>(count),
                    columns};
    uint64_t state = 1;
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        t.x[i] = static_cast<float>(i);
        t.index[i] = static_cast<uint32_t>(state >> 40) % t.columns;
    }
    (void)printf("{\"by_thread\": %g, \"by_address\": %g}\n", median_seconds(t, 512),
                 median_seconds(t, 1));
    free(t.x);
    free(t.y);
    free(t.index);
}
