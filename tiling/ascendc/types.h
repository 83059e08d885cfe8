// The tables of dtypes and formats, as the bridge gives them.
#pragma once

#include "tiling/ascendc/bridge.h"

namespace aivsim::host {

const host_dtype *DtypeAt(size_t index);
const char *FormatName(int32_t format);
int32_t FormatCode(const char *name);

} // namespace aivsim::host
