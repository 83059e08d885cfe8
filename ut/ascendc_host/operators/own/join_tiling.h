// What Join's tiling saw of its context.
#pragma once

#include <cstddef>
#include <cstdint>

struct JoinTiling {
    size_t present, parts;
    int64_t first_present_size, output_size, last_size, second_row;
    float weight;
    int32_t hidden;
    bool has_bias, part_has_data, flag;
};
