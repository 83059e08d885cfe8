// How a kernel reads its tiling data and its tiling key.
#ifndef AIVSIM_ASCENDC_TILING_H
#define AIVSIM_ASCENDC_TILING_H

#include "ascendc/device/per_core.h"

enum KernelMetaType : uint8_t {
    KERNEL_TYPE_AIV_ONLY,
    KERNEL_TYPE_AIC_ONLY,
    KERNEL_TYPE_MIX_AIV_1_0,
    KERNEL_TYPE_MIX_AIC_1_0,
    KERNEL_TYPE_MIX_AIC_1_1,
    KERNEL_TYPE_MIX_AIC_1_2,
    KERNEL_TYPE_AICORE,
    KERNEL_TYPE_VECTORCORE,
    KERNEL_TYPE_MIX_AICORE,
    KERNEL_TYPE_MIX_VECTOR_CORE,
    KERNEL_TYPE_MAX
};

// These only inform the build.
#ifndef KERNEL_TASK_TYPE_DEFAULT
#define KERNEL_TASK_TYPE_DEFAULT(type)
#endif
#define KERNEL_TASK_TYPE(key, type)
#define REGISTER_TILING_FOR_TILINGKEY(condition, ...)
#define REGISTER_NONE_TILING
#define ENABLE_DETERMINISTIC()

// The type that GET_TILING_DATA takes, unless the build defines the macro AIVSIM_TILING_TYPE.
#define REGISTER_TILING_DEFAULT(...) using AivsimDefaultTiling [[maybe_unused]] = __VA_ARGS__

// What those two names mean until they are defined.
struct TilingTypeIsNotRegistered;
#ifndef AIVSIM_TILING_TYPE
using AIVSIM_TILING_TYPE = TilingTypeIsNotRegistered;
#endif
using AivsimDefaultTiling = TilingTypeIsNotRegistered;

namespace aivsim {

template <class Chosen, class Registered>
using TilingType =
    std::conditional_t<std::is_same_v<Chosen, TilingTypeIsNotRegistered>, Registered, Chosen>;

// Not a checked read: kernels often read a struct that is larger than this key's data.
AIVSIM_CALL void copy_tiling(void *to, const void *from, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        static_cast<char *>(to)[i] = static_cast<const volatile char *>(from)[i];
    }
}

} // namespace aivsim

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and new names
#define GET_TILING_DATA_WITH_STRUCT(type, name, address) \
    type name;                                           \
    ::aivsim::copy_tiling(&name, address, sizeof(name));
#define __tiling_data_ptr__ const
#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, address) type *name = (type *)(address);
#define GET_TILING_DATA_MEMBER(type, member, name, address) \
    decltype(type::member) name;                            \
    ::aivsim::copy_tiling(&name, &((const type *)(address))->member, sizeof(name));
#define COPY_TILING_WITH_STRUCT(type, source, name)       \
    GET_TILING_DATA_WITH_STRUCT(type, name##Copy, source) \
    const type *name = &name##Copy;
#define COPY_TILING_WITH_ARRAY(type, count, source, name)          \
    type name##Copy[count];                                        \
    ::aivsim::copy_tiling(name##Copy, source, sizeof(name##Copy)); \
    const type(*name)[count] = &name##Copy;
#define GET_TILING_DATA(name, address)                                  \
    ::aivsim::TilingType<AIVSIM_TILING_TYPE, AivsimDefaultTiling> name; \
    ::aivsim::copy_tiling(&name, address, sizeof(name));
// NOLINTEND(bugprone-macro-parentheses)

// The cast is there so that #if rejects this, where it would take a bare name for 0.
#ifndef TILING_KEY_VAR
#define TILING_KEY_VAR (static_cast<uint64_t>(::g_tilingKey))
#endif
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#define TILING_KEY_LIST(...) (::aivsim::is_key_among(TILING_KEY_VAR, __VA_ARGS__))

namespace aivsim {

template <class... Keys> constexpr bool is_key_among(uint64_t key, Keys... keys) {
    return ((key == static_cast<uint64_t>(keys)) || ...);
}

} // namespace aivsim

#endif
