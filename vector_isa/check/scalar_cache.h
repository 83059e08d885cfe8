/* The scalar unit reaches GM through a private write-back cache, which neither DMA nor other cores
 * see. Values go straight to GM here; this model only finds where the cache would have mattered. */
#ifndef AIV_CHECK_SCALAR_CACHE_H
#define AIV_CHECK_SCALAR_CACHE_H

#include "vector_isa/check/history.h"
#include "vector_isa/memory/gm.h"

typedef struct aiv_cached_line {
    const aiv_gm *gm; /* NULL if the slot is empty */
    int64_t offset;
    uint64_t dirty, stale; /* a bit per byte: written in the cache, and written behind its back */
    aiv_where dirtied_at, outdated_at;
    bool was_loaded_early; /* before the copy at `outdated_at` had landed */
} aiv_cached_line;

typedef struct aiv_scalar_cache {
    aiv_cached_line *lines; /* made on first use */
    bool is_in_use;
} aiv_scalar_cache;

void aiv_cache_forget(aiv_scalar_cache *cache);

/* Follows an access of this core, by any pipe, to GM that can be written. */
void aiv_cache_observe(aiv_core *core, const aiv_gm *gm, aiv_use use, const aiv_footprint *bytes);
/* The same, for an access that is known not to go through the cache. */
void aiv_cache_observe_bypass(aiv_core *core, const aiv_gm *gm, aiv_use use,
                              const aiv_footprint *bytes);

/* Follows a write by another core. */
void aiv_cache_outdate(aiv_scalar_cache *cache, const aiv_gm *gm, const aiv_access *write);

/* After SyncAll: what is still dirty may reach GM at any time in the new round. */
void aiv_cache_carry_over(aiv_core *core);

/* Writes back and drops the line that holds `offset`. */
void aiv_cache_flush_line(aiv_scalar_cache *cache, const aiv_gm *gm, int64_t offset);

#endif
