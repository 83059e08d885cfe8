/* Every case in configs/tiling gets the plan, or the refusal, that it expects. */
#include "host/case/file.h"
#include "host/run/trial.h"
#include "kernels/call/c_op.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <string.h>

static bool tile(aiv_case_file *file, trial *t) {
    if (!aiv_case_file_load(file, &t->c, &t->error)) {
        return false;
    }
    const aiv_operator *op = aiv_case_builtin(&t->c, &t->error);
    return op != NULL &&
           aiv_case_bind(&t->c, c_op_define(aiv_case_pool(&t->c), op), &t->call, &t->error) &&
           trial_tile(t);
}

static void check_case(aiv_case_file *file, const aiv_case_entry *entry) {
    run_watch watch = {0};
    const run_settings settings = {.mode = RUN_TILE};
    const run_job job = {0};
    runner idle = {.settings = &settings, .watch = &watch};
    trial t = {.runner = &idle, .job = &job, .result = result_create()};
    const bool tiled = tile(file, &t);
    const char *name = aiv_arena_printf(t.c.arena, "%s: %s", entry->at.file, entry->name);
    if (t.c.expect_error != NULL) {
        cr_expect(!tiled && strstr(aiv_error_cause(&t.error), t.c.expect_error) != NULL,
                  "%s: expected '%s', got '%s'", name, t.c.expect_error, t.error.message);
    } else {
        cr_expect(tiled, "%s: %s", name, t.error.message);
        cr_expect(t.c.expect_tiling_count > 0, "%s has no expect_tiling", name);
        cr_expect(t.wrong_plan == NULL, "%s: %s", name, t.wrong_plan);
    }
    result_free(t.result);
}

Test(tiling_configs, give_the_expected_plans) {
    glob_t found;
    cr_assert_eq(glob(UT_CONFIGS "/tiling/*.yaml", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; ++i) {
        aiv_error error;
        aiv_case_file *file = aiv_case_file_open(found.gl_pathv[i], NULL, &error);
        cr_assert_not_null(file, "%s", error.message);
        size_t count = 0;
        for (aiv_case_entry entry; aiv_case_file_next(file, &entry); ++count) {
            check_case(file, &entry);
        }
        cr_expect(count > 0, "%s has no cases", found.gl_pathv[i]);
        aiv_case_file_close(file);
    }
    globfree(&found);
}
