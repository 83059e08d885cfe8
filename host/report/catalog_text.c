#include "host/report/catalog.h"
#include "host/report/record.h"

#include <string.h>

enum { LABEL_COLUMNS = 16, LINE_COLUMNS = 100 };

/* Writes an item, with no newline. */
typedef void item_writer(FILE *stream, const json_t *item);

static void write_word(FILE *stream, const json_t *word) {
    (void)fputs(json_string_value(word), stream);
}

static void write_joined(FILE *stream, const json_t *list, const char *joint, item_writer *write) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        (void)fputs(i > 0 ? joint : "", stream);
        write(stream, json_array_get(list, i));
    }
}

static void write_input(FILE *stream, const json_t *input) {
    const bool optional = json_is_true(json_object_get(input, "optional"));
    (void)fprintf(stream, optional ? "[%s]" : "%s", record_text(input, "name"));
}

static void write_attr(FILE *stream, const json_t *attr) {
    const json_t *choices = json_object_get(attr, "choices");
    const json_t *value = json_object_get(attr, "default");
    (void)fprintf(stream, "%s: ", record_text(attr, "name"));
    if (strcmp(record_text(attr, "kind"), "choice") != 0) {
        (void)fprintf(stream, "%s%s", record_text(attr, "kind"),
                      json_array_size(choices) > 0 ? "|" : "");
    } else if (json_array_size(choices) == 0) {
        (void)fputs("name", stream);
    }
    write_joined(stream, choices, "|", write_word);
    if (json_is_string(value)) {
        (void)fprintf(stream, " = %s", json_string_value(value));
    } else if (json_is_boolean(value)) {
        (void)fputs(json_is_true(value) ? " = true" : " = false", stream);
    } else if (value != NULL) {
        (void)fprintf(stream, " = %g", json_number_value(value));
    } else if (json_is_false(json_object_get(attr, "required"))) {
        (void)fputs(" (optional)", stream);
    }
}

static void write_site(FILE *stream, const json_t *site) {
    (void)fprintf(stream, "%s (%s)", record_text(site, "site"), record_text(site, "instruction"));
}

/* A label, and a list that wraps beside it. */
static void write_row(FILE *stream, const char *label, const json_t *list, item_writer *write) {
    size_t column = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        char text[512] = "";
        FILE *item = fmemopen(text, sizeof text - 1, "w");
        if (item != NULL) {
            write(item, json_array_get(list, i));
            (void)fclose(item);
        }
        (void)fputs(i > 0 ? "," : "", stream);
        if (i == 0 || column + strlen(text) + 2 > LINE_COLUMNS) {
            (void)fprintf(stream, "%s%-*s", i > 0 ? "\n" : "", LABEL_COLUMNS, i > 0 ? "" : label);
            column = LABEL_COLUMNS;
        }
        (void)fprintf(stream, " %s", text);
        column += strlen(text) + 2;
    }
    (void)fputs(column > 0 ? "\n" : "", stream);
}

static void write_operator(FILE *stream, const json_t *op) {
    (void)fprintf(stream, "  %s(", record_text(op, "name"));
    write_joined(stream, json_object_get(op, "inputs"), ", ", write_input);
    (void)fputs(") -> ", stream);
    write_joined(stream, json_object_get(op, "outputs"), ", ", write_word);
    (void)fprintf(stream, "\n    %s\n", record_text(op, "summary"));
    write_row(stream, "    attrs", json_object_get(op, "attrs"), write_attr);
    write_row(stream, "    sites", json_object_get(op, "sites"), write_site);
    write_row(stream, "    variants", json_object_get(op, "variants"), write_word);
}

static void write_device(FILE *stream, const json_t *device) {
    (void)fprintf(stream, "  %s: %jd cores, %s of UB each\n", record_text(device, "name"),
                  record_integer(device, "cores"),
                  aiv_size_text(record_number(device, "ub_bytes")).text);
    const char *instruction = NULL;
    const json_t *modes = NULL;
    json_object_foreach(json_object_get(device, "modes"), instruction, modes) {
        char label[LABEL_COLUMNS + 1];
        (void)snprintf(label, sizeof label, "    %s", instruction);
        write_row(stream, label, modes, write_word);
    }
}

void catalog_print(FILE *stream, const json_t *catalog) {
    (void)fputs("Operators\n", stream);
    write_joined(stream, json_object_get(catalog, "operators"), "", write_operator);
    (void)fputs("\nDevices, and their precision modes for float32\n", stream);
    write_joined(stream, json_object_get(catalog, "devices"), "", write_device);
    (void)fputc('\n', stream);
    write_row(stream, "Error models", json_object_get(catalog, "error_models"), write_word);
    write_row(stream, "Findings", json_object_get(catalog, "finding_kinds"), write_word);
}
