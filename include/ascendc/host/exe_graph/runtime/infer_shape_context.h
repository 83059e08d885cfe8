// The contexts of InferShape, InferDataType and InferShapeRange.
#pragma once

#include "aivsim_host/refuse.h"
#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class InferShapeContext : public ExtendedKernelContext {
public:
    using ExtendedKernelContext::ExtendedKernelContext;

    const Shape *GetInputShape(size_t index) const;
    const Shape *GetOptionalInputShape(size_t ir_index) const;
    const Shape *GetRequiredInputShape(size_t ir_index) const;
    const Shape *GetDynamicInputShape(size_t ir_index, size_t member) const;
    Shape *GetOutputShape(size_t index);
};

// A tensor that is not there has DT_UNDEFINED.
class InferDataTypeContext : public ExtendedKernelContext {
public:
    using ExtendedKernelContext::ExtendedKernelContext;

    ge::DataType GetInputDataType(size_t index) const;
    ge::DataType GetOptionalInputDataType(size_t ir_index) const;
    ge::DataType GetRequiredInputDataType(size_t ir_index) const;
    ge::DataType GetDynamicInputDataType(size_t ir_index, size_t member) const;
    ge::DataType GetOutputDataType(size_t index) const;
    ge::graphStatus SetOutputDataType(size_t index, ge::DataType dtype);
};

template <typename T> class Range {
public:
    Range() = default;
    explicit Range(T *both) : min_(both), max_(both) {}
    Range(T *min, T *max) : min_(min), max_(max) {}

    T *GetMin() const { return min_; }
    T *GetMax() const { return max_; }
    void SetMin(T *min) { min_ = min; }
    void SetMax(T *max) { max_ = max; }

private:
    T *min_ = nullptr, *max_ = nullptr;
};
using TensorRange = Range<Tensor>;

// A case's shapes are known, so aivsim never calls InferShapeRange.
class InferShapeRangeContext : public ExtendedKernelContext {
public:
#define AIVSIM_HOST_REFUSED(Result, name)                             \
    template <typename... Indexes> Result name(Indexes...) const {    \
        aivsim::host::Refuse("gert::InferShapeRangeContext::" #name); \
    }
    AIVSIM_HOST_REFUSED(const Range<Shape> *, GetInputShapeRange)
    AIVSIM_HOST_REFUSED(const Range<Shape> *, GetOptionalInputShapeRange)
    AIVSIM_HOST_REFUSED(const Range<Shape> *, GetRequiredInputShapeRange)
    AIVSIM_HOST_REFUSED(const Range<Shape> *, GetDynamicInputShapeRange)
    AIVSIM_HOST_REFUSED(const TensorRange *, GetInputTensorRange)
    AIVSIM_HOST_REFUSED(const TensorRange *, GetOptionalInputTensorRange)
    AIVSIM_HOST_REFUSED(const TensorRange *, GetRequiredInputTensorRange)
    AIVSIM_HOST_REFUSED(const TensorRange *, GetDynamicInputTensorRange)
    AIVSIM_HOST_REFUSED(Range<Shape> *, GetOutputShapeRange)
#undef AIVSIM_HOST_REFUSED
};

} // namespace gert
