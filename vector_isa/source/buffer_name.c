#include "vector_isa/source/buffer_name.h"

#include <regex.h>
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

/* The pattern's third group. */
static char *match(const char *pattern, const char *text) {
    regex_t compiled;
    regmatch_t groups[4];
    if (regcomp(&compiled, pattern, REG_EXTENDED) != 0) {
        return NULL;
    }
    const bool is_found = regexec(&compiled, text, 4, groups, 0) == 0;
    regfree(&compiled);
    return is_found ? strndup(text + groups[3].rm_so, (size_t)(groups[3].rm_eo - groups[3].rm_so))
                    : NULL;
}

char *aiv_read_buffer_name(aiv_source_line at) {
    char *text = read_two_lines(at);
    if (text == NULL) {
        return NULL;
    }
    char *name = match("(InitBuffer|PopStackBuffer)[^(\n]*\\([[:space:]]*(this->)?"
                       "([^,;)\r\n]*[^,;)[:space:]])",
                       text);
    if (name == NULL) {
        text[strcspn(text, "\n")] = '\0';
        name = match(
            "(>|auto|^)[[:space:]]+(this->)?([[:alpha:]_][][[:alnum:]_.]*)[[:space:]]*[=({]", text);
    }
    free(text);
    return name;
}
