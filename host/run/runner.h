/* Runs cases in this process: load, validate, infer shapes, tile, launch, compare. */
#ifndef AIV_HOST_RUN_RUNNER_H
#define AIV_HOST_RUN_RUNNER_H

#include "host/process/watch.h"
#include "host/python/session.h"
#include "host/result/result.h"
#include "host/run/folder.h"
#include "host/run/job.h"
#include "host/run/kept_reference.h"
#include "host/toolchain/collections.h"

typedef struct runner {
    const suite *suite;
    const run_settings *settings;
    run_watch *watch;
    aiv_sim *sim;
    suite_cursor cursor;
    kept_references references, inputs;
    char *kernel_key; /* of the user kernel that this process has loaded, or NULL */
    run_folder folder;
    loan_text lent;
    python_session python;
    word_map covered; /* the block_table of each library, by its path */
    aiv_arena covered_arena;
    bool has_leftovers; /* a library of an earlier case could not be unloaded */
} runner;

runner runner_create(const suite *s, const run_settings *settings, run_watch *watch);
void runner_destroy(runner *r);

/* The case's result, less the name and place that the supervisor adds. Its texts last until the
 * next run. NULL if the case needs a fresh process, because another user kernel has had the chance
 * to damage this one. */
case_result *runner_run(runner *r, const run_job *job);

#endif
