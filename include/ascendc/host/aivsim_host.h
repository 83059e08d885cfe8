// Precompiled, and included before every host source. It holds the standard headers that sources
// get through the SDK's, and the part of the host API that nearly all of them use.
#ifndef AIVSIM_HOST_H
#define AIVSIM_HOST_H

#include <algorithm>
#include <array>
#include <atomic>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "aivsim_host/old_clang.h"
#include "base/err_msg.h"
#include "graph/utils/type_utils.h"
#include "platform/platform_infos_def.h"
#include "register/op_impl_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

// The SDK's headers declare these too, and sources rely on that.
using std::function, std::make_shared, std::map, std::pair, std::shared_ptr, std::string,
    std::to_string, std::unique_ptr, std::vector;
namespace AscendC {}
namespace matmul_tiling {}

#endif
