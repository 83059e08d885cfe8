/* Running one case again and again in a worker, with other precision rules and scaled inputs. */
#include "host/report/record.h"
#include "host/run/supervisor.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <unistd.h>

static const char yaml[] = "op: div\n"
                           "precision: {sites: {quotient: PRECISION_0ULP_FTZ_FALSE}}\n"
                           "inputs: {x: {values: [1, 4]}, y: {values: [2, 2]}}\n";

static void expect_run(supervisor *boss, const suite_case *c, const run_variation *variation,
                       record_status status, const char *algo, double least_dividend) {
    json_t *record = supervisor_run(boss, c, variation);
    const json_t *site = json_array_get(json_object_get(record, "sites"), 0);
    const json_t *dividends = json_array_get(json_object_get(site, "operands"), 0);
    cr_expect_eq(record_status_of(record), status, "%s", record_text(record, "message"));
    cr_expect_str_eq(record_text(site, "algo"), algo);
    cr_expect_eq(record_number(dividends, "least"), least_dividend);
    json_decref(record);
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
    supervisor boss = supervisor_create(&s, &settings);
    cr_assert(suite_next(&s, &c));

    run_variation variation = {
        .replaces_rules = true,
        .rule_count = 1,
        .rules = {{"quotient", {.has_algo = true, .algo = AIV_PRECISION_0ULP_FTZ_TRUE}}},
        .track_ranges = true};
    expect_run(&boss, &c, &variation, STATUS_PASSED, "PRECISION_0ULP_FTZ_TRUE", 1);
    variation.input_exponents[0] = -126;
    expect_run(&boss, &c, &variation, STATUS_FAILED, "PRECISION_0ULP_FTZ_TRUE", 0x1p-126);
    variation.unjudged = true;
    expect_run(&boss, &c, &variation, STATUS_PASSED, "PRECISION_0ULP_FTZ_TRUE", 0x1p-126);
    expect_run(&boss, &c, NULL, STATUS_PASSED, "PRECISION_0ULP_FTZ_FALSE", 0);

    supervisor_destroy(&boss);
    suite_close(&s);
    (void)unlink(path);
}
