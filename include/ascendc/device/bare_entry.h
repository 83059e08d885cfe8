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

} // namespace aivsim

#endif
