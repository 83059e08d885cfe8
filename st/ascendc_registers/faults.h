// Faults inside vector functions. Each kernel is run as it is, and again with `fixed`. A comment
// gives the kind of the finding, on the line at fault.
#pragma once

#include "registers.h"

template <HardEvent kEvent> void Await() {
    SetFlag<kEvent>(EVENT_ID3);
    WaitFlag<kEvent>(EVENT_ID3);
}

// x holds 0 to 127, and y is for the results.
struct Tiles {
    Env &env;
    LocalTensor<float> in = env.Buffer<float>(128), out = env.Buffer<float>(128);
    __ubuf__ float *x = At(in), *y = At(out);

    explicit Tiles(Env &owner) : env(owner) {
        DataCopy(in, env.ramp, 128);
        Await<HardEvent::MTE2_V>();
    }
    // The first `count` results are needed.
    void Use(uint32_t count) {
        Await<HardEvent::V_S>();
        for (uint32_t i = 0; i < count; i++) {
            (void)out.GetValue(i); // where undefined results are found
        }
    }
};

#define TWINS(name)                  \
    static void name(Tiles &, bool); \
    CASE(name##_faulty) {            \
        Tiles tiles(env);            \
        name(tiles, false);          \
    }                                \
    CASE(name##_fixed) {             \
        Tiles tiles(env);            \
        name(tiles, true);           \
    }                                \
    static void name(Tiles &t, bool fixed)

using Reg::MemType;

TWINS(load_after_store) {
    __VEC_SCOPE__ {
        RegTensor<float> a, b;
        MaskReg all = Reg::CreateMask<float>();
        Reg::Duplicate(a, 1);
        Reg::StoreAlign(t.x, a, all);
        fixed ? Reg::LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>()
              : Reg::LocalMemBar<MemType::VEC_LOAD, MemType::VEC_STORE>();
        Reg::LoadAlign(b, t.x); // missing_mem_bar
        Reg::StoreAlign(t.y, b, all);
    }
}

static __simd_vf__ inline void Reload(Tiles &t, bool same_register) {
    RegTensor<float> a, b;
    RegTensor<float> &again = same_register ? a : b;
    MaskReg all = Reg::CreateMask<float>();
    Reg::Duplicate(a, 1);
    Reg::StoreAlign(t.x, a, all);
    Reg::LoadAlign(again, t.x); // missing_mem_bar in another_register
    Reg::StoreAlign(t.y, again, all);
}

TWINS(another_register) {
    Reload(t, fixed);
}

// The two registers have one address on the stack.
static __attribute__((noinline)) void Put(__ubuf__ float *to, const MaskReg &all) {
    RegTensor<float> a;
    Reg::Duplicate(a, 1);
    Reg::StoreAlign(to, a, all);
}

static __attribute__((noinline)) void Fetch(__ubuf__ float *from, const MaskReg &all) {
    RegTensor<float> b;
    Reg::LoadAlign(b, from); // missing_mem_bar in registers_of_two_helpers
    Reg::StoreAlign(from + 64, b, all);
}

TWINS(registers_of_two_helpers) {
    __VEC_SCOPE__ {
        MaskReg all = Reg::CreateMask<float>();
        Put(t.y, all);
        if (fixed) {
            Reg::LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>();
        }
        Fetch(t.y, all);
    }
}

TWINS(store_after_load) {
    __VEC_SCOPE__ {
        RegTensor<float> a, b;
        MaskReg all = Reg::CreateMask<float>();
        Reg::LoadAlign(a, t.x);
        fixed ? Reg::Adds(b, a, 1, all) : Reg::Duplicate(b, 1);
        Reg::StoreAlign(t.x, b, all); // missing_mem_bar
    }
}

TWINS(store_after_a_load_into_another_register) {
    __VEC_SCOPE__ {
        RegTensor<float> a, b, sum;
        RegTensor<float> &second = fixed ? a : b;
        MaskReg all = Reg::CreateMask<float>();
        Reg::LoadAlign(a, t.x);
        Reg::LoadAlign(second, t.x + 64);
        Reg::Adds(sum, second, 1, all);
        Reg::StoreAlign(t.x, sum, all); // missing_mem_bar
    }
}

TWINS(store_after_store) {
    __VEC_SCOPE__ {
        RegTensor<float> a, b;
        MaskReg all = Reg::CreateMask<float>();
        Reg::Duplicate(a, 1);
        Reg::Duplicate(b, 2);
        Reg::StoreAlign(t.y, a, all);
        if (fixed) {
            mem_bar(VST_VST);
        }
        Reg::StoreAlign(t.y, b, all); // missing_mem_bar
    }
}

