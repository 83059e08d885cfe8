// OpDef: an operator's tensors, attributes and chips.
//
// The setters that are defined here, and only return, describe the generated aclnn call or the
// graph engine's choices. No launch depends on them.
#pragma once

#include "graph/operator.h"
#include "register/op_impl_registry.h"

#define FUNC_CHECK_SUPPORTED "check_supported"
#define FUNC_OP_SELECT_FORMAT "op_select_format"
#define FUNC_GET_OP_SUPPORT_INFO "get_op_support_info"
#define FUNC_GET_SPECIFIC_INFO "get_op_specific_info"

namespace aivsim::host {
struct TensorDeclaration;
struct AttrDeclaration;
struct ChipDeclaration;
struct OpDeclaration;
} // namespace aivsim::host

namespace optiling {

using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator &op, ge::AscendString &result);

struct OpCheckFuncHelper {
    OpCheckFuncHelper(const ge::AscendString &, const ge::AscendString &, OP_CHECK_FUNC) {}
};

} // namespace optiling

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class DependScope { ALL, TILING };
enum class FollowType { ALL, DTYPE, FORMAT, SHAPE };
enum class FormatCheckOption { DEFAULT, STRICT };
enum class CommentSection { CATEGORY, BRIEF, CONSTRAINTS, RESTRICTIONS, SEE, THIRDPARTYFWKCOMPAT };
enum class ScalarType {
    UINT64,
    INT64,
    UINT32,
    INT32,
    UINT16,
    INT16,
    UINT8,
    INT8,
    FLOAT32,
    FLOAT16
};

struct ScalarVar {
    template <typename T>
    ScalarVar(ScalarType type, T value)
        : is_float(type == ScalarType::FLOAT32 || type == ScalarType::FLOAT16),
          integer(is_float ? 0 : static_cast<int64_t>(value)),
          real(is_float ? static_cast<float>(value) : 0) {}

    bool is_float;
    int64_t integer;
    float real;
};

class OpParamDef {
public:
    OpParamDef &ParamType(Option type);
    // Entry i of every tensor's DataType and Format is one legal combination.
    OpParamDef &DataType(const std::vector<ge::DataType> &dtypes);
    OpParamDef &Format(const std::vector<ge::Format> &formats);
    // Each entry of these goes with every combination of the other tensors.
    OpParamDef &DataTypeList(const std::vector<ge::DataType> &dtypes);
    OpParamDef &FormatList(const std::vector<ge::Format> &formats);
    OpParamDef &Follow(const char *input, FollowType what = FollowType::ALL);
    OpParamDef &Scalar();
    OpParamDef &ScalarList() { return Scalar(); }
    OpParamDef &To(ge::DataType dtype) { return DataTypeList({dtype}); }
    OpParamDef &To(const char *input) { return Follow(input, FollowType::DTYPE); }
    OpParamDef &ValueDepend(Option option, DependScope scope = DependScope::ALL);
    OpParamDef &OutputShapeDependOnCompute();
    OpParamDef &InitValue(uint64_t value);
    OpParamDef &InitValue(const ScalarVar &value);
    OpParamDef &InitValue(const std::vector<ScalarVar> &values);

    OpParamDef &UnknownShapeFormat(const std::vector<ge::Format> &) { return *this; }
    OpParamDef &DataTypeForBinQuery(const std::vector<ge::DataType> &) { return *this; }
    OpParamDef &FormatForBinQuery(const std::vector<ge::Format> &) { return *this; }
    OpParamDef &AutoContiguous() { return *this; }
    OpParamDef &IgnoreContiguous() { return *this; }
    OpParamDef &Version(uint32_t) { return *this; }
    OpParamDef &Comment(const char *) { return *this; }

private:
    friend struct aivsim::host::TensorDeclaration;
    OpParamDef() = default;
    OpParamDef(const OpParamDef &) = default;
    OpParamDef &operator=(const OpParamDef &) = default;
};

