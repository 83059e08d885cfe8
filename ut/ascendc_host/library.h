// The host library that is built from operators/, and calls of its operators.
#pragma once

#include "graph/types.h"
#include "tiling/ascendc/bridge.h"

#include <criterion/criterion.h>

#include <algorithm>
#include <cstring>
#include <dlfcn.h>

class Library {
public:
    explicit Library(const char *folder = UT_OPERATORS "/own")
        : handle_(dlopen(UT_HOST_LIBRARY, RTLD_NOW)) {
        cr_assert(handle_ != nullptr, "%s", dlerror());
        bridge_ =
            reinterpret_cast<host_bridge_function *>(dlsym(handle_, AIV_HOST_BRIDGE_SYMBOL))();
        bridge_->prefer_folder(folder);
    }
    Library(const Library &) = delete;
    Library &operator=(const Library &) = delete;
    ~Library() {
        dlclose(handle_);
    }

    const host_bridge *operator->() const {
        return bridge_;
    }

private:
    void *handle_;
    const host_bridge *bridge_;
};

inline host_tensor Tensor(ge::DataType dtype, std::initializer_list<int64_t> dims,
                          const void *data = nullptr) {
    host_tensor tensor = {dtype, ge::FORMAT_ND, dims.size(), {}, data, nullptr};
    std::copy(dims.begin(), dims.end(), tensor.dims);
    return tensor;
}

inline bool Contains(const char *text, const char *part) {
    return text != nullptr && strstr(text, part) != nullptr;
}
