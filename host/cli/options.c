#include "host/cli/options.h"

#include "host/base/text.h"
#include "host/process/machine.h"
#include "host/run/filter.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_THREADS = 256, DEFAULT_REPEAT = 5, MAX_REPEAT = 1000000 };

const cli_option cli_case_options[] = {
    {"--set", "KEY=VALUE", "Override a key of every case: a dotted key, and a YAML value"},
    {"--filter", "GLOB", "Take only the cases whose name matches; may be repeated"},
    {"--shard", "I/N", "Take only part I of N, counting from 1"},
    {"--standard", "NAME", "Judge by this standard of TTK's, in place of close"},
    {"--search", "DIR", "Also search this tree for Ascend C headers and sources; may be repeated"},
    {"--in-process", NULL, "Use no worker process, for debuggers; a crash then ends the run"},
    {NULL, NULL, NULL}};

const cli_option cli_launch_options[] = {
    {"--no-check", NULL, "Turn the checker off; bounds are still enforced"},
    {"--threads", "N", "Host threads (default: OMP_NUM_THREADS, or all)"},
    {"--max-memory", "SIZE", "Memory for one case, such as 512M or 64G (default: the machine's)"},
    {NULL, NULL, NULL}};

const cli_option cli_report_options[] = {
    {"--json", "FILE", "Write a JSON report; - is standard output"},
    {"--junit", "FILE", "Write a JUnit XML report"},
    {"--quiet", NULL, "Show only the cases that fail, and the totals"},
    {NULL, NULL, NULL}};

const cli_option cli_page_options[] = {
    {"--html", "FILE", "Write the report as one self-contained web page"}, {NULL, NULL, NULL}};

const cli_option cli_result_options[] = {
    {"--verbose", NULL, "Show every output's errors, and every site"},
    {"--out", "DIR", "Write the outputs as DIR/<case>/<output>.npy"},
    {"--trace", "FILE", "Write the estimated timeline as Chrome trace JSON"},
    {NULL, NULL, NULL}};

static bool read_shard(const char *text, suite_selection *selection, aiv_error *error) {
    char *end = NULL;
    selection->shard = strtoimax(text, &end, 10);
    selection->shards = *end == '/' ? strtoimax(end + 1, &end, 10) : 0;
    return (*end == '\0' && selection->shard >= 1 && selection->shard <= selection->shards &&
            selection->shards <= INT32_MAX) ||
           aiv_fail(error, CLI_NOWHERE,
                    "--shard needs I/N with I from 1 to N, such as 2/4, not '%s'", text);
}

bool cli_read_selection(const cli_args *args, suite *s, aiv_error *error) {
    const aiv_strings assignments = cli_values(args, "--set");
    const char *shard = cli_value(args, "--shard");
    for (size_t i = 0; i < assignments.count; i++) {
        if (!aiv_overrides_add(&s->overrides, assignments.items[i], error)) {
            return false;
        }
    }
    const char *standard = cli_value(args, "--standard");
    if (standard != NULL && !aiv_overrides_set_standard(&s->overrides, standard, error)) {
        return false;
    }
    s->selection.filters = cli_values(args, "--filter");
    return shard == NULL || read_shard(shard, &s->selection, error);
}

static bool read_size(const char *text, int64_t *bytes, aiv_error *error) {
    static const char units[] = "KMGT";
    char *end = NULL;
    double size = strtod(text, &end);
    end += strspn(end, " ");
    const char *unit = *end != '\0' ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit != NULL) {
        size = ldexp(size, 10 * (int)(unit - units + 1));
        end += end[1] == 'i' ? 2 : 1;
    }
    if (!(size >= 1 && size < 0x1p63) || (*end != '\0' && strcasecmp(end, "B") != 0)) {
        return aiv_fail(error, CLI_NOWHERE,
                        "--max-memory needs a size such as 512M or 64G, not '%s'", text);
    }
    *bytes = (int64_t)size;
    return true;
}

