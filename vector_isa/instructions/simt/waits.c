/* Which thread runs next. A warp goes as far as it can before the next one starts. */
#include "vector_isa/instructions/simt/threads.h"

#include <string.h>

static int32_t first_in_state(const aiv_thread_block *simt, aiv_thread_state state) {
    for (int32_t i = 0; i < simt->count; i++) {
        if (simt->threads[i].state == state) {
            return i;
        }
    }
    return -1;
}

/* Where lanes wait at several exchanges, the first in the source goes first. So lanes that took a
 * branch catch up with those that skipped it. */
static bool release_exchange(aiv_thread_block *simt, int32_t first, int32_t end) {
    aiv_where earliest = NULL;
    for (const aiv_thread *lane = simt->threads + first; lane < simt->threads + end; lane++) {
        if (lane->state == AIV_THREAD_AT_EXCHANGE &&
            (earliest == NULL || aiv_where_compare(lane->waits_at, earliest) < 0)) {
            earliest = lane->waits_at;
        }
    }
    if (earliest == NULL) {
        return false;
    }
    simt->exchanged.active = 0;
    memset(simt->exchanged.bits, AIV_POISON, sizeof simt->exchanged.bits);
    for (int32_t i = first; i < end; i++) {
        aiv_thread *lane = &simt->threads[i];
        if (lane->state == AIV_THREAD_AT_EXCHANGE &&
            aiv_where_compare(lane->waits_at, earliest) == 0) {
            lane->state = AIV_THREAD_READY;
            simt->exchanged.active |= 1U << (i - first);
            simt->exchanged.bits[i - first] = lane->offered;
        }
    }
    simt->joined_warps |= UINT64_C(1) << first / AIV_WARP_THREADS;
    return true;
}

static void check_all_arrived(aiv_core *core, int32_t first) {
    const aiv_thread_block *simt = &core->simt;
    aiv_note note = {.kind = AIV_BARRIER_MISMATCH, .at = simt->threads[first].waits_at};
    const int32_t ended = first_in_state(simt, AIV_THREAD_ENDED);
    if (ended >= 0) {
        aiv_report(core, note,
                   "thread %" PRId32 " waits at a barrier, but thread %" PRId32
                   " has returned without reaching it; the device may hang",
                   first, ended);
        return;
    }
    for (int32_t i = first + 1; i < simt->count; i++) {
        if (aiv_where_compare(simt->threads[i].waits_at, note.at) != 0) {
            note.other = simt->threads[i].waits_at;
            aiv_report(core, note,
                       "thread %" PRId32 " waits at this barrier, but thread %" PRId32
                       " waits at another (%s); the device may hang",
                       first, i, aiv_where_brief(note.other));
            return;
        }
    }
}

/* After a mismatch, the threads go on as if all had arrived. */
static bool release_barrier(aiv_core *core) {
    aiv_thread_block *simt = &core->simt;
    const int32_t first = first_in_state(simt, AIV_THREAD_AT_BARRIER);
    if (first < 0) {
        return false;
    }
    if (simt->observer != NULL) {
        check_all_arrived(core, first);
        simt->observer->met(core, false);
    }
    for (aiv_thread *thread = simt->threads; thread < simt->threads + simt->count; thread++) {
        thread->state = thread->state == AIV_THREAD_ENDED ? thread->state : AIV_THREAD_READY;
    }
    simt->joined_warps = 0;
    return true;
}

int32_t aiv_choose_thread(aiv_core *core) {
    aiv_thread_block *simt = &core->simt;
    int32_t first = simt->thread - simt->thread % AIV_WARP_THREADS;
    for (int32_t next = simt->thread + 1;; next = first) {
        const int32_t end = (int32_t)min64(first + AIV_WARP_THREADS, simt->count);
        for (; next < end; next++) {
            if (simt->threads[next].state <= AIV_THREAD_READY) {
                return next;
            }
        }
        if (!release_exchange(simt, first, end)) {
            first = end < simt->count ? end : 0;
            if (first == 0 && !release_barrier(core)) {
                return -1;
            }
        }
    }
}
