#include "register/op_impl_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(KeepBounds)
TILING_DATA_FIELD_DEF(int64_t, limit);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(KeepBoundsOp, KeepBounds)

BEGIN_TILING_DATA_DEF(KeepMaskedTiling)
TILING_DATA_FIELD_DEF(uint32_t, count);
TILING_DATA_FIELD_DEF(int16_t, format);
TILING_DATA_FIELD_DEF_STRUCT(KeepBounds, bounds);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(KeepMasked, KeepMaskedTiling)

static ge::graphStatus Tile(gert::TilingContext *context) {
    KeepMaskedTiling plan;
    plan.set_count(context->GetInputShape(0)->GetStorageShape().GetShapeSize());
    plan.set_format(context->GetInputDesc(0)->GetStorageFormat());
    plan.bounds.set_limit(*context->GetInputTensor(2)->GetData<int64_t>());
    gert::TilingData *raw = context->GetRawTilingData();
    plan.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(plan.GetDataSize());
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize() + sizeof(int64_t);
    context->SetTilingKey(*context->GetAttrs()->GetBool(0) ? 2 : 1);
    context->SetBlockDim(1);
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(KeepMasked).Tiling(Tile);

} // namespace optiling
