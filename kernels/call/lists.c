#include "kernels/call/lists.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 64 };

const char *aiv_names_at(aiv_names names, int32_t index) {
    const char *name = NULL;
    if (names.table != NULL) {
        memcpy(&name, (const char *)names.table + (size_t)index * names.stride, sizeof name);
    }
    return name;
}

int32_t aiv_names_count(aiv_names names) {
    int32_t count = 0;
    while (aiv_names_at(names, count) != NULL) {
        ++count;
    }
    return count;
}

static int32_t find(aiv_names names, const char *name, int (*compare)(const char *, const char *)) {
    const char *known = NULL;
    for (int32_t i = 0; (known = aiv_names_at(names, i)) != NULL; ++i) {
        if (compare(known, name) == 0) {
            return i;
        }
    }
    return -1;
}

int32_t aiv_names_find(aiv_names names, const char *name) {
    return find(names, name, strcmp);
}

int32_t aiv_names_find_any_case(aiv_names names, const char *name) {
    return find(names, name, strcasecmp);
}

static bool alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours; letter case is free. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t rows = strnlen(a, LONGEST_WORD);
    const size_t columns = strnlen(b, LONGEST_WORD);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; ++i) {
        for (size_t j = 0; j <= columns; ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const size_t replaced = cost[i - 1][j - 1] + (alike(a[i - 1], b[j - 1]) ? 0 : 1);
            cost[i][j] = lesser(replaced, lesser(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                cost[i][j] = lesser(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

/* The name that `word` is likeliest to be a slip for, or NULL if none is near. */
static const char *nearest_to(aiv_names names, const char *word) {
    const char *nearest = NULL;
    size_t least = (strnlen(word, LONGEST_WORD) + 1) / 3 + 1;
    const char *known = NULL;
    for (int32_t i = 0; (known = aiv_names_at(names, i)) != NULL; ++i) {
        const size_t distance = edit_distance(word, known);
        const bool completes = nearest != NULL && strncmp(known, word, strlen(word)) == 0;
        if (distance < least || (distance == least && completes)) {
            least = distance;
            nearest = known;
        }
    }
    return nearest;
}

static aiv_names_text listed_after(const char *opening, aiv_names names) {
    aiv_names_text list = {"there are none"};
    const int32_t count = aiv_names_count(names);
    size_t used = 0;
    for (int32_t i = 0; i < count && used < sizeof list.text; ++i) {
        const char *separator = i + 1 == count ? " or " : ", ";
        used += (size_t)snprintf(list.text + used, sizeof list.text - used, "%s%s",
                                 i == 0 ? opening : separator, aiv_names_at(names, i));
    }
    return list;
}

aiv_names_text aiv_names_listed(aiv_names names) {
    return listed_after("", names);
}

aiv_names_text aiv_names_advice(aiv_names names, const char *word) {
    const char *nearest = nearest_to(names, word);
    if (nearest == NULL) {
        return listed_after("expected ", names);
    }
    aiv_names_text question;
    (void)snprintf(question.text, sizeof question.text, "did you mean '%s'?", nearest);
    return question;
}
