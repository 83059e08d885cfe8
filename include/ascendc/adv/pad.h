// Pad and UnPad.
#ifndef AIVSIM_ASCENDC_ADV_PAD_H
#define AIVSIM_ASCENDC_ADV_PAD_H

#include "ascendc/adv/scratch.h"
#include "ascendc/adv/tilings.h"

namespace AscendC {

struct PadParams {
    uint16_t leftPad = 0, rightPad = 0;
    int32_t padValue = 0;

    PadParams() = default;
    PadParams(uint16_t left, uint16_t right, int32_t value)
        : leftPad(left), rightPad(right), padValue(value) {}
};

struct UnPadParams {
    uint16_t leftPad = 0, rightPad = 0;

    UnPadParams() = default;
    UnPadParams(uint16_t left, uint16_t right) : leftPad(left), rightPad(right) {}
};

} // namespace AscendC

namespace aivsim {

// Rows of whole blocks keep their width, and get no left padding. Other rows grow.
template <class T>
AIVSIM_STEP aiv_row_padding padding_of(const AscendC::PadParams &params, const PadTiling &tiling) {
    const int64_t width = tiling.srcWidth;
    const uint64_t filler = scalar_bits(static_cast<T>(params.padValue));
    if (tiling.srcWidth * sizeof(T) % 32 == 0) {
        return {tiling.srcHeight, width, width, 0, tiling.srcOriWidth, params.rightPad, filler};
    }
    return {
        tiling.srcHeight, width, params.leftPad + width + params.rightPad, params.leftPad, width,
        params.rightPad,  filler};
}

} // namespace aivsim

namespace AscendC {

// As on the device, UnPad removes nothing on the left.
#define AIVSIM_PAD(TMP, scratch, name)                                                            \
    template <class T>                                                                            \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                   \
                          const PadParams &params, TMP() const PadTiling &tiling) {               \
        const aiv_row_padding padding = aivsim::padding_of<T>(params, tiling);                    \
        aiv_library_pad(AIVSIM_AT, "Pad", aivsim::computed(dst), aivsim::computed(src), &padding, \
                        scratch(false));                                                          \
    }                                                                                             \
    template <class T>                                                                            \
    AIVSIM_CALL void UnPad(const LocalTensor<T> &dst, const LocalTensor<T> &src,                  \
                           const UnPadParams &params, TMP() const UnPadTiling &tiling) {          \
        const int64_t kept = int64_t{tiling.srcWidth} - params.rightPad;                          \
        const aiv_row_padding padding = {tiling.srcHeight, tiling.srcWidth, kept, 0, kept, 0, 0}; \
        aiv_library_pad(AIVSIM_AT, "UnPad", aivsim::computed(dst), aivsim::computed(src),         \
                        &padding, scratch(false));                                                \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_PAD, Pad)

} // namespace AscendC

#endif
