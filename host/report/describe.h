/* The parts of a record, from the structures of the library and the judge. */
#ifndef AIV_HOST_REPORT_DESCRIBE_H
#define AIV_HOST_REPORT_DESCRIBE_H

#include "host/result/result.h"

#include <jansson.h>

/* An entry of `outputs`, with the shape and dtype. */
json_t *describe_tensor(const aiv_tensor *tensor);
/* The coordinates of the element with this flat index. */
json_t *describe_position(const aiv_tensor *tensor, int64_t index);
json_t *describe_range(aiv_magnitudes range);
/* Adds a verdict on `tensor` to such an entry. */
void describe_verdict(json_t *output, const aiv_tensor *tensor, const judge_verdict *verdict);
/* An entry of a verdict's `worst`. */
json_t *describe_element(const aiv_tensor *tensor, const judge_element *element);
json_t *describe_bits(aiv_dtype dtype, uint64_t bits); /* "0x3F800000" */

json_t *describe_result(const case_result *r);
void describe_trace(json_t *record, const result_trace *trace);

#endif