/* Through the environment, since that is the default of every case, however it names its kernel. */
static bool set_search(const cli_args *args, aiv_error *error) {
    const aiv_strings trees = cli_values(args, "--search");
    const char *joined = NULL;
    for (size_t i = 0; i < trees.count; i++) {
        const char *tree = trees.items[i];
        if (strchr(tree, ':') != NULL) {
            return aiv_fail(error, aiv_whole_file(tree), "a tree to search cannot have a colon");
        }
        if (access(aiv_arena_printf(args->arena, "%s/.", tree), F_OK) != 0) {
            return aiv_fail(error, aiv_whole_file(tree), "cannot open this tree to search: %s",
                            strerror(errno));
        }
        joined = i == 0 ? tree : aiv_arena_printf(args->arena, "%s:%s", joined, tree);
    }
    return joined == NULL || setenv("AIVSIM_SEARCH", joined, 1) == 0 ||
           aiv_fail(error, CLI_NOWHERE, "cannot set AIVSIM_SEARCH: %s", strerror(errno));
}

bool cli_read_settings(const cli_args *args, run_settings *settings, aiv_error *error) {
    const char *memory = cli_value(args, "--max-memory");
    int64_t threads = 0;
    settings->no_check = cli_value(args, "--no-check") != NULL;
    settings->in_process = cli_value(args, "--in-process") != NULL;
    settings->trace = cli_value(args, "--trace") != NULL;
    settings->verbose = cli_value(args, "--verbose") != NULL;
    settings->coverage = cli_value(args, "--coverage") != NULL;
    settings->out = cli_value(args, "--out");
    settings->repeat = DEFAULT_REPEAT;
    settings->max_memory = machine_memory();
    const bool read = set_search(args, error) &&
                      cli_integer(args, "--threads", 1, MAX_THREADS, &threads, error) &&
                      cli_integer(args, "--repeat", 1, MAX_REPEAT, &settings->repeat, error) &&
                      (memory == NULL || read_size(memory, &settings->max_memory, error));
    settings->threads = (int32_t)threads;
    return read;
}

static const char *with_option(aiv_arena *arena, const char *command, const char *name,
                               const char *value) {
    if (value[0] == '\0') {
        return aiv_arena_printf(arena, "%s %s", command, name);
    }
    return aiv_arena_printf(arena, "%s %s%c%s", command, name, value[0] == '-' ? '=' : ' ',
                            aiv_shell_word(arena, value));
}

static bool changes_results(const cli_command *command, const char *option) {
    if (command == &cli_build) {
        return strcmp(option, "--search") == 0 || strcmp(option, "--device") == 0;
    }
    return strcmp(option, "--search") == 0 || strcmp(option, "--set") == 0 ||
           strcmp(option, "--no-check") == 0 || strcmp(option, "--max-memory") == 0 ||
           strcmp(option, "--standard") == 0;
}

const char *cli_with_result_options(aiv_arena *arena, const char *text, const cli_args *args) {
    for (size_t i = 0; i < args->given_count; i++) {
        if (changes_results(args->command, args->given[i].option->name)) {
            text = with_option(arena, text, args->given[i].option->name, args->given[i].value);
        }
    }
    return text;
}

const char *cli_repeat_command(aiv_arena *arena, const cli_args *args, const suite_case *c,
                               aiv_text_list assignments) {
    const char *text = aiv_arena_printf(arena, "%s %s %s%s", aiv_shell_word(arena, args->program),
                                        args->command->name, c->path[0] == '-' ? "./" : "",
                                        aiv_shell_word(arena, c->path));
    if (c->own_name != NULL) {
        text = with_option(arena, text, "--filter", filter_for(arena, c->own_name));
    }
    AIV_EACH(const char *, assignment, assignments) {
        text = with_option(arena, text, "--set", *assignment);
    }
    return cli_with_result_options(arena, text, args);
}
