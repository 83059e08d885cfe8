/* aivsim cc. */
#include "host/cli/command.h"
#include "host/toolchain/program.h"

static cli_exit cc(const cli_args *args) {
    const program_request request = {.compiler = cli_value(args, "--compiler"),
                                     .chip = cli_value(args, "--device"),
                                     .is_cpu_test = cli_value(args, "--cpu-test") != NULL,
                                     .verbose = cli_value(args, "--verbose") != NULL,
                                     .words = args->operands};
    aiv_error error;
    const program_outcome outcome = program_build(args->arena, &request, &error);
    if (outcome != PROGRAM_BUILT && error.message[0] != '\0') {
        (void)cli_refuse(&error);
    }
    return outcome == PROGRAM_BUILT    ? CLI_PASSED
           : outcome == PROGRAM_FAILED ? CLI_FAILED
                                       : CLI_UNUSABLE;
}

static const cli_option cc_options[] = {
    {"--device", "NAME", "The chip to build for (default: as --npu-arch says, or ascend950)"},
    {"--cpu-test", NULL, "Define the macros of the vendor's CPU build, for its gtest suites"},
    {"--compiler", "PROGRAM", "The C++ compiler (default: CXX with CXXFLAGS, or c++)"},
    {"--verbose", NULL, "Show the compiler's commands"},
    {NULL, NULL, NULL}};

const cli_command cli_cc = {
    .name = "cc",
    .operands = "ARGS...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Build a program that launches its own kernels, with a compiler's arguments",
    .groups = {cc_options},
    .passes_options_on = true,
    .run = cc};
