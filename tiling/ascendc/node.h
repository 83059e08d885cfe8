// One call of an operator: what every context reads and writes.
#pragma once

#include "tiling/ascendc/definition.h"

namespace aivsim::host {

// A call's inputs, or its outputs.
struct Tensors {
    std::vector<gert::Tensor> present;
    std::vector<gert::AnchorInstanceInfo> declared;

    gert::Tensor *At(size_t index) {
        return index < present.size() ? &present[index] : nullptr;
    }
    const gert::AnchorInstanceInfo *Declared(size_t ir_index) const {
        return ir_index < declared.size() ? &declared[ir_index] : nullptr;
    }
    gert::Tensor *Member(size_t ir_index, size_t member);
};

// What a tiling function decides.
struct Plan {
    static constexpr size_t kCapacity = 128 << 10, kMaxWorkspaces = 16;

    uint64_t key = 0;
    uint32_t block_dim = 0, schedule_mode = 0, local_memory_bytes = 0;
    int32_t condition = 0;
    bool need_atomic = false;
    size_t workspace_count = 0;
    size_t workspaces[kMaxWorkspaces] = {};
    alignas(64) uint8_t bytes[kCapacity] = {};
    gert::TilingData data{bytes, kCapacity};
};

enum class Step { kInference, kTiling };

struct Node {
    // Throws a Failure if the call does not fit the definition.
    Node(const Definition &def, const host_call &call, Step step);
    Node(const Node &) = delete;
    Node &operator=(const Node &) = delete;

    const Definition &definition;
    bool deterministic;
    fe::PlatFormInfos *platform;
    mutable Tensors inputs, outputs;
    std::vector<std::shared_ptr<const void>> attrs;
    void *compile_info = nullptr;
    Plan *plan = nullptr;
    gert::ComputeNodeInfo info{*this};
    gert::RuntimeAttrs attr_reader{*this};
};

} // namespace aivsim::host
