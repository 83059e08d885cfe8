// The host half of z = x / y: the tiling, the inference and the definition.
#include "my_operator_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"
#include "utils/log/asc_cpu_log.h"

#include <algorithm>

namespace optiling {

constexpr int64_t BUFFER_COUNT = 6; // three queues, each double buffered
constexpr int64_t GRAIN = 256;      // elements; a whole number of 32-byte blocks in any dtype

static int64_t CeilDiv(int64_t a, int64_t b) {
    return (a + b - 1) / b;
}

static ge::graphStatus TilingFunc(gert::TilingContext *context) {
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    uint64_t ubBytes = 0;
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubBytes);
    const int64_t itemBytes = ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
    const int64_t tile = static_cast<int64_t>(ubBytes) / (BUFFER_COUNT * itemBytes * GRAIN) * GRAIN;
    if (tile == 0) {
        ASC_CPU_LOG_ERROR("%lu bytes of UB hold no tile", ubBytes);
        return ge::GRAPH_FAILED;
    }
    const int64_t total = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
    const int64_t grains = std::max<int64_t>(CeilDiv(total, GRAIN), 1);
    const int64_t grainsPerCore = CeilDiv(grains, platform.GetCoreNumAiv());

    MyOperatorTilingData tiling;
    tiling.set_totalLength(total);
    tiling.set_coreLength(grainsPerCore * GRAIN);
    tiling.set_tileLength(std::min(tile, grainsPerCore * GRAIN));
    gert::TilingData *raw = context->GetRawTilingData();
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(tiling.GetDataSize());
    context->SetBlockDim(CeilDiv(grains, grainsPerCore));
    context->GetWorkspaceSizes(1)[0] = 0;
    return ge::GRAPH_SUCCESS;
}

} // namespace optiling

namespace ge {

static graphStatus InferShape(gert::InferShapeContext *context) {
    if (*context->GetInputShape(0) != *context->GetInputShape(1)) {
        ASC_CPU_LOG_ERROR("x and y must have the same shape");
        return GRAPH_FAILED;
    }
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return GRAPH_SUCCESS;
}

static graphStatus InferDataType(gert::InferDataTypeContext *context) {
    return context->SetOutputDataType(0, context->GetInputDataType(0));
}

} // namespace ge

namespace ops {

class MyOperator : public OpDef {
public:
    explicit MyOperator(const char *name) : OpDef(name) {
        const std::vector<ge::DataType> dtypes = {ge::DT_FLOAT, ge::DT_FLOAT16};
        const std::vector<ge::Format> formats = {ge::FORMAT_ND, ge::FORMAT_ND};
        this->Input("x").ParamType(REQUIRED).DataType(dtypes).Format(formats);
        this->Input("y").ParamType(REQUIRED).DataType(dtypes).Format(formats);
        this->Output("z").ParamType(REQUIRED).DataType(dtypes).Format(formats);
        this->SetInferShape(ge::InferShape).SetInferDataType(ge::InferDataType);
        this->AICore().SetTiling(optiling::TilingFunc);
        this->AICore().AddConfig("ascend950");
        this->AICore().AddConfig("ascend910b");
    }
};

OP_ADD(MyOperator);

} // namespace ops
