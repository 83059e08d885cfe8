// Loads and stores at any address.
#ifndef AIVSIM_ASCENDC_REG_UNALIGNED_H
#define AIVSIM_ASCENDC_REG_UNALIGNED_H

#include "ascendc/reg/memory.h"

namespace AscendC::Reg {

#define AIVSIM_POST_MODE PostLiteral kPost = PostLiteral::POST_MODE_UPDATE

#define AIVSIM_REG_UNALIGNED_LOADS(prime, name)                                                  \
    template <class T> AIVSIM_STEP void prime(UnalignReg &state, T *src, AddrReg at = {}) {      \
        aiv_reg_prime(&state, aivsim::reg::plain(aivsim::reg::after(src, at.offset)));           \
    }                                                                                            \
    template <AIVSIM_REG_T, AIVSIM_REG_R>                                                        \
    AIVSIM_STEP void name(R &dst, UnalignReg &state, T *src) {                                   \
        aiv_reg_load_unaligned(aivsim::reg::kMoved<R>, dst.reg, &state, aivsim::reg::plain(src), \
                               AIV_REG_BYTES);                                                   \
    }                                                                                            \
    template <AIVSIM_REG_T, AIVSIM_POST_MODE, AIVSIM_REG_R>                                      \
    AIVSIM_STEP void name(R &dst, UnalignReg &state, T *&src, uint32_t stride) {                 \
        const int64_t bytes = static_cast<int32_t>(stride) * aivsim::reg::kSize<T>;              \
        aiv_reg_load_unaligned(aivsim::reg::kMoved<R>, dst.reg, &state,                          \
                               aivsim::reg::post<kPost>(src, bytes), bytes);                     \
    }                                                                                            \
    template <AIVSIM_REG_T, AIVSIM_REG_R>                                                        \
    AIVSIM_STEP void name(R &dst, UnalignReg &state, T *src, AddrReg at, uint32_t) {             \
        aiv_reg_load_unaligned(aivsim::reg::kMoved<R>, dst.reg, &state,                          \
                               aivsim::reg::plain(aivsim::reg::after(src, at.offset)), at.step); \
    }

#define AIVSIM_REG_UNALIGNED_STORES(name, finish)                                                  \
    template <AIVSIM_REG_T, AIVSIM_POST_MODE, AIVSIM_REG_R>                                        \
    AIVSIM_STEP void name(T *&dst, const R &src, UnalignReg &state, uint32_t count) {              \
        const int64_t bytes = count * aivsim::reg::kSize<T>;                                       \
        aiv_reg_store_unaligned(aivsim::reg::kMoved<R>, aivsim::reg::plain(dst), src.reg, &state,  \
                                bytes);                                                            \
        (void)aivsim::reg::post<kPost>(dst, bytes);                                                \
    }                                                                                              \
    template <AIVSIM_REG_T, AIVSIM_POST_MODE, AIVSIM_REG_R>                                        \
    AIVSIM_STEP void name(T *dst, const R &src, UnalignReg &state, AddrReg &at) {                  \
        aiv_reg_store_unaligned(aivsim::reg::kMoved<R>,                                            \
                                aivsim::reg::plain(aivsim::reg::after(dst, at.offset)), src.reg,   \
                                &state, at.step);                                                  \
        at.offset += at.step;                                                                      \
    }                                                                                              \
    template <AIVSIM_REG_T, AIVSIM_POST_MODE, AIVSIM_REG_R>                                        \
    AIVSIM_STEP void name(T *dst, const R &src, UnalignReg &state) {                               \
        aiv_reg_store_squeezed(aivsim::reg::plain(dst), src.reg, &state,                           \
                               kPost == PostLiteral::POST_MODE_UPDATE);                            \
    }                                                                                              \
    template <class T> AIVSIM_STEP void name(T *&dst, const MaskReg &src, UnalignReg &state) {     \
        aiv_reg_store_mask_unaligned(                                                              \
            sizeof(T),                                                                             \
            aivsim::reg::post<PostLiteral::POST_MODE_UPDATE>(dst, AIV_REG_MASK_BYTES / sizeof(T)), \
            &src, &state);                                                                         \
    }                                                                                              \
    template <class T, AIVSIM_POST_MODE>                                                           \
    AIVSIM_STEP void finish(T *&dst, UnalignReg &state, int32_t stride) {                          \
        aiv_reg_finish(aivsim::reg::post<kPost>(dst, stride * aivsim::reg::kSize<T>), &state);     \
    }                                                                                              \
    template <class T> AIVSIM_STEP void finish(T *dst, UnalignReg &state, AddrReg at) {            \
        aiv_reg_finish(aivsim::reg::plain(aivsim::reg::after(dst, at.offset)), &state);            \
    }                                                                                              \
    template <class T> AIVSIM_STEP void finish(T *dst, UnalignReg &state) {                        \
        aiv_reg_finish_squeezed(aivsim::reg::plain(dst), &state);                                  \
    }

AIVSIM_REG_UNALIGNED_LOADS(LoadUnAlignPre, LoadUnAlign)
AIVSIM_REG_UNALIGNED_LOADS(DataCopyUnAlignPre, DataCopyUnAlign)
AIVSIM_REG_UNALIGNED_STORES(StoreUnAlign, StoreUnAlignPost)
AIVSIM_REG_UNALIGNED_STORES(DataCopyUnAlign, DataCopyUnAlignPost)

template <AIVSIM_REG_T, AIVSIM_REG_R> AIVSIM_STEP void Load(R &dst, T *src) {
    aiv_reg_load_unaligned(aivsim::reg::kMoved<R>, dst.reg, nullptr, aivsim::reg::plain(src), 0);
}

template <AIVSIM_REG_T, AIVSIM_REG_R>
AIVSIM_STEP void Store(T *dst, const R &src, uint32_t count = AIV_REG_BYTES / sizeof(T)) {
    aiv_reg_store_unaligned(aivsim::reg::kMoved<R>, aivsim::reg::plain(dst), src.reg, nullptr,
                            count * aivsim::reg::kSize<T>);
}

} // namespace AscendC::Reg

#endif
