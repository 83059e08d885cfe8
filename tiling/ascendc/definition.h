// An operator's definition for one chip, in the bridge's terms.
#pragma once

#include "tiling/ascendc/columns.h"
#include "tiling/ascendc/registry.h"

namespace aivsim::host {

// `view` points into the other members.
struct Definition {
    host_op_def view = {};
    Functions functions;
    std::vector<TensorDeclaration> tensors; // the inputs, then the outputs

    std::string error;
    std::vector<Columns> columns;
    std::vector<host_tensor_def> tensor_views;
    std::vector<host_attr_def> attrs;
    std::vector<host_setting> settings;
    std::vector<const char *> chips;

    // Whether Follow gives every output's shape, so that no InferShape is needed.
    bool OutputShapesFollow() const;
};

const Definition *FindDefinition(const char *type, const char *chip);

} // namespace aivsim::host
