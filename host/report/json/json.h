/* Results as JSON, in the shape that docs/reports.md gives. */
#ifndef AIV_HOST_REPORT_JSON_JSON_H
#define AIV_HOST_REPORT_JSON_JSON_H

#include "host/advise/advice.h"
#include "host/base/json.h"
#include "host/compare/compare.h"
#include "host/suite/tally.h"

/* ---- values.c ---- */

/* Each takes over `value`, or makes one. */
void put_value(json_t *object, const char *key, json_t *value);
void put_item(json_t *list, json_t *value);
void put_integer(json_t *object, const char *key, int64_t value);
void put_real(json_t *object, const char *key, double value);
void put_flag(json_t *object, const char *key, bool value);
/* Leaves the key out if `text` is NULL. */
void put_text(json_t *object, const char *key, const char *text);
void put_texts(json_t *object, const char *key, const aiv_text_list *texts);
/* `file` and `line`. */
void put_place(json_t *object, aiv_source_line at);
/* `stack`, unless it is empty. */
void put_stack(json_t *object, const result_stack *stack);
/* These two return the new member, for the caller to fill. */
json_t *put_list(json_t *object, const char *key);
json_t *put_object(json_t *object, const char *key);
/* Likewise, a new object at the end of a list. */
json_t *put_entry(json_t *list);

/* ---- tensor.c ---- */

/* `shape` and `dtype`. */
void put_form(json_t *object, const aiv_tensor *tensor);
void put_position(json_t *object, const aiv_tensor *tensor, int64_t index);
void put_bits(json_t *object, const char *key, aiv_dtype dtype, uint64_t bits);
/* The members of an entry of `worst`. */
void put_element(json_t *object, const aiv_tensor *tensor, const judge_element *element);
void put_verdict(json_t *object, const aiv_tensor *tensor, const judge_verdict *verdict);

/* ---- site.c ---- */

/* `site`, `file`, `line`, `instruction` and `dtype`. */
void put_site_identity(json_t *object, const aiv_site_report *site);
/* `elements`, `flushed_inputs` and `flushed_outputs`. */
void put_site_counts(json_t *object, const aiv_site_report *site);
/* `operands` and `results`. */
void put_ranges(json_t *object, const aiv_site_report *site);
void put_declared_site(json_t *object, const aiv_site_spec *site);

/* ---- case.c, advice.c, operators.c, compare.c and catalog.c ---- */

json_t *case_as_json(const case_result *result);
void put_advice(json_t *object, const advice *a);
json_t *operators_as_json(const tally *t);
json_t *causes_as_json(const tally *t);
json_t *comparison_as_json(const comparison *c);
json_t *catalog_as_json(void);

#endif
