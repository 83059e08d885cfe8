// The 950's calls that give or take truth values.
#ifndef AIVSIM_ASCENDC_ADV_LOGIC_H
#define AIVSIM_ASCENDC_ADV_LOGIC_H

#include "ascendc/adv/lane_wise.h"

#if __NPU_ARCH__ == 3510
namespace AscendC {

AIVSIM_FLAG_CONFIG(IsInfConfig, isReuseSource, DEFAULT_IS_INF_CONFIG)
AIVSIM_FLAG_CONFIG(IsNanConfig, isReuseSource, DEFAULT_IS_NAN_CONFIG)
AIVSIM_FLAG_CONFIG(LogicalAndConfig, isReuseSource, DEFAULT_LOGICAL_AND_CONFIG)
AIVSIM_FLAG_CONFIG(LogicalNotConfig, isReuseSource, DEFAULT_LOGICAL_NOT_CONFIG)
AIVSIM_FLAG_CONFIG(LogicalOrConfig, isReuseSource, DEFAULT_LOGICAL_OR_CONFIG)
AIVSIM_FLAG_CONFIG(LogicalXorConfig, isReuseSource, DEFAULT_LOGICAL_XOR_CONFIG)

#define AIVSIM_PREDICATE(name, predicate, parameters, ...)                                  \
    template <bool isReuseSource = false, class T, class U>                                 \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &src,             \
                          AIVSIM_LIST parameters uint32_t count) {                          \
        const aiv_local sources[] = {aivsim::computed(src), __VA_ARGS__};                   \
        aiv_library_predicate(AIVSIM_AT, predicate, aivsim::computed(dst), sources, count); \
    }

AIVSIM_PREDICATE(IsInf, AIV_IS_INF, (), )
AIVSIM_PREDICATE(IsInf, AIV_IS_INF, (const LocalTensor<uint8_t> &, ), )
AIVSIM_PREDICATE(IsNan, AIV_IS_NAN, (), )
AIVSIM_PREDICATE(IsNan, AIV_IS_NAN, (const LocalTensor<uint8_t> &, ), )
AIVSIM_PREDICATE(LogicalNot, AIV_LOGICAL_NOT, (), )
AIVSIM_PREDICATE(LogicalAnd, AIV_LOGICAL_AND, (const LocalTensor<U> &src1, ),
                 aivsim::computed(src1))
AIVSIM_PREDICATE(LogicalOr, AIV_LOGICAL_OR, (const LocalTensor<U> &src1, ), aivsim::computed(src1))
AIVSIM_PREDICATE(LogicalXor, AIV_LOGICAL_XOR, (const LocalTensor<U> &src1, ),
                 aivsim::computed(src1))

#undef AIVSIM_PREDICATE

template <class T, class U>
AIVSIM_CALL void IsFinite(const LocalTensor<U> &dst, const LocalTensor<T> &src, uint32_t count) {
    const aiv_local source = aivsim::computed(src);
    aiv_library_predicate(AIVSIM_AT, AIV_IS_FINITE, aivsim::computed(dst), &source, count);
}

// Each choice is a tensor or a scalar.
template <class T, class Yes, class No>
AIVSIM_CALL void Where(const LocalTensor<T> &dst, const Yes &src0, const No &src1,
                       const LocalTensor<bool> &condition, uint32_t count) {
    const aiv_argument arguments[] = {aivsim::argument<T>(src0), aivsim::argument<T>(src1)};
    aiv_library_where(AIVSIM_AT, aivsim::computed(dst), arguments, aivsim::computed(condition),
                      count);
}

} // namespace AscendC
#endif

#endif
