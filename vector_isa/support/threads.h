/* How many threads a parallel region may have. */
#ifndef AIV_SUPPORT_THREADS_H
#define AIV_SUPPORT_THREADS_H

/* OpenMP ends the process if the system refuses it a thread. This gives `wanted`, or OpenMP's
 * default for 0, but fewer if a trial shows that they would not all start. */
int aiv_threads_allowed(int wanted);

#endif
