// An operator in the style of the ops repositories, with every kind of tensor and attribute.
#include "ut/ascendc_host/operators/own/join_key.h"
#include "ut/ascendc_host/operators/own/join_tiling.h"

#include "dlog_pub.h"
#include "platform/platform_infos_def.h"
#include "register/op_def_registry.h"

#include <stdexcept>

namespace {

enum { kBias, kParts, kAxis };
enum { kAction, kFlag, kSizes, kWeights, kRows, kPrivate };

struct CompileInfo {
    uint32_t cores;
};

ge::graphStatus InferShape(gert::InferShapeContext *context) {
    auto axis = static_cast<size_t>(*context->GetRequiredInputTensor(kAxis)->GetData<int64_t>());
    gert::Shape &joined = *context->GetOutputShape(0) = *context->GetDynamicInputShape(kParts, 0);
    for (size_t i = 1; const gert::Shape *part = context->GetDynamicInputShape(kParts, i); i++) {
        joined[axis] += part->GetDim(axis);
    }
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferDataType(gert::InferDataTypeContext *context) {
    return context->SetOutputDataType(0, context->GetDynamicInputDataType(kParts, 0));
}

ge::graphStatus Parse(gert::TilingParseContext *context) {
    context->GetCompiledInfo<CompileInfo>()->cores += context->GetPlatformInfo()->GetCoreNum();
    return ge::GRAPH_SUCCESS;
}

void Observe(const gert::TilingContext &context, JoinTiling &seen) {
    const gert::RuntimeAttrs &attrs = *context.GetAttrs();
    seen.present = context.GetComputeNodeInputNum();
    seen.parts = context.GetIrInputInstanceInfo(kParts)->GetInstanceNum();
    seen.first_present_size = context.GetInputShape(0)->GetStorageShape().GetShapeSize();
    seen.output_size = context.GetOutputShape(0)->GetStorageShape().GetShapeSize();
    seen.has_bias = context.GetOptionalInputShape(kBias) != nullptr;
    seen.part_has_data = context.GetDynamicInputTensor(kParts, 0)->GetAddr() != nullptr;
    seen.flag = *attrs.GetBool(kFlag);
    seen.last_size = attrs.GetListInt(kSizes)->GetData()[attrs.GetListInt(kSizes)->GetSize() - 1];
    seen.weight = attrs.GetListFloat(kWeights)->GetData()[1];
    seen.second_row = *static_cast<const int64_t *>(attrs.GetListListInt(kRows)->Get(1)->GetData());
    seen.hidden = *attrs.GetAttrPointer<int32_t>(kPrivate);
}

// Logs as opbase's macros do: to the log with a prefix, and then as a report.
ge::graphStatus Refuse() {
    dlog_info(OP, "only with verbose");
    DlogRecord(OP, DLOG_ERROR, "[%s:%d][OPS][Tile][77] OpName:[Join] %d is [too] big", "a:b.cpp", 5,
               9);
    aivsim::host::ReportError("a:b.cpp", 5, "%d is [too] big", 9);
    REPORT_PREDEFINED_ERR_MSG("EZ0008", {"name", "shape"}, {"x", "1, 2"});
    return ge::GRAPH_PARAM_INVALID;
}

ge::graphStatus Tile(gert::TilingContext *context) {
    std::string action = context->GetAttrs()->GetStr(kAction);
    if (action == "refuse") {
        return Refuse();
    }
    if (action == "throw") {
        throw std::out_of_range("no such row");
    }
    if (action == "graph") {
        ge::Operator().GetInputDesc("x");
    }
    Observe(*context, *context->GetTilingData<JoinTiling>());
    if (action == "overflow") {
        context->GetRawTilingData()->SetDataSize(context->GetRawTilingData()->GetCapacity() + 1);
    }
    int unroll = action == "unlisted" ? 5 : 16;
    ASCENDC_TPL_SEL_PARAM(context, context->GetOutputDesc(0)->GetDataType(), unroll, true);
    return context->SetBlockDim(context->GetCompileInfo<CompileInfo>()->cores);
}

class Join : public ops::OpDef {
public:
    explicit Join(const char *name) : OpDef(name) {
        Input("bias").ParamType(ops::OPTIONAL).DataType({ge::DT_FLOAT});
        Input("parts").ParamType(ops::DYNAMIC).DataType({ge::DT_FLOAT});
        Input("axis").DataType({ge::DT_INT64});
        Output("y").DataType({ge::DT_FLOAT});
        Attr("action").String();
        Attr("flag").AttrType(ops::OPTIONAL).Bool(true);
        Attr("sizes").AttrType(ops::OPTIONAL).ListInt({1, int64_t{1} << 60});
        Attr("weights").AttrType(ops::OPTIONAL).ListFloat({0.5F, 2.5F});
        Attr("rows").AttrType(ops::OPTIONAL).ListListInt({{1, 2}, {3}});
        AICore().AddConfig("ascend950");
    }
};

} // namespace

OP_ADD(Join);
IMPL_OP_INFERSHAPE(Join)
    .InferShape(InferShape)
    .InferDataType(InferDataType)
    .InputsDataDependency({kAxis});
IMPL_OP_OPTILING(Join).Tiling(Tile).TilingParse<CompileInfo>(Parse).PrivateAttr("hidden",
                                                                                int64_t{42});
