// Each kernel is run as it is, and again with `fixed`. A comment gives the kind of the finding, on
// the line at fault. Names that start with `cores` run on two.
#pragma once

#include "support.h"

#define TWINS(name)                \
    static void name(Env &, bool); \
    CASE(name##_faulty) {          \
        name(env, false);          \
    }                              \
    CASE(name##_fixed) {           \
        name(env, true);           \
    }                              \
    static void name([[maybe_unused]] Env &env, bool fixed)

TWINS(a_load_past_an_input) {
    Threads(64, [=, x = env.ramp.GetPhyAddr(), y = Scratch(env)](uint32_t t) {
        y[t] = x[t + (fixed ? 4032 : 4033)]; // gm_overrun
    });
}

TWINS(a_store_before_an_output) {
    Threads(64, [=, y = Scratch(env)](uint32_t t) {
        y[int(t) - (fixed ? 0 : 1)] = 1; // gm_overrun
    });
}

TWINS(a_store_to_an_input) {
    Threads(1, [y = fixed ? Scratch(env) : (float *)env.ramp.GetPhyAddr()](uint32_t) {
        *y = 1; // input_written
    });
}

TWINS(a_store_past_a_buffer) {
    Threads(fixed ? 64 : 65, [y = At(env.Buffer<float>(64))](uint32_t t) {
        y[t] = 1; // ub_overrun
    });
}

TWINS(a_pair_at_an_odd_index) {
    Threads(8, [x = env.ramp.GetPhyAddr() + (fixed ? 2 : 1), y = Scratch<float2>(env)](uint32_t t) {
        y[t] = ((const float2 *)x)[t]; // misaligned
    });
}

TWINS(buffers_that_reach_into_the_threads_cache) {
    const auto body = [y = At(env.Buffer<float>((fixed ? 216 : 225) * 256))](uint32_t) { *y = 1; };
    asc_vf_call<Thread<decltype(body)>>(dim3(1), &body); // ub_budget warning
}

TWINS(a_load_of_fresh_ub) {
    float *x = At(env.Buffer<float>());
    Threads(fixed ? 64 : 63, [=](uint32_t t) { x[t] = 1; });
    Threads(64, [=, y = Scratch(env)](uint32_t t) {
        y[t] = x[t]; // undefined_data
    });
}

TWINS(an_atomic_on_a_workspace_that_was_not_cleared) {
    auto *sum = (float *)GetUserWorkspace(nullptr);
    Threads(1, [=](uint32_t) { sum[fixed ? 0 : 1] = 0; });
    Threads(8, [=](uint32_t) {
        asc_atomic_add(sum, 1); // undefined_data
    });
}

// In the order in which the threads run here, the values come out right.
TWINS(a_load_of_a_lower_threads_store) {
    Threads(64, [=, y = Scratch(env)](uint32_t t) {
        y[t] = 1;
        if (fixed) {
            asc_syncthreads();
        }
        y[64 + t] = y[t / 2]; // thread_race
    });
}

TWINS(a_store_over_what_a_lower_thread_loads) {
    Threads(64, [=, y = Scratch(env)](uint32_t t) {
        const float next = y[t + 1];
        if (fixed) {
            asc_syncthreads();
        }
        y[t] = next + 1; // thread_race
    });
}

TWINS(a_counter_that_is_cleared_with_no_barrier) {
    Threads(64, [=, count = At(env.Buffer<int32_t>())](uint32_t t) {
        if (t == 0) {
            *count = 0;
        }
        if (fixed) {
            asc_syncthreads();
        }
        asc_atomic_add(count, 1); // thread_race
    });
}

TWINS(a_scatter_to_equal_indices) {
    Threads(64, [=, y = Scratch(env)](uint32_t t) {
        y[fixed ? t : t / 2] = float(t); // thread_race warning
    });
}

TWINS(a_thread_that_returns_before_a_barrier) {
    Threads(64, [=](uint32_t t) {
        if (fixed || t < 50) {
            asc_syncthreads(); // barrier_mismatch
        }
    });
}

__simt_vf__ inline void Idle() {}

TWINS(too_many_threads) {
    asc_vf_call<Idle>(dim3(32, fixed ? 64 : 65)); // launch_bound
}

TWINS(a_load_before_the_copy_has_landed) {
    const LocalTensor<float> tile = env.Buffer<float>();
    DataCopy(tile, env.ramp, 64);
    if (fixed) {
        PipeBarrier<PIPE_ALL>();
    }
    Threads(64, [x = At(tile), y = Scratch(env)](uint32_t t) {
        y[t] = x[t]; // pipe_race
    });
}

TWINS(a_copy_of_what_threads_still_write_in_gm) {
    Threads(64, [y = Scratch(env)](uint32_t t) { y[t] = 1; });
    if (fixed) {
        PipeBarrier<PIPE_ALL>();
    }
    DataCopy(env.Buffer<float>(), env.scratch, 64); // pipe_race
}

TWINS(scalar_stores_that_threads_read_at_once) {
    float *x = At(env.Ramp(0));
    if (fixed) {
        DataSyncBarrier<MemDsbT::UB>();
    }
    Threads(64, [=, y = Scratch(env)](uint32_t t) {
        y[t] = x[t]; // pipe_race
    });
}

// The two cores share a line of the scalar cache, which threads do not use.
TWINS(cores_that_scatter_while_another_clears) {
    float *y = Scratch(env);
    Threads(4, [=](uint32_t t) { y[4 * blockIdx.x + t] = 0; });
    if (fixed) {
        SyncAll();
    }
    if (GetBlockIdx() == 1) {
        Threads(1, [=](uint32_t) {
            y[0] = 1; // core_race
        });
    }
}

TWINS(cores_that_add_without_an_atomic) {
    Threads(1, [=, y = Scratch(env)](uint32_t) {
        fixed ? asc_atomic_add(y, 1) : *y += 1; // core_race
    });
}

TWINS(cores_that_scatter_to_equal_indices) {
    Threads(4, [=, y = Scratch(env)](uint32_t t) {
        y[t + (fixed ? 4 : 3) * blockIdx.x] = 1; // core_race warning
    });
}
