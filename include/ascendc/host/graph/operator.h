// A node of a graph. Only the graph engine calls the functions that take one, such as that of
// SetCheckSupport. They compile, and each call is refused.
#pragma once

#include "aivsim_host/refuse.h"
#include "graph/tensor.h"

namespace ge {

class Operator {
public:
#define AIVSIM_HOST_REFUSED(Result, name)                       \
    template <typename... Args> Result name(Args &&...) const { \
        aivsim::host::Refuse("ge::Operator::" #name);           \
    }
    AIVSIM_HOST_REFUSED(TensorDesc, GetInputDesc)
    AIVSIM_HOST_REFUSED(TensorDesc, GetInputDescByName)
    AIVSIM_HOST_REFUSED(TensorDesc, GetDynamicInputDesc)
    AIVSIM_HOST_REFUSED(TensorDesc, GetOutputDesc)
    AIVSIM_HOST_REFUSED(TensorDesc, GetOutputDescByName)
    AIVSIM_HOST_REFUSED(size_t, GetInputsSize)
    AIVSIM_HOST_REFUSED(size_t, GetOutputsSize)
    AIVSIM_HOST_REFUSED(graphStatus, GetAttr)
    AIVSIM_HOST_REFUSED(graphStatus, GetName)
    AIVSIM_HOST_REFUSED(graphStatus, GetOpType)
#undef AIVSIM_HOST_REFUSED
};

} // namespace ge
