// The core's place in the launch, the workspace, and scalar atomics.
#ifndef AIVSIM_ASCENDC_SYSTEM_H
#define AIVSIM_ASCENDC_SYSTEM_H

#include "ascendc/device/tensor.h"

inline uint8_t *GetSysWorkSpacePtr() {
    return static_cast<uint8_t *>(aivsim::core_state.call->system_workspace);
}

namespace AscendC {

using ::GetSysWorkSpacePtr;

AIVSIM_CALL int64_t GetBlockIdx() {
    return aiv_get_block_idx(aiv_current_core());
}
AIVSIM_CALL int64_t GetBlockNum() {
    return ::block_num;
}
inline int64_t GetSubBlockNum() {
    return aivsim::core_state.cores_per_block;
}
inline int64_t GetSubBlockIdx() {
    return GetBlockIdx() % GetSubBlockNum();
}
inline int64_t GetTaskRatio() {
    return GetSubBlockNum();
}
inline int64_t GetTaskRation() {
    return GetSubBlockNum();
}

constexpr int16_t GetDataBlockSizeInBytes() {
    return ONE_BLK_SIZE;
}
constexpr uint32_t GetUBSizeInBytes() {
    return __NPU_ARCH__ == 3510 ? TOTAL_UB_SIZE : 0;
}
constexpr uint32_t GetVecLen() {
    return __NPU_ARCH__ == 3510 ? 256 : 0;
}

// As on the device, the launch has fixed the workspace, whatever these are given.
inline uint8_t *GetUserWorkspace(uint8_t *workspace) {
    // A program's own launch fixes none. The system has the first 16 MiB, except in a CPU test.
    void *const fixed = aivsim::core_state.call->user_workspace;
#ifdef ASCENDC_CPU_DEBUG
    constexpr size_t reserved = 0;
#else
    constexpr size_t reserved = 16 << 20;
#endif
    return fixed != nullptr ? static_cast<uint8_t *>(fixed) : workspace + reserved;
}
inline void SetSysWorkspace(uint8_t *) {}

// Hints, which change no result.
inline void SetSysWorkspaceForce(uint8_t *) {}
inline void ICachePreLoad(int64_t) {}
#define PRELOAD(length) ::AscendC::ICachePreLoad(length)
template <class T> void DataCachePreload(const GlobalTensor<uint64_t> &, T) {}
template <class T> void OOMCheckAddrRange(const T *, uint64_t) {}
template <pipe_t = PIPE_MTE3, pipe_t = PIPE_MTE3> void SetNextTaskStart() {}
inline void MetricsProfStart() {}
inline void MetricsProfStop() {}
inline void WaitPreTaskEnd() {}

template <int8_t kFirst, int8_t kLast> AIVSIM_CALL void SetCtrlSpr(int64_t value) {
    aiv_set_ctrl_fn(AIVSIM_AT, kFirst, kLast, value);
}

template <int8_t kFirst, int8_t kLast> AIVSIM_CALL int64_t GetCtrlSpr() {
    return aiv_get_ctrl_fn(AIVSIM_AT, kFirst, kLast);
}

// To the documented defaults, in which only bit 60 is set.
template <int8_t kFirst, int8_t kLast> AIVSIM_CALL void ResetCtrlSpr() {
    const uint64_t defaults = uint64_t{1} << AIV_CTRL_IS_GLOBAL;
    aiv_set_ctrl_fn(AIVSIM_AT, kFirst, kLast,
                    static_cast<int64_t>(defaults << (63 - kLast) >> (63 - kLast + kFirst)));
}

// Each is its bit of the control register.
enum class SaturationMode : uint8_t {
    FLOAT = AIV_CTRL_KEEPS_INFINITY,
    FLOAT8 = AIV_CTRL_FLOAT8_KEEPS_NAN,
    INT = AIV_CTRL_INTEGERS_SATURATE,
    CAST = AIV_CTRL_CASTS_WRAP
};

template <SaturationMode kMode> AIVSIM_CALL void SetSaturationFlag(bool saturates) {
    constexpr auto bit = static_cast<int64_t>(kMode);
    aiv_set_ctrl_fn(AIVSIM_AT, bit, bit, saturates == (kMode == SaturationMode::INT));
}

template <SaturationMode kMode> AIVSIM_CALL bool GetSaturationFlag() {
    constexpr auto bit = static_cast<int64_t>(kMode);
    return (aiv_get_ctrl_fn(AIVSIM_AT, bit, bit) != 0) == (kMode == SaturationMode::INT);
}

AIVSIM_CALL int64_t GetSystemCycle() {
    return aiv_get_system_cycle_fn(AIVSIM_AT);
}

} // namespace AscendC

namespace aivsim {

template <class T>
AIVSIM_CALL T run_atomic(aiv_scalar_atomic kind, T *address, T value, T expected = T{}) {
    const aiv_global target = {aiv_view_of_address(aiv_current_core(), address, kMovedDtype<T>)};
    return scalar_from_bits<T>(
        aiv_atomic_fn(AIVSIM_AT, kind, target, scalar_bits(value), scalar_bits(expected)));
}

} // namespace aivsim

namespace AscendC {

#define AIVSIM_ATOMIC(name, kind)                                       \
    template <class T> T name(T *address, aivsim::Converted<T> value) { \
        return aivsim::run_atomic(kind, address, value);                \
    }

AIVSIM_ATOMIC(AtomicAdd, AIV_SCALAR_ATOMIC_ADD)
AIVSIM_ATOMIC(AtomicMax, AIV_SCALAR_ATOMIC_MAX)
AIVSIM_ATOMIC(AtomicMin, AIV_SCALAR_ATOMIC_MIN)
AIVSIM_ATOMIC(AtomicExch, AIV_SCALAR_ATOMIC_EXCH)

#undef AIVSIM_ATOMIC

template <class T>
T AtomicCas(T *address, aivsim::Converted<T> expected, aivsim::Converted<T> value) {
    return aivsim::run_atomic(AIV_SCALAR_ATOMIC_CAS, address, value, expected);
}

template <class T> AIVSIM_CALL T ReadGmByPassDCache(const T *address) {
    const aiv_global source = {
        aiv_view_of_address(aiv_current_core(), address, aivsim::kMovedDtype<T>)};
    return aivsim::scalar_from_bits<T>(aiv_read_uncached_fn(AIVSIM_AT, source));
}

template <class T> AIVSIM_CALL void WriteGmByPassDCache(T *address, aivsim::Converted<T> value) {
    const aiv_global target = {
        aiv_view_of_address(aiv_current_core(), address, aivsim::kMovedDtype<T>)};
    aiv_write_uncached_fn(AIVSIM_AT, target, aivsim::scalar_bits(value));
}

} // namespace AscendC

#endif
