// The layouts of the classes that REGISTER_TILING_DATA_CLASS names.
#pragma once

#include "tiling/ascendc/bridge.h"

namespace aivsim::host {

const host_struct *StructAt(size_t index);
const host_struct *StructForKey(const char *type, uint64_t key);
const char *StructRegistrationAt(size_t index, const host_struct **layout);

} // namespace aivsim::host
