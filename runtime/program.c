/* A program's start and end, and its results. */
#include "runtime/program.h"

#include "host/report/escape.h"
#include "host/report/text.h"
#include "runtime/crash.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/source/place.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_FINDINGS = 1, EXIT_UNUSABLE = 2 };

static program the_program;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static aiv_places host_places;
static const aiv_device *built_for;

static _Noreturn void end_with(const char *message) {
    (void)fflush(NULL);
    escape_lines(stderr, "aivsim: ", message);
    _exit(EXIT_UNUSABLE);
}

void aiv_program_refuse(const char *message) {
    if (the_program.exec_folder == NULL) {
        end_with(message);
    }
    case_result *result =
        program_new_result(&the_program, program_invocation_short_name, (aiv_source_line){"", 0});
    result_set_status(result, STATUS_ERROR, "%s", message);
    program_publish(&the_program, result);
    (void)fflush(NULL);
    _exit(EXIT_UNUSABLE);
}

static void at_exit(int status, void *context) {
    const program *p = context;
    if (p->errors == 0) {
        return;
    }
    (void)fflush(NULL);
    if (p->exec_folder == NULL) {
        (void)fprintf(stderr, "aivsim: %jd call%s failed\n", (intmax_t)p->errors,
                      p->errors == 1 ? "" : "s");
    }
    if ((status & 0xFF) == 0) {
        _exit(EXIT_FINDINGS);
    }
}

/* Registered before the program's own handlers and destructors, so that it runs after them. */
__attribute__((constructor)) static void watch_exit(void) {
    (void)on_exit(at_exit, &the_program);
}

static void start(program *p) {
    aiv_error error;
    const char *folder = getenv(EXEC_VARIABLE);
    built_for = built_for != NULL ? built_for : aiv_device_at(0);
    aiv_places_init(&host_places);
    if (folder != NULL && !exec_read_request(&p->arena, folder, &p->request, &error)) {
        end_with(error.message);
    }
    p->exec_folder = folder != NULL ? aiv_arena_printf(&p->arena, "%s", folder) : NULL;
    if (!exec_read_keys(&p->arena, &p->overrides, p->request.assignments, built_for->name, &p->keys,
                        &error)) {
        aiv_program_refuse(error.message);
    }
    if (p->keys.device->arch != built_for->arch) {
        aiv_program_refuse(aiv_arena_printf(
            &p->arena, "the program was built for %s; build it again with --device to run it on %s",
            built_for->name, p->keys.device->name));
    }
    p->sim = aiv_allocated(aiv_sim_create());
    crash_watch(p->sim);
}

program *program_enter(void) {
    (void)pthread_mutex_lock(&lock);
    if (the_program.sim == NULL) {
        start(&the_program);
    }
    return &the_program;
}

aclError program_leave(aclError error) {
    (void)pthread_mutex_unlock(&lock);
    return error;
}

aiv_program_platform aiv_program_start(int32_t arch) {
    const aiv_device *chip = aiv_device_find(arch == 2201 ? "ascend910b" : "ascend950");
    if (built_for != NULL && built_for != chip) {
        aiv_program_refuse("the sources of this program were compiled for different chips; give "
                           "each the same --device or --npu-arch");
    }
    built_for = chip;
    const program *p = program_enter();
    const aiv_device *device = p->keys.device;
    const aiv_limits limits = p->keys.limits;
    const aiv_program_platform platform = {
        chip->name, limits.cores > 0 ? limits.cores : device->cores,
        limits.ub_bytes > 0 || device == chip ? limits.ub_bytes : device->ub_bytes};
    (void)program_leave(ACL_SUCCESS);
    return platform;
}

aiv_source_line program_line_of(const void *caller) {
    const aiv_frame *frame = aiv_where_frame(aiv_place_of(&host_places, &caller, 1), 0);
    return frame != NULL ? frame->at : (aiv_source_line){"", 0};
}

case_result *program_new_result(program *p, const char *name, aiv_source_line at) {
    case_result *result = result_create();
    result->name = result_text(result, name);
    result->file = result_text(result, at.file);
    result->line = at.line;
    result->device = p->keys.device != NULL ? p->keys.device->name : NULL;
    result->is_ascend_c = true;
    return result;
}

void program_add_finding(case_result *result, aiv_finding finding) {
    finding.core = -1;
    finding.at = (aiv_source_line){result->file, result->line};
    finding.other.file = finding.other.file != NULL ? finding.other.file : "";
    finding.buffer = finding.buffer != NULL ? finding.buffer : "";
    AIV_LIST_ADD(&result->arena, result->findings)->info = finding;
}

static void conclude(case_result *result) {
    AIV_EACH(const result_finding, finding, result->findings) {
        const aiv_finding *info = &finding->info;
        if (info->severity == AIV_ERROR) {
            result_fail(result, info->kind, NULL,
                        aiv_arena_printf(&result->arena, "%s: %s", info->kind, info->message));
            return;
        }
    }
    result->status = STATUS_PASSED;
}

void program_publish(program *p, case_result *result) {
    aiv_error error;
    if (result->message[0] == '\0') {
        conclude(result);
    }
    p->errors += result_is_trouble(result) ? 1 : 0;
    if (p->exec_folder != NULL) {
        if (!exec_add_result(p->exec_folder, result, &error)) {
            end_with(error.message);
        }
    } else if (result_is_trouble(result) || result_has_remarks(result)) {
        (void)fflush(stdout);
        text_headline(stderr, result);
        text_details(stderr, result, false);
    }
    result_free(result);
}

aclError program_set_error(program *p, aclError error, const char *message) {
    (void)snprintf(p->message, sizeof p->message, "%s", message);
    p->has_message = true;
    p->last_error = error;
    return error;
}
