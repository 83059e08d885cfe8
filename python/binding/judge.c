#include "host/case/read.h"
#include "host/report/json/json.h"
#include "host/report/text.h"
#include "host/tensor/shape.h"
#include "host/yaml/document.h"
#include "host/yaml/fields.h"
#include "python/binding/binding.h"
#include "vector_isa/numerics/fp_env.h"

#include <locale.h>
#include <omp.h>
#include <stdlib.h>

typedef struct judging {
    const char *request;
    aiv_tensor actual, expected, competitor;
    comparison comparison;
    json_t *answer;
} judging;

static bool read_form(const aiv_node *form, aiv_tensor *tensor, aiv_error *error) {
    const aiv_node *dtype = aiv_node_get(form, "dtype");
    tensor->present = dtype != NULL;
    return dtype == NULL || ((aiv_dtype_parse(dtype->text, &tensor->dtype) ||
                              aiv_fail(error, dtype->at, "unknown dtype %s", dtype->text)) &&
                             aiv_read_shape(aiv_node_get(form, "shape"), tensor, error));
}

/* A case has no third tensor, and so no words for cross_check. */
static bool read_rule(const aiv_node *root, judge_rule *rule, aiv_error *error) {
    bool has_rule = false;
    int64_t level = 1;
    if (aiv_node_get(root, "competitor") == NULL) {
        return aiv_read_rule(aiv_node_get(root, "tolerance"), &has_rule, rule, error);
    }
    const bool read = aiv_read_integer(aiv_node_get(root, "level"), "level", 0, 2, &level, error);
    *rule = (judge_rule){.kind = RULE_CROSS_CHECK, .has_level = true, .level = (int32_t)level};
    return read;
}

static void put_details(judging *job) {
    result_output output = {
        .name = "actual", .tensor = job->actual, .verdict = job->comparison.asked.verdict};
    const case_result result = {.message = output.verdict.reason,
                                .status = STATUS_FAILED,
                                .outputs = {.items = &output, .count = 1}};
    char *text = NULL;
    size_t size = 0;
    FILE *stream = aiv_allocated(open_memstream(&text, &size));
    text_details(stream, &result, true);
    (void)fclose(stream);
    put_text(job->answer, "text", text);
    free(text);
}

static void judge(void *context) {
    judging *job = context;
    comparison *c = &job->comparison;
    judge_terms terms = {.expected = &job->expected};
    aiv_error error;
    job->answer = aiv_allocated(json_object());
    const aiv_node *root = aiv_yaml_parse_option(&c->arena, "request", job->request, &error);
    if (root == NULL || !read_rule(root, &terms.rule, &error) ||
        !read_form(aiv_node_get(root, "actual"), &job->actual, &error) ||
        !read_form(aiv_node_get(root, "expected"), &job->expected, &error) ||
        !read_form(aiv_node_get(root, "competitor"), &job->competitor, &error)) {
        put_text(job->answer, "error", aiv_error_cause(&error));
        return;
    }
    terms.competitor = job->competitor.present ? &job->competitor : NULL;
    compare_judge_asked(c, &job->actual, &terms);
    put_verdict(put_object(job->answer, "verdict"), &job->actual, &c->asked.verdict);
    put_texts(job->answer, "warnings", &c->warnings);
    put_details(job);
}

char *aivpy_judge(const char *request, void *actual, void *expected, void *competitor) {
    judging job = {.request = request,
                   .actual.data = actual,
                   .expected.data = expected,
                   .competitor.data = competitor};
    aiv_error error;
    /* The interpreter may be a fork of one whose OpenMP had threads, and would wait for those. It
     * may also flush subnormals, or write numbers with a comma. */
    const int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    const fenv_t callers = aiv_fp_env_enter();
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const locale_t before = uselocale(plain);
    char *text = aiv_try(judge, &job, &error) ? json_dumps(job.answer, JSON_COMPACT) : NULL;
    (void)uselocale(before);
    freelocale(plain);
    aiv_fp_env_leave(&callers);
    omp_set_num_threads(threads);
    json_decref(job.answer);
    aiv_arena_clear(&job.comparison.arena);
    return text;
}
