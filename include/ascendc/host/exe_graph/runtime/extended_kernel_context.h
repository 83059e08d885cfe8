// What all contexts share.
//
// There are two ways to number tensors. `index` counts those that are present: each member of a
// list takes a place, and an absent optional tensor takes none. `ir_index` counts the OpDef's
// declarations. A getter gives null for a tensor that is not there.
#pragma once

#include "exe_graph/runtime/runtime_attrs.h"
#include "exe_graph/runtime/tensor.h"

namespace fe {
class PlatFormInfos;
}

namespace gert {

// The run of present tensors that one declaration stands for.
class AnchorInstanceInfo {
public:
    AnchorInstanceInfo(size_t start, size_t count) : start_(start), count_(count) {}
    size_t GetInstanceStart() const { return start_; }
    size_t GetInstanceNum() const { return count_; }

private:
    size_t start_, count_;
};

class ComputeNodeInfo {
public:
    explicit ComputeNodeInfo(const aivsim::host::Node &node) : node_(&node) {}

    const char *GetNodeType() const;
    const char *GetNodeName() const;
    size_t GetInputsNum() const;
    size_t GetOutputsNum() const;
    size_t GetIrInputsNum() const;
    size_t GetIrOutputsNum() const;
    const AnchorInstanceInfo *GetInputInstanceInfo(size_t ir_index) const;
    const AnchorInstanceInfo *GetOutputInstanceInfo(size_t ir_index) const;
    const CompileTimeTensorDesc *GetInputTdInfo(size_t index) const;
    const CompileTimeTensorDesc *GetOutputTdInfo(size_t index) const;
    CompileTimeTensorDesc *MutableOutputTdInfo(size_t index) const;
    const RuntimeAttrs *GetAttrs() const;

private:
    const aivsim::host::Node *node_;
};

class ExtendedKernelContext {
public:
    explicit ExtendedKernelContext(aivsim::host::Node &node) : node_(&node) {}

    const ComputeNodeInfo *GetComputeNodeInfo() const;
    const char *GetNodeType() const;
    const char *GetNodeName() const;
    const RuntimeAttrs *GetAttrs() const;
    size_t GetComputeNodeInputNum() const;
    size_t GetComputeNodeOutputNum() const;
    const AnchorInstanceInfo *GetIrInputInstanceInfo(size_t ir_index) const;
    const AnchorInstanceInfo *GetIrOutputInstanceInfo(size_t ir_index) const;

    const CompileTimeTensorDesc *GetInputDesc(size_t index) const;
    const CompileTimeTensorDesc *GetOutputDesc(size_t index) const;
    const CompileTimeTensorDesc *GetOptionalInputDesc(size_t ir_index) const;
    const CompileTimeTensorDesc *GetRequiredInputDesc(size_t ir_index) const;
    const CompileTimeTensorDesc *GetDynamicInputDesc(size_t ir_index, size_t member) const;

    const Tensor *GetInputTensor(size_t index) const;
    const Tensor *GetOptionalInputTensor(size_t ir_index) const;
    const Tensor *GetRequiredInputTensor(size_t ir_index) const;
    const Tensor *GetDynamicInputTensor(size_t ir_index, size_t member) const;

protected:
    aivsim::host::Node *node_;
};

// The SDK passes a TilingParse function either name for its context.
class TilingParseContext : public ExtendedKernelContext {
public:
    using ExtendedKernelContext::ExtendedKernelContext;

    fe::PlatFormInfos *GetPlatformInfo() const;
    const char *GetCompiledJson() const;
    template <typename T> T *GetCompiledInfo() { return static_cast<T *>(CompileInfo()); }

private:
    void *CompileInfo() const;
};
using KernelContext = TilingParseContext;

} // namespace gert
