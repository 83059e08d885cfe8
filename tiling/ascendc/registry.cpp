#include "tiling/ascendc/registry.h"

#include "register/op_def_registry.h"
#include "tiling/ascendc/folder.h"
#include "tiling/ascendc/log.h"

namespace aivsim::host {
namespace {

struct ExtraChip {
    const char *type, *chip;
    ops::OpAICoreConfig (*create)();
};

struct Registry {
    std::list<Operator> operators;
    std::list<Implementation> implementations;
    std::vector<ExtraChip> chips;
};

Registry &TheRegistry() {
    static Registry registry;
    return registry;
}

void Construct(Operator &op) {
    op.declaration = std::make_shared<OpDeclaration>();
    op.error = Catch([&op] {
                   op.declaration = OpDeclaration::Of(op.create(op.type.c_str()));
                   for (const ExtraChip &extra : TheRegistry().chips) {
                       if (op.type == extra.type && op.declaration->chips.count(extra.chip) == 0) {
                           op.declaration->AddConfig(extra.chip, extra.create());
                       }
                   }
               }).message;
    Implementation &functions =
        TheRegistry().implementations.emplace_back(op.declaration->functions);
    functions.type = op.type;
    functions.file = op.file;
}

ge::graphStatus CopyFirstDtype(gert::InferDataTypeContext *context) {
    for (size_t i = 0; i < context->GetComputeNodeOutputNum(); i++) {
        context->SetOutputDataType(i, context->GetInputDataType(0));
    }
    return ge::GRAPH_SUCCESS;
}

} // namespace

bool AddDefinition(const char *type, const char *file, ops::OpDef (*create)(const char *type)) {
    TheRegistry().operators.push_back({type, RealPath(file), create, nullptr, ""});
    return true;
}

bool AddChip(const char *type, const char *chip, ops::OpAICoreConfig (*create)()) {
    TheRegistry().chips.push_back({type, chip, create});
    return true;
}

const char *TypeAt(size_t index) {
    std::set<std::string> seen;
    for (const Operator &op : TheRegistry().operators) {
        if (seen.insert(op.type).second && seen.size() > index) {
            return op.type.c_str();
        }
    }
    return nullptr;
}

const Operator *FindOperator(const std::string &type) {
    Operator *op =
        Choose(TheRegistry().operators, [&](const Operator &each) { return each.type == type; });
    if (op != nullptr && op->declaration == nullptr) {
        Construct(*op);
    }
    return op;
}

Functions FindFunctions(const std::string &type) {
    FindOperator(type); // an OpDef registers functions too
    auto with = [&](auto member) -> const Implementation * {
        return Choose(TheRegistry().implementations, [&](const Implementation &each) {
            return each.type == type && each.*member != nullptr;
        });
    };
    Functions found = {};
    found.infer_shape = with(&Implementation::infer_shape);
    found.infer_dtype = with(&Implementation::infer_dtype);
    found.tiling = with(&Implementation::tiling);
    // A tiling function expects the compile info that was registered with it.
    bool has_own_parse = found.tiling != nullptr && found.tiling->create_info != nullptr;
    found.tiling_parse = has_own_parse ? found.tiling : with(&Implementation::create_info);

    std::set<std::string> private_names;
    for (const Implementation &each : TheRegistry().implementations) {
        if (each.type != type) {
            continue;
        }
        found.value_inputs.insert(each.value_inputs.begin(), each.value_inputs.end());
        found.computed_outputs.insert(each.computed_outputs.begin(), each.computed_outputs.end());
        for (const AttrDeclaration &attr : each.private_attrs) {
            if (private_names.insert(attr.name).second) {
                found.private_attrs.push_back(&attr);
            }
        }
    }
    return found;
}

} // namespace aivsim::host

namespace gert {

using namespace aivsim::host;

OpImplRegisterV2::OpImplRegisterV2(const char *type, const char *file)
    : implementation_(&TheRegistry().implementations.emplace_back()) {
    implementation_->type = type;
    implementation_->file = RealPath(file);
}

OpImplRegisterV2 &OpImplRegisterV2::InferShape(InferShapeKernelFunc function) {
    implementation_->infer_shape = function;
    return *this;
}

OpImplRegisterV2 &OpImplRegisterV2::InferDataType(InferDataTypeKernelFunc function) {
    implementation_->infer_dtype = function;
    return *this;
}

OpImplRegisterV2 &OpImplRegisterV2::InferOutDataTypeSameWithFirstInput() {
    return InferDataType(CopyFirstDtype);
}

OpImplRegisterV2 &OpImplRegisterV2::Tiling(TilingKernelFunc function, size_t) {
    implementation_->tiling = function;
    return *this;
}

OpImplRegisterV2 &OpImplRegisterV2::Parse(TilingParseFunc function, void *(*create)(),
                                          void (*destroy)(void *)) {
    implementation_->tiling_parse = function;
    implementation_->create_info = create;
    implementation_->destroy_info = destroy;
    return *this;
}

OpImplRegisterV2 &OpImplRegisterV2::InputsDataDependency(Indexes inputs) {
    implementation_->value_inputs.insert(inputs);
    return *this;
}

OpImplRegisterV2 &
OpImplRegisterV2::TilingInputsDataDependency(Indexes inputs,
                                             std::initializer_list<TilingPlacement>) {
    return InputsDataDependency(inputs);
}

OpImplRegisterV2 &OpImplRegisterV2::OutputShapeDependOnCompute(Indexes outputs) {
    implementation_->computed_outputs.insert(outputs);
    return *this;
}

#define PRIVATE_ATTR(Type, Setter)                                                  \
    OpImplRegisterV2 &OpImplRegisterV2::PrivateAttr(const char *name, Type value) { \
        FindOrAdd(implementation_->private_attrs, name).Setter(value);              \
        return *this;                                                               \
    }
PRIVATE_ATTR(bool, Bool)
PRIVATE_ATTR(int64_t, Int)
PRIVATE_ATTR(float, Float)
PRIVATE_ATTR(const char *, String)
PRIVATE_ATTR(const std::vector<int64_t> &, ListInt)
PRIVATE_ATTR(const std::vector<float> &, ListFloat)

} // namespace gert
