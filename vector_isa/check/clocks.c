/* What each pipe knows to be over on the others. */
#include "vector_isa/check/pipe_races.h"

/* What is over once all that was issued to `pipe` is. */
static aiv_clock release(aiv_core *core, aiv_pipe pipe) {
    aiv_clock clock = core->check->clocks[pipe];
    clock.finished[pipe] = core->serial;
    core->check->released[pipe] = core->serial;
    return clock;
}

static void join(aiv_clock *clock, const aiv_clock *other) {
    for (int pipe = 0; pipe < AIV_PIPE_COUNT; pipe++) {
        clock->finished[pipe] = max64(clock->finished[pipe], other->finished[pipe]);
    }
}

static void acquire(aiv_core_check *check, aiv_pipe pipe, const aiv_clock *clock) {
    join(&check->clocks[pipe], clock);
    /* A wait on S holds up the issue of everything. */
    for (int other = AIV_PIPE_V; pipe == AIV_PIPE_S && other < AIV_PIPE_COUNT; other++) {
        join(&check->clocks[other], clock);
    }
}

void aiv_follow_sync(aiv_core *core, aiv_sync sync) {
    aiv_core_check *check = core->check;
    if (sync.kind == AIV_SIGNAL) {
        check->tokens[sync.token] = release(core, sync.source);
    } else if (sync.kind == AIV_WAIT) {
        acquire(check, sync.target, &check->tokens[sync.token]);
    } else {
        const aiv_clock clock = release(core, sync.source);
        acquire(check, sync.target, &clock);
    }
}
