#include "host/cli/compare_options.h"

#include "host/tensor/shape.h"
#include "host/yaml/fields.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/numerics/names.h"

#include <float.h>
#include <string.h>

enum { MAX_DEVICES = 16 };

const cli_option cli_compare_options[] = {
    {"--standard", "NAME", "Judge by mix_tolerance (default), stat_rel_err, close or cross_check"},
    {"--max-ulp", "N", "Judge by distance: every element within N steps"},
    {"--inexact-share", "S", "With --max-ulp: at most this share of the elements off at all"},
    {"--rtol", "R", "Judge by |x - g| <= atol + rtol * |g|, or set the standard's rtol"},
    {"--atol", "A", "Likewise for atol"},
    {"--competitor", "FILE", "The third tensor of cross_check, which is then the default"},
    {"--level", "N", "The level of cross_check: 0, 1 (default) or 2"},
    {"--div", "X Y", "Find the Div mode and threshold that explain ACTUAL as X / Y"},
    {"--device", "NAME", "With --div, try only this chip's modes"},
    {"--dtype", "TYPE", "The type of the raw files"},
    {"--expected-dtype", "TYPE", "The type of a raw EXPECTED, if that differs"},
    {"--shape", "A,B,...", "The shape of the raw files (default: a .npy file's, or flat)"},
    {"--json", "FILE", "Write the result as JSON; - is standard output"},
    {NULL, NULL, NULL}};

static bool has(const cli_args *args, const char *name) {
    return cli_value(args, name) != NULL;
}

static bool read_dtype(const cli_args *args, const char *option, aiv_tensor_hint *hint,
                       aiv_error *error) {
    const char *text = cli_value(args, option);
    const char *names[AIV_DTYPE_COUNT + 1] = {NULL};
    for (int dtype = 0; dtype < AIV_DTYPE_COUNT; dtype++) {
        names[dtype] = aiv_dtype_name((aiv_dtype)dtype);
    }
    hint->has_dtype = hint->has_dtype || text != NULL;
    return text == NULL || aiv_dtype_parse(text, &hint->tensor.dtype) ||
           aiv_fail_unknown(error, aiv_whole_file(option), "dtype", text, AIV_NAMES(names));
}

/* Takes 3,1001 and 3x1001, and a list or tuple as Python prints it. */
static bool read_shape(const cli_args *args, aiv_tensor_hint *hint, aiv_error *error) {
    static const char separators[] = ",x []()";
    const aiv_location at = aiv_whole_file("--shape");
    const char *text = cli_value(args, "--shape");
    hint->has_shape = text != NULL;
    if (text == NULL) {
        return true;
    }
    aiv_node *list = aiv_node_list(args->arena, at, strlen(text));
    for (text += strspn(text, separators); *text != '\0'; text += strspn(text, separators)) {
        const size_t length = strcspn(text, separators);
        aiv_node_append(
            list, aiv_node_scalar(args->arena, at, aiv_arena_copy(args->arena, text, length)));
        text += length;
    }
    return aiv_read_shape(list, &hint->tensor, error);
}

static bool read_files(const cli_args *args, compare_files *files, aiv_error *error) {
    const aiv_strings operands = cli_values(args, "--div");
    aiv_tensor_hint hint = {0};
    files->paths[ROLE_ACTUAL] = args->operands.items[0];
    files->paths[ROLE_EXPECTED] = args->operands.count > 1 ? args->operands.items[1] : NULL;
    files->paths[ROLE_COMPETITOR] = cli_value(args, "--competitor");
    if (operands.count > 0) {
        files->paths[ROLE_X] = operands.items[operands.count - 2];
        files->paths[ROLE_Y] = operands.items[operands.count - 1];
    }
    if (!read_dtype(args, "--dtype", &hint, error) || !read_shape(args, &hint, error)) {
        return false;
    }
    for (compare_role role = ROLE_ACTUAL; role < ROLE_COUNT; role++) {
        files->hints[role] = hint;
    }
    return read_dtype(args, "--expected-dtype", &files->hints[ROLE_EXPECTED], error);
}

static bool read_figure(const cli_args *args, const char *option, double greatest, bool *given,
                        double *value, aiv_error *error) {
    *given = has(args, option);
    return !*given ||
           aiv_read_bounded(aiv_node_scalar(args->arena, CLI_NOWHERE, cli_value(args, option)),
                            option, 0, greatest, value, error);
}

