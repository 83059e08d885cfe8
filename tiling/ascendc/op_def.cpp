// OpDef's setters. Each class that users see is the base of the declaration that it fills.
#include "tiling/ascendc/declaration.h"
#include "tiling/ascendc/platform.h"

using namespace aivsim::host;

host_value Value::View() const {
    size_t count = 1;
    if (kind == HOST_ATTR_LIST_LIST_INT) {
        count = row_sizes.size();
    } else if (kind != HOST_ATTR_STRING) {
        count = ints.size() + floats.size();
    }
    return {kind, count, ints.data(), floats.data(), string.c_str(), row_sizes.data()};
}

namespace ops {
namespace {

TensorDeclaration &Of(OpParamDef *tensor) {
    return *static_cast<TensorDeclaration *>(tensor);
}

AttrDeclaration &Of(OpAttrDef *attr) {
    return *static_cast<AttrDeclaration *>(attr);
}

OpDeclaration &Of(OpAICoreDef *core) {
    return *static_cast<OpDeclaration *>(core);
}

template <typename T> Choices ChoicesOf(const std::vector<T> &values, bool is_list) {
    return {{values.begin(), values.end()}, is_list, ""};
}

// Sets the kind, and the default that goes with it.
OpAttrDef &Default(OpAttrDef *attr, Value value) {
    Of(attr).value = std::move(value);
    Of(attr).has_default = true;
    return *attr;
}

OpAttrDef &WithoutDefault(OpAttrDef &attr) {
    Of(&attr).has_default = false;
    return attr;
}

} // namespace

OpParamDef &OpParamDef::ParamType(Option type) {
    Of(this).param_type = type;
    return *this;
}

OpParamDef &OpParamDef::DataType(const std::vector<ge::DataType> &dtypes) {
    Of(this).dtypes = ChoicesOf(dtypes, false);
    return *this;
}

OpParamDef &OpParamDef::DataTypeList(const std::vector<ge::DataType> &dtypes) {
    Of(this).dtypes = ChoicesOf(dtypes, true);
    return *this;
}

OpParamDef &OpParamDef::Format(const std::vector<ge::Format> &formats) {
    Of(this).formats = ChoicesOf(formats, false);
    return *this;
}

OpParamDef &OpParamDef::FormatList(const std::vector<ge::Format> &formats) {
    Of(this).formats = ChoicesOf(formats, true);
    return *this;
}

OpParamDef &OpParamDef::Follow(const char *input, FollowType what) {
    if (what == FollowType::ALL || what == FollowType::DTYPE) {
        Of(this).dtypes.follows = input;
    }
    if (what == FollowType::ALL || what == FollowType::FORMAT) {
        Of(this).formats.follows = input;
    }
    if (what == FollowType::ALL || what == FollowType::SHAPE) {
        Of(this).shape_follows = input;
    }
    return *this;
}

OpParamDef &OpParamDef::Scalar() {
    Of(this).is_scalar = true;
    return *this;
}

OpParamDef &OpParamDef::ValueDepend(Option option, DependScope) {
    Of(this).value_depend = option == REQUIRED || option == OPTIONAL;
    return *this;
}

OpParamDef &OpParamDef::OutputShapeDependOnCompute() {
    Of(this).shape_depends_on_compute = true;
    return *this;
}

OpParamDef &OpParamDef::InitValue(uint64_t value) {
    return InitValue(ScalarVar(ScalarType::UINT64, value));
}

OpParamDef &OpParamDef::InitValue(const ScalarVar &value) {
    return InitValue(std::vector<ScalarVar>{value});
}

OpParamDef &OpParamDef::InitValue(const std::vector<ScalarVar> &values) {
    Of(this).init_values.clear();
    for (const ScalarVar &value : values) {
        Of(this).init_values.push_back({true, value.is_float, value.integer, value.real});
    }
    return *this;
}

OpAttrDef &OpAttrDef::AttrType(Option type) {
    Of(this).required = type != OPTIONAL;
    return *this;
}

OpAttrDef &OpAttrDef::Bool(bool value) {
    return Default(this, {HOST_ATTR_BOOL, {value ? 1 : 0}, {}, "", {}});
}

OpAttrDef &OpAttrDef::Int(int64_t value) {
    return Default(this, {HOST_ATTR_INT, {value}, {}, "", {}});
}

OpAttrDef &OpAttrDef::Float(float value) {
    return Default(this, {HOST_ATTR_FLOAT, {}, {value}, "", {}});
}

OpAttrDef &OpAttrDef::String(const char *value) {
    return Default(this, {HOST_ATTR_STRING, {}, {}, value != nullptr ? value : "", {}});
}

OpAttrDef &OpAttrDef::ListBool(const std::vector<bool> &value) {
    return Default(this, {HOST_ATTR_LIST_BOOL, {value.begin(), value.end()}, {}, "", {}});
}

OpAttrDef &OpAttrDef::ListInt(const std::vector<int64_t> &value) {
    return Default(this, {HOST_ATTR_LIST_INT, value, {}, "", {}});
}

OpAttrDef &OpAttrDef::ListFloat(const std::vector<float> &value) {
    return Default(this, {HOST_ATTR_LIST_FLOAT, {}, value, "", {}});
}

OpAttrDef &OpAttrDef::ListListInt(const std::vector<std::vector<int64_t>> &value) {
    Value rows;
    rows.kind = HOST_ATTR_LIST_LIST_INT;
    for (const std::vector<int64_t> &row : value) {
        rows.ints.insert(rows.ints.end(), row.begin(), row.end());
        rows.row_sizes.push_back(row.size());
    }
    return Default(this, std::move(rows));
}

// clang-format off
OpAttrDef &OpAttrDef::Bool() { return WithoutDefault(Bool(false)); }
OpAttrDef &OpAttrDef::Int() { return WithoutDefault(Int(0)); }
OpAttrDef &OpAttrDef::Float() { return WithoutDefault(Float(0)); }
OpAttrDef &OpAttrDef::String() { return WithoutDefault(String("")); }
OpAttrDef &OpAttrDef::ListBool() { return WithoutDefault(ListBool({})); }
OpAttrDef &OpAttrDef::ListInt() { return WithoutDefault(ListInt({})); }
OpAttrDef &OpAttrDef::ListFloat() { return WithoutDefault(ListFloat({})); }
OpAttrDef &OpAttrDef::ListListInt() { return WithoutDefault(ListListInt({})); }
// clang-format on

OpAICoreConfig::OpAICoreConfig(const char *) : declaration_(new ChipDeclaration) {}

OpAICoreConfig::OpAICoreConfig(const OpAICoreConfig &other)
    : declaration_(new ChipDeclaration(*other.declaration_)) {}

OpAICoreConfig &OpAICoreConfig::operator=(const OpAICoreConfig &other) {
    if (this != &other) {
        *declaration_ = *other.declaration_;
    }
    return *this;
}

OpAICoreConfig::~OpAICoreConfig() {
    delete declaration_;
}

OpParamDef &OpAICoreConfig::Input(const char *name) {
    return FindOrAdd(declaration_->inputs, name);
}

OpParamDef &OpAICoreConfig::Output(const char *name) {
    return FindOrAdd(declaration_->outputs, name);
}

OpAICoreConfig &OpAICoreConfig::ExtendCfgInfo(const char *key, const char *value) {
    declaration_->settings[key] = value;
    return *this;
}

OpAICoreDef &OpAICoreDef::AddConfig(const char *chip, const OpAICoreConfig &config) {
    Of(this).chips[PlainChipName(chip)] = *config.declaration_;
    return *this;
}

OpAICoreDef &OpAICoreDef::SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function) {
    Of(this).functions.tiling = function;
    return *this;
}

