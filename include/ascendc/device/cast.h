// Conversions of tensors.
#ifndef AIVSIM_ASCENDC_CAST_H
#define AIVSIM_ASCENDC_CAST_H

#include "ascendc/device/mask.h"

namespace aivsim {

AIVSIM_STEP aiv_round_mode to_round_mode(AscendC::RoundMode mode) {
    if (mode > AscendC::RoundMode::CAST_HYBRID) {
        aiv_refuse_call_fn(AIVSIM_AT, "Cast with this RoundMode");
    }
    return static_cast<aiv_round_mode>(mode);
}

} // namespace aivsim

namespace AscendC {

template <class T, class U>
AIVSIM_CALL void Cast(const LocalTensor<T> &dst, const LocalTensor<U> &src, const RoundMode &mode,
                      uint32_t count) {
    aiv_cast_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),
                aivsim::to_round_mode(mode), count);
}

#define AIVSIM_CAST_REPEAT(Mask, name)                                                      \
    template <class T, class U, bool isSetMask = true>                                      \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &src,             \
                          const RoundMode &mode, AIVSIM_REPEATS(Mask, UnaryRepeatParams)) { \
        aiv_cast_repeat_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),         \
                           aivsim::to_round_mode(mode), AIVSIM_PASS_REPEATS);               \
    }

AIVSIM_BOTH_MASKS(AIVSIM_CAST_REPEAT, Cast)

template <class T, RoundMode kMode>
AIVSIM_CALL void Truncate(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count) {
    aiv_truncate_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),
                    aivsim::to_round_mode(kMode), count);
}

#define AIVSIM_THEN_CAST_REPEAT(Mask, name, which)                                                \
    template <class T, class U, bool isSetMask = true>                                            \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &src0,                  \
                          const LocalTensor<U> &src1, AIVSIM_REPEATS(Mask, BinaryRepeatParams)) { \
        aiv_then_cast_repeat_fn(AIVSIM_AT, which, aivsim::computed(dst), aivsim::computed(src0),  \
                                aivsim::computed(src1), AIVSIM_PASS_REPEATS);                     \
    }
#define AIVSIM_THEN_CAST(name, which)                                                     \
    template <class T, class U>                                                           \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &src0,          \
                          const LocalTensor<U> &src1, uint32_t count) {                   \
        aiv_then_cast_fn(AIVSIM_AT, which, aivsim::computed(dst), aivsim::computed(src0), \
                         aivsim::computed(src1), count);                                  \
    }                                                                                     \
    AIVSIM_BOTH_MASKS(AIVSIM_THEN_CAST_REPEAT, name, which)

AIVSIM_THEN_CAST(AddReluCast, AIV_ADD_RELU_CAST)
AIVSIM_THEN_CAST(SubReluCast, AIV_SUB_RELU_CAST)
AIVSIM_THEN_CAST(MulCast, AIV_MUL_CAST)

#define AIVSIM_DEQ_REPEAT(Mask, name)                                                   \
    template <class T, class U, bool isSetMask = true, bool kUsesTable = true,          \
              bool kHighHalf = true>                                                    \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &src,         \
                          AIVSIM_REPEATS(Mask, UnaryRepeatParams)) {                    \
        aiv_cast_deq_repeat_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src), \
                               {kUsesTable, kHighHalf}, AIVSIM_PASS_REPEATS);           \
    }
#define AIVSIM_DEQ(name)                                                                          \
    template <class T, class U, bool kUsesTable = true, bool kHighHalf = true>                    \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &src, uint32_t count) { \
        aiv_cast_deq_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),                  \
                        {kUsesTable, kHighHalf}, count);                                          \
    }                                                                                             \
    AIVSIM_BOTH_MASKS(AIVSIM_DEQ_REPEAT, name)

AIVSIM_DEQ(CastDeq)
AIVSIM_DEQ(CastDequant)

AIVSIM_CALL void SetDeqScale(half scale) {
    aiv_set_deq_scale_fn(AIVSIM_AT, scale.bits);
}

AIVSIM_CALL void SetDeqScale(float scale, int16_t offset, bool isSigned) {
    aiv_set_deq_scale_fn(AIVSIM_AT,
                         aiv_deq_factor(__builtin_bit_cast(uint32_t, scale), offset, isSigned));
}

struct VdeqInfo {
    float vdeqScale[16] = {};
    int16_t vdeqOffset[16] = {};
    bool vdeqSignMode[16] = {};

    VdeqInfo() = default;
    VdeqInfo(const float scales[16], const int16_t offsets[16], const bool signs[16]) {
        for (int lane = 0; lane < 16; lane++) {
            vdeqScale[lane] = scales[lane];
            vdeqOffset[lane] = offsets[lane];
            vdeqSignMode[lane] = signs[lane];
        }
    }
};

// The scalar pipe fills the table. As on the device, V does not wait for it.
template <class T> AIVSIM_CALL void SetDeqScale(const LocalTensor<T> &table, const VdeqInfo &info) {
    for (uint32_t lane = 0; lane < 16; lane++) {
        table.SetValue(lane, aiv_deq_factor(__builtin_bit_cast(uint32_t, info.vdeqScale[lane]),
                                            info.vdeqOffset[lane], info.vdeqSignMode[lane]));
    }
    aiv_set_deq_table_fn(AIVSIM_AT, aivsim::moved(table));
}

} // namespace AscendC

#endif
