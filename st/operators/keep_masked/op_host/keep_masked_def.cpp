// An operator in the layout of the ops repositories, for the tests. It has no InferShape.
#include "register/op_def_registry.h"

namespace ops {

class KeepMasked : public OpDef {
public:
    explicit KeepMasked(const char *name) : OpDef(name) {
        const std::vector<ge::DataType> values = {ge::DT_INT64, ge::DT_INT64, ge::DT_INT32};
        const std::vector<ge::DataType> longs(3, ge::DT_INT64);
        const std::vector<ge::DataType> bools(3, ge::DT_BOOL);
        const std::vector<ge::Format> plain(3, ge::FORMAT_ND);
        Input("x").DataType(values).Format({ge::FORMAT_ND, ge::FORMAT_NCHW, ge::FORMAT_ND});
        Input("mask").DataType(bools).Format(plain);
        Input("limit").DataType(longs).Format(plain).ValueDepend(REQUIRED);
        Input("total").DataType(values).Format(plain);
        Input("launches").ParamType(OPTIONAL).DataType(longs).Format(plain);
        Output("y").DataType(values).Format(plain).OutputShapeDependOnCompute();
        Output("total").DataType(values).Format(plain);
        Output("dropped").DataType(bools).Format(plain).InitValue(1);
        Output("count").ParamType(OPTIONAL).DataType(longs).Format(plain);
        Attr("staged").AttrType(REQUIRED).Bool();
        AICore().AddConfig("ascend910b");
    }
};

OP_ADD(KeepMasked);

} // namespace ops
