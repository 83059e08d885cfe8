// Arithmetic that returns whether the result overflowed.
#pragma once

namespace ge {

template <typename A, typename B, typename Result> bool AddOverflow(A a, B b, Result &result) {
    return __builtin_add_overflow(a, b, &result);
}

template <typename A, typename B, typename Result> bool MulOverflow(A a, B b, Result &result) {
    return __builtin_mul_overflow(a, b, &result);
}

} // namespace ge
