// y = softmax(scale * x) along the last axis, laid out as msopgen lays out a project.
#include "register/op_def_registry.h"
#include "row_softmax_tiling.h"
#include "tiling/platform/platform_ascendc.h"
#include "utils/log/asc_cpu_log.h"

#include <algorithm>

namespace optiling {

// The kernel holds six rows: two in each queue, and two of scratch. It pads each to a block.
constexpr int64_t ROWS_IN_UB = 6;
constexpr int64_t BLOCK_BYTES = 32;

static int64_t LongestRow(const platform_ascendc::PlatformAscendC &platform) {
    uint64_t ubBytes = 0;
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubBytes);
    const int64_t blocks = static_cast<int64_t>(ubBytes) / (ROWS_IN_UB * BLOCK_BYTES);
    return blocks * BLOCK_BYTES / static_cast<int64_t>(sizeof(float));
}

static ge::graphStatus TilingFunc(gert::TilingContext *context) {
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    const gert::Shape &shape = context->GetInputShape(0)->GetStorageShape();
    const int64_t columns = shape.IsScalar() ? 1 : shape.GetDim(shape.GetDimNum() - 1);
    if (columns < 1 || columns > LongestRow(platform)) {
        ASC_CPU_LOG_ERROR("a row must have 1 to %ld elements, not %ld", LongestRow(platform),
                          columns);
        return ge::GRAPH_FAILED;
    }
    RowSoftmaxTilingData tiling;
    tiling.set_rows(shape.GetShapeSize() / columns);
    tiling.set_columns(columns);
    tiling.set_scale(*context->GetAttrs()->GetFloat(0));
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(),
                        context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    const int64_t cores = std::min<int64_t>(tiling.get_rows(), platform.GetCoreNumAiv());
    context->SetBlockDim(std::max<int64_t>(cores, 1));
    context->GetWorkspaceSizes(1)[0] = 0;
    return ge::GRAPH_SUCCESS;
}

} // namespace optiling

namespace ge {

static graphStatus InferShape(gert::InferShapeContext *context) {
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return GRAPH_SUCCESS;
}

} // namespace ge

namespace ops {

class RowSoftmax : public OpDef {
public:
    explicit RowSoftmax(const char *name) : OpDef(name) {
        this->Input("x")
            .ParamType(REQUIRED)
            .DataType({ge::DT_FLOAT, ge::DT_FLOAT16})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        this->Output("y").ParamType(REQUIRED).Follow("x");
        this->Attr("scale").AttrType(OPTIONAL).Float(1.0F);
        this->SetInferShape(ge::InferShape);
        this->AICore().SetTiling(optiling::TilingFunc);
        this->AICore().AddConfig("ascend910b").AddConfig("ascend950");
    }
};

OP_ADD(RowSoftmax);

} // namespace ops
