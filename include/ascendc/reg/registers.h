// The registers. They have one layout whatever their element type, since kernels cast between them.
#ifndef AIVSIM_ASCENDC_REG_REGISTERS_H
#define AIVSIM_ASCENDC_REG_REGISTERS_H

#include "ascendc/device/elements.h"
#include "ascendc/reg/modes.h"

namespace aivsim::reg {

struct Register : aiv_reg {
    AIVSIM_STEP Register() {
        aiv_reg_declare(this);
    }
    AIVSIM_STEP Register(const Register &other) : Register() {
        aiv_reg_assign(this, &other);
    }
    AIVSIM_STEP Register &operator=(const Register &other) {
        aiv_reg_assign(this, &other);
        return *this;
    }
    AIVSIM_STEP ~Register() {
        aiv_reg_release();
    }
};

template <class T> struct Vector : Register {};

struct Mask : aiv_reg_mask {
    AIVSIM_STEP Mask() {
        aiv_reg_declare_mask(this);
    }
    AIVSIM_STEP Mask(int32_t width, uint32_t lanes, int32_t step) {
        aiv_reg_declare_lanes(this, width, lanes, step);
    }
    AIVSIM_STEP Mask(const Mask &other) : Mask() {
        aiv_reg_assign_mask(this, &other);
    }
    AIVSIM_STEP Mask &operator=(const Mask &other) {
        aiv_reg_assign_mask(this, &other);
        return *this;
    }
    AIVSIM_STEP ~Mask() {
        aiv_reg_release();
    }
};

struct Unaligned : aiv_reg_unaligned {
    AIVSIM_STEP Unaligned() {
        aiv_reg_declare_unaligned(this);
    }
    AIVSIM_STEP Unaligned(const Unaligned &other) : Unaligned() {
        *this = other;
    }
    AIVSIM_STEP Unaligned &operator=(const Unaligned &other) {
        aiv_reg_assign_unaligned(this, const_cast<Unaligned *>(&other));
        return *this;
    }
    AIVSIM_STEP ~Unaligned() {
        aiv_reg_release_unaligned(this);
    }
};

struct Address {
    int32_t offset, step; // in bytes; `step` is that of the innermost loop
};

// The address `bytes` further on.
template <class T> AIVSIM_STEP T *after(T *address, int64_t bytes) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the result may lie outside any object.
    return reinterpret_cast<T *>(reinterpret_cast<uintptr_t>(address) +
                                 static_cast<uint64_t>(bytes));
}

template <class T> AIVSIM_STEP void *plain(T *address) {
    return const_cast<void *>(static_cast<const volatile void *>(address));
}

template <class R> constexpr aiv_reg_type kPair = R::REG_NUM == 2 ? AIV_REG_PAIR : 0;

// The type of a register whose elements are only moved.
template <class R> constexpr aiv_reg_type kMoved = kDtype<Word<typename R::ActualT>> | kPair<R>;

template <class T> constexpr aiv_dtype computed_dtype() {
    static_assert(kIsComputable<T>,
                  "aivsim does not support register arithmetic on this element type");
    return kDtype<T>;
}

template <AscendC::Reg::MaskMergeMode kMode>
constexpr aiv_reg_type kMerging =
    kMode == AscendC::Reg::MaskMergeMode::MERGING ? AIV_REG_MERGING : 0;

template <class R, AscendC::Reg::MaskMergeMode kMode = AscendC::Reg::MaskMergeMode::ZEROING>
constexpr aiv_reg_type
    kType = computed_dtype<std::remove_cv_t<typename R::ActualT>>() | kPair<R> | kMerging<kMode>;

// A scalar as the bits of an element of R.
template <class R, class Scalar> AIVSIM_STEP uint64_t bits_for(Scalar scalar) {
    using T = std::remove_cv_t<typename R::ActualT>;
    if constexpr (std::is_integral_v<T>) {
        return static_cast<Word<T>>(static_cast<T>(scalar));
    } else if constexpr (std::is_integral_v<Scalar> && sizeof(T) == 1) {
        return static_cast<uint8_t>(scalar);
    } else {
        return __builtin_bit_cast(Word<T>, static_cast<T>(scalar));
    }
}

} // namespace aivsim::reg

using vector_bool = aivsim::reg::Mask;
using vector_align = aivsim::reg::Unaligned;
using vector_address = aivsim::reg::Address;
using vector_s8 = aivsim::reg::Vector<int8_t>;
using vector_u8 = aivsim::reg::Vector<uint8_t>;
using vector_s16 = aivsim::reg::Vector<int16_t>;
using vector_u16 = aivsim::reg::Vector<uint16_t>;
using vector_s32 = aivsim::reg::Vector<int32_t>;
using vector_u32 = aivsim::reg::Vector<uint32_t>;
using vector_s64 = aivsim::reg::Vector<int64_t>;
using vector_u64 = aivsim::reg::Vector<uint64_t>;
using vector_f16 = aivsim::reg::Vector<half>;
using vector_bf16 = aivsim::reg::Vector<bfloat16_t>;
using vector_f32 = aivsim::reg::Vector<float>;

namespace AscendC::Reg {

using MaskReg = vector_bool;
using AddrReg = vector_address;
using UnalignReg = vector_align;
using UnalignRegForLoad = vector_align;
using UnalignRegForStore = vector_align;

template <class Element> struct TypeGet { using T = aivsim::reg::Vector<Element>; };

template <class T, const RegTrait &kTrait = RegTraitNumOne> struct RegTensor {
    using ActualT = T;
    using RegType = aivsim::reg::Vector<T>;
    static constexpr RegTrait trait = kTrait;
    static constexpr int REG_NUM = kTrait.REG_NUM;

    RegType reg[static_cast<size_t>(REG_NUM)];

    // NOLINTNEXTLINE(modernize-use-equals-default): value-initialising must not clear it.
    AIVSIM_STEP RegTensor() {}
    AIVSIM_STEP operator RegType &() {
        return reg[0];
    }
};

template <class R, const RegTrait &kTrait = RegTraitNumOne> constexpr bool CheckRegTrait() {
    return R::REG_NUM == kTrait.REG_NUM;
}

} // namespace AscendC::Reg

// The template parameters that most calls start with. T only repeats the register's element type.
#define AIVSIM_REG_T class T = DefaultType
#define AIVSIM_REG_MODE MaskMergeMode kMode = MaskMergeMode::ZEROING

#endif
