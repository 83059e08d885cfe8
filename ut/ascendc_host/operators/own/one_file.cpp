// An operator in msopgen's style: one file, whose OpDef names its functions.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

enum class Mode : int16_t { kPlain, kScaled };

BEGIN_TILING_DATA_DEF(Tail)
TILING_DATA_FIELD_DEF(uint32_t, length);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(ScaleTiling)
TILING_DATA_FIELD_DEF(bool, flag);
TILING_DATA_FIELD_DEF(Mode, mode);
TILING_DATA_FIELD_DEF(size_t, ub);
TILING_DATA_FIELD_DEF_ARR(uint8_t, 3, marks);
TILING_DATA_FIELD_DEF_STRUCT(Tail, tail);
TILING_DATA_FIELD_DEF(float, scale);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(Scale, ScaleTiling)
REGISTER_TILING_DATA_CLASS(Scale_7, Tail)

static ge::graphStatus TileScale(gert::TilingContext *context) {
    static uint8_t calls = 0;
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    uint64_t ub = 0;
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub);
    const gert::Shape &shape = context->GetInputShape(0)->GetStorageShape();
    gert::TilingData *raw = context->GetRawTilingData();

    ScaleTiling tiling;
    if (shape.GetDimNum() == 1) {
        tiling.SetDataPtr(raw->GetData());
    }
    uint8_t marks[] = {++calls, 8, 0};
    tiling.set_flag(true);
    tiling.set_mode(Mode::kScaled);
    tiling.set_ub(ub);
    tiling.set_marks(marks);
    tiling.get_marks()[2] = 9;
    tiling.tail.set_length(static_cast<uint32_t>(shape.GetShapeSize()));
    tiling.set_scale(*context->GetAttrs()->GetFloat(0));
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(tiling.GetDataSize());

    context->SetTilingKey(static_cast<uint64_t>(platform.GetCurNpuArch()));
    context->SetBlockDim(platform.GetCoreNumAiv());
    context->SetScheduleMode(1);
    context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize() + platform.GetVecRegLen();
    return ge::GRAPH_SUCCESS;
}

} // namespace optiling

namespace ops {

class Scale : public OpDef {
public:
    explicit Scale(const char *name) : OpDef(name) {
        Input("x")
            .DataType({ge::DT_FLOAT, ge::DT_FLOAT16})
            .Format({ge::FORMAT_ND, ge::FORMAT_NCHW});
        Output("x").Follow("x").InitValue({{ScalarType::FLOAT32, 1.5}, {ScalarType::INT16, -3}});
        Attr("scale").AttrType(OPTIONAL).Float(0.25F);
        AICore().SetTiling(optiling::TileScale).AddConfig("ascend910b");

        OpAICoreConfig config;
        config.Input("x").DataType({ge::DT_BF16, ge::DT_BOOL});
        config.ExtendCfgInfo("opFile.value", "scale_apt");
        AICore().AddConfig("ascend910_95", config);
        config.ExtendCfgInfo("opFile.value", "too_late");
    }
};
OP_ADD(Scale);

class Lists : public OpDef {
public:
    explicit Lists(const char *name) : OpDef(name) {
        Input("x").DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
        Input("index").DataTypeList({ge::DT_INT32, ge::DT_INT64});
        Input("alpha").Scalar().To("index");
        Output("y").Follow("x", FollowType::DTYPE).FormatList({ge::FORMAT_NCHW, ge::FORMAT_NHWC});
    }
};
OP_ADD(Lists);

class Uneven : public OpDef {
public:
    explicit Uneven(const char *name) : OpDef(name) {
        Input("x").DataType({ge::DT_FLOAT, ge::DT_FLOAT16});
        Output("y").DataType({ge::DT_FLOAT});
    }
};
OP_ADD(Uneven);

} // namespace ops
