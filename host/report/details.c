#include "host/report/escape.h"
#include "host/report/text.h"

#include <string.h>

#define INDENT "      "

static void end_line(FILE *stream) {
    (void)fputc('\n', stream);
}

int text_digits(const char *dtype) {
    return strstr(dtype, "64") != NULL || strstr(dtype, "int") != NULL ? 17 : 9;
}

aiv_short_text text_bits(aiv_dtype dtype, uint64_t bits) {
    aiv_short_text text;
    (void)snprintf(text.text, sizeof text.text, "0x%0*jX", 2 * (int)aiv_dtype_bytes(dtype),
                   (uintmax_t)bits);
    return text;
}

void text_element(FILE *stream, const json_t *element, const char *dtype) {
    const int digits = text_digits(dtype);
    (void)json_dumpf(json_object_get(element, "position"), stream, 0);
    (void)fprintf(stream, " is %.*g (%s), expected %.*g (%s)", digits,
                  record_number(element, "value"), record_text(element, "bits"), digits,
                  record_number(element, "expected"), record_text(element, "expected_bits"));
    if (json_is_number(json_object_get(element, "ulp"))) {
        (void)fprintf(stream, ", %.0f ULP apart", record_number(element, "ulp"));
    }
    end_line(stream);
}

static void write_histogram(FILE *stream, json_t *histogram) {
    const char *joint = INDENT "  ULP    ";
    const char *bin = NULL;
    const json_t *count = NULL;
    json_object_foreach(histogram, bin, count) {
        (void)fprintf(stream, "%s%s: %jd", joint, bin, (intmax_t)json_integer_value(count));
        joint = " | ";
    }
    (void)fputs(json_object_size(histogram) > 0 ? "\n" : "", stream);
}

static void write_output(FILE *stream, const char *name, json_t *output) {
    escape_printf(stream, INDENT "%s: %s ", name, record_text(output, "dtype"));
    (void)json_dumpf(json_object_get(output, "shape"), stream, 0);
    if (json_object_get(output, "passed") == NULL) {
        (void)fputs(", not judged\n", stream);
        return;
    }
    const intmax_t mismatches = record_integer(output, "mismatches");
    (void)fprintf(stream, ", %jd mismatch%s, relative error mean %.2g, max %.2g\n", mismatches,
                  mismatches == 1 ? "" : "es", record_number(output, "mean_rel_error"),
                  record_number(output, "max_rel_error"));
    write_histogram(stream, json_object_get(output, "ulp_histogram"));
    size_t i = 0;
    const json_t *element = NULL;
    json_array_foreach(json_object_get(output, "worst"), i, element) {
        if (i == 0 || json_is_true(json_object_get(element, "mismatch"))) {
            (void)fprintf(stream, INDENT "  %-6s ", i == 0 ? "worst" : "");
            text_element(stream, element, record_text(output, "dtype"));
        }
    }
}

static void write_site(FILE *stream, const json_t *site) {
    escape_printf(stream, INDENT "site %s (%s:%jd): %s %s", record_text(site, "site"),
                  record_text(site, "file"), record_integer(site, "line"),
                  record_text(site, "instruction"), record_text(site, "algo"));
    if (record_site_flushed(site)) {
        (void)fprintf(stream, "; subnormals flushed: %jd in, %jd out",
                      record_integer(site, "flushed_inputs"),
                      record_integer(site, "flushed_outputs"));
    }
    end_line(stream);
}

static void write_finding(FILE *stream, const json_t *finding) {
    (void)fputs(INDENT, stream);
    if (record_text(finding, "file")[0] != '\0') {
        escape_printf(stream, "%s:%jd: ", record_text(finding, "file"),
                      record_integer(finding, "line"));
    }
    escape_printf(stream, "%s: %s", record_text(finding, "severity"), record_text(finding, "kind"));
    if (record_integer(finding, "core") >= 0) {
        (void)fprintf(stream, " on core %jd", record_integer(finding, "core"));
    }
    if (record_text(finding, "buffer")[0] != '\0') {
        escape_printf(stream, ", in %s", record_text(finding, "buffer"));
    }
    if (record_integer(finding, "end") > record_integer(finding, "begin")) {
        (void)fprintf(stream, ", bytes [%jd, %jd)", record_integer(finding, "begin"),
                      record_integer(finding, "end"));
    }
    end_line(stream);
    escape_lines(stream, INDENT "  ", record_text(finding, "message"));
    if (record_text(finding, "other_file")[0] != '\0') {
        escape_printf(stream, INDENT "  see also %s:%jd", record_text(finding, "other_file"),
                      record_integer(finding, "other_line"));
        end_line(stream);
    }
    escape_lines(stream, INDENT "  fix: ", record_text(finding, "fix"));
}

static void write_numerics(FILE *stream, json_t *record, bool everything) {
    bool has_mismatch = false;
    const char *name = NULL;
    json_t *item = NULL;
    json_object_foreach(json_object_get(record, "outputs"), name, item) {
        const bool failed = json_is_false(json_object_get(item, "passed"));
        has_mismatch = has_mismatch || failed;
        if (everything || failed) {
            write_output(stream, name, item);
        }
    }
    size_t i = 0;
    json_array_foreach(json_object_get(record, "sites"), i, item) {
        if (everything || (has_mismatch && record_site_flushed(item))) {
            write_site(stream, item);
        }
    }
}

/* A finding that decided the case is shown in full, so the message would only repeat it. */
static bool message_is_a_finding(const json_t *record) {
    size_t i = 0;
    const json_t *finding = NULL;
    json_array_foreach(json_object_get(record, "findings"), i, finding) {
        if (strcmp(record_text(finding, "kind"), record_text(record, "failure")) == 0) {
            return json_object_get(record, "expect_failure") == NULL;
        }
    }
    return false;
}

void text_details(FILE *stream, json_t *record, bool everything) {
    size_t i = 0;
    const json_t *item = NULL;
    if (!message_is_a_finding(record)) {
        escape_lines(stream, INDENT, record_text(record, "message"));
    }
    if (everything || !record_failed_as_expected(record)) {
        json_array_foreach(json_object_get(record, "findings"), i, item) {
            write_finding(stream, item);
        }
        write_numerics(stream, record, everything);
    }
    json_array_foreach(json_object_get(record, "warnings"), i, item) {
        escape_lines(stream, INDENT "warning: ", json_string_value(item));
    }
    escape_lines(stream, INDENT "repeat: ", record_text(record, "repeat"));
}
