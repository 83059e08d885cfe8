#include "host/suite/tally.h"

#include "host/base/text.h"
#include "host/result/trouble.h"

#include <stdlib.h>
#include <string.h>

const tally_name tally_verdicts[VERDICT_COUNT] = {
    [VERDICT_NO_TESTS] = {"no_tests", "has no tests"},
    [VERDICT_NOT_RUN] = {"not_run", "not run"},
    [VERDICT_NO_GOLDEN] = {"no_golden", "no golden"},
    [VERDICT_PASSED] = {"passed", "passed"},
    [VERDICT_ERROR] = {"error", "error"},
    [VERDICT_FAULTY_GOLDEN] = {"faulty_golden", "faulty golden"},
    [VERDICT_UNSUPPORTED] = {"unsupported", "unsupported"},
    [VERDICT_DOES_NOT_BUILD] = {"does_not_build", "does not build"},
    [VERDICT_FAILED] = {"failed", "failed"}};

const tally_name tally_columns[COLUMN_COUNT] = {
    {"passed", "Passed"},   {"failed", "Failed"},         {"error", "Errors"},
    {"skipped", "Skipped"}, {"other_chip", "Other chip"}, {"left_out", "Left out"}};

void tally_add_operator(tally *t, const char *folder) {
    *AIV_LIST_ADD(t->arena, t->operators) =
        (tally_operator){.folder = aiv_as_utf8(t->arena, folder), .cause = ""};
}

/* A pass that compared no value of the operator's own kernel says little. */
static bool has_judged_values(const case_result *result) {
    bool judged = false;
    AIV_EACH(const result_output, output, result->outputs) {
        judged = judged || (output->verdict.judged && output->verdict.count > 0);
    }
    return judged && result->is_ascend_c;
}

static tally_verdict verdict_of(const case_result *result) {
    if (result->status == STATUS_SKIPPED) {
        return VERDICT_NOT_RUN;
    }
    if (result->status == STATUS_PASSED) {
        return has_judged_values(result) ? VERDICT_PASSED : VERDICT_NO_GOLDEN;
    }
    switch (result->cause) {
    case CAUSE_GOLDEN:
        return VERDICT_FAULTY_GOLDEN;
    case CAUSE_BUILD:
        return VERDICT_DOES_NOT_BUILD;
    case CAUSE_UNSUPPORTED:
        return VERDICT_UNSUPPORTED;
    default:
        return result->status == STATUS_FAILED ? VERDICT_FAILED : VERDICT_ERROR;
    }
}

static tally_column column_of(const case_result *result) {
    static const tally_column by_status[STATUS_COUNT] = {COLUMN_PASSED, COLUMN_FAILED, COLUMN_ERROR,
                                                         COLUMN_SKIPPED};
    if (result->left_out == NULL) {
        return by_status[result->status];
    }
    return strcmp(result->left_out, LEFT_OUT_BY_CHIP) == 0 ? COLUMN_OTHER_CHIP : COLUMN_LEFT_OUT;
}

/* Returns the tally's own copy of the text. */
static const char *count_cause(tally *t, size_t op, tally_verdict verdict, const char *text) {
    tally_cause *found = NULL;
    AIV_EACH(tally_cause, cause, t->causes) {
        found = cause->verdict == verdict && strcmp(cause->text, text) == 0 ? cause : found;
    }
    if (found == NULL) {
        found = AIV_LIST_ADD(t->arena, t->causes);
        *found = (tally_cause){verdict, aiv_as_utf8(t->arena, text), 1, 0, op, op};
    }
    found->operators += found->last_operator != op ? 1 : 0;
    found->last_operator = op;
    found->cases++;
    return found->text;
}

void tally_add(tally *t, size_t op, const case_result *result) {
    if (result->left_out != NULL && strcmp(result->left_out, LEFT_OUT_NO_TESTS) == 0) {
        return;
    }
    aiv_arena scratch = {0};
    tally_operator *line = &t->operators.items[op];
    const tally_verdict verdict = verdict_of(result);
    const char *summary = trouble_summary(&scratch, result);
    const char *cause = verdict == VERDICT_NO_GOLDEN ? "no output was compared" : "";
    if (result_is_trouble(result)) {
        cause = count_cause(t, op, verdict, summary);
    } else if (verdict == VERDICT_NOT_RUN && result->cause == CAUSE_UNSUPPORTED) {
        const char *missing = count_cause(t, op, VERDICT_UNSUPPORTED, summary);
        line->missing = line->missing != NULL ? line->missing : missing;
    } else if (verdict == VERDICT_NOT_RUN && line->verdict < verdict) {
        cause = aiv_as_utf8(t->arena, summary);
    }
    line->has_strange_rows |= result->is_for_other_op;
    line->counts[column_of(result)]++;
    if (verdict > line->verdict) {
        line->verdict = verdict;
        line->cause = cause;
    }
    aiv_arena_clear(&scratch);
}

static int by_frequency(const void *first, const void *second) {
    const tally_cause *a = first;
    const tally_cause *b = second;
    if (a->operators != b->operators) {
        return a->operators > b->operators ? -1 : 1;
    }
    if (a->cases != b->cases) {
        return a->cases > b->cases ? -1 : 1;
    }
    return a->verdict != b->verdict ? (int)b->verdict - (int)a->verdict : strcmp(a->text, b->text);
}

void tally_finish(tally *t) {
    AIV_EACH(tally_operator, line, t->operators) {
        if (line->verdict == VERDICT_NOT_RUN && line->missing != NULL) {
            line->verdict = VERDICT_UNSUPPORTED;
            line->cause = line->missing;
        } else if (line->verdict == VERDICT_NOT_RUN && line->has_strange_rows) {
            line->verdict = VERDICT_ERROR;
        }
        t->by_verdict[line->verdict]++;
    }
    if (t->causes.count > 1) {
        qsort(t->causes.items, t->causes.count, sizeof *t->causes.items, by_frequency);
    }
}
