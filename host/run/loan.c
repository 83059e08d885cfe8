#include "host/run/loan.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void loan_text_free(loan_text *text) {
    free(text->file.bytes);
    json_decref(text->document);
    *text = (loan_text){0};
}

bool loan_text_read(loan_text *text, const run_loan *loan, aiv_error *error) {
    const size_t size = (size_t)loan->text_bytes;
    loan_text_free(text);
    text->file =
        (suite_file){.path = LOAN_NAME, .bytes = aiv_allocated(malloc(size)), .size = size};
    text->suite = (suite){.files = &text->file, .file_count = 1};
    if (!shared_read((shared_place){loan->files.items[LOAN_INPUTS], loan->text_at},
                     text->file.bytes, loan->text_bytes)) {
        return aiv_fail(error, aiv_whole_file(LOAN_NAME), "cannot read it: %s", strerror(errno));
    }
    json_error_t problem;
    /* A seed may be past INT64_MAX, and a real holds any offset. */
    text->document = json_loadb(text->file.bytes, size, JSON_DECODE_INT_AS_REAL, &problem);
    text->serial = text->document != NULL ? loan->serial : 0;
    return text->document != NULL ||
           aiv_fail(error, (aiv_location){LOAN_NAME, problem.line, problem.column}, "%s",
                    problem.text);
}

static void attach(aiv_tensor_spec *spec, const json_t *place, const parcel_files *files) {
    const size_t file = (size_t)json_number_value(json_array_get(place, 0));
    spec->source = AIV_SOURCE_SHARED;
    spec->place = (shared_place){file < files->count ? files->items[file] : -1,
                                 (int64_t)json_number_value(json_array_get(place, 1))};
    spec->is_updated = json_is_true(json_array_get(place, 2));
}

void loan_attach(const loan_text *text, const run_loan *loan, case_ref ref, aiv_case *c) {
    const json_t *places =
        json_array_get(json_object_get(text->document, "x-places"), (size_t)ref.ordinal);
    for (size_t i = 0; i < json_array_size(places) && i < c->inputs.count + c->expected.count;
         i++) {
        aiv_tensor_spec *spec =
            i < c->inputs.count ? &c->inputs.items[i] : &c->expected.items[i - c->inputs.count];
        attach(spec, json_array_get(places, i), &loan->files);
    }
}

const json_t *loan_launch(const loan_text *text, case_ref ref) {
    return json_array_get(json_object_get(text->document, "x-launches"), (size_t)ref.ordinal);
}
