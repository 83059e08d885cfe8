/* The result of a case: a JSON object in the shape that docs/reports.md gives. Every report format
 * is made from it. */
#ifndef AIV_HOST_REPORT_RECORD_H
#define AIV_HOST_REPORT_RECORD_H

#include "host/base/text.h"
#include "host/result/result.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* With every field that a case always has, empty. */
json_t *record_create(void);

void record_set_status(json_t *record, result_status status, const char *format, ...)
    AIV_PRINTF_LIKE(3, 4);
/* The case failed in the way `kind`. That is a pass if `expected`, which may be NULL, is the same.
 */
void record_fail(json_t *record, const char *kind, const char *expected, const char *message);
void record_warn(json_t *record, const char *format, ...) AIV_PRINTF_LIKE(2, 3);

result_status record_status_of(const json_t *record);
bool record_is_trouble(const json_t *record); /* failed, or an error */
bool record_failed_as_expected(const json_t *record);
bool record_has_remarks(const json_t *record); /* a finding or a warning */
bool record_site_flushed(const json_t *site);

/* ---- Values ---- */

/* Bytes that are not UTF-8 become U+FFFD. */
json_t *record_string(const char *text);
json_t *record_format(const char *format, ...) AIV_PRINTF_LIKE(1, 2);
/* A real, or "nan", "inf" or "-inf". */
json_t *record_real(double value);

/* Takes over `value`. */
void record_set(json_t *object, const char *key, json_t *value);
void record_set_text(json_t *object, const char *key, const char *text);

/* "" or 0 if the key is missing. record_number also reads what record_real wrote. */
const char *record_text(const json_t *object, const char *key);
intmax_t record_integer(const json_t *object, const char *key);
double record_number(const json_t *object, const char *key);

#endif
