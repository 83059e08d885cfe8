// Aligned and indexed loads and stores.
#ifndef AIVSIM_ASCENDC_REG_MEMORY_H
#define AIVSIM_ASCENDC_REG_MEMORY_H

#include "ascendc/reg/registers.h"

namespace aivsim::reg {

using AscendC::Reg::LoadDist;
using AscendC::Reg::PostLiteral;
using AscendC::Reg::StoreDist;

template <LoadDist kDist, class R>
AIVSIM_STEP void load(R &dst, aiv_reg *odd, const void *address) {
    constexpr int code = static_cast<int>(kDist);
    if constexpr (R::REG_NUM == 2) {
        aiv_reg_load(AIV_LOAD_DEINTERLEAVE, sizeof(typename R::ActualT) / 2, dst.reg, dst.reg + 1,
                     address);
    } else {
        aiv_reg_load(static_cast<aiv_reg_load_kind>(code >> 4), code & 15, dst.reg, odd, address);
    }
}

template <StoreDist kDist, class R>
AIVSIM_STEP void store(void *address, const R &src, const aiv_reg *odd, const Mask &mask) {
    constexpr int width = static_cast<int>(kDist) & 15;
    constexpr auto kind = static_cast<aiv_reg_store_kind>(static_cast<int>(kDist) >> 4);
    constexpr bool has_own_width =
        kind == AIV_STORE_NORM && (width == 0 || sizeof(typename R::ActualT) == 8);
    constexpr aiv_reg_type lanes =
        width <= 2 ? (width == 1 ? AIV_UINT8 : AIV_UINT16) : (width == 4 ? AIV_UINT32 : AIV_UINT64);
    aiv_reg_store(kind, has_own_width ? kMoved<R> : lanes, address, src.reg, odd, &mask);
}

// The address of an access with a stride: before the pointer moves on, or else at that offset.
template <PostLiteral kPost, class T> AIVSIM_STEP void *post(T *&address, int64_t bytes) {
    T *const before = address;
    if constexpr (kPost == PostLiteral::POST_MODE_UPDATE) {
        address = after(before, bytes);
        return plain(before);
    } else {
        return plain(after(before, bytes));
    }
}

template <class T> constexpr int64_t kSize = sizeof(T);

constexpr int64_t block_bytes(uint32_t blocks) {
    return 32 * int64_t{static_cast<int16_t>(blocks)};
}

template <class T, class R, class Index>
constexpr aiv_reg_indexing kIndexing = {kMoved<R>, kMoved<Index>, sizeof(T)};

} // namespace aivsim::reg

namespace AscendC::Reg {

template <class T> AIVSIM_STEP AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0) {
    const uint32_t step = stride0 * static_cast<uint32_t>(sizeof(T));
    return {static_cast<int32_t>(index0 * step), static_cast<int32_t>(step)};
}

template <class T, class Index1, class Stride1, class... Inner>
AIVSIM_STEP AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0, Index1 index1, Stride1 stride1,
                                  Inner... inner) {
    const AddrReg rest =
        CreateAddrReg<T>(static_cast<uint16_t>(index1), static_cast<uint32_t>(stride1), inner...);
    return {static_cast<int32_t>(int64_t{CreateAddrReg<T>(index0, stride0).offset} + rest.offset),
            rest.step};
}

#define AIVSIM_LOAD_DIST LoadDist kDist = LoadDist::DIST_NORM
#define AIVSIM_STORE_DIST StoreDist kDist = StoreDist::DIST_NORM
#define AIVSIM_MASK_DIST MaskDist kDist = MaskDist::DIST_NORM
// The last template parameters, which keep masks and tensors out.
#define AIVSIM_REG_R class R, int = R::REG_NUM

