/* UB's history goes by address, since buffers come, go and share bytes. It is cut into regions that
 * follow the newest buffers, so that an access usually searches only its own buffer's past. */
#ifndef AIV_CHECK_REGIONS_H
#define AIV_CHECK_REGIONS_H

#include "vector_isa/check/history.h"

typedef struct aiv_region {
    aiv_span span;
    aiv_history history; /* of every access that meets the span */
} aiv_region;

/* In order, from address 0, with no gaps. Entries past `count` keep their memory. */
typedef struct aiv_regions {
    AIV_ARRAY(aiv_region) all;
    size_t count;
} aiv_regions;

/* Makes `span` one region. False when out of memory. */
bool aiv_regions_fit(aiv_regions *regions, aiv_span span);

/* The index of the region that holds an address, or `count`. */
size_t aiv_region_at(const aiv_regions *regions, int64_t address);

void aiv_regions_clear(aiv_regions *regions);
void aiv_regions_free(aiv_regions *regions);

#endif
