// A list of tensors, as 64-bit words in GM: the byte offset of a table of addresses, then for each
// tensor a word with its rank in the low half, and its dimensions.
#ifndef AIVSIM_ASCENDC_TENSOR_LIST_H
#define AIVSIM_ASCENDC_TENSOR_LIST_H

#include "ascendc/device/tensor.h"

namespace AscendC {

template <class T> class TensorDesc {
public:
    void SetShapeAddr(uint64_t *shape) {
        shape_ = shape;
    }
    uint64_t GetDim() const {
        return rank_;
    }
    uint64_t GetIndex() const {
        return index_;
    }
    uint64_t GetShape(uint32_t axis) const {
        return shape_[axis];
    }
    T *GetDataPtr() const {
        return data_;
    }

    // As on the device, the size that this sets is in bytes.
    GlobalTensor<T> GetDataObj() const {
        uint64_t bytes = sizeof(T);
        for (uint32_t axis = 0; axis < rank_; axis++) {
            bytes *= shape_[axis];
        }
        GlobalTensor<T> tensor;
        tensor.SetGlobalBuffer(data_, bytes);
        return tensor;
    }

private:
    friend class ListTensorDesc;

    uint32_t rank_ = 0, index_ = 0;
    uint64_t *shape_ = nullptr;
    T *data_ = nullptr;
};

// As on the device, every tensor is taken to have the rank of the first.
class ListTensorDesc {
public:
    ListTensorDesc() = default;
    ListTensorDesc(void *list, uint32_t = UINT32_MAX, uint32_t = UINT32_MAX) {
        Init(list);
    }

    void Init(void *list, uint32_t = UINT32_MAX, uint32_t = UINT32_MAX) {
        const auto *words = static_cast<const uint64_t *>(list);
        shapes_ = words + 1;
        addresses_ = words + words[0] / sizeof *words;
        rank_ = static_cast<uint32_t>(shapes_[0]);
        count_ = static_cast<uint32_t>(shapes_[0] >> 32);
        if (count_ == 0) {
            count_ = static_cast<uint32_t>(*(addresses_ - ShapeWords()) >> 32) + 1;
        }
    }
    uint32_t GetSize() const {
        return count_;
    }
    template <class T> T *GetDataPtr(uint32_t index) const {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the device has addresses as integers
        return reinterpret_cast<T *>(addresses_[index]);
    }
    template <class T> void GetDesc(TensorDesc<T> &desc, uint32_t index) const {
        if (rank_ > 0 && desc.shape_ == nullptr) {
            aiv_trap_fn(AIVSIM_AT, "GetDesc needs a TensorDesc that has had SetShapeAddr");
        }
        desc.rank_ = rank_;
        desc.index_ = index;
        desc.data_ = GetDataPtr<T>(index);
        for (uint32_t axis = 0; axis < rank_; axis++) {
            desc.shape_[axis] = shapes_[index * ShapeWords() + 1 + axis];
        }
    }

private:
    uint64_t ShapeWords() const {
        return rank_ == 0 ? 2 : uint64_t{rank_} + 1;
    }

    const uint64_t *shapes_ = nullptr, *addresses_ = nullptr;
    uint32_t rank_ = 0, count_ = 0;
};

} // namespace AscendC

#endif