TWINS(scalar_load_after_store) {
    __VEC_SCOPE__ {
        RegTensor<float> a;
        Reg::Duplicate(a, 1);
        Reg::Store(t.y, a);
        if (fixed) {
            Reg::LocalMemBar<MemType::VEC_STORE, MemType::SCALAR_LOAD>();
        }
        Reg::Duplicate(a, t.y[5]); // missing_mem_bar
    }
}

TWINS(a_sum_that_was_never_set) {
    __VEC_SCOPE__ {
        RegTensor<float> a, sum;
        MaskReg all = Reg::CreateMask<float>();
        if (fixed) {
            Reg::Duplicate(sum, 0);
        }
        Reg::LoadAlign(a, t.x);
        Reg::Add(sum, sum, a, all); // undefined_data
        Reg::StoreAlign(t.y, sum, all);
    }
    t.Use(1);
}

TWINS(a_mask_that_was_never_set) {
    __VEC_SCOPE__ {
        RegTensor<uint32_t> index;
        RegTensor<float> a;
        MaskReg mask;
        if (fixed) {
            mask = Reg::CreateMask<float, Reg::MaskPattern::H>();
        }
        Reg::Arange(index, 0);
        Reg::Duplicate(a, 0);
        Reg::Scatter(t.y, a, index, mask); // undefined_data
    }
}

// The spare lanes of the load are undefined too, but they are not the cause.
TWINS(an_unset_register_beside_spare_lanes) {
    __VEC_SCOPE__ {
        RegTensor<float> a, sum;
        MaskReg all = Reg::CreateMask<float>();
        if (fixed) {
            Reg::Duplicate(sum, 0);
        }
        Reg::Adds(sum, sum, 1, all); // undefined_data
        Reg::LoadAlign(a, t.x + 120);
        Reg::Add(sum, sum, a, all);
        Reg::StoreAlign(t.y, sum, all);
    }
    t.Use(1);
}

TWINS(spare_lanes_in_a_sum) {
    __VEC_SCOPE__ {
        RegTensor<float> a;
        uint32_t count = fixed ? 8 : 9;
        MaskReg mask = Reg::UpdateMask<float>(count);
        Reg::LoadAlign(a, t.x + 120); // undefined_data
        Reg::Reduce(a, a, mask);
        Reg::StoreAlign(t.y, a, mask);
    }
    t.Use(1);
}

TWINS(a_load_that_was_not_primed) {
    __VEC_SCOPE__ {
        RegTensor<float> a;
        Reg::UnalignRegForLoad state;
        Reg::LoadUnAlignPre(state, t.x + (fixed ? 9 : 1));
        Reg::LoadUnAlign(a, state, t.x + 9); // unaligned_misuse
    }
}

TWINS(a_load_that_was_primed_only_once) {
    __VEC_SCOPE__ {
        RegTensor<float> a;
        Reg::UnalignRegForLoad state;
        Reg::LoadUnAlignPre(state, t.x + 1);
        Reg::LoadUnAlign(a, state, t.x + 1);
        Reg::LoadUnAlign(a, state, t.x + (fixed ? 65 : 33)); // unaligned_misuse
    }
}

TWINS(a_load_that_was_primed_too_early) {
    __VEC_SCOPE__ {
        RegTensor<float> a;
        Reg::UnalignRegForLoad state;
        Reg::LoadUnAlignPre(state, t.x + 1);
        Reg::Duplicate(a, -1);
        Reg::Store(t.x, a);
        Reg::LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>();
        if (fixed) {
            Reg::LoadUnAlignPre(state, t.x + 1);
        }
        Reg::LoadUnAlign(a, state, t.x + 1); // unaligned_misuse
    }
}

static __simd_vf__ inline void Keep(Tiles &t, bool clears, int squeezes) {
    RegTensor<float> a;
    Reg::UnalignRegForStore state;
    MaskReg all = Reg::CreateMask<float>();
    if (clears) {
        Reg::ClearSpr<SpecialPurposeReg::AR>();
    }
    Reg::LoadAlign(a, t.x);
    constexpr auto counts = Reg::GatherMaskMode::STORE_REG;
    for (int i = 0; i < squeezes; i++) {
        Reg::Squeeze<float, counts>(a, a, all); // unaligned_misuse in two_squeezes_for_one_store
    }
    Reg::StoreUnAlign(t.y, a, state); // unaligned_misuse in ar_was_not_cleared
    Reg::StoreUnAlignPost(t.y, state);
}

