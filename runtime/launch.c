/* A launch is one run of the simulator, over all the memory that the program has. */
#include "aivsim/address.h"
#include "aivsim/simt.h"
#include "host/process/watch.h"
#include "host/result/collect.h"
#include "host/run/variation.h"
#include "runtime/allocations.h"
#include "runtime/host_pointers.h"
#include "vector_isa/core/run.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/support/bitmap.h"

#include <stdio.h>
#include <string.h>

typedef struct launch_job {
    program *p;
    const aiv_program_launch *launch;
    case_result *result;
    aiv_options options;
    aiv_status status;
    host_pointers suspects;
} launch_job;

static void print_from_kernel(void *context, int64_t core, const char *text) {
    (void)context;
    (void)core;
    (void)fputs(text, stdout);
}

static void run_core(aiv_core *core, const aiv_args *args) {
    const aiv_program_launch *launch = args->tiling;
    aiv_set_dynamic_ub(core, launch->dynamic_ub_bytes);
    launch->run(launch);
}

static void *run_kernel(void *context) {
    launch_job *job = context;
    aiv_sim *sim = job->p->sim;
    const aiv_launch request = {.kernel = run_core,
                                .cores = job->result->tiling.cores,
                                .auto_sync = job->launch->auto_sync,
                                .args = {.tiling = job->launch}};
    (void)aiv_sim_begin(sim, &job->options);
    aiv_sim_run_ascend_c(sim);
    for (allocation *memory = NULL; (memory = allocation_after(memory)) != NULL;) {
        allocation_set_open(memory, true);
        aiv_sim_bind_kept(sim, memory->name, &memory->kept);
    }
    aiv_sim_watch_host(sim, job->suspects.watch.count > 0 ? &job->suspects.watch : NULL);
    (void)aiv_sim_launch(sim, &request);
    aiv_sim_watch_host(sim, NULL);
    job->status = aiv_sim_end(sim);
    for (allocation *memory = NULL; (memory = allocation_after(memory)) != NULL;) {
        allocation_set_open(memory, false);
        if (memory->is_shared) { /* the host may now write anywhere */
            aiv_bitmap_fill(memory->kept.defined, 0, memory->kept.bytes, true);
        }
    }
    return NULL;
}

static void check_argument(const launch_job *job, size_t index) {
    case_result *result = job->result;
    const void *pointer = job->launch->pointers[index];
    const allocation *memory = allocation_at(job->p->sim, pointer);
    const char *what = aiv_arena_printf(&result->arena, "argument %zu", index + 1);
    if (memory != NULL && memory->is_freed) {
        program_add_finding(result, allocation_used_after_free(result, what, memory));
    } else if (memory == NULL && pointer != NULL) {
        program_add_finding(result, host_pointer_finding(result, what));
    }
}

static bool may_launch(const launch_job *job) {
    const aiv_program_launch *launch = job->launch;
    case_result *result = job->result;
    if (launch->cores_per_block == 0) {
        result_set_status(result, STATUS_ERROR, "aivsim does not support the cube unit");
        return false;
    }
    if (launch->blocks < 1 || launch->blocks > AIV_MAX_BLOCKS) {
        program_add_finding(
            result,
            (aiv_finding){.kind = "bad_argument",
                          .severity = AIV_ERROR,
                          .message = aiv_arena_printf(
                              &result->arena,
                              "the launch has %jd blocks, but the device takes 1 to %d",
                              (intmax_t)launch->blocks, AIV_MAX_BLOCKS),
                          .fix = "give each block more work, and skip a launch that has none"});
    }
    for (size_t i = 0; i < launch->argument_count; i++) {
        check_argument(job, i);
    }
    return result->findings.count == 0;
}

static void keep_finding(allocation *memory, const result_finding *finding) {
    if (memory->undefined_writes == NULL) {
        memory->undefined_writes = result_create();
    }
    case_result *kept = memory->undefined_writes;
    AIV_EACH(const result_finding, earlier, kept->findings) {
        if (earlier->info.at.line == finding->info.at.line &&
            strcmp(earlier->info.message, finding->info.message) == 0) {
            return;
        }
    }
    result_add_finding(kept, finding);
}

/* Undefined data in device memory does no harm until the host copies it, so its finding waits.
 * Whether the host reads shared memory is not known, so there it is a warning at once. */
