// The chip that the call under way is for.
#pragma once

#include "platform/platform_infos_def.h"

namespace aivsim::host {

// The name that the bridge uses for a chip, given any name that AddConfig takes for it.
std::string PlainChipName(const char *name);

// Describes the chip from now on. A zero keeps the chip's own number. Null if the chip is unknown.
fe::PlatFormInfos *SelectPlatform(const std::string &name, uint32_t vector_cores,
                                  uint64_t ub_bytes);

} // namespace aivsim::host
