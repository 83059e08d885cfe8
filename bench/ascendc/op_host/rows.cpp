// The benchmark's three operators. Each gives a core a range of the rows of a matrix `x`, and has
// an output of the same shape.
#include "register/op_def_registry.h"
#include "rows_tiling.h"
#include "tiling/platform/platform_ascendc.h"

namespace ops {

static ge::graphStatus SplitRows(gert::TilingContext *context) {
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    const gert::Shape &shape = context->GetInputShape(0)->GetStorageShape();
    if (shape.GetDimNum() != 2 || shape.GetShapeSize() == 0) {
        return ge::GRAPH_FAILED;
    }
    const int64_t rows = shape.GetDim(0);
    const int64_t coreRows = (rows + platform.GetCoreNumAiv() - 1) / platform.GetCoreNumAiv();
    optiling::RowsTilingData tiling;
    tiling.set_rows(rows);
    tiling.set_coreRows(coreRows);
    tiling.set_columns(shape.GetDim(1));
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(),
                        context->GetRawTilingData()->GetCapacity());
    context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
    context->SetBlockDim((rows + coreRows - 1) / coreRows);
    context->GetWorkspaceSizes(1)[0] = 0;
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus SameShape(gert::InferShapeContext *context) {
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}

class RowOperator : public OpDef {
protected:
    using OpDef::OpDef;

    void AddInput(const char *name, ge::DataType dtype) {
        Input(name).ParamType(REQUIRED).DataType({dtype}).Format({ge::FORMAT_ND});
    }

    void Finish() {
        Output("y").ParamType(REQUIRED).Follow("x");
        SetInferShape(SameShape);
        AICore().SetTiling(SplitRows).AddConfig("ascend950");
    }
};

class RowSoftmax : public RowOperator {
public:
    explicit RowSoftmax(const char *name) : RowOperator(name) {
        AddInput("x", ge::DT_FLOAT);
        Finish();
    }
};

class RmsNorm : public RowOperator {
public:
    explicit RmsNorm(const char *name) : RowOperator(name) {
        AddInput("x", ge::DT_FLOAT16);
        AddInput("gamma", ge::DT_FLOAT16);
        Finish();
    }
};

class GatherColumns : public RowOperator {
public:
    explicit GatherColumns(const char *name) : RowOperator(name) {
        AddInput("x", ge::DT_FLOAT);
        AddInput("index", ge::DT_INT32);
        Finish();
    }
};

OP_ADD(RowSoftmax);
OP_ADD(RmsNorm);
OP_ADD(GatherColumns);

} // namespace ops
