// The sorting instructions. Sort, Concat and Extract belong to the high-level API.
#ifndef AIVSIM_ASCENDC_SORT_H
#define AIVSIM_ASCENDC_SORT_H

#include "ascendc/device/tensor.h"

namespace AscendC {

struct MrgSort4Info {
    uint16_t elementLengths[4] = {};
    bool ifExhaustedSuspension = false;
    uint16_t validBit = 0;
    uint8_t repeatTimes = 1;

    MrgSort4Info() = default;
    MrgSort4Info(const uint16_t lengths[4], bool stops, uint16_t valid, uint16_t repeats)
        : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
          ifExhaustedSuspension(stops), validBit(valid),
          repeatTimes(static_cast<uint8_t>(repeats)) {}
};

template <class T> struct MrgSortSrcList {
    LocalTensor<T> src1, src2, src3, src4;

    MrgSortSrcList() = default;
    MrgSortSrcList(const LocalTensor<T> &first, const LocalTensor<T> &second,
                   const LocalTensor<T> &third, const LocalTensor<T> &fourth)
        : src1(first), src2(second), src3(third), src4(fourth) {}
};

template <class T>
AIVSIM_CALL void Sort32(const LocalTensor<T> &dst, const LocalTensor<T> &scores,
                        const LocalTensor<uint32_t> &indices, int32_t repeatTimes) {
    aiv_sort32_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(scores),
                  aivsim::moved(indices), repeatTimes);
}

template <class T>
AIVSIM_CALL void MrgSort(const LocalTensor<T> &dst, const MrgSortSrcList<T> &src,
                         const MrgSort4Info &info) {
    const aiv_local lists[] = {aivsim::computed(src.src1), aivsim::computed(src.src2),
                               aivsim::computed(src.src3), aivsim::computed(src.src4)};
    const uint16_t *lengths = info.elementLengths;
    aiv_mrg_sort_fn(AIVSIM_AT, aivsim::computed(dst), lists,
                    {{lengths[0], lengths[1], lengths[2], lengths[3]},
                     info.ifExhaustedSuspension,
                     info.validBit,
                     info.repeatTimes});
}

AIVSIM_CALL void GetMrgSortResult(uint16_t &first, uint16_t &second, uint16_t &third,
                                  uint16_t &fourth) {
    int64_t taken[4];
    aiv_get_mrg_sort_result_fn(AIVSIM_AT, taken);
    first = static_cast<uint16_t>(taken[0]);
    second = static_cast<uint16_t>(taken[1]);
    third = static_cast<uint16_t>(taken[2]);
    fourth = static_cast<uint16_t>(taken[3]);
}

template <class T, bool kStops = false>
void MrgSort(const LocalTensor<T> &dst, const MrgSortSrcList<T> &src, const uint16_t lengths[4],
             uint32_t sorted[4], uint16_t validBit, int32_t repeatTimes) {
    MrgSort(dst, src, MrgSort4Info(lengths, kStops, validBit, static_cast<uint16_t>(repeatTimes)));
    if constexpr (kStops) {
        uint16_t taken[4];
        GetMrgSortResult(taken[0], taken[1], taken[2], taken[3]);
        for (int list = 0; list < 4; list++) {
            sorted[list] = taken[list];
        }
    }
}

// A record has 8 bytes.
template <class T> constexpr uint32_t GetSortLen(uint32_t count) {
    return count * static_cast<uint32_t>(8 / sizeof(T));
}

template <class T> constexpr uint32_t GetSortOffset(uint32_t offset) {
    return GetSortLen<T>(offset);
}

} // namespace AscendC

#endif
