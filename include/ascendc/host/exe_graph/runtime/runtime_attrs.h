// A call's attributes, by their place in the OpDef. As in the SDK, no getter checks the type.
#pragma once

#include "exe_graph/runtime/continuous_vector.h"

namespace aivsim::host {
struct Node;
}

namespace gert {

class RuntimeAttrs {
public:
    explicit RuntimeAttrs(const aivsim::host::Node &node) : node_(&node) {}

    size_t GetAttrNum() const;
    template <typename T> const T *GetAttrPointer(size_t index) const {
        return static_cast<const T *>(At(index));
    }
    const bool *GetBool(size_t index) const { return GetAttrPointer<bool>(index); }
    const int64_t *GetInt(size_t index) const { return GetAttrPointer<int64_t>(index); }
    const float *GetFloat(size_t index) const { return GetAttrPointer<float>(index); }
    const char *GetStr(size_t index) const { return GetAttrPointer<char>(index); }
    const TypedContinuousVector<int64_t> *GetListInt(size_t index) const {
        return GetAttrPointer<TypedContinuousVector<int64_t>>(index);
    }
    const TypedContinuousVector<float> *GetListFloat(size_t index) const {
        return GetAttrPointer<TypedContinuousVector<float>>(index);
    }
    const ContinuousVectorVector *GetListListInt(size_t index) const {
        return GetAttrPointer<ContinuousVectorVector>(index);
    }

private:
    const void *At(size_t index) const; // null past the last one

    const aivsim::host::Node *node_;
};

} // namespace gert
