// Variables of which each core has its own copy.
//
// They are thread_local. Cores share threads, and take turns only in SyncAll. So a core resets the
// module's block of such variables when it starts, and keeps a copy on its stack while it waits.
#ifndef AIVSIM_ASCENDC_PER_CORE_H
#define AIVSIM_ASCENDC_PER_CORE_H

#include "ascendc/device/call.h"
#include "ascendc/device/module.h"

namespace AscendC {
class TPipe;
}

inline thread_local int64_t block_idx;
inline thread_local int64_t block_num;
inline thread_local uint64_t g_tilingKey;
inline thread_local AscendC::TPipe *g_tPipePtr;

namespace aivsim {

struct CoreState {
    const aiv_device_call *call;
    int64_t cores_per_block;
    uint64_t ub_start;    // the high half of the addresses that GetPhyAddr has given
    int32_t pipes_made;   // the id of the newest TPipe
    int32_t ub_owner;     // the id of the TPipe that has buffers; 0 if none has
    uint32_t cross_flags; // a bit for each CrossCoreSetFlag that has not been waited for
    uint64_t gathered;    // the count of the last GatherMask
};

inline thread_local CoreState core_state;

// SyncAll. entry.h defines it.
__attribute__((visibility("hidden"))) void wait_for_all_cores();

} // namespace aivsim

#endif
