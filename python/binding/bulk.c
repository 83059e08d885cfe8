/* Copies and comparisons of megabytes, since one thread cannot use all of the memory's bandwidth.
 * The threads are not OpenMP's, whose pool belongs to PyTorch here and does not survive a fork. */
#include "python/binding/binding.h"
#include "vector_isa/support/numbers.h"
#include "vector_isa/support/transfer.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { PIECE = 1 << 20, MOST_HELPERS = 15 };

/* Threads take one piece at a time, so one that starts late delays nothing. */
typedef struct bulk_job {
    uint8_t *to;          /* for a copy */
    const uint8_t *other; /* for a comparison */
    const uint8_t *from;
    int64_t bytes;
    _Atomic int64_t next;
    atomic_bool differs;
} bulk_job;

static void *work(void *context) {
    bulk_job *job = context;
    for (int64_t at; !job->differs && (at = atomic_fetch_add(&job->next, PIECE)) < job->bytes;) {
        const aiv_bursts piece = {.count = 1, .bytes = min64(PIECE, job->bytes - at)};
        if (job->to != NULL) {
            aiv_transfer_streaming(job->to + at, job->from + at, &piece);
        } else if (memcmp(job->other + at, job->from + at, (size_t)piece.bytes) != 0) {
            job->differs = true;
        }
    }
    aiv_transfer_settle();
    return NULL;
}

static void run(bulk_job *job, int threads) {
    pthread_t helpers[MOST_HELPERS];
    int count = 0;
    while (count < min64(threads - 1, MOST_HELPERS) &&
           pthread_create(&helpers[count], NULL, work, job) == 0) {
        count++;
    }
    (void)work(job);
    while (count > 0) {
        (void)pthread_join(helpers[--count], NULL);
    }
}

void aivpy_copy(void *to, const void *from, int64_t bytes, int threads) {
    run(&(bulk_job){.to = to, .from = from, .bytes = bytes}, threads);
}

bool aivpy_equal(const void *a, const void *b, int64_t bytes, int threads) {
    bulk_job job = {.other = a, .from = b, .bytes = bytes};
    run(&job, threads);
    return !job.differs;
}
