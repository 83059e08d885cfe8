#include "register/op_impl_registry.h"

namespace ops {

constexpr size_t RUNNING_MEAN = 3;
constexpr size_t OUTPUT_COUNT = 4;

static ge::graphStatus InferShape(gert::InferShapeContext *context) {
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        *context->GetOutputShape(i) = *context->GetInputShape(RUNNING_MEAN);
    }
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(GatherStats).InferShape(InferShape);

} // namespace ops
