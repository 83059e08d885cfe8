// LocalTensor and GlobalTensor. Each holds a view, so a stray index is still held to its buffer.
#ifndef AIVSIM_ASCENDC_TENSOR_H
#define AIVSIM_ASCENDC_TENSOR_H

#include "ascendc/device/views.h"

namespace aivsim {

// The right side of `dst = a + b`, and of `dst = a < b`.
struct LaneExpression {
    aiv_binary_op *instruction;
    aiv_local left, right;
};

struct ComparisonExpression {
    aiv_cmp_mode mode;
    aiv_local left, right;
    uint32_t count;
};

inline void divide_by_default(aiv_core *core, aiv_where where, aiv_local dst, aiv_local left,
                              aiv_local right, int64_t count) {
    aiv_div_fn(core, where, dst, left, right, count, {AIV_INTRINSIC, nullptr});
}

} // namespace aivsim

namespace AscendC {
template <class T> class LocalTensor;
template <class T> class GlobalTensor;
} // namespace AscendC

namespace aivsim {

// A tensor as the operand of an instruction that only moves its elements.
template <class T> AIVSIM_STEP aiv_local moved(const AscendC::LocalTensor<T> &tensor) {
    return {aiv_view_as(tensor.view_, kMovedDtype<T>)};
}

template <class T> AIVSIM_STEP aiv_global moved(const AscendC::GlobalTensor<T> &tensor) {
    return {aiv_view_as(tensor.view_, kMovedDtype<T>)};
}

// A tensor as the operand of an instruction that computes with its elements.
template <class T> AIVSIM_STEP aiv_local computed(const AscendC::LocalTensor<T> &tensor) {
    static_assert(kIsComputable<T>, "aivsim does not support arithmetic on this element type");
    return {aiv_view_as(tensor.view_, kDtype<T>)};
}

} // namespace aivsim

namespace AscendC {

struct ShapeInfo {
    ShapeInfo() = default;
    ShapeInfo(uint8_t rank, const uint32_t *sizes, DataFormat format = DataFormat::ND)
        : ShapeInfo(rank, sizes, rank, sizes, format) {}
    ShapeInfo(uint8_t rank, const uint32_t *sizes, uint8_t originalRank, const uint32_t *original,
              DataFormat format)
        : shapeDim(rank), originalShapeDim(originalRank), dataFormat(format) {
        for (int axis = 0; axis < kMostAxes; axis++) {
            shape[axis] = axis < rank ? sizes[axis] : 0;
            originalShape[axis] = axis < originalRank ? original[axis] : 0;
        }
    }

    // A kernel may define K_MAX_SHAPE_DIM as 0, to save space on the device.
    static constexpr int kMostAxes = 8;

