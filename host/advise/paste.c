/* The advice as text for a case file, and for an Ascend C kernel. */
#include "host/advise/study.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_word_character(char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '_';
}

/* A short word such as `no` or `null` is not a string to every reader of YAML. */
static bool is_plain_key(const char *name) {
    static const char *const reserved[] = {"y",   "n",    "yes",   "no",  "on",
                                           "off", "true", "false", "null"};
    bool plain = is_letter(name[0]);
    for (const char *c = name; *c != '\0'; c++) {
        plain = plain && is_word_character(*c);
    }
    for (size_t i = 0; i < sizeof reserved / sizeof reserved[0]; i++) {
        plain = plain && strcasecmp(name, reserved[i]) != 0;
    }
    return plain;
}

static void write_yaml(FILE *stream, const json_t *details) {
    size_t i = 0;
    const json_t *detail = NULL;
    json_array_foreach(details, i, detail) {
        (void)fputs(i == 0 ? "precision:\n  sites:\n    " : "    ", stream);
        if (is_plain_key(record_text(detail, "site"))) {
            (void)fputs(record_text(detail, "site"), stream);
        } else {
            (void)json_dumpf(json_object_get(detail, "site"), stream, JSON_ENCODE_ANY);
        }
        (void)fprintf(stream, ": %s\n", record_text(detail, "algo"));
    }
}

/* Names that differ only in what an identifier cannot hold are told apart by their line. */
static void write_identifier(FILE *stream, const json_t *detail, const char *instruction) {
    const char *name = record_text(detail, "site");
    const bool is_place = strchr(name, ':') != NULL;
    bool altered = false;
    (void)fputs(is_letter(name[0]) ? "" : "site_", stream);
    for (const char *c = name; *c != '\0'; c++) {
        altered = altered || !is_word_character(*c);
        (void)fputc(is_word_character(*c) ? *c : '_', stream);
    }
    if (altered && !is_place) {
        (void)fprintf(stream, "_%jd", record_integer(detail, "line"));
    }
    if (json_array_size(json_object_get(detail, "instructions")) > 1) {
        (void)fprintf(stream, "_%s", instruction);
    }
    (void)fputs("_config", stream);
}

void study_write_config(FILE *stream, const char *indent, const json_t *detail) {
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach(json_object_get(detail, "instructions"), i, item) {
        const char *name = json_string_value(item);
        const int initial = toupper((unsigned char)name[0]);
        (void)fprintf(stream, "%sstatic constexpr %c%sConfig ", indent, initial, name + 1);
        write_identifier(stream, detail, name);
        (void)fprintf(stream, " = {%c%sAlgo::%s};\n", initial, name + 1,
                      record_text(detail, "algo"));
    }
}

static void write_configs(FILE *stream, const json_t *details) {
    for (size_t i = 0; i < json_array_size(details); i++) {
        study_write_config(stream, "", json_array_get(details, i));
    }
}

static json_t *text_of(void (*write)(FILE *, const json_t *), const json_t *details) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = aiv_allocated(open_memstream(&text, &size));
    write(stream, details);
    (void)fclose(stream);
    json_t *string = record_string(text);
    free(text);
    return string;
}

json_t *study_paste(const json_t *details) {
    return json_pack("{soso}", "yaml", text_of(write_yaml, details), "ascend_c",
                     text_of(write_configs, details));
}
