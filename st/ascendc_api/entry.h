// The kernel that runs the cases. Its tiling data is the name of the one to run.
#pragma once

#include "support.h"

extern "C" __global__ __aicore__ void run_case(GM_ADDR ramp, GM_ADDR scratch, GM_ADDR workspace,
                                               GM_ADDR name) {
    assert(GetUserWorkspace(workspace) == workspace);
    Env env;
    env.ramp.SetGlobalBuffer((__gm__ float *)ramp, 4096);
    env.scratch.SetGlobalBuffer((__gm__ float *)scratch);
    const Case *found = Case::newest;
    while (found != nullptr && __builtin_strcmp(found->name, (const char *)name) != 0) {
        found = found->next;
    }
    assert(found != nullptr);
    found->run(env);
}

template <int kKey> __global__ __aicore__ void another_key(GM_ADDR) {
    Trap();
}

#include "ascendc/device/entry.h"

AIVSIM_MODULE(AIVSIM_ENTRY_FOR_KEY(6, another_key<6>), AIVSIM_ENTRY_FOR_KEY(7, run_case))
