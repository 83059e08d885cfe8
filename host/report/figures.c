/* Tensors' elements and errors, in the words that all the reports share. */
#include "host/report/escape.h"
#include "host/report/text.h"
#include "vector_isa/numerics/dtypes.h"

#include <math.h>

int text_digits(aiv_dtype dtype) {
    return dtype == AIV_FLOAT64 || !aiv_dtype_is_float(aiv_dtype_part(dtype)) ? 17 : 9;
}

aiv_short_text text_bits(aiv_dtype dtype, uint64_t bits) {
    aiv_short_text text;
    (void)snprintf(text.text, sizeof text.text, "0x%0*jX",
                   (int)aiv_dtype_bits(aiv_dtype_part(dtype)) / 4, (uintmax_t)bits);
    return text;
}

aiv_short_text text_share(double share) {
    aiv_short_text text = {"inf"};
    if (share < 10) {
        /* Rounded up, so that a share above the limit does not read as 100%. */
        const double digits = share < 0.01 ? 10 : 1;
        (void)snprintf(text.text, sizeof text.text, "%g%%",
                       fabs(ceil(100 * digits * share - 1e-9)) / digits);
    } else if (isfinite(share)) {
        (void)snprintf(text.text, sizeof text.text, "%s%.0fx", share > 1000 ? ">" : "",
                       fmin(share, 1000));
    }
    return text;
}

void text_form(FILE *stream, const char *name, const aiv_tensor *tensor) {
    escape_printf(stream, "%s: %s %s", name, aiv_dtype_name(tensor->dtype),
                  aiv_shape_of(tensor).text);
}

void text_element(FILE *stream, const aiv_tensor *tensor, const judge_element *element) {
    const int digits = text_digits(tensor->dtype);
    const aiv_tensor position = result_position(tensor, element->index);
    (void)fprintf(
        stream, "%s is %.*g (%s), expected %.*g (%s)", aiv_shape_of(&position).text, digits,
        result_shown(element->value), text_bits(tensor->dtype, element->bits).text, digits,
        result_shown(element->expected), text_bits(tensor->dtype, element->expected_bits).text);
    if (element->ulp != JUDGE_UNBOUNDED) {
        (void)fprintf(stream, ", %.0f ULP apart", (double)element->ulp);
    }
    (void)fputc('\n', stream);
}

const char *text_writer(aiv_arena *arena, const result_writer *writer) {
    if (writer->core < 0) {
        return "no core wrote it";
    }
    return aiv_arena_printf(arena, "core %d %s at %s:%d", (int)writer->core,
                            writer->is_atomic ? "made the last atomic update of it" : "wrote it",
                            writer->at.file, (int)writer->at.line);
}

void text_relative_error(FILE *stream, const judge_verdict *verdict) {
    if (result_has_relative_error(verdict)) {
        (void)fprintf(stream, "mean %.2g, max %.2g", result_shown(verdict->mean_rel_error),
                      result_shown(verdict->max_rel_error));
    } else {
        (void)fputs("not defined (NaN, infinity or an expected 0)", stream);
    }
}
