// Shapes and strides, of up to 25 dimensions.
#pragma once

#include "utils/extern_math_util.h"

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace aivsim::host {

class Dims {
public:
    static constexpr size_t kMaxDimNum = 25;
    static constexpr int64_t kInvalidDimValue = INT64_MIN;

    Dims() = default;
    Dims(std::initializer_list<int64_t> values);

    size_t GetDimNum() const { return rank_; }
    void SetDimNum(size_t rank) { rank_ = rank; }
    int64_t &operator[](size_t index) { return values_[index]; }
    const int64_t &operator[](size_t index) const { return values_[index]; }
    bool operator==(const Dims &other) const;
    bool operator!=(const Dims &other) const { return !(*this == other); }

protected:
    int64_t Get(size_t index) const;
    void Set(size_t index, int64_t value);
    void Append(int64_t value);

private:
    size_t rank_ = 0;
    int64_t values_[kMaxDimNum] = {};
};

} // namespace aivsim::host

namespace gert {

struct Shape : aivsim::host::Dims {
    Shape() = default;
    Shape(std::initializer_list<int64_t> sizes) : Dims(sizes) {}

    // As in the SDK, GetDim does not look at the rank, and SetDim raises it only to `index`.
    int64_t GetDim(size_t index) const { return Get(index); }
    void SetDim(size_t index, int64_t size) { Set(index, size); }
    Shape &AppendDim(int64_t size);
    int64_t GetShapeSize() const; // 1 for rank 0; kInvalidDimValue on overflow
    bool IsScalar() const { return GetDimNum() == 0; }
    void SetScalar() { SetDimNum(0); }
};

struct Stride : aivsim::host::Dims {
    Stride() = default;
    Stride(std::initializer_list<int64_t> strides) : Dims(strides) {}

    int64_t GetStride(size_t index) const { return Get(index); }
    void SetStride(size_t index, int64_t stride) { Set(index, stride); }
    Stride &AppendStride(int64_t stride);
};

} // namespace gert
