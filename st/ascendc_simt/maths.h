// Arithmetic and conversions. <cmath> comes after our names, as it does in operators.
#pragma once

#include "support.h"

#include <cmath>

inline bool IsNear(float found, double expected) {
    return __builtin_fabs(found - expected) <= 2e-7 * __builtin_fabs(expected);
}

// With constant operands, which a compiler would fold with the host's arithmetic.
CASE(libm_names_have_the_devices_arithmetic) {
    Threads(1, [](uint32_t) {
        assert(expf(-90) == 0 && sqrtf(1e-40F) == 0 && logf(1e-40F) == -ASCRT_INF_F);
        assert(fdividef(1e-37F, 100) == 0 && Simt::Sqrt(half(1e-6F)) == 0);
        assert(tanhf(1e-9F) == 0 && expm1f(1e-9F) == 0 && log1pf(1e-9F) == 0);
        assert(copysignf(2, -0.0F) == 2 && fmaxf(ASCRT_NAN_F, 1) == 1 && !signbit(fmaxf(-0.0F, 0)));
        assert(IsNear(expf(1), 2.718281828) && IsNear(log2f(10), 3.321928095) && rsqrtf(4) == 0.5F);
        assert(sqrt(1e-40F) == 0 && sqrt(17) == 4);
        assert(lroundf(-2.5F) == -3 && lrintf(1e30F) == INT64_MAX);
    });
}

// The values are SciPy's.
CASE(special_functions) {
    Threads(1, [](uint32_t) {
        assert(IsNear(erfinvf(0.5F), 0.4769362762) && IsNear(erfinvf(-0x1p-20F), -8.451718573e-7));
        assert(IsNear(erfcinvf(0x1p-100F), 8.163048919) && erfcinvf(1) == 0 && isnan(erfinvf(2)));
        assert(IsNear(normcdfinvf(0.25F), -0.6744897502) && IsNear(erfcxf(30), 0.01879588886));
        assert(IsNear(cyl_bessel_i0f(3), 4.880792586) && IsNear(cyl_bessel_i1f(-3), -3.953370217));
        assert(IsNear(jnf(2, 3), 0.4860912606) && IsNear(Simt::Pow(2.0F, 0.5F), 1.414213562));
    });
}

CASE(conversions_round_and_saturate) {
    Threads(1, [](uint32_t) {
        assert(__float2half_rz(2051) == 2050 && __float2half_ru(2049) == 2050);
        assert(__float2half_rna(2049) == 2050 && __float2half(2049) == 2048);
        assert(__hisinf(__float2half_rn(1e6F)) && __float2half_rn_sat(-1e6F) == -65504);
        assert(__float2bfloat16_rn_sat(ASCRT_NAN_F) == 0 && __half2half_rd(-1.5) == -2);
        assert(__float2int_rz(3e9F) == INT32_MAX && __float2uint_rn(-4) == 0);
        assert(__ull2float_ru((1ULL << 63) + 1) == 0x1.000002p63F &&
               __int2float_rz(-0x1000001) == -0x1p24F);
        assert((Simt::Cast<bfloat16_t, float, RoundMode::CAST_EVEN>(259) == 260));
        assert(__hfma(bfloat16_t(7), bfloat16_t(37), bfloat16_t(-1e-30F)) == 258);
        assert(__hltx2_mask(make_half2(1, 3), make_half2(2, 2)) == 0xFFFF);
    });
}

CASE(division_by_magic_numbers) {
    for (const uint32_t divisor : {1U, 3U, 7U, 64U, 1000003U}) {
        uint32_t magic, shift;
        uint64_t wideMagic, wideShift;
        GetUintDivMagicAndShift(magic, shift, divisor);
        GetUintDivMagicAndShift(wideMagic, wideShift, uint64_t{divisor});
        Threads(64, [=](uint32_t t) {
            const uint32_t n = INT32_MAX / 63 * t;
            assert(Simt::UintDiv(n, magic, shift) == n / divisor);
            assert(Simt::UintDiv(uint64_t{n} << 31, wideMagic, wideShift) ==
                   (uint64_t{n} << 31) / divisor);
            assert(divisor != 7 || Simt::UintDiv(~0U, magic, shift) != ~0U / 7);
        });
    }
    static_assert(__clz(-1) == 0 && __clz(1LL) == 63 && __brev(1U) == 1U << 31 && __ffs(8) == 4);
    static_assert(__byte_perm(0x33221100, 0x77665544, 0x0471) == 0x00447711 &&
                  __mul24(-2, 3) == -6);
}
