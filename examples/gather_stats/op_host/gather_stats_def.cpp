// Sync batch norm: merges the statistics that N ranks measured on C channels.
#include "register/op_def_registry.h"

namespace ops {

class GatherStats : public OpDef {
public:
    explicit GatherStats(const char *name) : OpDef(name) {
        const std::vector<ge::DataType> dtypes = {ge::DT_FLOAT, ge::DT_FLOAT16, ge::DT_BF16};
        const std::vector<ge::Format> formats(dtypes.size(), ge::FORMAT_ND);
        const std::vector<ge::DataType> floats(dtypes.size(), ge::DT_FLOAT);
        this->Input("mean").ParamType(REQUIRED).DataType(dtypes).Format(formats);
        this->Input("invstd").ParamType(REQUIRED).DataType(dtypes).Format(formats);
        this->Input("counts").ParamType(REQUIRED).DataType(floats).Format(formats);
        this->Input("running_mean").ParamType(REQUIRED).DataType(dtypes).Format(formats);
        this->Input("running_var").ParamType(REQUIRED).DataType(dtypes).Format(formats);
        for (const char *output :
             {"mean_all", "invstd_all", "running_mean_out", "running_var_out"}) {
            this->Output(output).ParamType(REQUIRED).DataType(dtypes).Format(formats);
        }
        this->Attr("momentum").AttrType(OPTIONAL).Float(0.1F);
        this->Attr("eps").AttrType(OPTIONAL).Float(1e-5F);

        OpAICoreConfig config;
        config.DynamicCompileStaticFlag(true).DynamicShapeSupportFlag(true);
        this->AICore().AddConfig("ascend950", config);
        this->AICore().AddConfig("ascend910b", config);
    }
};

OP_ADD(GatherStats);

} // namespace ops
