// What a tensor holds, and the steps on it that do not need the tensor's class.
#ifndef AIVSIM_ASCENDC_VIEWS_H
#define AIVSIM_ASCENDC_VIEWS_H

#include "ascendc/device/elements.h"
#include "ascendc/device/modes.h"
#include "ascendc/device/per_core.h"

namespace aivsim {

constexpr bool is_in_ub(AscendC::TPosition position) {
    return position >= AscendC::TPosition::VECIN && position <= AscendC::TPosition::VECCALC;
}

// A piece of UB. It has no element type, since kernels cast references to tensors.
struct LocalBytes {
    aiv_view view_ = {};
    uint32_t bytes_ = 0;
    AscendC::TPosition position_ = AscendC::TPosition::VECCALC;
};

// UB addresses have 32 bits, so the offset wraps around as on the device.
AIVSIM_CALL LocalBytes skip_local_bytes(const LocalBytes &from, uint32_t bytes) {
    return {aiv_view_at(aiv_view_as(from.view_, AIV_UINT8), static_cast<int32_t>(bytes)),
            from.bytes_ - bytes, from.position_};
}

AIVSIM_CALL uint64_t local_address(const LocalBytes &tensor) {
    const auto address =
        reinterpret_cast<uint64_t>(aiv_address_of(aiv_current_core(), tensor.view_));
    core_state.ub_start = address >> 32 << 32;
    return address;
}

AIVSIM_CALL aiv_view skip_global_elements(const aiv_view &from, int64_t bits, uint64_t count) {
    const aiv_view bytes = aiv_view_as(from, AIV_UINT8);
    int64_t offset = 0;
    const bool is_wild = __builtin_mul_overflow(static_cast<int64_t>(count), bits, &offset);
    return aiv_view_at(bytes, is_wild ? INT64_MAX : offset / 8);
}

AIVSIM_CALL uint64_t read_element(const aiv_view &view, aiv_dtype dtype, uint64_t index) {
    return aiv_get_value_bits_fn(AIVSIM_AT, aiv_view_as(view, dtype), static_cast<int64_t>(index));
}

AIVSIM_CALL void write_element(const aiv_view &view, aiv_dtype dtype, uint64_t index,
                               uint64_t bits) {
    aiv_set_value_bits_fn(AIVSIM_AT, aiv_view_as(view, dtype), static_cast<int64_t>(index), bits);
}

// The scalar unit reaches a 4-bit element through its byte.
template <class T> AIVSIM_STEP T get_element(const aiv_view &view, uint64_t index) {
    if constexpr (kBits<T> == 4) {
        return scalar_from_bits<T>(read_element(view, AIV_UINT8, index / 2) >> index % 2 * 4 & 0xF);
    } else {
        return scalar_from_bits<T>(read_element(view, kMovedDtype<T>, index));
    }
}

template <class T> AIVSIM_STEP void set_element(const aiv_view &view, uint64_t index, T value) {
    if constexpr (kBits<T> == 4) {
        const uint64_t shift = index % 2 * 4;
        const uint64_t other = read_element(view, AIV_UINT8, index / 2) & 0xF0U >> shift;
        write_element(view, AIV_UINT8, index / 2, other | (scalar_bits(value) & 0xF) << shift);
    } else {
        write_element(view, kMovedDtype<T>, index, scalar_bits(value));
    }
}

template <class T> constexpr uint32_t bytes_of(uint64_t count) {
    return static_cast<uint32_t>(count * kBits<T> / 8);
}

} // namespace aivsim

#endif