TWINS(two_squeezes_for_one_store) {
    Keep(t, true, fixed ? 1 : 2);
}

TWINS(ar_was_not_cleared) {
    Keep(t, fixed, 1);
}

TWINS(two_lanes_with_one_index) {
    __VEC_SCOPE__ {
        RegTensor<uint32_t> index;
        RegTensor<float> a;
        MaskReg all = Reg::CreateMask<float>();
        Reg::Arange(index, 0);
        Reg::ShiftRights(index, index, fixed ? 0 : 1, all);
        Reg::LoadAlign(a, t.x);
        Reg::Scatter(t.y, a, index, all); // undefined_data
    }
    t.Use(1);
}

TWINS(a_store_that_was_not_finished) {
    __VEC_SCOPE__ {
        RegTensor<float> a;
        Reg::UnalignRegForStore state;
        Reg::LoadAlign(a, t.x);
        Reg::StoreUnAlign(t.y, a, state, 11); // unaligned_misuse
        if (fixed) {
            Reg::StoreUnAlignPost(t.y, state, 0);
        }
    }
    t.Use(fixed ? 11 : 8);
}

TWINS(a_misaligned_load) {
    __VEC_SCOPE__ {
        RegTensor<float> a;
        fixed ? Reg::Load(a, t.x + 3) : Reg::LoadAlign(a, t.x + 3); // misaligned
    }
}

TWINS(a_store_past_its_buffer) {
    __VEC_SCOPE__ {
        RegTensor<float> a;
        uint32_t count = fixed ? 32 : 33;
        MaskReg mask = Reg::UpdateMask<float>(count);
        Reg::Duplicate(a, 0);
        Reg::StoreAlign(t.x + 96, a, mask); // ub_overrun
    }
}

// The last turn of these loops lies wholly inside y.
TWINS(stores_that_run_into_the_next_buffer) {
    __VEC_SCOPE__ {
        RegTensor<float> a;
        MaskReg all = Reg::CreateMask<float>();
        Reg::Duplicate(a, 0);
        for (int64_t i = 0; i < (fixed ? 2 : 3); i++) {
            Reg::StoreAlign(t.x + i * 64, a, all); // ub_overrun
        }
    }
}

TWINS(loads_that_run_into_the_next_buffer) {
    Duplicate(t.out, 0.0F, 128);
    PipeBarrier<PIPE_V>();
    __VEC_SCOPE__ {
        RegTensor<float> a, sum;
        MaskReg one = Reg::CreateMask<float, Reg::MaskPattern::VL1>();
        Reg::Duplicate(sum, 0);
        for (int64_t i = 0; i < (fixed ? 3 : 4); i++) {
            Reg::LoadAlign<float, Reg::LoadDist::DIST_BRC_B32>(a, t.x + i * 50); // undefined_data
            Reg::Add(sum, sum, a, one);
        }
        Reg::StoreAlign(t.y, sum, one);
    }
    t.Use(1);
}

// Once it is fixed, all lanes of the load are spare, so the copy into that buffer does not matter.
TWINS(a_load_before_its_copy) {
    const auto next = t.env.Buffer<float>(64);
    DataCopy(next, t.env.ramp, 64);
    __VEC_SCOPE__ {
        RegTensor<float> a;
        uint32_t count = fixed ? 0 : 1;
        MaskReg mask = Reg::UpdateMask<float>(count);
        Reg::LoadAlign(a, t.y + 128); // pipe_race
        Reg::StoreAlign(t.y, a, mask);
    }
}

TWINS(a_copy_in_before_the_loads_end) {
    asc_vf_call<Square<float>>(t.y, t.x, 128U);
    if (fixed) {
        Await<HardEvent::V_MTE2>();
    }
    PipeBarrier<PIPE_MTE2>();
    DataCopy(t.in, t.env.ramp, 128); // pipe_race
}

TWINS(a_copy_out_before_the_stores_end) {
    asc_vf_call<Square<float>>(t.y, t.x, 128U);
    if (fixed) {
        Await<HardEvent::V_MTE3>();
    }
    DataCopy(t.env.scratch, t.out[120], 8); // pipe_race
}

TWINS(a_store_before_the_copy_out_ends) {
    Await<HardEvent::MTE2_MTE3>();
    DataCopy(t.env.scratch, t.in, 8);
    if (fixed) {
        Await<HardEvent::MTE3_V>();
    }
    __VEC_SCOPE__ {
        RegTensor<float> a;
        Reg::Duplicate(a, 0);
        Reg::Store(t.x, a); // pipe_race
    }
}
