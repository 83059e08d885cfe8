/* aivsim build: compiles and links Ascend C operator folders, with no cases. */
#include "host/toolchain/build.h"
#include "host/case/device.h"
#include "host/cli/command.h"
#include "host/process/scratch.h"
#include "host/report/escape.h"
#include "host/report/terminal.h"

#include <signal.h>
#include <string.h>

enum { MOST_JOBS = 1024 };

typedef struct tally {
    size_t built, failed;
} tally;

/* `what` is the operator and chip, as far as they are known. `error` is NULL if it was built. */
static void report(tally *totals, const char *folder, const char *what, const aiv_error *error) {
    const terminal colours = terminal_of(stdout);
    terminal_end_progress();
    (void)printf("%s%s%s ", error != NULL ? colours.red : colours.green,
                 error != NULL ? "FAIL " : "BUILT", colours.plain);
    escape_printf(stdout, "%s%s", folder, what);
    (void)putchar('\n');
    if (error != NULL) {
        escape_lines(stdout, "    ", error->message);
    }
    (void)fflush(stdout);
    *(error != NULL ? &totals->failed : &totals->built) += 1;
}

static void build_for_chip(tally *totals, const toolchain_request *request) {
    aiv_arena arena = {0};
    aiv_error error;
    toolchain_operator *op = toolchain_open(&arena, request, &error);
    const bool is_built = op != NULL && toolchain_check_kernels(op, &error);
    report(totals, request->folder,
           aiv_arena_printf(&arena, ": %s on %s", request->op, request->chip),
           is_built ? NULL : &error);
    aiv_arena_clear(&arena);
}

static void build_operator(tally *totals, aiv_arena *arena, toolchain_request request,
                           const toolchain_definition *definition) {
    const char *wanted = request.chip;
    word_list listed = {0};
    size_t count = 0;
    list_add_all(arena, &listed, definition->chips.items, definition->chips.count);
    request.op = definition->type;
    for (const build_chip *chip = build_chips; chip->name != NULL; chip++) {
        if (list_has(listed, chip->name) && (wanted == NULL || strcmp(wanted, chip->name) == 0)) {
            request.chip = chip->name;
            build_for_chip(totals, &request);
            count++;
        }
    }
    if (count == 0) {
        aiv_error error;
        aiv_error_set(&error, CLI_NOWHERE, "the OpDef of %s does not list %s; it has %s",
                      definition->type, wanted != NULL ? wanted : "a chip that aivsim simulates",
                      listed.count > 0 ? list_joined(arena, listed, ", ") : "no AddConfig");
        report(totals, request.folder, "", &error);
    }
}

static void build_folder(tally *totals, const toolchain_request *request) {
    aiv_arena arena = {0};
    aiv_error error;
    const toolchain_definition *definition = toolchain_definitions(&arena, request, &error);
    if (definition == NULL) {
        report(totals, request->folder, "", &error);
    }
    for (; definition != NULL && definition->type != NULL; definition++) {
        build_operator(totals, &arena, *request, definition);
    }
    aiv_arena_clear(&arena);
}

static bool read_request(const cli_args *args, toolchain_request *request, aiv_error *error) {
    const char *name = cli_value(args, "--device");
    const aiv_device *device =
        name != NULL ? aiv_device_named(name, aiv_whole_file("--device"), error) : NULL;
    int64_t jobs = 0;
    if ((name != NULL && device == NULL) ||
        !cli_integer(args, "--jobs", 1, MOST_JOBS, &jobs, error)) {
        return false;
    }
    *request = (toolchain_request){.chip = device != NULL ? device->name : NULL,
                                   .op = cli_value(args, "--op"),
                                   .search = cli_values(args, "--search"),
                                   .include = cli_values(args, "--include"),
                                   .sources = cli_values(args, "--source"),
                                   .defines = cli_values(args, "--define"),
                                   .jobs = (int32_t)jobs,
                                   .verbose = cli_value(args, "--verbose") != NULL};
    return true;
}

static void clean_up_and_end(int number) {
    scratch_remove(); /* NOLINT(bugprone-signal-handler): it makes only system calls */
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void clean_up_on_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        if (signal(numbers[i], clean_up_and_end) == SIG_IGN) {
            (void)signal(numbers[i], SIG_IGN);
        }
    }
}

static cli_exit build(const cli_args *args) {
    toolchain_request request;
    aiv_error error;
    tally totals = {0};
    if (!read_request(args, &request, &error)) {
        return cli_refuse(&error);
    }
    clean_up_on_signals();
    bool has_folder = false;
    for (size_t i = 0; i < args->operands.count; i++) {
        request.folder = args->operands.items[i];
        has_folder |= toolchain_is_operator_folder(request.folder);
        build_folder(&totals, &request);
    }
    (void)printf("%zu built, %zu failed\n", totals.built, totals.failed);
    return !has_folder ? CLI_UNUSABLE : totals.failed > 0 ? CLI_FAILED : CLI_PASSED;
}

static const cli_option options[] = {
    {"--device", "NAME", "Build for this chip only, and not for each that the OpDef lists"},
    {"--op", "NAME", "Build this operator only, where a folder defines several"},
    {"--search", "DIR", "Also search this tree for headers and sources; can be repeated"},
    {"--include", "DIR", "Look for headers here before any search; can be repeated"},
    {"--source", "FILE", "Add a host source, object file or library; can be repeated"},
    {"--define", "NAME[=VALUE]", "Define a macro for both halves; can be repeated"},
    {"--jobs", "N", "Run N compilers side by side (default: one for each processor)"},
    {"--verbose", NULL, "Show every file and setting that was chosen"},
    {NULL, NULL, NULL}};

const cli_command cli_build = {.name = "build",
                               .operands = "DIR...",
                               .least_operands = 1,
                               .most_operands = SIZE_MAX,
                               .summary = "Compile and link Ascend C operator folders",
                               .groups = {options},
                               .run = build};
