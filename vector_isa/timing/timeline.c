#include "vector_isa/timing/timeline.h"

/* When a copy that is ready at `start` has had `needed` cycles of the port. */
static double use_port(aiv_timeline *timeline, double start, double needed) {
    aiv_interval *gap = &timeline->port_gap;
    timeline->port_busy += needed;
    const double in_gap = later(start, gap->start);
    if (in_gap + needed <= gap->end) {
        gap->start = in_gap + needed;
        return gap->start;
    }
    if (in_gap < gap->end) {
        needed -= gap->end - in_gap;
        gap->end = in_gap;
    }
    if (start > timeline->port_free_at) {
        *gap = (aiv_interval){timeline->port_free_at, start};
    }
    timeline->port_free_at = later(start, timeline->port_free_at) + needed;
    return timeline->port_free_at;
}

aiv_interval aiv_timeline_copy(aiv_timeline *timeline, const aiv_timing *timing, aiv_pipe pipe,
                               int64_t bytes) {
    const aiv_dma_cost *cost = pipe == AIV_PIPE_MTE2 ? &timing->load : &timing->store;
    const double alone = later(cost->interval, (double)bytes / cost->bytes_per_cycle);
    aiv_interval held = aiv_timeline_run(timeline, pipe, timing->issue, alone);
    const double end = later(
        held.end, use_port(timeline, held.start, (double)bytes * timeline->port_cycles_per_byte));
    timeline->busy[pipe] += end - held.end;
    timeline->free_at[pipe] = end;
    timeline->done_at[pipe] = end + cost->latency;
    timeline->gm_bytes += bytes;
    held.end = end;
    return held;
}

double aiv_timeline_drained(const aiv_timeline *timeline, aiv_pipe pipe) {
    double time = timeline->free_at[AIV_PIPE_S];
    for (int each = AIV_PIPE_V; each < AIV_PIPE_COUNT; each++) {
        if (pipe == AIV_PIPE_ALL || pipe == (aiv_pipe)each) {
            time = later(time, later(timeline->free_at[each], timeline->done_at[each]));
        }
    }
    return time;
}

void aiv_timeline_stall(aiv_timeline *timeline, aiv_pipe pipe, double time) {
    /* Nothing is issued while S stalls. */
    const aiv_pipe stalled = pipe == AIV_PIPE_ALL ? AIV_PIPE_S : pipe;
    timeline->free_at[stalled] = later(timeline->free_at[stalled], time);
}
