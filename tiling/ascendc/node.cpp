#include "tiling/ascendc/node.h"

#include "tiling/ascendc/log.h"
#include "tiling/ascendc/platform.h"

#include <algorithm>
#include <cstring>

namespace aivsim::host {
namespace {

using Stored = std::shared_ptr<const void>;

void Require(bool condition, const char *name, const char *problem) {
    if (!condition) {
        throw Failure{HOST_INVALID, std::string(name) + " " + problem};
    }
}

gert::Shape ShapeOf(const host_tensor_def &def, const host_tensor &given) {
    Require(given.rank <= AIV_HOST_MAX_RANK, def.name, "has more than 25 dimensions");
    gert::Shape shape;
    for (size_t i = 0; i < given.rank; i++) {
        shape.AppendDim(given.dims[i]);
    }
    return shape;
}

bool KeepsItsShape(const host_tensor &given) {
    const host_tensor &origin = *given.origin;
    return std::equal(given.dims, given.dims + given.rank, origin.dims, origin.dims + origin.rank);
}

// Inference has one shape for each tensor, and its results size the outputs' memory. So it sees the
// original format only where that describes the same shape.
gert::Tensor MakeTensor(const host_tensor_def &def, const host_tensor &given, Step step) {
    const host_tensor &origin =
        given.origin != nullptr && (step == Step::kTiling || KeepsItsShape(given)) ? *given.origin
                                                                                   : given;
    gert::StorageShape shape;
    shape.MutableOriginShape() = ShapeOf(def, origin);
    shape.MutableStorageShape() = ShapeOf(def, given);
    Require(!def.value_depend || given.data != nullptr ||
                shape.GetStorageShape().GetShapeSize() == 0,
            def.name, "is value-dependent, but has no data");
    const gert::StorageFormat format(static_cast<ge::Format>(origin.format),
                                     static_cast<ge::Format>(given.format), {});
    return {shape, format, def.value_depend ? gert::kOnHost : gert::kOnDeviceHbm,
            static_cast<ge::DataType>(given.dtype),
            def.value_depend ? const_cast<void *>(given.data) : nullptr};
}

Tensors MakeTensors(const host_tensor_def *defs, const host_argument *arguments, size_t count,
                    Step step) {
    Tensors tensors;
    for (size_t i = 0; i < count; i++) {
        const host_tensor_def &def = defs[i];
        const host_argument &given = arguments[i];
        Require(given.count > 0 || def.param_type != HOST_REQUIRED, def.name, "is required");
        Require(given.count <= 1 || def.param_type == HOST_DYNAMIC, def.name, "is not a list");
        tensors.declared.emplace_back(tensors.present.size(), given.count);
        for (size_t member = 0; member < given.count; member++) {
            tensors.present.push_back(MakeTensor(def, given.tensors[member], step));
        }
    }
    return tensors;
}

// Padded with zeros to whole words, since sources often read a scalar as a type of another size.
Stored StoreBytes(const void *bytes, size_t size) {
    auto words = std::make_shared<std::vector<uint64_t>>(size / 8 + 1);
    memcpy(words->data(), bytes, size);
    return {words, words->data()};
}

template <typename T, typename Given> Stored StoreList(const Given *values, size_t count) {
    std::shared_ptr<uint8_t[]> bytes = gert::ContinuousVector::Create<T>(count);
    auto *list = reinterpret_cast<gert::ContinuousVector *>(bytes.get());
    list->SetSize(count);
    std::copy_n(values, count, static_cast<T *>(list->MutableData()));
    return {bytes, list};
}

Stored StoreRows(const host_value &value) {
    struct Table {
        std::vector<Stored> rows;
        gert::ContinuousVectorVector view{{}};
    };
    auto table = std::make_shared<Table>();
    std::vector<const gert::ContinuousVector *> rows;
    for (size_t row = 0, start = 0; row < value.count; start += value.row_sizes[row++]) {
        table->rows.push_back(StoreList<int64_t>(value.ints + start, value.row_sizes[row]));
        rows.push_back(static_cast<const gert::ContinuousVector *>(table->rows.back().get()));
    }
    table->view = gert::ContinuousVectorVector(std::move(rows));
    return {table, &table->view};
}

Stored Store(const host_value &value) {
    switch (value.kind) {
    case HOST_ATTR_BOOL: {
        bool flag = value.ints[0] != 0;
        return StoreBytes(&flag, sizeof flag);
    }
    case HOST_ATTR_INT:
        return StoreBytes(value.ints, sizeof(int64_t));
    case HOST_ATTR_FLOAT:
        return StoreBytes(value.floats, sizeof(float));
    case HOST_ATTR_STRING:
        return StoreBytes(value.string, strlen(value.string));
    case HOST_ATTR_LIST_BOOL:
        return StoreList<bool>(value.ints, value.count);
    case HOST_ATTR_LIST_INT:
        return StoreList<int64_t>(value.ints, value.count);
    case HOST_ATTR_LIST_FLOAT:
        return StoreList<float>(value.floats, value.count);
    case HOST_ATTR_LIST_LIST_INT:
        break;
    }
    return StoreRows(value);
}

} // namespace

gert::Tensor *Tensors::Member(size_t ir_index, size_t member) {
    const gert::AnchorInstanceInfo *run = Declared(ir_index);
    if (run == nullptr || member >= run->GetInstanceNum()) {
        return nullptr;
    }
    return At(run->GetInstanceStart() + member);
}

Node::Node(const Definition &def, const host_call &call, Step step)
    : definition(def), deterministic(call.deterministic),
      platform(SelectPlatform(PlainChipName(call.chip), call.vector_cores, call.ub_bytes)),
      inputs(MakeTensors(def.view.inputs, call.inputs, def.view.input_count, step)),
      outputs(MakeTensors(def.view.outputs, call.outputs, def.view.output_count, step)) {
    Require(platform != nullptr, call.chip, "is not a chip that aivsim knows");
    for (size_t i = 0; i < def.attrs.size(); i++) {
        Require(call.attrs[i].kind == def.attrs[i].value.kind, def.attrs[i].name,
                "is not of the kind that the OpDef declares");
        attrs.push_back(Store(call.attrs[i]));
    }
    for (const AttrDeclaration *attr : def.functions.private_attrs) {
        attrs.push_back(Store(attr->value.View()));
    }
}

} // namespace aivsim::host
