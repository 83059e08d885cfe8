/* The parts of a record, from the structures of the library and the judge. */
#ifndef AIV_HOST_REPORT_DESCRIBE_H
#define AIV_HOST_REPORT_DESCRIBE_H

#include "host/judge/judge.h"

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

/* The value of `tiling`. */
json_t *describe_plan(const aiv_operator *op, const aiv_plan *plan);

/* Adds the sites, findings and estimate of the simulator's last run. */
void describe_run(json_t *record, const aiv_sim *sim, bool with_ranges);

/* Adds `trace`, which only the trace report keeps: the timeline as process `id`, in JSON text. */
void describe_trace(json_t *record, const aiv_sim *sim, const aiv_device *device, int64_t id);

#endif
