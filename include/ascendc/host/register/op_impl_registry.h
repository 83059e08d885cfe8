// IMPL_OP and its kin, which attach inference and tiling functions to an operator type.
#pragma once

#include "aivsim_host/unique_name.h"
#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "graph/ascend_string.h"

namespace aivsim::host {
struct Implementation;
}

namespace gert {

enum TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

// A handle: each call takes effect at once.
class OpImplRegisterV2 {
public:
    using InferShapeKernelFunc = ge::graphStatus (*)(InferShapeContext *);
    using InferDataTypeKernelFunc = ge::graphStatus (*)(InferDataTypeContext *);
    using InferShapeRangeKernelFunc = ge::graphStatus (*)(InferShapeRangeContext *);
    using TilingKernelFunc = ge::graphStatus (*)(TilingContext *);
    using TilingParseFunc = ge::graphStatus (*)(TilingParseContext *);
    using Indexes = std::initializer_list<int32_t>;

    explicit OpImplRegisterV2(const char *type, const char *file = __builtin_FILE());

    OpImplRegisterV2 &InferShape(InferShapeKernelFunc function);
    OpImplRegisterV2 &InferDataType(InferDataTypeKernelFunc function);
    OpImplRegisterV2 &InferOutDataTypeSameWithFirstInput();
    OpImplRegisterV2 &Tiling(TilingKernelFunc function, size_t max_tiling_data_size = 0);
    template <typename T> OpImplRegisterV2 &TilingParse(TilingParseFunc function) {
        return Parse(
            function, []() -> void * { return new T(); },
            [](void *info) { delete static_cast<T *>(info); });
    }

    OpImplRegisterV2 &InputsDataDependency(Indexes inputs);
    OpImplRegisterV2 &TilingInputsDataDependency(Indexes inputs,
                                                 std::initializer_list<TilingPlacement> = {});
    OpImplRegisterV2 &OutputShapeDependOnCompute(Indexes outputs);

    // These follow the OpDef's attributes, and keep the value given here.
    OpImplRegisterV2 &PrivateAttr(const char *name, bool value);
    OpImplRegisterV2 &PrivateAttr(const char *name, int64_t value);
    OpImplRegisterV2 &PrivateAttr(const char *name, float value);
    OpImplRegisterV2 &PrivateAttr(const char *name, const char *value);
    OpImplRegisterV2 &PrivateAttr(const char *name, const std::vector<int64_t> &value);
    OpImplRegisterV2 &PrivateAttr(const char *name, const std::vector<float> &value);

    // These serve the graph engine and the lookup of prebuilt binaries. No launch depends on them.
    OpImplRegisterV2 &InferShapeRange(InferShapeRangeKernelFunc) { return *this; }
    OpImplRegisterV2 &GenSimplifiedKey(ge::graphStatus (*)(TilingContext *, char *)) {
        return *this;
    }
    OpImplRegisterV2 &HostInputs(Indexes) { return *this; }
    OpImplRegisterV2 &NullableOutputs(Indexes) { return *this; }

private:
    OpImplRegisterV2 &Parse(TilingParseFunc function, void *(*create)(), void (*destroy)(void *));

    aivsim::host::Implementation *implementation_;
};

} // namespace gert

#define AIVSIM_HOST_IMPL(name)                                               \
    [[maybe_unused]] static gert::OpImplRegisterV2 AIVSIM_HOST_UNIQUE_NAME = \
        gert::OpImplRegisterV2(name)
#define IMPL_OP(type) AIVSIM_HOST_IMPL(#type)
#define IMPL_OP_INFERSHAPE(type) AIVSIM_HOST_IMPL(#type)
#define IMPL_OP_OPTILING(type) AIVSIM_HOST_IMPL(#type)
