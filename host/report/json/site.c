#include "host/report/json/json.h"

void put_site_identity(json_t *object, const aiv_site_report *site) {
    put_text(object, "site", site->name);
    put_place(object, site->at);
    put_text(object, "instruction", aiv_math_name(site->math));
    put_text(object, "dtype", aiv_dtype_name(site->dtype));
}

void put_site_counts(json_t *object, const aiv_site_report *site) {
    put_integer(object, "elements", site->elements);
    put_integer(object, "flushed_inputs", site->flushed_inputs);
    put_integer(object, "flushed_outputs", site->flushed_outputs);
}

void put_declared_site(json_t *object, const aiv_site_spec *site) {
    put_text(object, "site", site->label);
    put_text(object, "instruction", aiv_math_name(site->math));
}

static void put_range(json_t *object, aiv_magnitudes range) {
    put_real(object, "least", range.least);
    put_real(object, "greatest", range.greatest);
}

void put_ranges(json_t *object, const aiv_site_report *site) {
    json_t *operands = put_list(object, "operands");
    put_range(put_entry(operands), site->operands[0]);
    put_range(put_entry(operands), site->operands[1]);
    put_range(put_object(object, "results"), site->results);
}
