#include "host/supervisor/build_job.h"

#include "host/result/trouble.h"
#include "host/toolchain/build.h"

#include <string.h>

/* The chip that was asked for, or else the newest; NULL if the OpDef does not list it. */
static const char *choose_chip(const toolchain_definition *definition, const char *wanted) {
    for (const build_chip *chip = build_chips; chip->name != NULL; chip++) {
        for (size_t i = 0; i < definition->chips.count; i++) {
            if (strcmp(definition->chips.items[i], chip->name) == 0 &&
                (wanted == NULL || strcmp(wanted, chip->name) == 0)) {
                return chip->name;
            }
        }
    }
    return NULL;
}

/* `built` counts the folder's operators that are for a simulated chip. */
static bool build_all(aiv_arena *arena, toolchain_request request, size_t *built,
                      aiv_error *error) {
    const char *wanted = request.chip;
    const toolchain_definition *definition = toolchain_definitions(arena, &request, error);
    for (; definition != NULL && definition->type != NULL; definition++) {
        request.op = definition->type;
        request.chip = choose_chip(definition, wanted);
        if (request.chip != NULL) {
            toolchain_operator *op = toolchain_open(arena, &request, error);
            if (op == NULL || !toolchain_check_kernels(op, error)) {
                return false;
            }
            ++*built;
        }
    }
    return definition != NULL;
}

case_result *build_job_run(const runner *r, const run_build *job) {
    const toolchain_request request = {.folder = job->folder,
                                       .chip = job->chip[0] != '\0' ? job->chip : NULL,
                                       .verbose = r->settings->verbose};
    case_result *result = result_create();
    aiv_error error;
    size_t built = 0;
    watch_enter(r->watch, PHASE_COMPILE, 0);
    if (build_all(&result->arena, request, &built, &error)) {
        result_set_status(result, STATUS_SKIPPED, "the operator has no tests; %s",
                          built > 0 ? "it builds" : "its OpDef is for other chips");
        result->left_out = LEFT_OUT_NO_TESTS;
    } else {
        result_set_status(result, STATUS_ERROR, "%s", error.message);
        result->missing = trouble_missing_name(&result->arena, error.message);
        result->cause = result->missing != NULL ? CAUSE_UNSUPPORTED : CAUSE_BUILD;
    }
    return result;
}