class OpAttrDef {
public:
    OpAttrDef &AttrType(Option type);
    OpAttrDef &Bool();
    OpAttrDef &Bool(bool value);
    OpAttrDef &Int();
    OpAttrDef &Int(int64_t value);
    OpAttrDef &Float();
    OpAttrDef &Float(float value);
    OpAttrDef &String();
    OpAttrDef &String(const char *value);
    OpAttrDef &ListBool();
    OpAttrDef &ListBool(const std::vector<bool> &value);
    OpAttrDef &ListInt();
    OpAttrDef &ListInt(const std::vector<int64_t> &value);
    OpAttrDef &ListFloat();
    OpAttrDef &ListFloat(const std::vector<float> &value);
    OpAttrDef &ListListInt();
    OpAttrDef &ListListInt(const std::vector<std::vector<int64_t>> &value);

    OpAttrDef &Version(uint32_t) { return *this; }
    OpAttrDef &Comment(const char *) { return *this; }

private:
    friend struct aivsim::host::AttrDeclaration;
    OpAttrDef() = default;
    OpAttrDef(const OpAttrDef &) = default;
    OpAttrDef &operator=(const OpAttrDef &) = default;
};

// One chip's settings, and its changes to the tensors.
class OpAICoreConfig {
public:
    OpAICoreConfig(const char *chip = nullptr);
    OpAICoreConfig(const OpAICoreConfig &other);
    OpAICoreConfig &operator=(const OpAICoreConfig &other);
    ~OpAICoreConfig();

    OpParamDef &Input(const char *name);
    OpParamDef &Output(const char *name);
    OpAICoreConfig &ExtendCfgInfo(const char *key, const char *value);

    OpAICoreConfig &DynamicCompileStaticFlag(bool) { return *this; }
    OpAICoreConfig &DynamicFormatFlag(bool) { return *this; }
    OpAICoreConfig &DynamicRankSupportFlag(bool) { return *this; }
    OpAICoreConfig &DynamicShapeSupportFlag(bool) { return *this; }
    OpAICoreConfig &NeedCheckSupportFlag(bool) { return *this; }
    OpAICoreConfig &PrecisionReduceFlag(bool) { return *this; }

private:
    friend class OpAICoreDef;
    aivsim::host::ChipDeclaration *declaration_; // owned
};

class OpAICoreDef {
public:
    OpAICoreDef &AddConfig(const char *chip, const OpAICoreConfig &config = {});
    OpAICoreDef &SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function);
    gert::OpImplRegisterV2::TilingKernelFunc GetTiling();

    OpAICoreDef &SetCheckSupport(optiling::OP_CHECK_FUNC function);
    optiling::OP_CHECK_FUNC GetCheckSupport();
    OpAICoreDef &SetOpSelectFormat(optiling::OP_CHECK_FUNC) { return *this; }
    OpAICoreDef &SetOpSupportInfo(optiling::OP_CHECK_FUNC) { return *this; }
    OpAICoreDef &SetOpSpecInfo(optiling::OP_CHECK_FUNC) { return *this; }
    OpAICoreDef &LaunchWithZeroEleOutputTensors(bool) { return *this; }

private:
    friend struct aivsim::host::OpDeclaration;
    OpAICoreDef() = default;
    OpAICoreDef(const OpAICoreDef &) = default;
    OpAICoreDef &operator=(const OpAICoreDef &) = default;
};

class OpDef {
public:
    explicit OpDef(const char *type);
    OpDef(const OpDef &other);
    OpDef &operator=(const OpDef &) = delete;
    ~OpDef();

    // A name that was declared before gives the same declaration again.
    OpParamDef &Input(const char *name);
    OpParamDef &Output(const char *name);
    OpAttrDef &Attr(const char *name);
    OpAICoreDef &AICore();
    OpDef &SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function);
    OpDef &SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc function);

    OpDef &SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc) { return *this; }
    OpDef &Comment(CommentSection, const char *) { return *this; }
    OpDef &FormatMatchMode(FormatCheckOption) { return *this; }
    OpDef &EnableFallBack() { return *this; }

private:
    friend struct aivsim::host::OpDeclaration;
    std::shared_ptr<aivsim::host::OpDeclaration> declaration_;
};

} // namespace ops
