// Tiling that a graph may run on the device. A single launch takes the host's, which an operator
// must register as well, so nothing is kept of this one.
#pragma once

#include "register/op_impl_registry.h"

namespace optiling {

struct DeviceOpImplRegister {
    template <class Function> DeviceOpImplRegister &Tiling(Function) { return *this; }
};

} // namespace optiling

#define DEVICE_IMPL_OP_OPTILING(type)                                                \
    [[maybe_unused]] static optiling::DeviceOpImplRegister AIVSIM_HOST_UNIQUE_NAME = \
        optiling::DeviceOpImplRegister()
