#include "host/run/filter.h"

#include <fnmatch.h>
#include <string.h>

/* Whether `at` is the bracket of "[key=". From there on, no bracket opens a set. */
static bool opens_matrix(const char *at) {
    return at[0] == '[' && at[strcspn(at, "=]")] == '=';
}

bool filter_matches(aiv_arena *arena, const char *pattern, const char *name) {
    char *glob = AIV_NEW(arena, char, 2 * strlen(pattern) + 1);
    char *end = glob;
    bool in_matrix = false;
    for (const char *at = pattern; *at != '\0'; at++) {
        in_matrix = in_matrix || opens_matrix(at);
        if (at[0] == '\\' && at[1] != '\0') {
            *end++ = *at++;
        } else if (at[0] == '[' && in_matrix) {
            *end++ = '\\';
        }
        *end++ = *at;
    }
    return strcmp(pattern, name) == 0 || fnmatch(glob, name, 0) == 0;
}

const char *filter_for(aiv_arena *arena, const char *name) {
    char *pattern = AIV_NEW(arena, char, 2 * strlen(name) + 1);
    char *end = pattern;
    bool in_matrix = false;
    for (const char *at = name; *at != '\0'; at++) {
        in_matrix = in_matrix || opens_matrix(at);
        if (strchr(in_matrix ? "*?\\" : "*?\\[", *at) != NULL) {
            *end++ = '\\';
        }
        *end++ = *at;
    }
    return pattern;
}
