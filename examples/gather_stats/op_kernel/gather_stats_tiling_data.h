// What both halves know about the tiling.
#ifndef GATHER_STATS_TILING_DATA_H
#define GATHER_STATS_TILING_DATA_H

#include <cstdint>

// Four buffers of this many floats fit the UB of either chip.
constexpr int32_t MAX_RANKS = 128;
constexpr int32_t TILE_WIDTH = 64;

struct GatherStatsTilingData {
    int64_t channels;
    int32_t ranks;
    float momentum;
    float eps;
};

#endif