#define AIVSIM_REG_LOADS(name)                                                                     \
    template <AIVSIM_REG_T, AIVSIM_LOAD_DIST, AIVSIM_REG_R>                                        \
    AIVSIM_STEP void name(R &dst, T *src, AddrReg at = {}) {                                       \
        aivsim::reg::load<kDist>(dst, nullptr,                                                     \
                                 aivsim::reg::plain(aivsim::reg::after(src, at.offset)));          \
    }                                                                                              \
    template <AIVSIM_REG_T, PostLiteral kPost, AIVSIM_LOAD_DIST, AIVSIM_REG_R>                     \
    AIVSIM_STEP void name(R &dst, T *&src, int32_t stride) {                                       \
        aivsim::reg::load<kDist>(dst, nullptr,                                                     \
                                 aivsim::reg::post<kPost>(src, stride * aivsim::reg::kSize<T>));   \
    }                                                                                              \
    template <AIVSIM_REG_T, LoadDist kDist, AIVSIM_REG_R>                                          \
    AIVSIM_STEP void name(R &even, R &odd, T *src, AddrReg at = {}) {                              \
        aivsim::reg::load<kDist>(even, odd.reg,                                                    \
                                 aivsim::reg::plain(aivsim::reg::after(src, at.offset)));          \
    }                                                                                              \
    template <AIVSIM_REG_T, PostLiteral kPost, LoadDist kDist, AIVSIM_REG_R>                       \
    AIVSIM_STEP void name(R &even, R &odd, T *&src, int32_t stride) {                              \
        aivsim::reg::load<kDist>(even, odd.reg,                                                    \
                                 aivsim::reg::post<kPost>(src, stride * aivsim::reg::kSize<T>));   \
    }                                                                                              \
    template <AIVSIM_REG_T, DataCopyMode, AIVSIM_REG_R>                                            \
    AIVSIM_STEP void name(R &dst, T *src, uint32_t blockStride, const MaskReg &mask) {             \
        aiv_reg_load_blocks(aivsim::reg::kMoved<R>, dst.reg, aivsim::reg::plain(src),              \
                            static_cast<int16_t>(blockStride), &mask);                             \
    }                                                                                              \
    template <AIVSIM_REG_T, DataCopyMode, PostLiteral kPost, AIVSIM_REG_R>                         \
    AIVSIM_STEP void name(R &dst, T *&src, uint32_t blockStride, uint32_t repeatStride,            \
                          const MaskReg &mask) {                                                   \
        aiv_reg_load_blocks(aivsim::reg::kMoved<R>, dst.reg,                                       \
                            aivsim::reg::post<kPost>(src, aivsim::reg::block_bytes(repeatStride)), \
                            static_cast<int16_t>(blockStride), &mask);                             \
    }                                                                                              \
    template <class T, AIVSIM_MASK_DIST>                                                           \
    AIVSIM_STEP void name(MaskReg &dst, T *src, AddrReg at = {}) {                                 \
        aiv_reg_load_mask(&dst, aivsim::reg::plain(aivsim::reg::after(src, at.offset)),            \
                          static_cast<int32_t>(kDist));                                            \
    }                                                                                              \
    template <class T, PostLiteral kPost, AIVSIM_MASK_DIST>                                        \
    AIVSIM_STEP void name(MaskReg &dst, T *&src, int32_t bytes) {                                  \
        aiv_reg_load_mask(&dst, aivsim::reg::post<kPost>(src, bytes),                              \
                          static_cast<int32_t>(kDist));                                            \
    }

