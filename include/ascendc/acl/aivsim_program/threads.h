// A launch with a grid and a block, whose kernel is SIMT code from its first line.
#ifndef AIVSIM_ASCENDC_PROGRAM_THREADS_H
#define AIVSIM_ASCENDC_PROGRAM_THREADS_H

#include "ascendc/acl/aivsim_program/launch.h"
#include "ascendc/simt/threads.h"

template <class> struct aivsim::program::Threads {
    dim3 grid, threads;
    int64_t count, ub_bytes;

    Threads(dim3 gridIn, dim3 threadsIn, int64_t ubBytes)
        : grid(gridIn), threads(threadsIn), ub_bytes(ubBytes) {
        // It stops where it is too large for any launch, before it can overflow.
        const uint64_t plane = uint64_t{grid.x} * grid.y;
        count = plane > INT32_MAX ? INT32_MAX : static_cast<int64_t>(plane) * grid.z;
    }

    template <class Body> void operator()(const Body &body) const {
        simt::run_block(
            grid, static_cast<uint64_t>(::block_idx), threads, +[](const Body *call) { (*call)(); },
            &body);
    }
};

#endif
