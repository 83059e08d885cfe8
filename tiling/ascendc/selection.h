// The combinations of template arguments that ASCENDC_TPL_SEL lists.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace aivsim::host {

using Values = std::vector<uint64_t>;

// One ASCENDC_TPL_ARGS_SEL: every combination of these values has a kernel.
struct Selection {
    std::map<std::string, Values> values; // by parameter
    std::string tiling_struct;
    int32_t kernel_type = -1;
};

// A UINT's values, from ASCENDC_TPL_UI_RANGE, _LIST or _MIX and what follows it. Throws a Failure.
Values ExpandUint(const Values &given);

// Reads the text that the macros of aivsim_host/template_key.h leave. Throws a Failure.
std::vector<Selection> ParseSelections(const std::string &text);

} // namespace aivsim::host
