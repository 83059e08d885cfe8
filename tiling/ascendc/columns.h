// From the dtypes and formats that an OpDef gives each tensor, to its legal combinations.
#pragma once

#include "tiling/ascendc/declaration.h"

namespace aivsim::host {

// A tensor, with an entry for each combination.
struct Columns {
    std::vector<int32_t> dtypes, formats;
    std::vector<host_init_value> init_values;
};

// The inputs come first, so a name that an output shares means the input. Throws a Failure.
std::vector<Columns> ExpandColumns(const std::vector<TensorDeclaration> &declared);

} // namespace aivsim::host
