// Makes kernels with any parameters loadable. An argument is the address itself for a pointer, and
// the address of the value for any other parameter.
#ifndef AIVSIM_ASCENDC_BARE_ENTRY_H
#define AIVSIM_ASCENDC_BARE_ENTRY_H

#include "ascendc/device/entry.h"

namespace aivsim {

template <class T> AIVSIM_CALL T argument_at(void *address) {
    if constexpr (std::is_pointer_v<T>) {
        return static_cast<T>(address);
    } else {
        return *static_cast<const T *>(address);
    }
}

template <class... Parameters, size_t... kIndex>
AIVSIM_CALL void call_bare(void (*kernel)(Parameters...), [[maybe_unused]] void *const *arguments,
                           std::index_sequence<kIndex...>) {
    kernel(argument_at<std::decay_t<Parameters>>(arguments[kIndex])...);
}

template <auto kKernel> AIVSIM_UNWATCHED void run_bare(const aiv_device_call *call) {
    start_core(call);
    call_bare(kKernel, call->arguments, std::make_index_sequence<parameter_count(kKernel)>());
}

template <auto kKernel> constexpr aiv_device_entry describe_bare() {
    return {false, 0, parameter_count(kKernel), run_bare<kKernel>};
}

#if __NPU_ARCH__ == 3510

// After the kernel's own arguments comes the address of the grid's and the block's sizes.
template <auto kKernel, int kBound> AIVSIM_UNWATCHED void run_grid(const aiv_device_call *call) {
    constexpr size_t kCount = parameter_count(kKernel);
    const auto *sizes = static_cast<const dim3 *>(call->arguments[kCount]);
    const auto thread = +[](const aiv_device_call *given) {
        simt::hold_to_bound(kBound);
        call_bare(kKernel, given->arguments, std::make_index_sequence<kCount>());
    };
    start_core(call);
    simt::run_block(sizes[0], static_cast<uint64_t>(::block_idx), sizes[1], thread, call);
}

template <auto kKernel, int kBound> constexpr aiv_device_entry describe_threads() {
    return {false, 0, parameter_count(kKernel) + 1, run_grid<kKernel, kBound>};
}

#endif

} // namespace aivsim

#endif