gert::OpImplRegisterV2::TilingKernelFunc OpAICoreDef::GetTiling() {
    return Of(this).functions.tiling;
}

OpAICoreDef &OpAICoreDef::SetCheckSupport(optiling::OP_CHECK_FUNC function) {
    Of(this).check_support = function;
    return *this;
}

optiling::OP_CHECK_FUNC OpAICoreDef::GetCheckSupport() {
    return Of(this).check_support;
}

OpDef::OpDef(const char *) : declaration_(std::make_shared<OpDeclaration>()) {}
OpDef::OpDef(const OpDef &other) = default;
OpDef::~OpDef() = default;

OpParamDef &OpDef::Input(const char *name) {
    return FindOrAdd(declaration_->common.inputs, name);
}

OpParamDef &OpDef::Output(const char *name) {
    return FindOrAdd(declaration_->common.outputs, name);
}

OpAttrDef &OpDef::Attr(const char *name) {
    return FindOrAdd(declaration_->attrs, name);
}

OpAICoreDef &OpDef::AICore() {
    return *declaration_;
}

OpDef &OpDef::SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function) {
    declaration_->functions.infer_shape = function;
    return *this;
}

OpDef &OpDef::SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc function) {
    declaration_->functions.infer_dtype = function;
    return *this;
}

} // namespace ops
