#include "vector_isa/support/threads.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>

static void *wait_for_gate(void *gate) {
    (void)pthread_mutex_lock(gate);
    (void)pthread_mutex_unlock(gate);
    return NULL;
}

/* How many of `count` more threads can exist at once. */
static int try_threads(int count) {
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_t *threads = calloc((size_t)count, sizeof *threads);
    int started = 0;
    (void)pthread_mutex_lock(&gate);
    while (threads != NULL && started < count &&
           pthread_create(&threads[started], NULL, wait_for_gate, &gate) == 0) {
        started++;
    }
    (void)pthread_mutex_unlock(&gate);
    for (int i = 0; i < started; i++) {
        (void)pthread_join(threads[i], NULL);
    }
    free(threads);
    return started;
}

int aiv_threads_allowed(int wanted) {
    /* OpenMP keeps a team for each thread that starts regions. */
    static _Thread_local int tried = 1;
    static _Thread_local int allowed = 1;
    wanted = wanted > 0 ? wanted : omp_get_max_threads();
    if (wanted > tried && tried == allowed) {
        const int started = try_threads(wanted - allowed);
        /* At a limit, the work needs room too. */
        allowed += started == wanted - allowed ? started : started / 4;
        tried = wanted;
    }
    return wanted < allowed ? wanted : allowed;
}
