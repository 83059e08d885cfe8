// The contexts are views of a Node.
#include "tiling/ascendc/node.h"

namespace gert {
namespace {

using aivsim::host::Plan;

const StorageShape *Shapes(const Tensor *tensor) {
    return tensor != nullptr ? &tensor->GetShape() : nullptr;
}

Shape *Origin(const Tensor *tensor) {
    return tensor != nullptr ? &const_cast<Tensor *>(tensor)->MutableOriginShape() : nullptr;
}

ge::DataType Dtype(const CompileTimeTensorDesc *tensor) {
    return tensor != nullptr ? tensor->GetDataType() : ge::DT_UNDEFINED;
}

template <typename T> ge::graphStatus Set(T &field, T value) {
    field = value;
    return ge::GRAPH_SUCCESS;
}

using Desc = CompileTimeTensorDesc;
using Run = AnchorInstanceInfo;
using Info = ComputeNodeInfo;
using Base = ExtendedKernelContext;
using Parse = TilingParseContext;
using Infer = InferShapeContext;
using Types = InferDataTypeContext;
using Tile = TilingContext;

} // namespace

size_t RuntimeAttrs::GetAttrNum() const {
    return node_->attrs.size();
}
const void *RuntimeAttrs::At(size_t index) const {
    return index < GetAttrNum() ? node_->attrs[index].get() : nullptr;
}

const char *Info::GetNodeType() const {
    return node_->definition.view.type;
}
const char *Info::GetNodeName() const {
    return GetNodeType();
}
size_t Info::GetInputsNum() const {
    return node_->inputs.present.size();
}
size_t Info::GetOutputsNum() const {
    return node_->outputs.present.size();
}
size_t Info::GetIrInputsNum() const {
    return node_->inputs.declared.size();
}
size_t Info::GetIrOutputsNum() const {
    return node_->outputs.declared.size();
}
const Run *Info::GetInputInstanceInfo(size_t ir_index) const {
    return node_->inputs.Declared(ir_index);
}
const Run *Info::GetOutputInstanceInfo(size_t ir_index) const {
    return node_->outputs.Declared(ir_index);
}
const Desc *Info::GetInputTdInfo(size_t index) const {
    return node_->inputs.At(index);
}
const Desc *Info::GetOutputTdInfo(size_t index) const {
    return node_->outputs.At(index);
}
Desc *Info::MutableOutputTdInfo(size_t index) const {
    return node_->outputs.At(index);
}
const RuntimeAttrs *Info::GetAttrs() const {
    return &node_->attr_reader;
}

const Info *Base::GetComputeNodeInfo() const {
    return &node_->info;
}
const char *Base::GetNodeType() const {
    return node_->info.GetNodeType();
}
const char *Base::GetNodeName() const {
    return node_->info.GetNodeName();
}
const RuntimeAttrs *Base::GetAttrs() const {
    return node_->info.GetAttrs();
}
size_t Base::GetComputeNodeInputNum() const {
    return node_->info.GetInputsNum();
}
size_t Base::GetComputeNodeOutputNum() const {
    return node_->info.GetOutputsNum();
}
const Run *Base::GetIrInputInstanceInfo(size_t ir_index) const {
    return node_->inputs.Declared(ir_index);
}
const Run *Base::GetIrOutputInstanceInfo(size_t ir_index) const {
    return node_->outputs.Declared(ir_index);
}
const Desc *Base::GetInputDesc(size_t index) const {
    return GetInputTensor(index);
}
const Desc *Base::GetOutputDesc(size_t index) const {
    return node_->outputs.At(index);
}
const Desc *Base::GetOptionalInputDesc(size_t ir_index) const {
    return GetDynamicInputDesc(ir_index, 0);
}
const Desc *Base::GetRequiredInputDesc(size_t ir_index) const {
    return GetDynamicInputDesc(ir_index, 0);
}
const Desc *Base::GetDynamicInputDesc(size_t ir_index, size_t member) const {
    return GetDynamicInputTensor(ir_index, member);
}
const Tensor *Base::GetInputTensor(size_t index) const {
    return node_->inputs.At(index);
}
const Tensor *Base::GetOptionalInputTensor(size_t ir_index) const {
    return GetDynamicInputTensor(ir_index, 0);
}
const Tensor *Base::GetRequiredInputTensor(size_t ir_index) const {
    return GetDynamicInputTensor(ir_index, 0);
}
const Tensor *Base::GetDynamicInputTensor(size_t ir_index, size_t member) const {
    return node_->inputs.Member(ir_index, member);
}

fe::PlatFormInfos *Parse::GetPlatformInfo() const {
    return node_->platform;
}
const char *Parse::GetCompiledJson() const {
    return "{}";
} // only TBE operators have any
void *Parse::CompileInfo() const {
    return node_->compile_info;
}

const Shape *Infer::GetInputShape(size_t index) const {
    return Origin(GetInputTensor(index));
}
const Shape *Infer::GetOptionalInputShape(size_t ir_index) const {
    return GetDynamicInputShape(ir_index, 0);
}
const Shape *Infer::GetRequiredInputShape(size_t ir_index) const {
    return GetDynamicInputShape(ir_index, 0);
}
const Shape *Infer::GetDynamicInputShape(size_t ir_index, size_t member) const {
    return Origin(GetDynamicInputTensor(ir_index, member));
}
Shape *Infer::GetOutputShape(size_t index) {
    return Origin(node_->outputs.At(index));
}

ge::DataType Types::GetInputDataType(size_t index) const {
    return Dtype(GetInputDesc(index));
}
ge::DataType Types::GetOutputDataType(size_t index) const {
    return Dtype(GetOutputDesc(index));
}
ge::DataType Types::GetOptionalInputDataType(size_t ir_index) const {
    return GetDynamicInputDataType(ir_index, 0);
}
ge::DataType Types::GetRequiredInputDataType(size_t ir_index) const {
    return GetDynamicInputDataType(ir_index, 0);
}
ge::DataType Types::GetDynamicInputDataType(size_t ir_index, size_t member) const {
    return Dtype(GetDynamicInputDesc(ir_index, member));
}

const StorageShape *Tile::GetInputShape(size_t index) const {
    return Shapes(GetInputTensor(index));
}
const StorageShape *Tile::GetOutputShape(size_t index) const {
    return Shapes(node_->outputs.At(index));
}
const StorageShape *Tile::GetOptionalInputShape(size_t ir_index) const {
    return GetDynamicInputShape(ir_index, 0);
}
const StorageShape *Tile::GetRequiredInputShape(size_t ir_index) const {
    return GetDynamicInputShape(ir_index, 0);
}
const StorageShape *Tile::GetDynamicInputShape(size_t ir_index, size_t member) const {
    return Shapes(GetDynamicInputTensor(ir_index, member));
}
fe::PlatFormInfos *Tile::GetPlatformInfo() const {
    return node_->platform;
}
const void *Tile::GetCompileInfo() const {
    return node_->compile_info;
}
int32_t Tile::GetDeterministic() const {
    return node_->deterministic ? 1 : 0;
}

ge::graphStatus Tile::SetTilingKey(uint64_t key) {
    return Set(node_->plan->key, key);
}
ge::graphStatus Tile::SetBlockDim(uint32_t blocks) {
    return Set(node_->plan->block_dim, blocks);
}
ge::graphStatus Tile::SetNeedAtomic(bool needed) {
    return Set(node_->plan->need_atomic, needed);
}
ge::graphStatus Tile::SetScheduleMode(uint32_t mode) {
    return Set(node_->plan->schedule_mode, mode);
}
ge::graphStatus Tile::SetLocalMemorySize(uint32_t bytes) {
    return Set(node_->plan->local_memory_bytes, bytes);
}
ge::graphStatus Tile::SetTilingCond(int32_t condition) {
    return Set(node_->plan->condition, condition);
}
uint64_t Tile::GetTilingKey() const {
    return node_->plan->key;
}
uint32_t Tile::GetBlockDim() const {
    return node_->plan->block_dim;
}
bool Tile::NeedAtomic() const {
    return node_->plan->need_atomic;
}
uint32_t Tile::GetScheduleMode() const {
    return node_->plan->schedule_mode;
}
uint32_t Tile::GetLocalMemorySize() const {
    return node_->plan->local_memory_bytes;
}
int32_t Tile::GetTilingCond() const {
    return node_->plan->condition;
}
size_t Tile::GetWorkspaceNum() const {
    return node_->plan->workspace_count;
}
TilingData *Tile::GetRawTilingData() {
    return &node_->plan->data;
}

ge::graphStatus Types::SetOutputDataType(size_t index, ge::DataType dtype) {
    Tensor *output = node_->outputs.At(index);
    if (output == nullptr) {
        return ge::GRAPH_FAILED;
    }
    output->SetDataType(dtype);
    return ge::GRAPH_SUCCESS;
}

size_t *Tile::GetWorkspaceSizes(size_t count) {
    if (count > Plan::kMaxWorkspaces) {
        return nullptr;
    }
    node_->plan->workspace_count = count;
    return node_->plan->workspaces;
}

void *Tile::Claim(size_t size) {
    if (size > Plan::kCapacity) {
        return nullptr;
    }
    GetRawTilingData()->SetDataSize(size);
    return GetRawTilingData()->GetData();
}

} // namespace gert