    uint8_t shapeDim = 0, originalShapeDim = 0;
    uint32_t shape[kMostAxes] = {}, originalShape[kMostAxes] = {};
    DataFormat dataFormat = DataFormat::ND;
};

#define AIVSIM_TENSOR_OPERATOR(op, instruction)                                 \
    aivsim::LaneExpression operator op(const LocalTensor &right) const {        \
        return {instruction, aivsim::computed(*this), aivsim::computed(right)}; \
    }
#define AIVSIM_TENSOR_COMPARISON(op, mode)                                          \
    aivsim::ComparisonExpression operator op(const LocalTensor &right) const {      \
        return {mode, aivsim::computed(*this), aivsim::computed(right), GetSize()}; \
    }

template <class T> class LocalTensor : public aivsim::LocalBytes {
public:
    using PrimType = T;

    LocalTensor() = default;
    AIVSIM_STEP explicit LocalTensor(const aivsim::LocalBytes &bytes) : LocalBytes(bytes) {}
    AIVSIM_CALL LocalTensor(TPosition position, uint32_t address, uint32_t size)
        : LocalBytes{{}, aivsim::bytes_of<T>(size), position} {
        if (!aivsim::is_in_ub(position)) {
            aiv_refuse_call_fn(AIVSIM_AT, "the cube unit");
        }
        view_ = aiv_local_at_address_fn(AIVSIM_AT, nullptr, aivsim::kMovedDtype<T>, address, bytes_)
                    .view;
    }

    AIVSIM_STEP LocalTensor operator[](uint32_t offset) const {
        return LocalTensor(aivsim::skip_local_bytes(*this, aivsim::bytes_of<T>(offset)));
    }
    template <class U> AIVSIM_STEP LocalTensor<U> ReinterpretCast() const {
        return LocalTensor<U>(static_cast<const LocalBytes &>(*this));
    }
    template <class U> void SetAddrWithOffset(const LocalTensor<U> &src, uint32_t offset) {
        *this = src[offset].template ReinterpretCast<T>();
    }

    uint64_t GetPhyAddr(uint32_t offset = 0) const {
        return aivsim::local_address((*this)[offset]);
    }
    T &operator()(uint32_t offset) const {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the device has addresses as integers
        return *reinterpret_cast<T *>(GetPhyAddr(offset));
    }
    AIVSIM_STEP T GetValue(uint32_t index) const {
        return aivsim::get_element<T>(view_, index);
    }
    template <class U> AIVSIM_STEP void SetValue(uint32_t index, U value) const {
        aivsim::set_element(view_, index, static_cast<T>(value));
    }

    uint32_t GetSize() const {
        return static_cast<uint32_t>(int64_t{bytes_} * 8 / aivsim::kBits<T>);
    }
    uint32_t GetLength() const {
        return bytes_;
    }
    void SetSize(uint32_t size) {
        bytes_ = aivsim::bytes_of<T>(size);
    }
    void SetBufferLen(uint32_t bytes) {
        bytes_ = bytes;
    }
    int32_t GetPosition() const {
        return static_cast<int32_t>(position_);
    }

    AIVSIM_TENSOR_OPERATOR(+, aiv_add_fn)
    AIVSIM_TENSOR_OPERATOR(-, aiv_sub_fn)
    AIVSIM_TENSOR_OPERATOR(*, aiv_mul_fn)
    AIVSIM_TENSOR_OPERATOR(/, aivsim::divide_by_default)
    AIVSIM_TENSOR_OPERATOR(&, aiv_and_fn)
    AIVSIM_TENSOR_OPERATOR(|, aiv_or_fn)
    AIVSIM_TENSOR_COMPARISON(<, AIV_CMP_LT)
    AIVSIM_TENSOR_COMPARISON(>, AIV_CMP_GT)
    AIVSIM_TENSOR_COMPARISON(==, AIV_CMP_EQ)
    AIVSIM_TENSOR_COMPARISON(<=, AIV_CMP_LE)
    AIVSIM_TENSOR_COMPARISON(>=, AIV_CMP_GE)
    AIVSIM_TENSOR_COMPARISON(!=, AIV_CMP_NE)

    AIVSIM_CALL void operator=(const aivsim::LaneExpression &value) {
        value.instruction(AIVSIM_AT, aivsim::computed(*this), value.left, value.right, GetSize());
    }
    AIVSIM_CALL void operator=(const aivsim::ComparisonExpression &value) {
        aiv_compare_fn(AIVSIM_AT, aivsim::moved(*this), value.left, value.right, value.mode,
                       value.count);
    }

    AIVSIM_REFUSED("SetUserTag") void SetUserTag(int32_t);
    AIVSIM_REFUSED("GetUserTag") int32_t GetUserTag() const;
    // Nothing can read it back: each call of aivsim takes the shape from its other arguments.
    void SetShapeInfo(const ShapeInfo &) {}
    AIVSIM_REFUSED("GetShapeInfo") ShapeInfo GetShapeInfo() const;
};

#undef AIVSIM_TENSOR_OPERATOR
#undef AIVSIM_TENSOR_COMPARISON

template <class T> class GlobalTensor {
public:
    using PrimType = T;

    AIVSIM_CALL void SetGlobalBuffer(T *buffer, uint64_t size = 0) {
        view_ = aiv_view_of_address(aiv_current_core(), buffer, AIV_UINT8);
        size_ = size;
    }

    AIVSIM_STEP GlobalTensor operator[](uint64_t offset) const {
        return {aivsim::skip_global_elements(view_, aivsim::kBits<T>, offset), size_};
    }
    template <class U> GlobalTensor<U> ReinterpretCast() const {
        return {view_, size_ * aivsim::kBits<T> / aivsim::kBits<U>};
    }

    AIVSIM_CALL T *GetPhyAddr(uint64_t offset = 0) const {
        return static_cast<T *>(aiv_address_of(aiv_current_core(), (*this)[offset].view_));
    }
    T &operator()(uint64_t offset) const {
        return *GetPhyAddr(offset);
    }
    AIVSIM_STEP T GetValue(uint64_t offset) const {
        return aivsim::get_element<T>(view_, offset);
    }
    AIVSIM_STEP void SetValue(uint64_t offset, T value) const {
        aivsim::set_element(view_, offset, value);
    }
    uint64_t GetSize() const {
        return size_;
    }

    // A hint, which changes no result.
    template <CacheRwMode = CacheRwMode::RW> void SetL2CacheHint(CacheMode) {}

    AIVSIM_REFUSED("SetShapeInfo") void SetShapeInfo(const ShapeInfo &);
    AIVSIM_REFUSED("GetShapeInfo") ShapeInfo GetShapeInfo() const;

    GlobalTensor() = default;
    AIVSIM_STEP GlobalTensor(aiv_view view, uint64_t size) : view_(view), size_(size) {}

    aiv_view view_ = {};
    uint64_t size_ = 0;
};

} // namespace AscendC

#endif
