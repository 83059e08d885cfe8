/* The machine's cores and memory, and how the processes of one command share them. */
#ifndef AIV_HOST_PROCESS_MACHINE_H
#define AIV_HOST_PROCESS_MACHINE_H

#include <stdbool.h>
#include <stdint.h>

/* In bytes. Like the others, it is the control group's limit where that is less. */
int64_t machine_memory(void);
/* How many compilers or workers fit at once, by cores and by memory; at least 1. */
int32_t machine_jobs(void);

/* Call it before forking `jobs` workers. Without it, a process has the whole machine, and the
 * locks below are always free. */
void machine_share(int32_t jobs);
bool machine_is_shared(void);
/* Tells every process how many workers have something to do. */
void machine_set_busy(int32_t workers);
/* This process's part, for now: the threads that it may run, or the compilers. */
int32_t machine_threads(void);
int32_t machine_compilers(void);

/* Waits until `bytes` are free: a case that needs more than a worker's part runs alone. A process
 * holds one reservation, until it releases it or ends. */
void machine_reserve(double bytes);
void machine_release(void);

/* A lock by name, which ends with its process too. False if another process has it. */
bool machine_try_lock(const char *name);
void machine_unlock(const char *name);

#endif
