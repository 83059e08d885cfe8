#include "host/report/record.h"

#include "host/base/arena.h"
#include "host/report/escape.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char *const status_names[STATUS_COUNT] = {"passed", "failed", "error", "skipped"};

json_t *record_create(void) {
    return aiv_allocated(json_pack("{ss ss ss ss ss si s{} s{} s[] s[] s[] si sf}", "name", "",
                                   "op", "", "status", "error", "message", "", "file", "", "line",
                                   0, "tiling", "outputs", "sites", "findings", "warnings",
                                   "estimated_cycles", 0, "kernel_seconds", 0.0));
}

json_t *record_string(const char *text) {
    aiv_arena arena = {0};
    json_t *string = json_string(aiv_as_utf8(&arena, text != NULL ? text : ""));
    aiv_arena_clear(&arena);
    return aiv_allocated(string);
}

AIV_PRINTF_LIKE(1, 0) static json_t *format_list(const char *format, va_list arguments) {
    char *text = NULL;
    const int length = vasprintf(&text, format, arguments);
    json_t *string = record_string(aiv_allocated(length >= 0 ? text : NULL));
    free(text);
    return string;
}

json_t *record_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *string = format_list(format, arguments);
    va_end(arguments);
    return string;
}

void record_set_status(json_t *record, result_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    record_set(record, "message", format_list(format, arguments));
    va_end(arguments);
    record_set_text(record, "status", status_names[status]);
}

void record_warn(json_t *record, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)json_array_append_new(json_object_get(record, "warnings"),
                                format_list(format, arguments));
    va_end(arguments);
}

void record_fail(json_t *record, const char *kind, const char *expected, const char *message) {
    record_set_text(record, "failure", kind);
    if (expected == NULL) {
        record_set_status(record, STATUS_FAILED, "%s", message);
    } else if (strcmp(kind, expected) == 0) {
        record_set_status(record, STATUS_PASSED, "failed as expected: %s", message);
    } else {
        record_set_status(record, STATUS_FAILED, "expected to fail with %s, but: %s", expected,
                          message);
    }
}

result_status record_status_of(const json_t *record) {
    for (int status = 0; status < STATUS_COUNT; status++) {
        if (strcmp(record_text(record, "status"), status_names[status]) == 0) {
            return (result_status)status;
        }
    }
    return STATUS_ERROR;
}

bool record_is_trouble(const json_t *record) {
    const result_status status = record_status_of(record);
    return status == STATUS_FAILED || status == STATUS_ERROR;
}

bool record_failed_as_expected(const json_t *record) {
    return record_status_of(record) == STATUS_PASSED && json_object_get(record, "failure") != NULL;
}

bool record_has_remarks(const json_t *record) {
    return json_array_size(json_object_get(record, "findings")) > 0 ||
           json_array_size(json_object_get(record, "warnings")) > 0;
}

bool record_site_flushed(const json_t *site) {
    return record_integer(site, "flushed_inputs") > 0 ||
           record_integer(site, "flushed_outputs") > 0;
}

json_t *record_real(double value) {
    if (isnan(value)) {
        return json_string("nan");
    }
    return isinf(value) ? json_string(value > 0 ? "inf" : "-inf") : json_real(value);
}

void record_set(json_t *object, const char *key, json_t *value) {
    (void)json_object_set_new(object, key, aiv_allocated(value));
}

void record_set_text(json_t *object, const char *key, const char *text) {
    record_set(object, key, record_string(text));
}

const char *record_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

intmax_t record_integer(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

double record_number(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_string(value) ? strtod(json_string_value(value), NULL)
                                 : json_number_value(value);
}
