#include "tiling/ascendc/columns.h"

#include "tiling/ascendc/log.h"

#include <algorithm>

namespace aivsim::host {
namespace {

constexpr size_t kMaxColumns = 1 << 16;

using Tensors = std::vector<TensorDeclaration>;
using Member = Choices TensorDeclaration::*;
constexpr Member kMembers[] = {&TensorDeclaration::dtypes, &TensorDeclaration::formats};

[[noreturn]] void Reject(const std::string &why) {
    throw Failure{HOST_INVALID, why};
}

// A format that never varies says nothing about the number of columns.
void SettleFormats(TensorDeclaration &tensor) {
    std::vector<int32_t> &values = tensor.formats.values;
    if (values.empty() || tensor.is_scalar || tensor.value_depend) {
        values = {ge::FORMAT_ND};
    }
    if (std::equal(values.begin() + 1, values.end(), values.begin())) {
        values.resize(1);
        tensor.formats.is_list = true;
    }
}

// The choices that decide for a tensor: its own, or those at the end of a chain of Follow.
const Choices &Leader(const Tensors &tensors, const TensorDeclaration &tensor, Member member) {
    const TensorDeclaration *leader = &tensor;
    for (size_t steps = 0; !(leader->*member).follows.empty(); steps++) {
        const std::string &name = (leader->*member).follows;
        const TensorDeclaration *next = FindNamed(tensors, name);
        if (next == nullptr || steps == tensors.size()) {
            Reject(tensor.name + " follows " + name +
                   ", which is not an input with its own dtypes");
        }
        leader = next;
    }
    if ((leader->*member).values.empty()) {
        Reject(leader->name + " has no DataType");
    }
    return leader->*member;
}

// How many entries each DataType and Format has.
size_t CountWritten(const Tensors &tensors) {
    const TensorDeclaration *first = nullptr;
    size_t count = 1;
    for (const TensorDeclaration &tensor : tensors) {
        for (Member member : kMembers) {
            const Choices &choices = Leader(tensors, tensor, member);
            if (choices.is_list) {
                continue;
            }
            if (first != nullptr && choices.values.size() != count) {
                Reject(tensor.name + " has " + std::to_string(choices.values.size()) +
                       (member == kMembers[0] ? " dtypes" : " formats") + ", but " + first->name +
                       " has " + std::to_string(count));
            }
            first = first != nullptr ? first : &tensor;
            count = choices.values.size();
        }
    }
    return count;
}

// Each written column is repeated for every combination of the lists, and the last list varies
// fastest. This gives each list's stride, and under null that of the written columns.
std::map<const Choices *, size_t> Strides(const Tensors &tensors, size_t written) {
    std::map<const Choices *, size_t> strides;
    size_t stride = 1;
    for (auto tensor = tensors.rbegin(); tensor != tensors.rend(); ++tensor) {
        for (const Choices *choices : {&tensor->formats, &tensor->dtypes}) {
            if (choices->is_list && choices->follows.empty()) {
                strides[choices] = stride;
                stride *= choices->values.size();
            }
            if (stride * written > kMaxColumns) {
                Reject("its dtypes and formats have more than 65536 combinations");
            }
        }
    }
    strides[nullptr] = stride;
    return strides;
}

} // namespace

std::vector<Columns> ExpandColumns(const Tensors &declared) {
    Tensors tensors = declared;
    std::for_each(tensors.begin(), tensors.end(), SettleFormats);
    size_t written = CountWritten(tensors);
    std::map<const Choices *, size_t> strides = Strides(tensors, written);
    auto place = [&strides](const Choices &choices, size_t column) {
        return column / strides[choices.is_list ? &choices : nullptr] % choices.values.size();
    };

    std::vector<Columns> result;
    for (const TensorDeclaration &tensor : tensors) {
        const Choices &dtypes = Leader(tensors, tensor, &TensorDeclaration::dtypes);
        const Choices &formats = Leader(tensors, tensor, &TensorDeclaration::formats);
        const std::vector<host_init_value> &inits = tensor.init_values;
        if (inits.size() > 1 && inits.size() < dtypes.values.size()) {
            Reject(tensor.name + " has fewer InitValue entries than dtypes");
        }
        Columns &columns = result.emplace_back();
        for (size_t column = 0; column < written * strides[nullptr]; column++) {
            size_t dtype = place(dtypes, column);
            columns.dtypes.push_back(dtypes.values[dtype]);
            columns.formats.push_back(formats.values[place(formats, column)]);
            columns.init_values.push_back(inits.empty() ? host_init_value{}
                                                        : inits[dtype % inits.size()]);
        }
    }
    return result;
}

} // namespace aivsim::host
