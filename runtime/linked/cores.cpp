// The variables of a core, and the hooks through which the checker sees loads and stores.
#define AIVSIM_WATCHED_BUILD 1

#include "ascendc/acl/aivsim_program/launch.h"
#include "ascendc/device/entry.h"

void aivsim::program::start_core(const aiv_program_launch *launch, uint64_t tiling_key,
                                 void (*body)(const void *), const void *closure) {
    const aiv_device_call call = {nullptr, tiling_key, nullptr, nullptr, launch->cores_per_block};
    aivsim::start_core(&call);
    body(closure);
}
