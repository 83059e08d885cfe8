// The operator types of the library, and the functions that are registered for them.
#pragma once

#include "tiling/ascendc/declaration.h"

namespace aivsim::host {

struct Operator {
    std::string type, file;
    ops::OpDef (*create)(const char *type);
    std::shared_ptr<OpDeclaration> declaration; // set by FindOperator
    std::string error;                          // why its constructor failed
};

// The registration in force for each function, or null.
struct Functions {
    const Implementation *infer_shape, *infer_dtype, *tiling, *tiling_parse;
    std::set<int32_t> value_inputs, computed_outputs;
    std::vector<const AttrDeclaration *> private_attrs;
};

const char *TypeAt(size_t index);
const Operator *FindOperator(const std::string &type);
Functions FindFunctions(const std::string &type);

} // namespace aivsim::host
