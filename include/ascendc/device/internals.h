// The compiler intrinsics and SDK internals that kernels often call.
#ifndef AIVSIM_ASCENDC_INTERNALS_H
#define AIVSIM_ASCENDC_INTERNALS_H

#include "ascendc/device/copy.h"
#include "ascendc/device/debug.h"
#include "ascendc/device/scalar.h"
#include "ascendc/device/system.h"
#include "ascendc/device/transpose.h"
#include "ascendc/device/with_scalar.h"

inline int64_t get_block_idx() {
    return block_idx;
}
inline int64_t get_block_num() {
    return block_num;
}
inline int64_t get_subblockid() {
    return AscendC::GetSubBlockIdx();
}
inline int64_t get_subblockdim() {
    return AscendC::GetSubBlockNum();
}
inline int64_t get_rsvd_cnt() {
    return static_cast<int64_t>(aivsim::core_state.gathered);
}
inline uint64_t get_para_base() {
    return reinterpret_cast<uint64_t>(aivsim::core_state.call->arguments);
}
inline int64_t bcnt1(uint64_t value) {
    return AscendC::GetBitCount<1>(value);
}
inline int64_t clz(uint64_t value) {
    return AscendC::CountLeadingZero(value);
}
inline void set_mask_count() {
    AscendC::SetMaskCount();
}
inline void set_mask_norm() {
    AscendC::SetMaskNorm();
}
inline void set_vector_mask(uint64_t high, uint64_t low) {
    AscendC::SetVectorMask<uint8_t>(high, low);
}
inline void set_atomic_none() {
    AscendC::SetAtomicNone();
}
inline void set_mov_pad_val(uint64_t bits) {
    AscendC::SetPadValue(bits);
}
inline uint64_t sbitset0(uint64_t value, int64_t bit) {
    return value & ~(uint64_t{1} << bit);
}
inline uint64_t sbitset1(uint64_t value, int64_t bit) {
    return value | uint64_t{1} << bit;
}
AIVSIM_CALL int64_t get_ctrl() {
    return aiv_get_ctrl_fn(AIVSIM_AT, 0, 63);
}
AIVSIM_CALL void set_ctrl(uint64_t bits) {
    const uint64_t changed = bits ^ static_cast<uint64_t>(get_ctrl());
    for (int64_t bit = 0; bit < 64; bit++) {
        if ((changed >> bit & 1) != 0) {
            aiv_set_ctrl_fn(AIVSIM_AT, bit, bit, static_cast<int64_t>(bits >> bit & 1));
        }
    }
}
inline void trap() {
    AscendC::Trap();
}

namespace aivsim {

template <class T> AscendC::LocalTensor<T> local_tensor_at(const T *address) {
    return AscendC::LocalTensor<T>(LocalBytes{local_at(address).view});
}

template <class T> AscendC::GlobalTensor<T> global_tensor_at(const T *address) {
    return {aiv_view_of_address(aiv_current_core(), address, AIV_UINT8), 0};
}

} // namespace aivsim

namespace AscendC {

struct AscendCUtils {
    static int32_t GetBitSize(int32_t bytes) {
        return 8 * bytes;
    }
    static int32_t GetC0Size() {
        return ONE_BLK_SIZE;
    }
    static int32_t GetC0Count(int32_t elementBytes) {
        return ONE_BLK_SIZE / elementBytes;
    }
    static int64_t GetRsvdCnt() {
        return get_rsvd_cnt();
    }
    static void SetOverflow(uint64_t keeps_infinity) {
        SetSaturationFlag<SaturationMode::FLOAT>(keeps_infinity != 1);
    }
    static void ResetMask() {
        AscendC::ResetMask();
    }

    template <class T, bool isSetMask = true> static void SetMask(uint64_t high, uint64_t low) {
        if constexpr (isSetMask) {
            SetVectorMask<T>(high, low);
        }
    }
    template <class T, bool isSetMask = true> static void SetMask(int32_t lanes) {
        if constexpr (isSetMask) {
            SetVectorMask<T>(lanes);
        }
    }
};

template <class T> void DuplicateImpl(T *dst, aivsim::Converted<T> value, int32_t count) {
    Duplicate(aivsim::local_tensor_at(dst), value, count);
}

template <class T> void DataCopyGM2UBImpl(T *dst, const T *src, const DataCopyParams &params) {
    DataCopy(aivsim::local_tensor_at(dst), aivsim::global_tensor_at(src), params);
}

template <class T> void DataCopyUB2GMImpl(T *dst, const T *src, const DataCopyParams &params) {
    DataCopy(aivsim::global_tensor_at(dst), aivsim::local_tensor_at(src), params);
}

template <class T, class Params, class PadParams>
void DataCopyPadGm2UBImpl(T *dst, const T *src, const Params &params, const PadParams &pad) {
    DataCopyPad(aivsim::local_tensor_at(dst), aivsim::global_tensor_at(src), params, pad);
}

template <class T, class Params>
void DataCopyPadUB2GMImpl(T *dst, const T *src, const Params &params) {
    DataCopyPad(aivsim::global_tensor_at(dst), aivsim::local_tensor_at(src), params);
}

template <class T>
void TransDataTo5HDImpl(T *dst[16], T *src[16], const TransDataTo5HDParams &params) {
    aivsim::transpose_blocks<T>(dst, src, params);
}

} // namespace AscendC

#endif
