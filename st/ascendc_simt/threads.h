// Threads, barriers, warps and atomics. These run on two cores.
#pragma once

#include "support.h"

__simt_vf__ inline void Number(volatile half *numbers, int first) {
    const uint32_t at = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    numbers[at] = threadIdx.x + 10 * Simt::GetThreadIdx<1>() + 100 * threadIdx.z;
    numbers[at] += first + static_cast<int>(500 * blockIdx.x + gridDim.x);
}

CASE(indices_in_three_dimensions) {
    const LocalTensor<half> numbers = env.Buffer<half>();
    Simt::VF_CALL<Number>(Simt::Dim3{5, 3, 4}, At(numbers), 1);
    const auto digits = [](int64_t i) { return i % 5 + i / 5 % 3 * 10 + i / 15 * 100; };
    EXPECT_EACH(numbers, 60, static_cast<double>(digits(i) + 3 + 500 * GetBlockIdx()));
}

CASE(a_sum_with_barriers_keeps_each_threads_variables) {
    const LocalTensor<float> sums = env.Buffer<float>(2048);
    const float *ramp = env.ramp.GetPhyAddr();
    Threads(2048, [ramp, sum = At(sums)](uint32_t t) {
        volatile uint32_t own[3] = {t, 2 * t, 3 * t};
        sum[t] = ramp[t];
        for (uint32_t step = 1024; step > 0; step /= 2) {
            asc_syncthreads();
            if (t < step) {
                sum[t] += sum[t + step];
            }
        }
        assert(own[t % 3] == (t % 3 + 1) * t && t == threadIdx.x);
    });
    EXPECT_EACH(sums, 1, 2047 * 1024);
}

CASE(shuffles_votes_and_reductions) {
    Threads(40, [](uint32_t t) {
        const uint32_t lanes = t < 32 ? 32 : 8;
        assert(asc_shfl(t, 9, 8) == t / 8 * 8 + 1);
        assert(asc_shfl_up(t, 2, 4) == (t % 4 < 2 ? t : t - 2));
        assert(asc_shfl_down(half(t), 3, 8) == (t % 8 < 5 ? t + 3 : t));
        assert(asc_shfl_xor(t, 4, 4) == ((t & 4) != 0 ? t - 4 : t));
        assert(asc_ballot(t % 4 == 0) == 0x11111111U >> (32 - lanes));
        assert(asc_all(t < 33) == (t < 32) && asc_any(t == 33) == (t >= 32));
        assert(asc_reduce_add(float(t)) == (t < 32 ? 496 : 284));
        assert(asc_reduce_max(-int(t)) == (t < 32 ? 0 : -32));
        assert(asc_reduce_min(half(t + 1)) == (t < 32 ? 1 : 33));
    });
}

CASE(lanes_that_branch_meet_again) {
    Threads(32, [](uint32_t t) {
        uint32_t value = 1;
        if (t >= 24) {
            value = asc_reduce_add(value);
            assert(asc_activemask() == 0xFF000000);
        }
        assert(asc_reduce_add(value) == 24 + 8 * 8);
    });
}

CASE(atomics_go_in_the_order_of_cores_and_threads) {
    Threads(100, [count = Scratch<uint32_t>(env)](uint32_t t) {
        assert(asc_atomic_add(count, 1) == 100 * blockIdx.x + t);
    });
}

CASE(each_kind_of_atomic) {
    Threads(1, [at = Scratch<uint32_t>(env) + 16 * GetBlockIdx()](uint32_t) {
        assert(asc_atomic_exch(at, 12) == 0 && asc_atomic_sub(at, 2) == 12);
        assert(asc_atomic_or(at, 5) == 10 && asc_atomic_and(at, 6) == 15);
        assert(asc_atomic_xor(at, 3) == 6 && asc_atomic_inc(at, 5) == 5);
        assert(asc_atomic_dec(at, 9) == 0 && asc_atomic_cas(at, 8, 1) == 9);
        assert(asc_atomic_cas(at, 9, 1) == 9 && asc_atomic_max(at, ~0U) == 1 && *at == ~0U);
        auto *wide = (int64_t *)(at + 2);
        assert(asc_atomic_min(wide, -5) == 0 && Simt::AtomicMax(wide, -7) == -5 && *wide == -5);
        auto *pair = (half2 *)(at + 4);
        asc_atomic_add(pair, make_half2(1.5, -2));
        asc_atomic_max(&pair->y, -1);
        assert(pair->x == 1.5 && pair->y == -1);
    });
}

// Operators update one byte through its word, after a plain load.
CASE(a_loop_around_compare_and_swap_is_no_race) {
    Threads(4, [word = Scratch<uint32_t>(env)](uint32_t t) {
        for (uint32_t seen = *word, was;
             (was = asc_atomic_cas(word, seen, seen + (1U << 8 * t))) != seen;) {
            seen = was;
        }
    });
    SyncAll();
    Threads(1, [word = Scratch<uint32_t>(env)](uint32_t) { assert(*word == 0x02020202); });
}

CASE(threads_that_store_one_value_do_not_race) {
    const LocalTensor<int32_t> flag = env.Buffer<int32_t>();
    Threads(64, [at = (volatile int32_t *)At(flag)](uint32_t) {
        *at = 7;
        assert(*at == 7);
    });
}

CASE(narrow_accesses_split_wide_ones) {
    const LocalTensor<uint8_t> bytes = env.Buffer<uint8_t>();
    Threads(16, [at = At(bytes)](uint32_t t) {
        if (t == 0) {
            *(uint4 *)at = make_uint4(0, 0, 0, 0x07000000);
        } else {
            at[15 + t] = static_cast<uint8_t>(t);
        }
    });
    EXPECT_EACH(bytes, 31, i < 15 ? 0 : i == 15 ? 7 : i - 15);
}
