// An operator in msopgen's layout, for the tests. The attribute `fault` makes its host code fail.
#include "../op_kernel/div_list_tiling.h"
#include "base/err_msg.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace {

enum { SCALE, FAULT, BIG, FLAG, SIZES, WEIGHTS, SWITCHES, ROWS };

uint32_t tilingCalls = 0;
int *volatile nowhere = nullptr;

template <typename T> T Last(const gert::ContinuousVector *list) {
    const size_t size = list->GetSize();
    return size == 0 ? T() : static_cast<const T *>(list->GetData())[size - 1];
}

SeenAttributes Seen(const gert::RuntimeAttrs &attrs) {
    const auto list = [&](int index) {
        return attrs.GetAttrPointer<gert::ContinuousVector>(index);
    };
    const auto *rows = attrs.GetListListInt(ROWS);
    return {*attrs.GetInt(BIG),
            Last<int64_t>(list(SIZES)),
            rows->GetSize() == 0 ? 0 : Last<int64_t>(rows->Get(rows->GetSize() - 1)),
            Last<float>(list(WEIGHTS)),
            static_cast<uint32_t>(list(SIZES)->GetSize()),
            *attrs.GetBool(FLAG),
            Last<bool>(list(SWITCHES))};
}

bool Misbehave(const std::string &fault) {
    if (fault == "crash") {
        *nowhere = 1; // the crash in tiling
    }
    while (fault == "hang" && nowhere == nullptr) {
    } // the hang
    if (fault == "throw") {
        throw std::runtime_error("no plan today");
    }
    if (fault == "refuse") {
        REPORT_INNER_ERR_MSG("E1", "%d members are too few", 1);
    }
    return fault == "refuse";
}

ge::graphStatus Tile(gert::TilingContext *context) {
    const gert::RuntimeAttrs &attrs = *context->GetAttrs();
    if (Misbehave(attrs.GetStr(FAULT))) {
        return ge::GRAPH_FAILED;
    }
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    DivListTiling &plan = *context->GetTilingData<DivListTiling>();
    plan = {
        0, ++tilingCalls, platform.GetCoreNumAiv(), *attrs.GetFloat(SCALE), 0, 0, 0, Seen(attrs),
        {}};
    plan.originSize = context->GetDynamicInputShape(0, 0)->GetOriginShape().GetShapeSize();
    plan.originFormat = context->GetDynamicInputDesc(0, 0)->GetOriginFormat();
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, plan.platformUb);
    while (const auto *shape = context->GetDynamicInputShape(0, plan.members)) {
        plan.lengths[plan.members++] = shape->GetStorageShape().GetShapeSize();
    }
    const bool hasDivisor = context->GetOptionalInputShape(1) != nullptr;
    context->SetTilingKey(GET_TPL_TILING_KEY(hasDivisor));
    context->SetBlockDim(std::min(plan.members, plan.platformCores));
    context->GetWorkspaceSizes(1)[0] = 0;
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferShape(gert::InferShapeContext *context) {
    if (std::string(context->GetAttrs()->GetStr(FAULT)) == "crash_early") {
        *nowhere = 2; // the crash in inference
    }
    if (std::string(context->GetAttrs()->GetStr(FAULT)) == "needs_nhwc" &&
        context->GetInputDesc(0)->GetOriginFormat() != ge::FORMAT_NHWC) {
        return ge::GRAPH_FAILED;
    }
    for (size_t i = 0; const gert::Shape *shape = context->GetDynamicInputShape(0, i); i++) {
        *context->GetOutputShape(i) = *shape;
    }
    return ge::GRAPH_SUCCESS;
}

} // namespace

namespace ops {

class DivList : public OpDef {
public:
    explicit DivList(const char *name) : OpDef(name) {
        const std::vector<ge::DataType> dtypes = {ge::DT_FLOAT, ge::DT_FLOAT16};
        const std::vector<ge::Format> formats = {ge::FORMAT_ND, ge::FORMAT_ND};
        Input("xs").ParamType(DYNAMIC).DataType(dtypes).Format(formats);
        Input("divisor").ParamType(OPTIONAL).DataType(dtypes).Format(formats);
        Output("ys").ParamType(DYNAMIC).DataType(dtypes).Format(formats);
        Attr("scale").AttrType(OPTIONAL).Float(1.0F);
        Attr("fault").AttrType(OPTIONAL).String("none");
        Attr("big").AttrType(OPTIONAL).Int(7);
        Attr("flag").AttrType(OPTIONAL).Bool(false);
        Attr("sizes").AttrType(OPTIONAL).ListInt({1, 2});
        Attr("weights").AttrType(OPTIONAL).ListFloat({0.5F});
        Attr("switches").AttrType(OPTIONAL).ListBool({false});
        Attr("rows").AttrType(OPTIONAL).ListListInt({{3}});
        SetInferShape(InferShape);
        AICore().SetTiling(Tile).AddConfig("ascend950").AddConfig("ascend910b");
    }
};

OP_ADD(DivList);

} // namespace ops
