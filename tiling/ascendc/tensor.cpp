// Shapes, tensors and the other values that the contexts hand out.
#include "graph/tensor.h"
#include "exe_graph/runtime/tiling_context.h"

#include <algorithm>

namespace aivsim::host {

Dims::Dims(std::initializer_list<int64_t> values) {
    if (values.size() <= kMaxDimNum) {
        std::copy(values.begin(), values.end(), values_);
        rank_ = values.size();
    }
}

bool Dims::operator==(const Dims &other) const {
    return rank_ == other.rank_ &&
           std::equal(values_, values_ + std::min(rank_, kMaxDimNum), other.values_);
}

int64_t Dims::Get(size_t index) const {
    return index < kMaxDimNum ? values_[index] : kInvalidDimValue;
}

void Dims::Set(size_t index, int64_t value) {
    if (index < kMaxDimNum) {
        values_[index] = value;
        rank_ = std::max(rank_, index);
    }
}

void Dims::Append(int64_t value) {
    if (rank_ < kMaxDimNum) {
        values_[rank_++] = value;
    }
}

} // namespace aivsim::host

namespace gert {

Shape &Shape::AppendDim(int64_t size) {
    Append(size);
    return *this;
}

int64_t Shape::GetShapeSize() const {
    int64_t product = 1;
    for (size_t i = 0; i < GetDimNum(); i++) {
        if (i == kMaxDimNum || ge::MulOverflow(product, GetDim(i), product)) {
            return kInvalidDimValue;
        }
    }
    return product;
}

Stride &Stride::AppendStride(int64_t stride) {
    Append(stride);
    return *this;
}

Tensor::Tensor(const StorageShape &shape, const StorageFormat &format, ge::DataType dtype)
    : Tensor(shape, format, kOnDeviceHbm, dtype, nullptr) {}

Tensor::Tensor(const StorageShape &shape, const StorageFormat &format, TensorPlacement placement,
               ge::DataType dtype, TensorAddress data)
    : shape_(shape), placement_(placement), data_(data) {
    SetDataType(dtype);
    MutableFormat() = format;
}

size_t Tensor::GetSize() const {
    int64_t bytes = ge::GetSizeInBytes(GetShapeSize(), GetDataType());
    return bytes < 0 ? 0 : static_cast<size_t>(bytes);
}

std::unique_ptr<uint8_t[]> ContinuousVector::Allocate(size_t capacity, size_t element_size) {
    size_t size = 0;
    if (ge::MulOverflow(capacity, element_size, size) ||
        ge::AddOverflow(size, sizeof(ContinuousVector), size)) {
        return nullptr;
    }
    auto bytes = std::make_unique<uint8_t[]>(size);
    new (bytes.get()) ContinuousVector(capacity);
    return bytes;
}

ge::graphStatus ContinuousVector::SetSize(size_t size) {
    if (size > capacity_) {
        return ge::GRAPH_FAILED;
    }
    size_ = size;
    return ge::GRAPH_SUCCESS;
}

void *TilingData::Expand(size_t bytes) {
    if (size_ > capacity_ || bytes > capacity_ - size_) {
        return nullptr;
    }
    void *added = static_cast<char *>(data_) + size_;
    size_ += bytes;
    return added;
}

ge::graphStatus TilingData::AppendBytes(const void *bytes, size_t size) {
    void *added = Expand(size);
    if (added == nullptr) {
        return ge::GRAPH_FAILED;
    }
    std::copy_n(static_cast<const char *>(bytes), size, static_cast<char *>(added));
    return ge::GRAPH_SUCCESS;
}

} // namespace gert

namespace ge {

Shape::Shape(const std::vector<int64_t> &dims) {
    dims_ = dims;
}

size_t Shape::GetDimNum() const {
    return std::count(dims_.begin(), dims_.end(), UNKNOWN_DIM_NUM) > 0 ? 0 : dims_.size();
}

int64_t Shape::GetDim(size_t index) const {
    return index < dims_.size() ? dims_[index] : 0;
}

int64_t Shape::GetShapeSize() const {
    int64_t product = dims_.empty() ? 0 : 1;
    for (int64_t size : dims_) {
        if (size < 0) {
            return UNKNOWN_DIM;
        }
        if (MulOverflow(product, size, product)) {
            return 0;
        }
    }
    return product;
}

graphStatus Shape::SetDim(size_t index, int64_t size) {
    if (index >= dims_.size()) {
        return GRAPH_FAILED;
    }
    dims_[index] = size;
    return GRAPH_SUCCESS;
}

} // namespace ge
