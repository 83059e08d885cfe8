/* The simulator, as the host sees it: begin a run, bind memory, launch kernels, read the results.
 */
#ifndef AIVSIM_SIM_H
#define AIVSIM_SIM_H

#include "aivsim/core.h"

typedef struct aiv_device aiv_device;

/* "ascend950" or "ascend910b"; NULL for any other name. */
AIV_API const aiv_device *aiv_device_find(const char *name);
AIV_API aiv_arch aiv_device_arch(const aiv_device *device);

/* Overrides what the kernel asks for. A rule with a site wins over one without. */
typedef struct aiv_precision_rule {
    const char *site; /* a label or "file:line"; NULL for every site of `math` */
    aiv_math math;    /* unused when there is a site */
    bool has_algo;
    aiv_algo algo;
    bool has_error_model;
    aiv_error_model error_model;
} aiv_precision_rule;

/* All zeros are the defaults. What the pointers refer to must outlive the run. */
typedef struct aiv_options {
    const aiv_device *device; /* NULL: ascend950 */
    int32_t threads;          /* 0: OpenMP's default */
    bool no_check;            /* bounds are enforced all the same */
    bool no_ftz;              /* --cce-ftz=false */
    bool track_ranges;        /* fill in the operand ranges of aiv_site_report */
    bool trace;               /* keep a timeline of the instructions */
    aiv_error_model error_model;
    uint64_t seed; /* of AIV_MODEL_RANDOM */
    const aiv_precision_rule *rules;
    size_t rule_count;
    /* Receives aiv_printf and aiv_dump_tensor at once, one call at a time, on any thread. */
    void (*print)(void *context, int64_t core, const char *text);
    void *print_context;
} aiv_options;

/* Keeps stacks and UBs from run to run. One thread uses it at a time. */
typedef struct aiv_sim aiv_sim;

/* NULL when out of memory. */
AIV_API aiv_sim *aiv_sim_create(void);
AIV_API void aiv_sim_destroy(aiv_sim *sim);

/* Starts a run, and forgets the last one's memory and results. `options` may be NULL. */
AIV_API aiv_status aiv_sim_begin(aiv_sim *sim, const aiv_options *options);

typedef enum aiv_role {
    AIV_INPUT,  /* never written */
    AIV_OUTPUT, /* starts undefined, and every element must be written */
    AIV_IN_OUT  /* starts defined, and may be written */
} aiv_role;

/* These three give GM that lasts until the run ends. If one fails, the next launch says so. */
AIV_API aiv_global aiv_sim_bind(aiv_sim *sim, const char *name, aiv_role role, aiv_dtype dtype,
                                void *data, int64_t count);
/* Scratch that starts as poison, and may hold undefined data. */
AIV_API aiv_global aiv_sim_workspace(aiv_sim *sim, const char *name, aiv_dtype dtype,
                                     int64_t count);
/* A constant table, which the host fills through `*data` (NULL on failure) before it launches. */
AIV_API aiv_global aiv_sim_table(aiv_sim *sim, const char *name, aiv_dtype dtype, int64_t count,
                                 void **data);

typedef struct aiv_launch {
    aiv_kernel *kernel;
    int64_t cores;    /* 0 launches nothing */
    int64_t ub_bytes; /* 0: all that the device has */
    bool auto_sync;   /* --cce-auto-sync: orders V with V, and S with every pipe */
    aiv_args args;
} aiv_launch;

/* AIV_OK if the kernel ran to its end, even with findings. After any other status, later launches
 * of this run do nothing and return it again. */
AIV_API aiv_status aiv_sim_launch(aiv_sim *sim, const aiv_launch *launch);

/* Checks that the outputs were written. AIV_FAULT if the run has any finding of severity error. */
AIV_API aiv_status aiv_sim_end(aiv_sim *sim);

/* ---- Results. They last until the next aiv_sim_begin. ---- */

/* The reason for the last status other than AIV_OK. */
AIV_API const char *aiv_sim_message(const aiv_sim *sim);

typedef enum aiv_severity { AIV_WARNING, AIV_ERROR } aiv_severity;

typedef struct aiv_source_line {
    const char *file; /* "" if there is none */
    int32_t line;
} aiv_source_line;

typedef struct aiv_finding {
    const char *kind;
    aiv_severity severity;
    int64_t core; /* the lowest that showed it; -1 if it belongs to no core */
    aiv_source_line at;
    aiv_source_line other; /* the second access, or where the data or buffer came from */
    const char *buffer;    /* "" if there is none */
    int64_t begin, end;    /* bytes of that buffer */
    const char *message;   /* what happened */
    const char *fix;       /* what to insert or change */
} aiv_finding;

/* NULL past the last. */
AIV_API const aiv_finding *aiv_sim_finding(const aiv_sim *sim, size_t index);

/* Magnitudes of the finite, non-zero values seen; both are 0 if there were none. */
typedef struct aiv_magnitudes {
    double least, greatest;
} aiv_magnitudes;

typedef struct aiv_site_report {
    const char *name; /* the label, else "file:line" with the file's base name */
    aiv_source_line at;
    aiv_math math;
    aiv_dtype dtype;    /* the narrowest that it ran on */
    aiv_algo requested; /* by the kernel */
    aiv_algo algo;      /* after the rules */
    aiv_error_model error_model;
    int64_t elements;
    int64_t flushed_inputs, flushed_outputs;
    aiv_magnitudes operands[2], results; /* with track_ranges */
    double cycles;                       /* estimated, summed over the cores */
} aiv_site_report;

/* The sites that ran, in order of first use; NULL past the last. */
AIV_API const aiv_site_report *aiv_sim_site(const aiv_sim *sim, size_t index);

/* Whether that site is a call of the register API, whose mode is given in another way. */
AIV_API bool aiv_sim_site_is_register(const aiv_sim *sim, size_t index);
/* Whether it is a function of SIMT threads, which has no modes to choose from. */
AIV_API bool aiv_sim_site_is_simt(const aiv_sim *sim, size_t index);

typedef struct aiv_frame {
    aiv_source_line at;
    const char *function;
} aiv_frame;

/* Frame `depth` of the call stack of a finding or a site, the innermost first; NULL past the last.
 * Only a position from aiv_here has a stack. */
AIV_API const aiv_frame *aiv_sim_finding_frame(const aiv_sim *sim, size_t index, size_t depth);
AIV_API const aiv_frame *aiv_sim_site_frame(const aiv_sim *sim, size_t index, size_t depth);

/* An estimate, never cycle-accurate. Launches add up. */
typedef struct aiv_estimate {
    double cycles;
    double seconds;
    double pipe_cycles[4]; /* busy time by aiv_pipe, on the slowest core */
    aiv_pipe busiest_pipe;
    double balance;   /* the mean core's time over the slowest core's */
    bool gm_bound;    /* the shared GM bandwidth set the time */
    int64_t gm_bytes; /* moved by DMA */
    int64_t instructions;
    int64_t scalar_accesses; /* GetValue and SetValue, which are slow */
} aiv_estimate;

AIV_API const aiv_estimate *aiv_sim_estimate(const aiv_sim *sim);

#endif
