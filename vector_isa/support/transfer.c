#include "vector_isa/support/transfer.h"

#include "vector_isa/support/numbers.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { LINE = 64, BURSTS_AHEAD = 4, MOST_PREFETCHED = 8 * LINE, LEAST_STREAMED = 4 * LINE };

void aiv_transfer(uint8_t *to, const uint8_t *from, const aiv_bursts *bursts) {
    /* The CPU's own prefetcher does not follow short bursts that lie far apart. */
    const int64_t prefetched = min64(bursts->bytes, MOST_PREFETCHED);
    for (int64_t k = 0; k < bursts->count; k++) {
        for (int64_t at = 0; k + BURSTS_AHEAD < bursts->count && at < prefetched; at += LINE) {
            __builtin_prefetch(from + (k + BURSTS_AHEAD) * bursts->src_step + at);
            __builtin_prefetch(to + (k + BURSTS_AHEAD) * bursts->dst_step + at, 1);
        }
        memcpy(to + k * bursts->dst_step, from + k * bursts->src_step, (size_t)bursts->bytes);
    }
}

#ifdef __SSE2__

static void stream(uint8_t *to, const uint8_t *from, int64_t bytes) {
    const int64_t head = (int64_t)(-(uintptr_t)to % LINE);
    const int64_t end = bytes - (bytes - head) % LINE;
    memcpy(to, from, (size_t)head);
    for (int64_t at = head; at < end; at += LINE) {
        for (int64_t part = at; part < at + LINE; part += 16) {
            _mm_stream_si128((void *)(to + part), _mm_loadu_si128((const void *)(from + part)));
        }
    }
    memcpy(to + end, from + end, (size_t)(bytes - end));
}

void aiv_transfer_streaming(uint8_t *to, const uint8_t *from, const aiv_bursts *bursts) {
    if (bursts->bytes < LEAST_STREAMED) {
        aiv_transfer(to, from, bursts);
        return;
    }
    for (int64_t k = 0; k < bursts->count; k++) {
        stream(to + k * bursts->dst_step, from + k * bursts->src_step, bursts->bytes);
    }
}

void aiv_transfer_settle(void) {
    _mm_sfence();
}

#else

void aiv_transfer_streaming(uint8_t *to, const uint8_t *from, const aiv_bursts *bursts) {
    aiv_transfer(to, from, bursts);
}

void aiv_transfer_settle(void) {}

#endif
