#include "host/exec/exec.h"

#include "host/process/process.h"
#include "host/process/scratch.h"
#include "host/result/transfer.h"
#include "vector_isa/inspect.h"

#include <stdlib.h>
#include <string.h>

static const char exit_kind[] = "exit_status";

static const char *program_name(aiv_strings command) {
    const char *slash = strrchr(command.items[0], '/');
    return slash != NULL ? slash + 1 : command.items[0];
}

static case_result *new_result(aiv_strings command) {
    case_result *result = result_create();
    result->name = result_text(result, program_name(command));
    result->file = result_text(result, command.items[0]);
    return result;
}

static const case_result *first_trouble(exec_results results) {
    AIV_EACH(case_result *, result, results) {
        if (result_is_trouble(*result)) {
            return *result;
        }
    }
    return NULL;
}

/* `failure` is that of a process_result. NULL if there is nothing to add. */
static case_result *result_of_end(aiv_strings command, exec_results results, const char *failure) {
    const bool has_exited = failure != NULL && strncmp(failure, "exited", strlen("exited")) == 0;
    if (failure == NULL ? results.count > 0 : has_exited && first_trouble(results) != NULL) {
        return NULL;
    }
    case_result *result = new_result(command);
    if (failure == NULL) {
        result_set_status(result, STATUS_ERROR,
                          "%s launched no kernel; was it built with `aivsim cc`?", result->file);
        return result;
    }
    const char *message = aiv_arena_printf(&result->arena, "%s %s", result->file, failure);
    if (has_exited || strstr(failure, "signal") != NULL) {
        result_fail(result, has_exited ? exit_kind : "crash", NULL, message);
    } else {
        result_set_status(result, STATUS_ERROR, "%s", message);
    }
    return result;
}

exec_results exec_program(aiv_arena *arena, aiv_strings command, const exec_request *request,
                          int output) {
    aiv_error error;
    exec_results results = {0};
    const char *failure = NULL;
    const char *folder = scratch_create(&error);
    bool ran = folder != NULL && exec_write_request(folder, request, &error);
    if (ran) {
        (void)setenv(EXEC_VARIABLE, folder, 1);
        failure = output == EXEC_NO_OUTPUT ? process_run(arena, command.items, NULL).failure
                                           : process_run_attached(arena, command.items, output);
        (void)unsetenv(EXEC_VARIABLE);
        ran = exec_read_results(arena, folder, &results, &error);
    }
    scratch_remove();
    case_result *last = ran ? result_of_end(command, results, failure) : new_result(command);
    if (!ran) {
        result_set_status(last, STATUS_ERROR, "%s", error.message);
    }
    if (last != NULL) {
        *AIV_LIST_ADD(arena, results) = last;
    }
    return results;
}

bool exec_has_site(exec_results results, const char *key) {
    AIV_EACH(case_result *, result, results) {
        AIV_EACH(const result_site, site, (*result)->sites) {
            if (aiv_site_matches(&site->info, key)) {
                return true;
            }
        }
    }
    return false;
}

/* `whole` borrows the launch's texts. */
static void add_launch(case_result *whole, const case_result *launch) {
    AIV_EACH(const result_site, site, launch->sites) {
        *AIV_LIST_ADD(&whole->arena, whole->sites) = *site;
    }
    AIV_EACH(const result_finding, finding, launch->findings) {
        *AIV_LIST_ADD(&whole->arena, whole->findings) = *finding;
    }
    if (launch->launched) {
        whole->launched = true;
        whole->device = launch->device;
        whole->survey = launch->survey;
        whole->has_ranges = launch->has_ranges;
        whole->estimate.cycles += launch->estimate.cycles;
        whole->estimate.seconds += launch->estimate.seconds;
    }
}

static case_result *with_own_texts(const case_result *result) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *memory = aiv_allocated(open_memstream(&bytes, &size));
    result_write(result, memory);
    (void)fclose(memory);
    case_result *copy = result_read(bytes, size);
    free(bytes);
    return aiv_allocated(copy);
}

case_result *exec_as_case(aiv_strings command, const exec_request *request) {
    case_result *whole = new_result(command);
    const exec_results results = exec_program(&whole->arena, command, request, EXEC_NO_OUTPUT);
    whole->op = whole->name;
    whole->kernel = whole->file;
    whole->is_ascend_c = true;
    whole->status = STATUS_PASSED;
    AIV_EACH(case_result *, launch, results) {
        add_launch(whole, *launch);
    }
    const case_result *trouble = first_trouble(results);
    if (trouble != NULL) {
        const bool is_own = trouble->failure != NULL && strcmp(trouble->failure, exit_kind) == 0;
        whole->status = trouble->status;
        whole->message = trouble->message;
        whole->failure = is_own ? "mismatch" : trouble->failure;
    }
    case_result *copy = with_own_texts(whole);
    AIV_EACH(case_result *, launch, results) {
        result_free(*launch);
    }
    result_free(whole);
    return copy;
}
