#include "vector_isa/source/buffer_name.h"

#include <ctype.h>
#include <regex.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The first argument may stand on the line after the call's. */
static char *read_two_lines(aiv_source_line at) {
    FILE *file = fopen(at.file, "re");
    if (file == NULL) {
        return NULL;
    }
    char *lines[2] = {NULL, NULL};
    size_t sizes[2] = {0, 0};
    int32_t read = 0;
    while (read < at.line && getline(&lines[0], &sizes[0], file) >= 0) {
        read++;
    }
    const char *next = getline(&lines[1], &sizes[1], file) >= 0 ? lines[1] : "";
    char *both = NULL;
    if (read == 0 || read < at.line || asprintf(&both, "%s%s", lines[0], next) < 0) {
        both = NULL;
    }
    free(lines[0]);
    free(lines[1]);
    (void)fclose(file);
    return both;
}

/* Whether the pattern matches. `found` is then the place of its group. */
static bool match(const char *pattern, int group, const char *text, regmatch_t *found) {
    regex_t compiled;
    regmatch_t groups[4];
    if (regcomp(&compiled, pattern, REG_EXTENDED) != 0) {
        return false;
    }
    const bool is_found = regexec(&compiled, text, 4, groups, 0) == 0;
    regfree(&compiled);
    *found = is_found ? groups[group] : (regmatch_t){0, 0};
    return is_found;
}

/* Up to the comma or bracket that ends the argument. NULL if that is not on its line. */
static char *argument_at(const char *start) {
    size_t length = 0;
    for (int depth = 0; depth > 0 || strchr(",)", start[length]) == NULL; length++) {
        if (start[length] == '\0' || start[length] == '\n') {
            return NULL;
        }
        depth += (strchr("([", start[length]) != NULL) - (strchr(")]", start[length]) != NULL);
    }
    while (length > 0 && isspace((unsigned char)start[length - 1])) {
        length--;
    }
    return length > 0 ? strndup(start, length) : NULL;
}

static char *name_in(char *text) {
    static const char call[] = "(InitBuffer|PopStackBuffer)[^(\n]*\\([[:space:]]*(this->)?";
    static const char variable[] =
        "(>|auto|^)[[:space:]]+(this->)?([[:alpha:]_][][[:alnum:]_.]*)[[:space:]]*[=({]";
    const regoff_t line_end = (regoff_t)strcspn(text, "\n");
    regmatch_t first;
    regmatch_t second;
    if (match(call, 0, text, &first) && first.rm_so < line_end) {
        /* Line tables cannot tell two calls on one line apart, and a wrong name would mislead. */
        const bool is_unclear =
            match(call, 0, text + first.rm_eo, &second) && first.rm_eo + second.rm_so < line_end;
        return is_unclear ? NULL : argument_at(text + first.rm_eo);
    }
    text[line_end] = '\0';
    return match(variable, 3, text, &first)
               ? strndup(text + first.rm_so, (size_t)(first.rm_eo - first.rm_so))
               : NULL;
}

char *aiv_read_buffer_name(aiv_source_line at) {
    char *text = read_two_lines(at);
    char *name = text != NULL ? name_in(text) : NULL;
    free(text);
    return name;
}
