// Runs users' inference and tiling functions.
#pragma once

#include "tiling/ascendc/bridge.h"

namespace aivsim::host {

const host_inference *Infer(const host_call *call);
const host_tiling *Tile(const host_call *call);

} // namespace aivsim::host
