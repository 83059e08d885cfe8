// What users' code declared and registered, as it was given.
#pragma once

#include "register/op_def.h"
#include "tiling/ascendc/bridge.h"

#include <list>
#include <map>
#include <set>

namespace aivsim::host {

// Owns what a host_value points to.
struct Value {
    host_attr_kind kind = HOST_ATTR_INT;
    std::vector<int64_t> ints;
    std::vector<float> floats;
    std::string string;
    std::vector<size_t> row_sizes;

    host_value View() const;
};

struct AttrDeclaration : ops::OpAttrDef {
    std::string name;
    bool required = true;
    bool has_default = false;
    Value value;
};

// A tensor's dtypes, or its formats.
struct Choices {
    std::vector<int32_t> values;
    bool is_list = false; // from DataTypeList or FormatList: its entries are not columns
    std::string follows;  // the input that decides instead
};

struct TensorDeclaration : ops::OpParamDef {
    std::string name;
    ops::Option param_type = ops::REQUIRED;
    Choices dtypes, formats;
    std::string shape_follows;
    bool is_scalar = false;
    bool value_depend = false;
    bool shape_depends_on_compute = false;
    std::vector<host_init_value> init_values; // one, or one for each column
};

// Lists, because users keep references to their elements.
struct ChipDeclaration {
    std::list<TensorDeclaration> inputs, outputs;
    std::map<std::string, std::string> settings;
};

// One IMPL_OP, or the functions that an OpDef names.
struct Implementation {
    using Register = gert::OpImplRegisterV2;

    std::string type, file;
    Register::InferShapeKernelFunc infer_shape = nullptr;
    Register::InferDataTypeKernelFunc infer_dtype = nullptr;
    Register::TilingKernelFunc tiling = nullptr;
    Register::TilingParseFunc tiling_parse = nullptr;
    void *(*create_info)() = nullptr;
    void (*destroy_info)(void *) = nullptr;
    std::set<int32_t> value_inputs, computed_outputs;
    std::list<AttrDeclaration> private_attrs;
};

struct OpDeclaration : ops::OpAICoreDef {
    ChipDeclaration common;
    std::list<AttrDeclaration> attrs;
    std::map<std::string, ChipDeclaration> chips;
    Implementation functions;
    optiling::OP_CHECK_FUNC check_support = nullptr;

    static std::shared_ptr<OpDeclaration> Of(const ops::OpDef &def) {
        return def.declaration_;
    }
};

template <typename List> auto *FindNamed(List &list, const std::string &name) {
    for (auto &item : list) {
        if (item.name == name) {
            return &item;
        }
    }
    return static_cast<decltype(&list.front())>(nullptr);
}

template <typename Item> Item &FindOrAdd(std::list<Item> &list, const std::string &name) {
    Item *item = FindNamed(list, name);
    if (item == nullptr) {
        item = &list.emplace_back();
        item->name = name;
    }
    return *item;
}

} // namespace aivsim::host
