#include "host/result/result.h"

#include "host/tensor/memory.h"

#include "host/base/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

case_result *result_create(void) {
    case_result *result = aiv_allocated(malloc(sizeof *result));
    *result =
        (case_result){.name = "", .op = "", .file = "", .message = "", .status = STATUS_ERROR};
    return result;
}

void result_free(case_result *result) {
    if (result != NULL) {
        aiv_arena_clear(&result->arena);
        free(result);
    }
}

const char *result_text(case_result *result, const char *text) {
    return text != NULL ? aiv_as_utf8(&result->arena, text) : NULL;
}

void result_set_status(case_result *result, result_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    result->message = result_text(result, aiv_arena_vprintf(&result->arena, format, arguments));
    va_end(arguments);
    result->status = status;
}

void result_warn(case_result *result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = result_text(result, aiv_arena_vprintf(&result->arena, format, arguments));
    va_end(arguments);
    *AIV_LIST_ADD(&result->arena, result->warnings) = text;
}

void result_fail(case_result *result, const char *kind, const char *expected, const char *message) {
    result->failure = result_text(result, kind);
    if (expected == NULL) {
        result_set_status(result, STATUS_FAILED, "%s", message);
    } else if (strcmp(kind, expected) == 0) {
        result_set_status(result, STATUS_PASSED, "failed as expected: %s", message);
    } else {
        result_set_status(result, STATUS_FAILED, "expected to fail with %s, but: %s", expected,
                          message);
    }
}

result_output *result_find_output(const case_result *result, const char *name) {
    AIV_EACH(result_output, output, result->outputs) {
        if (strcmp(output->name, name) == 0) {
            return output;
        }
    }
    return NULL;
}

/* Tiling data mostly holds floats, whose last digits as a double mean nothing. */
static const char *shortest_text(aiv_arena *arena, double value) {
    const bool is_float = fabs(value) <= (double)FLT_MAX && (double)(float)value == value;
    for (int digits = FLT_DIG;; digits++) {
        const char *text = aiv_arena_printf(arena, "%.*g", digits, value);
        const double read = is_float ? (double)strtof(text, NULL) : strtod(text, NULL);
        if (read == value || digits == DBL_DECIMAL_DIG) {
            return text;
        }
    }
}

const char *result_field_text(aiv_arena *arena, const result_field *field) {
    switch (field->kind) {
    case FIELD_SIGNED:
        return aiv_arena_printf(arena, "%jd", (intmax_t)field->as_signed);
    case FIELD_UNSIGNED:
        return aiv_arena_printf(arena, "%ju", (uintmax_t)field->as_unsigned);
    case FIELD_REAL:
        return shortest_text(arena, field->as_real);
    default:
        return field->as_word;
    }
}

const char *result_instruction_name(aiv_math math, bool is_ascend_c) {
    static const char *const names[AIV_MATH_COUNT] = {
        [AIV_MATH_DIV] = "Div", [AIV_MATH_SQRT] = "Sqrt", [AIV_MATH_RSQRT] = "Rsqrt",
        [AIV_MATH_EXP] = "Exp", [AIV_MATH_LN] = "Ln",     [AIV_MATH_RECIPROCAL] = "Reciprocal"};
    return is_ascend_c ? names[math] : aiv_math_name(math);
}

const char *result_status_name(result_status status) {
    static const char *const names[STATUS_COUNT] = {"passed", "failed", "error", "skipped"};
    return names[status];
}

double result_ulp(uint64_t ulp) {
    return ulp == JUDGE_UNBOUNDED ? HUGE_VAL : (double)ulp;
}

double result_max_ulp(const case_result *result) {
    double worst = -1;
    AIV_EACH(const result_output, output, result->outputs) {
        if (output->verdict.judged) {
            worst = fmax(worst, result_ulp(output->verdict.max_ulp));
        }
    }
    return worst;
}

aiv_tensor result_position(const aiv_tensor *tensor, int64_t index) {
    const aiv_tensor parts = aiv_tensor_parts(tensor);
    aiv_tensor position = {.rank = parts.rank};
    for (int32_t axis = parts.rank - 1; axis >= 0 && parts.shape[axis] > 0; axis--) {
        position.shape[axis] = index % parts.shape[axis];
        index /= parts.shape[axis];
    }
    return position;
}

bool result_has_relative_error(const judge_verdict *verdict) {
    const bool is_all_nan = verdict->count > 0 && verdict->expected_nans == verdict->count;
    return verdict->max_rel_error != 0 || (verdict->mismatches == 0 && !is_all_nan);
}

double result_shown(double value) {
    return isnan(value) ? fabs(value) : value;
}

const char *result_cause_name(result_cause cause) {
    static const char *const names[CAUSE_COUNT] = {
        [CAUSE_CHIP] = "chip",     [CAUSE_SIGNATURE] = "signature",
        [CAUSE_TILING] = "tiling", [CAUSE_GOLDEN] = "golden",
        [CAUSE_BUILD] = "build",   [CAUSE_UNSUPPORTED] = "unsupported"};
    return (unsigned)cause < CAUSE_COUNT ? names[cause] : NULL;
}