static bool read_kind(const cli_args *args, judge_rule *rule, aiv_error *error) {
    const char *standard = cli_value(args, "--standard");
    const char *names[RULE_CROSS_CHECK - RULE_MIX_TOLERANCE + 2] = {NULL};
    if (standard == NULL) {
        rule->kind = has(args, "--competitor") ? RULE_CROSS_CHECK : RULE_MIX_TOLERANCE;
        rule->kind = rule->has_rtol || rule->has_atol ? RULE_RTOL_ATOL : rule->kind;
        rule->kind = has(args, "--max-ulp") ? RULE_MAX_ULP : rule->kind;
        return true;
    }
    for (rule->kind = RULE_MIX_TOLERANCE; rule->kind <= RULE_CROSS_CHECK; rule->kind++) {
        names[rule->kind - RULE_MIX_TOLERANCE] = rule_kind_name(rule->kind);
        if (strcasecmp(standard, rule_kind_name(rule->kind)) == 0) {
            return true;
        }
    }
    return aiv_fail_unknown(error, CLI_NOWHERE, "standard", standard, AIV_NAMES(names));
}

static bool read_rule(const cli_args *args, judge_rule *rule, aiv_error *error) {
    int64_t steps = 0;
    int64_t level = 1;
    const bool read = cli_integer(args, "--max-ulp", 0, INT64_MAX, &steps, error) &&
                      cli_integer(args, "--level", 0, 2, &level, error) &&
                      read_figure(args, "--rtol", FLT_MAX, &rule->has_rtol, &rule->rtol, error) &&
                      read_figure(args, "--atol", FLT_MAX, &rule->has_atol, &rule->atol, error) &&
                      read_figure(args, "--inexact-share", 1, &rule->has_inexact_share,
                                  &rule->inexact_share, error) &&
                      read_kind(args, rule, error);
    rule->max_ulp = (uint64_t)steps;
    rule->has_level = true;
    rule->level = (int32_t)level;
    return read;
}

static bool read_device(const char *name, const aiv_device **device, aiv_error *error) {
    const char *names[MAX_DEVICES + 1] = {NULL};
    for (size_t i = 0; i < MAX_DEVICES && aiv_device_at(i) != NULL; i++) {
        names[i] = aiv_device_at(i)->name;
    }
    *device = name != NULL ? aiv_device_find(name) : NULL;
    return name == NULL || *device != NULL ||
           aiv_fail_unknown(error, CLI_NOWHERE, "device", name, AIV_NAMES(names));
}

/* An option that would have no effect is refused, so that nobody trusts a rule that did not run. */
static bool check_combination(const cli_args *args, const judge_rule *rule, aiv_error *error) {
    const bool has_figures = rule->has_rtol || rule->has_atol;
    const bool has_expected = args->operands.count > 1;
    const bool wants_expected = has_figures || has(args, "--standard") || has(args, "--max-ulp") ||
                                has(args, "--competitor") || has(args, "--expected-dtype");
    const struct {
        bool applies;
        const char *message;
    } conflicts[] = {
        {!has_expected && !has(args, "--div"), "compare needs EXPECTED, or --div X Y"},
        {!has_expected && wants_expected,
         "a rule, --competitor or --expected-dtype needs EXPECTED"},
        {has(args, "--device") && !has(args, "--div"), "--device needs --div"},
        {has(args, "--max-ulp") && (has_figures || has(args, "--standard")),
         "give one rule: --max-ulp, or --rtol and --atol, or --standard"},
        {has_figures && (rule->kind == RULE_STAT_REL_ERR || rule->kind == RULE_CROSS_CHECK),
         "stat_rel_err and cross_check take no --rtol or --atol"},
        {rule->kind == RULE_CROSS_CHECK && !has(args, "--competitor"),
         "cross_check needs a third tensor; give it with --competitor"},
        {rule->has_inexact_share && rule->kind != RULE_MAX_ULP, "--inexact-share needs --max-ulp"},
        {has(args, "--level") && rule->kind != RULE_CROSS_CHECK,
         "--level needs cross_check as the rule"}};
    for (size_t i = 0; i < sizeof conflicts / sizeof conflicts[0]; i++) {
        if (conflicts[i].applies) {
            return aiv_fail(error, CLI_NOWHERE, "%s", conflicts[i].message);
        }
    }
    return true;
}

bool cli_read_compare_request(const cli_args *args, compare_request *request, aiv_error *error) {
    return read_files(args, &request->files, error) && read_rule(args, &request->rule, error) &&
           read_device(cli_value(args, "--device"), &request->device, error) &&
           check_combination(args, &request->rule, error);
}