#define AIVSIM_REG_STORES(name)                                                                   \
    template <AIVSIM_REG_T, AIVSIM_STORE_DIST, AIVSIM_REG_R>                                      \
    AIVSIM_STEP void name(T *dst, const R &src, const MaskReg &mask) {                            \
        aivsim::reg::store<kDist>(aivsim::reg::plain(dst), src, nullptr, mask);                   \
    }                                                                                             \
    template <AIVSIM_REG_T, AIVSIM_STORE_DIST, AIVSIM_REG_R>                                      \
    AIVSIM_STEP void name(T *dst, const R &src, AddrReg at, const MaskReg &mask) {                \
        aivsim::reg::store<kDist>(aivsim::reg::plain(aivsim::reg::after(dst, at.offset)), src,    \
                                  nullptr, mask);                                                 \
    }                                                                                             \
    template <AIVSIM_REG_T, PostLiteral kPost, AIVSIM_STORE_DIST, AIVSIM_REG_R>                   \
    AIVSIM_STEP void name(T *&dst, const R &src, int32_t stride, const MaskReg &mask) {           \
        aivsim::reg::store<kDist>(aivsim::reg::post<kPost>(dst, stride * aivsim::reg::kSize<T>),  \
                                  src, nullptr, mask);                                            \
    }                                                                                             \
    template <AIVSIM_REG_T, StoreDist kDist, AIVSIM_REG_R>                                        \
    AIVSIM_STEP void name(T *dst, const R &even, const R &odd, const MaskReg &mask) {             \
        aivsim::reg::store<kDist>(aivsim::reg::plain(dst), even, odd.reg, mask);                  \
    }                                                                                             \
    template <AIVSIM_REG_T, StoreDist kDist, AIVSIM_REG_R>                                        \
    AIVSIM_STEP void name(T *dst, const R &even, const R &odd, AddrReg at, const MaskReg &mask) { \
        aivsim::reg::store<kDist>(aivsim::reg::plain(aivsim::reg::after(dst, at.offset)), even,   \
                                  odd.reg, mask);                                                 \
    }                                                                                             \
    template <AIVSIM_REG_T, DataCopyMode, AIVSIM_REG_R>                                           \
    AIVSIM_STEP void name(T *dst, const R &src, uint32_t blockStride, const MaskReg &mask) {      \
        aiv_reg_store_blocks(aivsim::reg::kMoved<R>, aivsim::reg::plain(dst), src.reg,            \
                             static_cast<int16_t>(blockStride), &mask);                           \
    }                                                                                             \
    template <AIVSIM_REG_T, DataCopyMode, PostLiteral kPost, AIVSIM_REG_R>                        \
    AIVSIM_STEP void name(T *&dst, const R &src, uint32_t blockStride, uint32_t repeatStride,     \
                          const MaskReg &mask) {                                                  \
        aiv_reg_store_blocks(                                                                     \
            aivsim::reg::kMoved<R>,                                                               \
            aivsim::reg::post<kPost>(dst, aivsim::reg::block_bytes(repeatStride)), src.reg,       \
            static_cast<int16_t>(blockStride), &mask);                                            \
    }                                                                                             \
    template <class T, AIVSIM_MASK_DIST>                                                          \
    AIVSIM_STEP void name(T *dst, const MaskReg &src, AddrReg at = {}) {                          \
        aiv_reg_store_mask(aivsim::reg::plain(aivsim::reg::after(dst, at.offset)), &src,          \
                           static_cast<int32_t>(kDist));                                          \
    }                                                                                             \
    template <class T, PostLiteral kPost, AIVSIM_MASK_DIST>                                       \
    AIVSIM_STEP void name(T *&dst, const MaskReg &src, int32_t bytes) {                           \
        aiv_reg_store_mask(aivsim::reg::post<kPost>(dst, bytes), &src,                            \
                           static_cast<int32_t>(kDist));                                          \
    }

AIVSIM_REG_LOADS(LoadAlign)
AIVSIM_REG_LOADS(DataCopy)
AIVSIM_REG_STORES(StoreAlign)
AIVSIM_REG_STORES(DataCopy)

#define AIVSIM_REG_INDEXED(gather, gather_blocks, scatter)                                     \
    template <class = DefaultType, class T, class = DefaultType, class R, class Index>         \
    AIVSIM_STEP void gather(R &dst, T *base, const Index &index, const MaskReg &mask) {        \
        constexpr aiv_reg_indexing how = aivsim::reg::kIndexing<T, R, Index>;                  \
        aiv_reg_gather(how, dst.reg, aivsim::reg::plain(base), index.reg, &mask);              \
    }                                                                                          \
    template <AIVSIM_REG_T, class R, class Index>                                              \
    AIVSIM_STEP void gather_blocks(R &dst, T *base, const Index &index, const MaskReg &mask) { \
        aiv_reg_gather_blocks(aivsim::reg::kMoved<R>, dst.reg, aivsim::reg::plain(base),       \
                              index.reg, &mask);                                               \
    }                                                                                          \
    template <AIVSIM_REG_T, class = DefaultType, class R, class Index>                         \
    AIVSIM_STEP void scatter(T *base, const R &src, const Index &index, const MaskReg &mask) { \
        constexpr aiv_reg_indexing how = aivsim::reg::kIndexing<T, R, Index>;                  \
        aiv_reg_scatter(how, aivsim::reg::plain(base), src.reg, index.reg, &mask);             \
    }

AIVSIM_REG_INDEXED(Gather, GatherB, Scatter)
AIVSIM_REG_INDEXED(DataCopyGather, DataCopyGatherB, DataCopyScatter)

} // namespace AscendC::Reg

#endif
