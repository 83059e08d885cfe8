#include "vector_isa/check/regions.h"

#include <stdlib.h>
#include <string.h>

size_t aiv_region_at(const aiv_regions *regions, int64_t address) {
    size_t low = 0;
    size_t high = regions->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (regions->all.items[middle].span.end <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Opens an empty region at `index`. NULL when out of memory. */
static aiv_region *insert(aiv_regions *regions, size_t index, aiv_span span) {
    if (regions->count == regions->all.count) {
        aiv_region *fresh = AIV_APPEND(&regions->all);
        if (fresh == NULL) {
            return NULL;
        }
        *fresh = (aiv_region){0};
    }
    aiv_region *items = regions->all.items;
    const aiv_history spare = items[regions->count].history;
    memmove(&items[index + 1], &items[index], (regions->count++ - index) * sizeof *items);
    items[index] = (aiv_region){span, spare};
    return &items[index];
}

/* Makes a region start at `address`, or the last one end there. */
static bool cut_at(aiv_regions *regions, int64_t address) {
    const size_t index = aiv_region_at(regions, address);
    if (index == regions->count) {
        const int64_t end = index == 0 ? 0 : regions->all.items[index - 1].span.end;
        return end == address || insert(regions, index, (aiv_span){end, address}) != NULL;
    }
    const aiv_span whole = regions->all.items[index].span;
    if (whole.begin == address) {
        return true;
    }
    aiv_region *upper = insert(regions, index + 1, (aiv_span){address, whole.end});
    if (upper == NULL) {
        return false;
    }
    aiv_region *lower = upper - 1;
    lower->span.end = address;
    return aiv_history_absorb(&upper->history, &lower->history, upper->span);
}

bool aiv_regions_fit(aiv_regions *regions, aiv_span span) {
    if (!cut_at(regions, span.begin) || !cut_at(regions, span.end)) {
        return false;
    }
    const size_t first = aiv_region_at(regions, span.begin);
    aiv_region *items = regions->all.items;
    while (first + 1 < regions->count && items[first + 1].span.begin < span.end) {
        aiv_region next = items[first + 1];
        if (!aiv_history_absorb(&items[first].history, &next.history, next.span)) {
            return false;
        }
        items[first].span.end = next.span.end;
        memmove(&items[first + 1], &items[first + 2],
                (--regions->count - first - 1) * sizeof *items);
        aiv_history_clear(&next.history);
        items[regions->count] = next;
    }
    return true;
}

void aiv_regions_clear(aiv_regions *regions) {
    for (; regions->count > 0; regions->count--) {
        aiv_history_clear(&regions->all.items[regions->count - 1].history);
    }
}

void aiv_regions_free(aiv_regions *regions) {
    for (size_t i = 0; i < regions->all.count; i++) {
        aiv_history_free(&regions->all.items[i].history);
    }
    free(regions->all.items);
}
