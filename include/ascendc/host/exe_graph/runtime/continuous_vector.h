// A list whose elements follow it in memory: the form of a list attribute.
#pragma once

#include "graph/ge_error_codes.h"

#include <cstddef>
#include <memory>
#include <vector>

namespace gert {

class ContinuousVector {
public:
    ContinuousVector(const ContinuousVector &) = delete;
    ContinuousVector &operator=(const ContinuousVector &) = delete;

    // The bytes of an empty list.
    template <typename T> static std::unique_ptr<uint8_t[]> Create(size_t capacity) {
        return Allocate(capacity, sizeof(T));
    }

    size_t GetSize() const { return size_; }
    size_t GetCapacity() const { return capacity_; }
    ge::graphStatus SetSize(size_t size);
    const void *GetData() const { return this + 1; }
    void *MutableData() { return this + 1; }

private:
    explicit ContinuousVector(size_t capacity) : capacity_(capacity) {}
    static std::unique_ptr<uint8_t[]> Allocate(size_t capacity, size_t element_size);

    size_t capacity_, size_ = 0;
};

template <typename T> class TypedContinuousVector : public ContinuousVector {
public:
    const T *GetData() const { return static_cast<const T *>(ContinuousVector::GetData()); }
    T *MutableData() { return static_cast<T *>(ContinuousVector::MutableData()); }
};

class ContinuousVectorVector {
public:
    explicit ContinuousVectorVector(std::vector<const ContinuousVector *> rows)
        : rows_(std::move(rows)) {}

    size_t GetSize() const { return rows_.size(); }
    const ContinuousVector *Get(size_t row) const {
        return row < rows_.size() ? rows_[row] : nullptr;
    }

private:
    std::vector<const ContinuousVector *> rows_;
};

} // namespace gert
