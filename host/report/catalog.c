#include "host/report/catalog.h"

#include "host/base/list.h"
#include "host/base/text.h"
#include "kernels/call/lists.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/inspect.h"
#include "vector_isa/numerics/names.h"
#include "vector_isa/numerics/precision.h"

#include <string.h>

enum { LABEL_COLUMNS = 16, LINE_COLUMNS = 100 };

/* Gathers a list, to print it beside its label. */
typedef struct printer {
    FILE *stream;
    aiv_arena arena;
    aiv_text_list row;
} printer;

#define TEXT(p, ...) aiv_arena_printf(&(p)->arena, __VA_ARGS__)

const char *catalog_attr_kind(aiv_attr_kind kind) {
    static const char *const kinds[] = {"float", "int", "bool", "choice", "floats", "ints"};
    return kinds[kind];
}

static void add(printer *p, const char *text) {
    *AIV_LIST_ADD(&p->arena, p->row) = text;
}

static void print_row(printer *p, const char *label) {
    size_t column = 0;
    for (size_t i = 0; i < p->row.count; i++) {
        const char *text = p->row.items[i];
        (void)fputs(i > 0 ? "," : "", p->stream);
        if (i == 0 || column + strlen(text) + 2 > LINE_COLUMNS) {
            (void)fprintf(p->stream, "%s%-*s", i > 0 ? "\n" : "", LABEL_COLUMNS,
                          i > 0 ? "" : label);
            column = LABEL_COLUMNS;
        }
        (void)fprintf(p->stream, " %s", text);
        column += strlen(text) + 2;
    }
    (void)fputs(column > 0 ? "\n" : "", p->stream);
    p->row.count = 0;
}

static const char *default_of(printer *p, const aiv_attr_spec *attr) {
    if (attr->need != AIV_ATTR_DEFAULTED) {
        return attr->need == AIV_ATTR_OPTIONAL ? " (optional)" : "";
    }
    if (attr->default_word != NULL) {
        return TEXT(p, " = %s", attr->default_word);
    }
    if (attr->kind == AIV_ATTR_BOOL) {
        return attr->default_number != 0 ? " = true" : " = false";
    }
    return TEXT(p, " = %g", attr->default_number);
}

static const char *describe_attr(printer *p, const aiv_attr_spec *attr) {
    const char *values = attr->kind != AIV_ATTR_CHOICE ? catalog_attr_kind(attr->kind) : NULL;
    for (int32_t i = 0; i < AIV_LENGTH(attr->choices); i++) {
        values = values != NULL ? TEXT(p, "%s|%s", values, attr->choices[i]) : attr->choices[i];
    }
    return TEXT(p, "%s: %s%s", attr->name, values != NULL ? values : "name", default_of(p, attr));
}

static void print_operator(printer *p, const aiv_operator *op) {
    (void)fprintf(p->stream, "  %s(", op->name);
    for (int32_t i = 0; i < AIV_LENGTH(op->inputs); i++) {
        (void)fprintf(p->stream, op->inputs[i].optional ? "%s[%s]" : "%s%s", i > 0 ? ", " : "",
                      op->inputs[i].name);
    }
    (void)fputs(") -> ", p->stream);
    for (int32_t i = 0; i < AIV_LENGTH(op->outputs); i++) {
        (void)fprintf(p->stream, "%s%s", i > 0 ? ", " : "", op->outputs[i].name);
    }
    (void)fprintf(p->stream, "\n    %s\n", op->summary);
    for (int32_t i = 0; i < AIV_LENGTH(op->attrs); i++) {
        add(p, describe_attr(p, &op->attrs[i]));
    }
    print_row(p, "    attrs");
    for (int32_t i = 0; i < AIV_LENGTH(op->sites); i++) {
        add(p, TEXT(p, "%s (%s)", op->sites[i].label, aiv_math_name(op->sites[i].math)));
    }
    print_row(p, "    sites");
    for (int32_t i = 0; i < AIV_LENGTH(op->variants); i++) {
        add(p, op->variants[i]);
    }
    print_row(p, "    variants");
}

static void print_device(printer *p, const aiv_device *device) {
    (void)fprintf(p->stream, "  %s: %jd cores, %s of UB each\n", device->name,
                  (intmax_t)device->cores, aiv_size_text((double)device->ub_bytes).text);
    for (int math = 0; math < AIV_MATH_COUNT; math++) {
        for (int algo = 0; algo < AIV_ALGO_COUNT; algo++) {
            if (aiv_algo_exists(device->arch, (aiv_math)math, AIV_FLOAT32, (aiv_algo)algo)) {
                add(p, aiv_algo_name((aiv_algo)algo));
            }
        }
        print_row(p, TEXT(p, "    %s", aiv_math_name((aiv_math)math)));
    }
}

void catalog_print(FILE *stream) {
    printer p = {.stream = stream};
    (void)fputs("Operators\n", stream);
    for (size_t i = 0; aiv_operator_at(i) != NULL; i++) {
        print_operator(&p, aiv_operator_at(i));
    }
    (void)fputs("\nDevices, and their precision modes for float32\n", stream);
    for (size_t i = 0; aiv_device_at(i) != NULL; i++) {
        print_device(&p, aiv_device_at(i));
    }
    (void)fputc('\n', stream);
    for (int model = 0; model < AIV_ERROR_MODEL_COUNT; model++) {
        add(&p, aiv_error_model_name((aiv_error_model)model));
    }
    print_row(&p, "Error models");
    for (size_t i = 0; aiv_finding_kind_at(i) != NULL; i++) {
        add(&p, aiv_finding_kind_at(i));
    }
    print_row(&p, "Findings");
    aiv_arena_clear(&p.arena);
}
