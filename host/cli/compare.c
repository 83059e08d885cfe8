/* aivsim compare: judges a tensor file against another, or as a dump of quotients. */
#include "host/compare/compare.h"

#include "host/base/path.h"
#include "host/cli/compare_options.h"
#include "host/cli/json_file.h"
#include "host/report/json/json.h"
#include "host/report/text.h"

/* `--json *.npy`, with the report's name forgotten, must not cost the first tensor. */
static bool check_report(const char *path, const compare_files *files, aiv_error *error) {
    if (path == NULL) {
        return true;
    }
    bool is_input =
        (aiv_path_has_extension(path, ".npy") || aiv_path_has_extension(path, ".bin")) &&
        aiv_same_file(path, path);
    for (compare_role role = ROLE_ACTUAL; role < ROLE_COUNT; role++) {
        is_input |= files->paths[role] != NULL && aiv_same_file(path, files->paths[role]);
    }
    return !is_input || aiv_fail(error, aiv_whole_file(path),
                                 "--json would overwrite this file, which is an input");
}

static bool check_dump(const compare_files *files, aiv_error *error) {
    const aiv_tensor *actual = &files->tensors[ROLE_ACTUAL];
    const aiv_location at = aiv_whole_file(files->paths[ROLE_ACTUAL]);
    if (actual->dtype != AIV_FLOAT32 && actual->dtype != AIV_FLOAT16) {
        return aiv_fail(error, at, "it holds %s, but Div has modes only for float32 and float16",
                        aiv_dtype_name(actual->dtype));
    }
    for (compare_role role = ROLE_X; role <= ROLE_Y; role++) {
        if (files->tensors[role].dtype != actual->dtype) {
            return aiv_fail(error, aiv_whole_file(files->paths[role]),
                            "it holds %s, but the quotients are %s; give the operands as the "
                            "device had them",
                            aiv_dtype_name(files->tensors[role].dtype),
                            aiv_dtype_name(actual->dtype));
        }
    }
    return aiv_tensor_count(actual) > 0 || aiv_fail(error, at, "it holds no quotients");
}

static bool add_fit(const compare_request *request, comparison *c, aiv_error *error) {
    const aiv_tensor *tensors = request->files.tensors;
    const div_dump dump = {&tensors[ROLE_X], &tensors[ROLE_Y], &tensors[ROLE_ACTUAL]};
    if (!check_dump(&request->files, error) ||
        !div_fit_dump(&dump, request->device, &c->div.fit, error)) {
        return false;
    }
    compare_summarise_fit(c, &dump);
    c->passed = c->div.explained;
    return true;
}

static bool fill_comparison(const compare_request *request, comparison *c, aiv_error *error) {
    const compare_files *files = &request->files;
    c->passed = true;
    c->actual = aiv_tensor_like(&files->tensors[ROLE_ACTUAL]);
    for (compare_role role = ROLE_ACTUAL; role < ROLE_COUNT; role++) {
        if (files->paths[role] != NULL) {
            c->paths[role] = aiv_as_utf8(&c->arena, files->paths[role]);
        }
    }
    if (files->paths[ROLE_X] != NULL && !add_fit(request, c, error)) {
        return false;
    }
    if (files->paths[ROLE_EXPECTED] != NULL) {
        const judge_terms terms = {
            .rule = request->rule,
            .expected = &files->tensors[ROLE_EXPECTED],
            .competitor = files->paths[ROLE_COMPETITOR] ? &files->tensors[ROLE_COMPETITOR] : NULL};
        compare_judge(c, &files->tensors[ROLE_ACTUAL], &terms);
        c->passed = c->passed && c->asked.verdict.passed;
    }
    return true;
}

static cli_exit compare(const cli_args *args) {
    const char *path = cli_value(args, "--json");
    compare_request request = {0};
    comparison c = {0};
    aiv_error error;
    bool done = cli_read_compare_request(args, &request, &error) &&
                check_report(path, &request.files, &error) &&
                compare_files_read(&request.files, &error) && fill_comparison(&request, &c, &error);
    if (done) {
        text_comparison(cli_is_standard_output(path) ? stderr : stdout, &c);
        done = path == NULL || cli_write_json(comparison_as_json(&c), path, &error);
    }
    compare_files_free(&request.files);
    aiv_arena_clear(&c.arena);
    if (!done) {
        return cli_refuse(&error);
    }
    return c.passed ? CLI_PASSED : CLI_FAILED;
}

const cli_command cli_compare = {
    .name = "compare",
    .operands = "ACTUAL [EXPECTED]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Judge a tensor file against another, or fit Div's model to a dump",
    .groups = {cli_compare_options},
    .run = compare};
