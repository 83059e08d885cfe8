#include "kernels/call/lists.h"

#include <stdio.h>
#include <strings.h>

static const char *name_at(const void *list, size_t entry_size, int32_t index) {
    return list == NULL ? NULL
                        : *(const char *const *)((const char *)list + (size_t)index * entry_size);
}

int32_t aiv_list_length(const void *list, size_t entry_size) {
    int32_t length = 0;
    while (name_at(list, entry_size, length) != NULL) {
        length++;
    }
    return length;
}

int32_t aiv_list_find(const void *list, size_t entry_size, const char *name) {
    const char *entry;
    for (int32_t i = 0; (entry = name_at(list, entry_size, i)) != NULL; i++) {
        if (strcasecmp(entry, name) == 0) {
            return i;
        }
    }
    return -1;
}

aiv_list_text aiv_list_names(const void *list, size_t entry_size) {
    aiv_list_text names = {"none"};
    size_t used = 0;
    const char *entry;
    for (int32_t i = 0; used < sizeof names.text && (entry = name_at(list, entry_size, i)) != NULL;
         i++) {
        used += (size_t)snprintf(names.text + used, sizeof names.text - used, "%s%s",
                                 i == 0 ? "" : ", ", entry);
    }
    return names;
}
