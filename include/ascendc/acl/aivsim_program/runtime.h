/* What the code that `aivsim cc` generates asks of the runtime. This header is C. */
#ifndef AIVSIM_ASCENDC_PROGRAM_RUNTIME_H
#define AIVSIM_ASCENDC_PROGRAM_RUNTIME_H

#include "aivsim/api.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct aiv_program_struct {
    const void *data;
    size_t bytes;
} aiv_program_struct;

typedef struct aiv_program_launch {
    const char *kernel; /* as it was written */
    const char *file;
    int32_t line;
    int32_t cores_per_block; /* 0 if the kernel is for the cube unit */
    int64_t blocks;
    int64_t dynamic_ub_bytes;
    bool auto_sync, no_ftz;
    /* For each argument, its value if it is a pointer that must lead to the device; else NULL. */
    const void *const *pointers;
    size_t argument_count;
    void (*run)(const struct aiv_program_launch *launch); /* is called on each core */
    const void *context;
} aiv_program_launch;

typedef struct aiv_program_platform {
    const char *chip;
    int64_t cores, ub_bytes; /* 0: the chip's own */
} aiv_program_platform;

/* Each source calls it before main, with its __NPU_ARCH__. */
AIV_API aiv_program_platform aiv_program_start(int32_t arch);
AIV_API void aiv_program_run(const aiv_program_launch *launch);
/* The same, with an entry for each argument, which is empty unless it may hold a pointer. */
AIV_API void aiv_program_run_with_structs(const aiv_program_launch *launch,
                                          const aiv_program_struct *structs);
/* Ends the program, for a call that aivsim lacks. */
AIV_API __attribute__((noreturn)) void aiv_program_refuse(const char *message);

/* Zeroed device memory that the host may use too. */
AIV_API void *aiv_program_malloc_shared(size_t bytes);
AIV_API void aiv_program_free_shared(void *memory);

#endif
