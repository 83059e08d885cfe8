// y = 2 * x on N floats. The attribute `kernel` chooses a faulty kernel, and `fixed` its
// correction.
#include "../op_kernel/faults_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

#include <cstdio>

static ge::graphStatus Tile(gert::TilingContext *context) {
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    FaultsTiling &plan = *context->GetTilingData<FaultsTiling>();
    std::snprintf(plan.kernel, sizeof plan.kernel, "%s", context->GetAttrs()->GetStr(0));
    plan.fixed = *context->GetAttrs()->GetBool(1);
    context->SetBlockDim(platform.GetCoreNumAiv());
    context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize() + N * FLOAT_BYTES;
    return ge::GRAPH_SUCCESS;
}

namespace ops {

class Faults : public OpDef {
public:
    explicit Faults(const char *name) : OpDef(name) {
        Input("x").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Output("y").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Attr("kernel").AttrType(REQUIRED).String();
        Attr("fixed").AttrType(OPTIONAL).Bool(false);
        AICore().SetTiling(Tile).AddConfig("ascend950").AddConfig("ascend910b");
    }
};

OP_ADD(Faults);

} // namespace ops
