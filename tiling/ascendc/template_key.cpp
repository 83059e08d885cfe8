#include "tiling/ascendc/template_key.h"

#include "ascendc/host_api/tiling/template_argument.h"
#include "base/err_msg.h"
#include "tiling/ascendc/folder.h"
#include "tiling/ascendc/log.h"
#include "tiling/ascendc/selection.h"

#include <algorithm>
#include <list>
#include <set>
#include <utility>

namespace aivsim::host {

// Its base is its view for the bridge.
struct KeyTemplate : host_template {
    std::string path, error;
    std::vector<host_template_param> parameters;
    std::list<Values> declared_values;
    const char *selection_text = nullptr;
};

namespace {

constexpr size_t kMaxSelectedKeys = 1 << 20;

struct Templates {
    std::list<KeyTemplate> declared;
    KeyTemplate *latest = nullptr;
    const KeyTemplate *used = nullptr;
};

Templates &TheTemplates() {
    static Templates templates;
    return templates;
}

Values ValuesOf(const host_template_param &parameter) {
    return {parameter.values, parameter.values + parameter.value_count};
}

size_t PlaceOf(const Values &values, uint64_t value) {
    return static_cast<size_t>(std::find(values.begin(), values.end(), value) - values.begin());
}

void AddParameter(KeyTemplate &declaration, const KeyParameter &given) {
    static_assert(int{KeyParameter::kKernelType} == int{HOST_TEMPLATE_KERNEL_TYPE});
    host_template_param parameter = {};
    parameter.name = given.name;
    parameter.kind = static_cast<host_template_kind>(given.kind);
    parameter.bits = static_cast<uint32_t>(given.bits.value);
    parameter.input = parameter.output = -1;
    Values &values = declaration.declared_values.emplace_back();
    for (KeyValue each : given.values) {
        if (given.kind == KeyParameter::kUint || each.value < ASCENDC_TPL_INPUT(0)) {
            values.push_back(each.value);
        } else if (each.value < ASCENDC_TPL_OUTPUT(0)) {
            parameter.input = static_cast<int32_t>(each.value - ASCENDC_TPL_INPUT(0));
        } else {
            parameter.output = static_cast<int32_t>(each.value - ASCENDC_TPL_OUTPUT(0));
        }
    }
    if (given.kind == KeyParameter::kUint) {
        values = ExpandUint(values);
    }
    parameter.values = values.data();
    parameter.value_count = values.size();
    declaration.parameters.push_back(parameter);
}

void AddParameters(KeyTemplate &declaration, std::initializer_list<KeyParameter> parameters) {
    uint64_t bits = 0;
    for (const KeyParameter &parameter : parameters) {
        AddParameter(declaration, parameter);
        bits += parameter.bits.value;
    }
    if (bits > 64) {
        throw Failure{HOST_INVALID, "the template parameters take " + std::to_string(bits) +
                                        " bits, but a key has 64"};
    }
}

// With no ASCENDC_TPL_SEL in the host's view, every declared combination is selected.
std::vector<Selection> SelectionsOf(const KeyTemplate &declaration) {
    if (!declaration.error.empty()) {
        throw Failure{HOST_INVALID, declaration.error};
    }
    std::vector<Selection> selections(1);
    if (declaration.selection_text != nullptr) {
        selections = ParseSelections(declaration.selection_text);
    }
    for (Selection &selection : selections) {
        for (const host_template_param &parameter : declaration.parameters) {
            selection.values.try_emplace(parameter.name, ValuesOf(parameter));
        }
    }
    return selections;
}

uint64_t Field(const host_template_param &parameter, uint64_t value, uint32_t shift) {
    uint64_t code = value;
    if (parameter.kind == HOST_TEMPLATE_UINT) {
        code = PlaceOf(ValuesOf(parameter), value);
        if (code == parameter.value_count) {
            throw Failure{HOST_INVALID, "ASCENDC_TPL_UINT_DECL does not list " +
                                            std::to_string(value) + " for " + parameter.name};
        }
    }
    return shift < 64 ? code << shift : 0;
}

Values Unpack(const KeyTemplate &declaration, uint64_t key) {
    Values arguments;
    for (const host_template_param &parameter : declaration.parameters) {
        uint64_t rest = parameter.bits < 64 ? key >> parameter.bits : 0;
        uint64_t code = parameter.bits < 64 ? key - (rest << parameter.bits) : key;
        bool by_place = parameter.kind == HOST_TEMPLATE_UINT;
        size_t place = by_place ? code : PlaceOf(ValuesOf(parameter), code);
        if (place >= parameter.value_count) {
            throw Failure{HOST_INVALID, std::string("ASCENDC_TPL_ARGS_DECL has no value of ") +
                                            parameter.name + " for the code " +
                                            std::to_string(code)};
        }
        arguments.push_back(parameter.values[place]);
        key = rest;
    }
    if (key != 0) {
        throw Failure{HOST_INVALID, "the key has more bits than ASCENDC_TPL_ARGS_DECL declares"};
    }
    return arguments;
}

Selection FindSelection(const KeyTemplate &declaration, std::vector<Selection> selections,
                        const Values &arguments) {
    std::string combination;
    for (size_t i = 0; i < arguments.size(); i++) {
        const char *name = declaration.parameters[i].name;
        auto lacks = [&](Selection &each) {
            return PlaceOf(each.values[name], arguments[i]) == each.values[name].size();
        };
        selections.erase(std::remove_if(selections.begin(), selections.end(), lacks),
                         selections.end());
        combination.append(i > 0 ? ", " : "").append(name).append(" = ");
        combination.append(std::to_string(arguments[i]));
    }
    if (selections.empty()) {
        throw Failure{HOST_INVALID, "ASCENDC_TPL_SEL does not select " + combination};
    }
    return selections[0];
}

Values KeysOf(const KeyTemplate &declaration, const Selection &selection) {
    Values keys = {0};
    uint32_t shift = 0;
    for (const host_template_param &parameter : declaration.parameters) {
        const Values &values = selection.values.at(parameter.name);
        if (keys.size() * values.size() > kMaxSelectedKeys) {
            throw Failure{HOST_INVALID, "ASCENDC_TPL_SEL selects over a million combinations"};
        }
        Values longer;
        for (uint64_t value : values) {
            uint64_t field = Field(parameter, value, shift);
            for (uint64_t key : keys) {
                longer.push_back(key | field);
            }
        }
        keys = std::move(longer);
        shift += parameter.bits;
    }
    return keys;
}

} // namespace

// Each source that includes the header declares it again.
const KeyTemplate *DeclareKey(const char *name, const char *file,
                              std::initializer_list<KeyParameter> parameters) {
    Templates &templates = TheTemplates();
    std::string path = RealPath(file);
    for (KeyTemplate &known : templates.declared) {
        if (known.path == path && std::string(known.name) == name) {
            return templates.latest = &known;
        }
    }
    KeyTemplate &added = templates.declared.emplace_back();
    added.path = path;
    added.error = Catch([&] { AddParameters(added, parameters); }).message;
    static_cast<host_template &>(added) = {name, added.path.c_str(), added.parameters.data(),
                                           added.parameters.size()};
    return templates.latest = &added;
}

bool SelectKeys(const char *text) {
    if (KeyTemplate *latest = TheTemplates().latest) {
        latest->selection_text = text;
    }
    return true;
}

// As in the SDK, arguments past the declared ones are dropped, and missing ones leave zeros.
uint64_t EncodeKey(const KeyTemplate *declaration, const char *file, int line,
                   std::initializer_list<KeyValue> arguments) {
    TheTemplates().used = declaration;
    uint64_t key = 0;
    Failure failure = Catch([&] {
        uint32_t shift = 0;
        for (size_t i = 0; i < std::min(arguments.size(), declaration->param_count); i++) {
            key |= Field(declaration->params[i], arguments.begin()[i].value, shift);
            shift += declaration->params[i].bits;
        }
    });
    const std::string &error = declaration->error.empty() ? failure.message : declaration->error;
    if (!error.empty()) {
        Log(HOST_LOG_ERROR, file, line, "%s", error.c_str());
        return INVALID_TILING_KEY;
    }
    return key;
}

const host_template *TakeUsedTemplate() {
    return std::exchange(TheTemplates().used, nullptr);
}

const host_template *TemplateAt(size_t index) {
    for (bool preferred : {true, false}) {
        for (const KeyTemplate &each : TheTemplates().declared) {
            if (IsPreferred(each.path) == preferred && index-- == 0) {
                return &each;
            }
        }
    }
    return nullptr;
}

const host_template_choice *DecodeKey(const host_template *view, uint64_t key) {
    static struct {
        host_template_choice view;
        std::string error;
        Values arguments;
        Selection selection;
    } choice;
    choice = {};
    const auto &declaration = *static_cast<const KeyTemplate *>(view);
    choice.error = Catch([&] {
                       std::vector<Selection> selections = SelectionsOf(declaration);
                       choice.arguments = Unpack(declaration, key);
                       choice.selection = FindSelection(declaration, selections, choice.arguments);
                   }).message;
    auto or_null = [](const std::string &text) { return text.empty() ? nullptr : text.c_str(); };
    choice.view = {or_null(choice.error), choice.arguments.data(),
                   or_null(choice.selection.tiling_struct), choice.selection.kernel_type};
    return &choice.view;
}

const uint64_t *SelectedKeys(const host_template *view, size_t *count) {
    static Values keys;
    const auto &declaration = *static_cast<const KeyTemplate *>(view);
    std::set<uint64_t> distinct;
    Failure failure = Catch([&] {
        for (const Selection &selection : SelectionsOf(declaration)) {
            Values more = KeysOf(declaration, selection);
            distinct.insert(more.begin(), more.end());
        }
    });
    keys.assign(distinct.begin(), distinct.end());
    *count = failure.status == HOST_OK ? keys.size() : 0;
    return keys.data();
}

} // namespace aivsim::host
