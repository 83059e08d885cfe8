/* Running one case again and again in a worker, with other precision rules and scaled inputs. */
#include "host/supervisor/supervisor.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

static const char yaml[] = "op: div\n"
                           "precision: {sites: {quotient: PRECISION_0ULP_FTZ_FALSE}}\n"
                           "inputs: {x: {values: [1, 4]}, y: {values: [2, 2]}}\n";

static void expect_run(supervisor *runs, const suite_case *c, const run_variation *variation,
                       result_status status, const char *algo, double least_dividend) {
    case_result *result = supervisor_run(runs, c, variation);
    cr_assert_eq(result->sites.count, 1);
    const aiv_site_report *site = &result->sites.items[0].info;
    cr_expect_eq(result->status, status, "%s", result->message);
    cr_expect_str_eq(aiv_algo_name(site->algo), algo);
    cr_expect_eq(site->operands[0].least, least_dividend);
    result_free(result);
}

Test(run_variation, changes_one_run_and_no_other) {
    char path[] = "/tmp/aivsim-test-XXXXXX";
    const int file = mkstemp(path);
    cr_assert_eq(write(file, yaml, sizeof yaml - 1), sizeof yaml - 1);
    (void)close(file);

    suite s = {0};
    suite_case c;
    const run_settings settings = {.max_memory = 1 << 20};
    suite_open(&s, (aiv_strings){(const char *[]){path, NULL}, 1}, false);
    supervisor runs = supervisor_create(&s, &settings);
    cr_assert(suite_next(&s, &c));

    run_variation variation = {
        .replaces_rules = true,
        .rule_count = 1,
        .rules = {{"quotient", {.has_algo = true, .algo = AIV_PRECISION_0ULP_FTZ_TRUE}}},
        .track_ranges = true};
    expect_run(&runs, &c, &variation, STATUS_PASSED, "PRECISION_0ULP_FTZ_TRUE", 1);
    variation.input_exponents[0] = -126;
    expect_run(&runs, &c, &variation, STATUS_FAILED, "PRECISION_0ULP_FTZ_TRUE", 0x1p-126);
    variation.unjudged = true;
    expect_run(&runs, &c, &variation, STATUS_PASSED, "PRECISION_0ULP_FTZ_TRUE", 0x1p-126);
    expect_run(&runs, &c, NULL, STATUS_PASSED, "PRECISION_0ULP_FTZ_FALSE", 0);

    supervisor_destroy(&runs);
    suite_close(&s);
    (void)unlink(path);
}
