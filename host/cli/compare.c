/* aivsim compare: judges a tensor file against another, or as a dump of quotients. */
#include "host/compare/compare.h"

#include "host/base/path.h"
#include "host/cli/compare_options.h"
#include "host/cli/json_file.h"

static const char *const role_names[ROLE_COUNT] = {"actual", "expected", "competitor", "x", "y"};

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

static bool add_fit(const compare_request *request, json_t *result, bool *explained,
                    aiv_error *error) {
    const aiv_tensor *tensors = request->files.tensors;
    const div_dump dump = {&tensors[ROLE_X], &tensors[ROLE_Y], &tensors[ROLE_ACTUAL]};
    div_fit fit;
    if (!check_dump(&request->files, error) || !div_fit_dump(&dump, request->device, &fit, error)) {
        return false;
    }
    record_set(result, "div", compare_describe_fit(&dump, &fit));
    *explained = fit.candidates[0].differing == 0;
    return true;
}

static bool fill_result(const compare_request *request, json_t *result, aiv_error *error) {
    const compare_files *files = &request->files;
    bool passed = true;
    for (compare_role role = ROLE_ACTUAL; role < ROLE_COUNT; role++) {
        if (files->paths[role] != NULL) {
            record_set_text(result, role_names[role], files->paths[role]);
        }
    }
    if (files->paths[ROLE_X] != NULL && !add_fit(request, result, &passed, error)) {
        return false;
    }
    if (files->paths[ROLE_EXPECTED] != NULL) {
        const judge_terms terms = {
            .rule = request->rule,
            .expected = &files->tensors[ROLE_EXPECTED],
            .competitor = files->paths[ROLE_COMPETITOR] ? &files->tensors[ROLE_COMPETITOR] : NULL};
        passed = compare_judge(result, &files->tensors[ROLE_ACTUAL], &terms) && passed;
    }
    record_set(result, "passed", json_boolean(passed));
    return true;
}

static cli_exit compare(const cli_args *args) {
    const char *report = cli_value(args, "--json");
    compare_request request = {0};
    aiv_error error;
    json_t *result = json_pack("{si ss sb s[]}", "format", 1, "version", AIV_VERSION, "passed",
                               false, "warnings");
    bool done = cli_read_compare_request(args, &request, &error) &&
                check_report(report, &request.files, &error) &&
                compare_files_read(&request.files, &error) && fill_result(&request, result, &error);
    if (done) {
        compare_print(cli_is_standard_output(report) ? stderr : stdout, result);
        done = report == NULL || cli_write_json(result, report, &error);
    }
    const bool passed = json_is_true(json_object_get(result, "passed"));
    compare_files_free(&request.files);
    json_decref(result);
    if (!done) {
        return cli_refuse(&error);
    }
    return passed ? CLI_PASSED : CLI_FAILED;
}

const cli_command cli_compare = {
    .name = "compare",
    .operands = "ACTUAL [EXPECTED]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Judge a tensor file against another, or fit Div's model to a dump",
    .groups = {cli_compare_options},
    .run = compare};
