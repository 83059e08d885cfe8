// What a tiling function reads, and where it leaves its plan.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

// The bytes that the kernel gets.
class TilingData {
public:
    TilingData(void *data, size_t capacity) : data_(data), capacity_(capacity) {}

    void *GetData() { return data_; }
    const void *GetData() const { return data_; }
    size_t GetCapacity() const { return capacity_; }
    size_t GetDataSize() const { return size_; }
    void SetDataSize(size_t size) { size_ = size; }
    void *Expand(size_t bytes); // the added bytes, or null if there is no room

    template <typename T> ge::graphStatus Append(const T &value) { return Append(&value, 1); }
    template <typename T> ge::graphStatus Append(const T *values, size_t count) {
        return AppendBytes(values, count * sizeof(T));
    }

private:
    ge::graphStatus AppendBytes(const void *bytes, size_t size);

    void *data_;
    size_t capacity_, size_ = 0;
};

class TilingContext : public ExtendedKernelContext {
public:
    using ExtendedKernelContext::ExtendedKernelContext;

    const StorageShape *GetInputShape(size_t index) const;
    const StorageShape *GetOptionalInputShape(size_t ir_index) const;
    const StorageShape *GetRequiredInputShape(size_t ir_index) const;
    const StorageShape *GetDynamicInputShape(size_t ir_index, size_t member) const;
    const StorageShape *GetOutputShape(size_t index) const;

    // A case's tensors are contiguous, and these are the SDK's answers for such a tensor.
#define AIVSIM_HOST_CONTIGUOUS(Kind)                                                   \
    template <typename... Indexes> bool Kind##IsView(Indexes...) const {               \
        return false;                                                                  \
    }                                                                                  \
    template <typename... Indexes> int64_t Get##Kind##Offset(Indexes...) const {       \
        return -1;                                                                     \
    }                                                                                  \
    template <typename... Indexes> const Stride *Get##Kind##Stride(Indexes...) const { \
        return nullptr;                                                                \
    }
    AIVSIM_HOST_CONTIGUOUS(Input)
    AIVSIM_HOST_CONTIGUOUS(OptionalInput)
    AIVSIM_HOST_CONTIGUOUS(RequiredInput)
    AIVSIM_HOST_CONTIGUOUS(DynamicInput)
    AIVSIM_HOST_CONTIGUOUS(Output)
#undef AIVSIM_HOST_CONTIGUOUS

    fe::PlatFormInfos *GetPlatformInfo() const;
    const void *GetCompileInfo() const;
    template <typename T> const T *GetCompileInfo() const {
        return static_cast<const T *>(GetCompileInfo());
    }
    int32_t GetDeterministic() const;
    int32_t GetDeterministicLevel() const {
        return GetDeterministic();
    }

    ge::graphStatus SetTilingKey(uint64_t key);
    uint64_t GetTilingKey() const;
    ge::graphStatus SetBlockDim(uint32_t blocks);
    uint32_t GetBlockDim() const;
    ge::graphStatus SetSimdNumBlocks(uint32_t blocks) {
        return SetBlockDim(blocks);
    }
    uint32_t GetSimdNumBlocks() const {
        return GetBlockDim();
    }
    ge::graphStatus SetScheduleMode(uint32_t mode);
    uint32_t GetScheduleMode() const;
    ge::graphStatus SetLocalMemorySize(uint32_t bytes);
    uint32_t GetLocalMemorySize() const;
    ge::graphStatus SetDynUBufSize(uint32_t bytes) {
        return SetLocalMemorySize(bytes);
    }
    uint32_t GetDynUBufSize() const {
        return GetLocalMemorySize();
    }
    ge::graphStatus SetNeedAtomic(bool needed);
    bool NeedAtomic() const;
    ge::graphStatus SetTilingCond(int32_t condition);
    int32_t GetTilingCond() const;

    size_t *GetWorkspaceSizes(size_t count); // also sets how many there are
    size_t GetWorkspaceNum() const;
    TilingData *GetRawTilingData();
    template <typename T> T *GetTilingData() {
        return static_cast<T *>(Claim(sizeof(T)));
    }

private:
    void *Claim(size_t size);
};

} // namespace gert