static void set_aside_undefined_writes(const launch_job *job) {
    case_result *result = job->result;
    size_t count = 0;
    for (size_t i = 0; i < result->findings.count; i++) {
        result_finding finding = result->findings.items[i];
        allocation *memory = allocation_at(job->p->sim, aiv_sim_finding_left_in(job->p->sim, i));
        if (memory != NULL && !memory->is_shared) {
            keep_finding(memory, &finding);
        } else {
            finding.info.severity = memory != NULL ? AIV_WARNING : finding.info.severity;
            result->findings.items[count++] = finding;
        }
    }
    result->findings.count = count;
}

/* A finding about the launch itself, such as its count of threads, has no line in the kernel. */
static void place_at_launch(case_result *result) {
    AIV_EACH(result_finding, finding, result->findings) {
        if (finding->info.at.line == 0) {
            finding->info.at = (aiv_source_line){result->file, result->line};
        }
    }
}

static void collect(const launch_job *job) {
    program *p = job->p;
    case_result *result = job->result;
    const aiv_device *device = job->options.device;
    result_collect_run(result, p->sim, job->options.track_ranges);
    place_at_launch(result);
    set_aside_undefined_writes(job);
    host_pointers_report(&job->suspects, result);
    p->seconds += result->estimate.seconds;
    if (job->options.trace) {
        result_collect_trace(result, p->sim, device, p->launches);
    }
    if (p->request.variation.survey) {
        result->survey = (result_survey){.present = true,
                                         .has_modes = device->arch != AIV_ARCH_2201,
                                         .no_ftz = job->options.no_ftz,
                                         .judged = true};
        AIV_EACH(result_site, site, result->sites) {
            result_collect_modes(site, device, job->options.no_ftz);
        }
    }
}

/* A core resets the thread_local variables of its module, so none may run on a host thread. */
static void run_on_own_thread(launch_job *job) {
    pthread_t thread;
    const double start = watch_now();
    const int cause = pthread_create(&thread, NULL, run_kernel, job);
    if (cause != 0) {
        result_set_status(job->result, STATUS_ERROR, "cannot start a thread: %s", strerror(cause));
        return;
    }
    (void)pthread_join(thread, NULL);
    job->result->seconds = job->result->kernel_seconds = watch_now() - start;
    if (job->status == AIV_OK || job->status == AIV_FAULT) {
        collect(job);
    } else {
        result_set_status(job->result, STATUS_ERROR, "%s", aiv_sim_message(job->p->sim));
    }
}

static launch_job prepare(program *p, const aiv_program_launch *launch) {
    case_result *result = program_new_result(p, "", (aiv_source_line){launch->file, launch->line});
    result->name = aiv_arena_printf(&result->arena, "launch %jd", (intmax_t)++p->launches);
    result->op = result_text(result, launch->kernel);
    result->tiling = (result_tiling){
        .present = true, .variant = "", .cores = launch->blocks * launch->cores_per_block};
    aiv_options options = p->keys.options;
    options.no_check = p->request.no_check;
    options.trace = p->request.trace;
    options.threads = p->request.threads;
    options.no_ftz = options.no_ftz || launch->no_ftz;
    options.print = print_from_kernel;
    run_vary_options(&result->arena, &p->request.variation, &options);
    return (launch_job){.p = p, .launch = launch, .result = result, .options = options};
}

void aiv_program_run_with_structs(const aiv_program_launch *launch,
                                  const aiv_program_struct *structs) {
    program *p = program_enter();
    launch_job job = prepare(p, launch);
    const bool starts = may_launch(&job);
    if (starts) {
        host_pointers_find(&job.suspects, p->sim, job.options.no_check ? NULL : structs,
                           launch->argument_count);
        run_on_own_thread(&job);
    }
    if (!job.result->launched || aiv_sim_was_cut_short(p->sim)) {
        p->kernel_error =
            program_set_error(p, ACL_ERROR_RT_VECTOR_CORE_EXCEPTION,
                              starts ? aiv_sim_message(p->sim) : "the launch was refused");
    }
    program_publish(p, job.result);
    (void)program_leave(ACL_SUCCESS);
}

void aiv_program_run(const aiv_program_launch *launch) {
    aiv_program_run_with_structs(launch, NULL);
}
