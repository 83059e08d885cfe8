/* Runs one case of cases.cpp: driver MODULE DEVICE CASE CORES auto_sync|manual_sync.
 * It prints what the kernel prints, then a line for each finding. */
#include "aivsim/aivsim.h"
#include "ascendc/device/module.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 4096, KEY = 7 };

typedef struct plan {
    const aiv_device_entry *entry;
    aiv_device_call call;
} plan;

static void run_core(aiv_core *core, const aiv_args *args) {
    const plan *launch = args->tiling;
    (void)core;
    launch->entry->run(&launch->call);
}

static void print(void *context, int64_t core, const char *text) {
    (void)context;
    (void)core;
    fputs(text, stdout);
}

static aiv_status run(aiv_sim *sim, const aiv_device_module *compiled, char **words) {
    static float ramp[COUNT];
    static float scratch[COUNT];
    for (int i = 0; i < COUNT; i++) {
        ramp[i] = (float)i;
    }
    const aiv_options options = {.device = aiv_device_find(words[0]), .threads = 2, .print = print};
    aiv_sim_begin(sim, &options);
    void *arguments[] = {
        aiv_sim_address(sim, aiv_sim_bind(sim, "ramp", AIV_INPUT, AIV_FLOAT32, ramp, COUNT)),
        aiv_sim_address(sim, aiv_sim_bind(sim, "scratch", AIV_IN_OUT, AIV_FLOAT32, scratch, COUNT)),
        aiv_sim_address(sim, aiv_sim_workspace(sim, "workspace", AIV_UINT8, COUNT)), words[1]};
    const plan launch_plan = {
        aiv_device_entry_for(compiled, KEY),
        {.arguments = arguments, .tiling_key = KEY, .user_workspace = arguments[2]}};
    const aiv_launch launch = {.kernel = run_core,
                               .cores = strtol(words[2], NULL, 10),
                               .auto_sync = strcmp(words[3], "auto_sync") == 0,
                               .args = {.tiling = &launch_plan}};
    const aiv_status status = aiv_sim_launch(sim, &launch);
    return status == AIV_OK ? aiv_sim_end(sim) : status;
}

int main(int count, char **words) {
    void *library = count == 6 ? dlopen(words[1], RTLD_LAZY) : NULL;
    if (library == NULL) {
        fprintf(stderr, "%s\n", count == 6 ? dlerror() : "five arguments are needed");
        return 2;
    }
    aiv_sim *sim = aiv_sim_create();
    const aiv_status status = run(sim, dlsym(library, AIV_DEVICE_MODULE_SYMBOL), words + 2);
    const aiv_finding *finding = NULL;
    for (size_t i = 0; (finding = aiv_sim_finding(sim, i)) != NULL; i++) {
        printf("finding %s %s:%d %s\n", finding->kind, finding->at.file, finding->at.line,
               finding->message);
    }
    if (status == AIV_INVALID) {
        printf("refused %s\n", aiv_sim_message(sim));
    }
    aiv_sim_destroy(sim);
    return status == AIV_OK ? 0 : 1;
}
