#include "tiling/ascendc/selection.h"

#include "ascendc/host_api/tiling/template_argument.h"
#include "tiling/ascendc/log.h"
#include "tiling/ascendc/types.h"

#include <optional>

namespace aivsim::host {
namespace {

constexpr uint64_t kMaxRange = 1 << 16;

// A number, a bool, or the name of a dtype or a format.
std::optional<uint64_t> ParseValue(const std::string &word) {
    if (isdigit(static_cast<unsigned char>(word[0])) != 0) {
        return std::stoull(word, nullptr, 0);
    }
    if (word == "true" || word == "false") {
        return word == "true" ? 1 : 0;
    }
    std::string name = word.substr(word.rfind("C_", 0) == 0 ? 2 : 0);
    for (size_t i = 0; const host_dtype *dtype = DtypeAt(i); i++) {
        if (name == dtype->name) {
            return static_cast<uint64_t>(dtype->code);
        }
    }
    int32_t format = name.rfind("FORMAT_", 0) == 0 ? FormatCode(name.c_str() + 7) : -1;
    if (format < 0) {
        return std::nullopt;
    }
    return static_cast<uint64_t>(format);
}

// As in the SDK, any other word is dropped. That is an error if fewer than `least` values remain.
Values ParseValues(const std::string &text, size_t least) {
    const char *const separators = " ,()";
    Values values;
    std::string dropped;
    size_t end = 0;
    for (size_t start = 0;
         (start = text.find_first_not_of(separators, end)) != std::string::npos;) {
        end = text.find_first_of(separators, start);
        std::string word = text.substr(start, end - start);
        if (std::optional<uint64_t> value = ParseValue(word)) {
            values.push_back(*value);
        } else {
            dropped = word;
        }
    }
    if (!dropped.empty() && values.size() < least) {
        throw Failure{HOST_INVALID, "ASCENDC_TPL_SEL has " + dropped +
                                        " where it needs a number, or a macro for one"};
    }
    return values;
}

// kind "name" values
void ParseItem(Selection &selection, const std::string &item) {
    size_t open = item.find('"');
    size_t close = item.rfind('"');
    std::string name = item.substr(open + 1, close - open - 1);
    auto is = [&](const char *kind) { return item.find(kind) < open; };
    Values values = ParseValues(item.substr(close + 1), is("aivsim_uint") ? 2 : 1);
    if (is("aivsim_struct")) {
        selection.tiling_struct = name;
    } else if (is("aivsim_kernel_type")) {
        selection.kernel_type = static_cast<int32_t>(values.at(0));
    } else {
        selection.values[name] = is("aivsim_uint") ? ExpandUint(values) : values;
    }
}

} // namespace

Values ExpandUint(const Values &given) {
    if (!given.empty() && given[0] == ASCENDC_TPL_UI_LIST) {
        return {given.begin() + 1, given.end()};
    }
    if (given.size() < 2 || given[0] > ASCENDC_TPL_UI_MIX || given[1] > (given.size() - 2) / 2) {
        throw Failure{HOST_INVALID, "a UINT parameter needs ASCENDC_TPL_UI_LIST and its values, "
                                    "or a count of ranges and their bounds"};
    }
    Values values;
    auto next = given.begin() + 2;
    for (uint64_t range = 0; range < given[1]; range++, next += 2) {
        if (next[1] - next[0] >= kMaxRange) {
            throw Failure{HOST_INVALID, "a UINT parameter's range must have 1 to 65536 values"};
        }
        for (uint64_t step = 0; step <= next[1] - next[0]; step++) {
            values.push_back(next[0] + step);
        }
    }
    if (given[0] == ASCENDC_TPL_UI_MIX) {
        values.insert(values.end(), next, given.end());
    }
    return values;
}

std::vector<Selection> ParseSelections(const std::string &text) {
    std::vector<Selection> selections;
    for (size_t at = 0; (at = text.find_first_of("{[", at)) != std::string::npos; at++) {
        if (text[at] == '{') {
            selections.emplace_back();
        } else if (selections.empty()) {
            throw Failure{HOST_INVALID, "ASCENDC_TPL_SEL takes only ASCENDC_TPL_ARGS_SEL lists"};
        } else {
            ParseItem(selections.back(), text.substr(at + 1, text.find(']', at) - at - 1));
        }
    }
    return selections;
}

} // namespace aivsim::host
