#include "tiling/ascendc/definition.h"

#include "tiling/ascendc/log.h"
#include "tiling/ascendc/platform.h"

#include <algorithm>

namespace aivsim::host {
namespace {

using Declarations = std::list<TensorDeclaration>;

// A chip's declaration of a tensor keeps the common dtypes and formats, unless it gives its own.
Declarations Merge(Declarations tensors, const Declarations &changes) {
    for (const TensorDeclaration &change : changes) {
        TensorDeclaration &tensor = FindOrAdd(tensors, change.name);
        tensor.param_type = change.param_type;
        tensor.init_values = change.init_values;
        tensor.is_scalar |= change.is_scalar;
        tensor.value_depend |= change.value_depend;
        tensor.shape_depends_on_compute |= change.shape_depends_on_compute;
        for (auto member : {&TensorDeclaration::dtypes, &TensorDeclaration::formats}) {
            if (!(change.*member).values.empty() || !(change.*member).follows.empty()) {
                tensor.*member = change.*member;
            }
        }
    }
    return tensors;
}

host_param_type ParamType(ops::Option option) {
    if (option == ops::DYNAMIC) {
        return HOST_DYNAMIC;
    }
    return option == ops::REQUIRED ? HOST_REQUIRED : HOST_OPTIONAL;
}

host_tensor_def ViewTensor(const Definition &def, size_t index) {
    const TensorDeclaration &tensor = def.tensors[index];
    const Columns &columns = def.columns[index];
    host_tensor_def view = {};
    view.name = tensor.name.c_str();
    view.param_type = ParamType(tensor.param_type);
    view.dtypes = columns.dtypes.data();
    view.formats = columns.formats.data();
    view.init_values = columns.init_values.data();
    view.same_as_input = -1;
    size_t inputs = def.view.input_count;
    if (index < inputs) {
        view.value_depend = tensor.value_depend ||
                            def.functions.value_inputs.count(static_cast<int32_t>(index)) > 0;
        return view;
    }
    view.shape_depends_on_compute =
        tensor.shape_depends_on_compute ||
        def.functions.computed_outputs.count(static_cast<int32_t>(index - inputs)) > 0;
    const TensorDeclaration *namesake = FindNamed(def.tensors, tensor.name);
    if (namesake != &tensor) {
        view.same_as_input = static_cast<int32_t>(namesake - def.tensors.data());
    }
    return view;
}

void DescribeTensors(Definition &def, const ChipDeclaration &common, const ChipDeclaration &chip) {
    Declarations inputs = Merge(common.inputs, chip.inputs);
    Declarations outputs = Merge(common.outputs, chip.outputs);
    def.tensors.assign(inputs.begin(), inputs.end());
    def.tensors.insert(def.tensors.end(), outputs.begin(), outputs.end());
    def.view.input_count = inputs.size();
    def.view.output_count = outputs.size();

    def.columns.resize(def.tensors.size());
    if (def.error.empty()) {
        def.error = Catch([&def] { def.columns = ExpandColumns(def.tensors); }).message;
    }
    def.view.column_count = def.columns.empty() ? 0 : def.columns[0].dtypes.size();
    for (size_t i = 0; i < def.tensors.size(); i++) {
        def.tensor_views.push_back(ViewTensor(def, i));
    }
    def.view.inputs = def.tensor_views.data();
    def.view.outputs = def.tensor_views.data() + inputs.size();
}

void Describe(Definition &def, const Operator &op, const std::string &chip_name) {
    const OpDeclaration &declared = *op.declaration;
    static const ChipDeclaration no_changes;
    auto found = declared.chips.find(chip_name);
    def.view.has_chip = found != declared.chips.end();
    const ChipDeclaration &chip = def.view.has_chip ? found->second : no_changes;

    def.error = op.error;
    def.functions = FindFunctions(op.type);
    DescribeTensors(def, declared.common, chip);
    for (const AttrDeclaration &attr : declared.attrs) {
        def.attrs.push_back(
            {attr.name.c_str(), attr.required, attr.has_default, attr.value.View()});
    }
    for (const auto &[key, value] : chip.settings) {
        def.settings.push_back({key.c_str(), value.c_str()});
    }
    for (const auto &each : declared.chips) {
        def.chips.push_back(each.first.c_str());
    }

    def.view.type = op.type.c_str();
    def.view.file = op.file.c_str();
    def.view.error = def.error.empty() ? nullptr : def.error.c_str();
    def.view.chips = def.chips.data();
    def.view.chip_count = def.chips.size();
    def.view.attrs = def.attrs.data();
    def.view.attr_count = def.attrs.size();
    def.view.settings = def.settings.data();
    def.view.setting_count = def.settings.size();
}

} // namespace

bool Definition::OutputShapesFollow() const {
    return view.output_count > 0 &&
           std::all_of(tensors.begin() + static_cast<ptrdiff_t>(view.input_count), tensors.end(),
                       [](const TensorDeclaration &each) { return !each.shape_follows.empty(); });
}

const Definition *FindDefinition(const char *type, const char *chip) {
    const Operator *op = FindOperator(type);
    if (op == nullptr) {
        return nullptr;
    }
    static std::map<std::pair<const Operator *, std::string>, Definition> definitions;
    auto [entry, is_new] = definitions.try_emplace({op, PlainChipName(chip)});
    if (is_new) {
        Describe(entry->second, *op, entry->first.second);
    }
    return &entry->second;
}

} // namespace aivsim::host
