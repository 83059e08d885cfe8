// Type traits, and the Std namespace, which is mostly the standard library's.
#ifndef AIVSIM_ASCENDC_TRAITS_H
#define AIVSIM_ASCENDC_TRAITS_H

#include "ascendc/device/elements.h"

#include <tuple>
#include <utility>

namespace AscendC {

using TrueType = std::true_type;
using FalseType = std::false_type;

template <class T, class U> struct IsSameType : std::is_same<T, U> {};
template <bool kCondition, class T, class U>
struct Conditional : std::conditional<kCondition, T, U> {};
template <class... Types> struct Tuple {};

template <class T, class... Types> constexpr bool SupportType() {
    return (std::is_same_v<T, Types> || ...);
}

template <class T, size_t... kSizes> constexpr bool SupportBytes() {
    return ((sizeof(T) == kSizes) || ...);
}

namespace Std {

using std::add_const, std::add_const_t, std::add_cv, std::add_cv_t, std::add_lvalue_reference,
    std::add_lvalue_reference_t, std::add_pointer, std::add_pointer_t, std::add_rvalue_reference,
    std::add_rvalue_reference_t, std::add_volatile, std::add_volatile_t;
using std::bool_constant, std::false_type, std::integral_constant, std::true_type;
using std::conditional, std::conditional_t, std::decay, std::decay_t, std::enable_if,
    std::enable_if_t;
using std::declval, std::forward, std::move;
using std::forward_as_tuple, std::get, std::ignore, std::make_tuple, std::tie, std::tuple,
    std::tuple_element, std::tuple_size, std::tuple_size_v;
using std::index_sequence, std::make_index_sequence;
using std::is_array, std::is_array_v, std::is_base_of, std::is_base_of_v, std::is_class,
    std::is_class_v, std::is_const, std::is_const_v, std::is_convertible, std::is_convertible_v,
    std::is_function, std::is_function_v, std::is_integral, std::is_integral_v, std::is_pointer,
    std::is_pointer_v, std::is_reference, std::is_reference_v, std::is_same, std::is_same_v,
    std::is_union, std::is_union_v, std::is_void, std::is_void_v;
using std::remove_const, std::remove_const_t, std::remove_cv, std::remove_cv_t, std::remove_extent,
    std::remove_extent_t, std::remove_pointer, std::remove_pointer_t, std::remove_reference,
    std::remove_reference_t, std::remove_volatile, std::remove_volatile_t;

template <class T, class U> using IsSame = bool_constant<is_same_v<T, U>>;

template <class T> struct remove_cvref : remove_cv<remove_reference_t<T>> {};
template <class T> using remove_cvref_t = typename remove_cvref<T>::type;

template <class T>
struct is_floating_point
    : bool_constant<std::is_floating_point_v<T> || is_same_v<remove_cv_t<T>, half>> {};
template <class T> inline constexpr bool is_floating_point_v = is_floating_point<T>::value;

template <class T> struct is_tuple : false_type {};
template <class... Types> struct is_tuple<tuple<Types...>> : true_type {};
template <class T> inline constexpr bool is_tuple_v = is_tuple<T>::value;

template <class T, class... Types> inline constexpr bool is_one_of_v = SupportType<T, Types...>();
template <class...> inline constexpr bool always_false_v = false;
template <size_t kValue> using Int = integral_constant<size_t, kValue>;

} // namespace Std

template <class T> struct NumericLimits {
    static constexpr T Max() {
        return Pick(std::numeric_limits<T>::max(), 0x7BFF, 0x7F7F);
    }
    static constexpr T Lowest() {
        return Pick(std::numeric_limits<T>::lowest(), 0xFBFF, 0xFF7F);
    }
    static constexpr T Min() {
        return Pick(std::numeric_limits<T>::min(), 0x0400, 0x0080);
    }
    static constexpr T Infinity() {
        return Pick(std::numeric_limits<T>::infinity(), 0x7C00, 0x7F80);
    }
    static constexpr T NegativeInfinity() {
        return -Infinity();
    }
    static constexpr T QuietNaN() {
        return Pick(std::numeric_limits<T>::quiet_NaN(), 0x7E00, 0x7FC0);
    }
    static constexpr T SignalingNaN() {
        return Pick(std::numeric_limits<T>::signaling_NaN(), 0x7D00, 0x7FA0);
    }
    static constexpr T DeNormMin() {
        return Pick(std::numeric_limits<T>::denorm_min(), 1, 1);
    }

// Each can also fill a tensor.
#define AIVSIM_FILL_WITH(name)                                                    \
    template <class Tensor> static void name(const Tensor &dst, uint32_t count) { \
        Duplicate(dst, name(), static_cast<int32_t>(count));                      \
    }
    AIVSIM_FILL_WITH(Max)
    AIVSIM_FILL_WITH(Lowest)
    AIVSIM_FILL_WITH(Min)
    AIVSIM_FILL_WITH(Infinity)
    AIVSIM_FILL_WITH(NegativeInfinity)
    AIVSIM_FILL_WITH(QuietNaN)
    AIVSIM_FILL_WITH(SignalingNaN)
    AIVSIM_FILL_WITH(DeNormMin)
#undef AIVSIM_FILL_WITH

private:
    static constexpr T Pick([[maybe_unused]] T builtin, [[maybe_unused]] unsigned halfBits,
                            [[maybe_unused]] unsigned bfloat16Bits) {
        if constexpr (aivsim::floats::kIsFloat16<T>) {
            return T::from_bits(std::is_same_v<T, half> ? halfBits : bfloat16Bits);
        } else {
            return builtin;
        }
    }
};

} // namespace AscendC

#endif
