/* The cycle estimate of one core: a clock per pipe, which flags and barriers tie together. */
#ifndef AIV_TIMING_TIMELINE_H
#define AIV_TIMING_TIMELINE_H

#include "vector_isa/device/profile.h"
#include "vector_isa/support/numbers.h"

typedef struct aiv_interval {
    double start, end;
} aiv_interval;

typedef struct aiv_timeline {
    double free_at[AIV_PIPE_COUNT]; /* when the pipe can start its next instruction */
    double done_at[AIV_PIPE_COUNT]; /* when its last copy has arrived */
    double busy[AIV_PIPE_COUNT];
    /* Loads and stores take turns on the core's equal share of the GM bandwidth. */
    double port_cycles_per_byte;
    double port_free_at;
    aiv_interval port_gap; /* the latest idle stretch, which a copy issued later may still use */
    double port_busy;
    int64_t gm_bytes;
    int64_t scalar_accesses;
} aiv_timeline;

/* Issues an instruction that holds `pipe` for `cycles`. */
static inline aiv_interval aiv_timeline_run(aiv_timeline *timeline, aiv_pipe pipe, double issue,
                                            double cycles) {
    timeline->free_at[AIV_PIPE_S] += issue;
    const double start = later(timeline->free_at[pipe], timeline->free_at[AIV_PIPE_S]);
    timeline->free_at[pipe] = start + cycles;
    timeline->busy[pipe] += cycles;
    return (aiv_interval){start, start + cycles};
}

/* Issues a copy between GM and UB. */
aiv_interval aiv_timeline_copy(aiv_timeline *timeline, const aiv_timing *timing, aiv_pipe pipe,
                               int64_t bytes);

/* When all that has been issued to `pipe`, or to AIV_PIPE_ALL, is over. */
double aiv_timeline_drained(const aiv_timeline *timeline, aiv_pipe pipe);

/* Keeps `pipe`, or AIV_PIPE_ALL, from starting anything before `time`. */
void aiv_timeline_stall(aiv_timeline *timeline, aiv_pipe pipe, double time);

#endif
