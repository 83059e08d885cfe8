/* Binding and allocating GM. */
#include "vector_isa/sim/sim.h"
#include "vector_isa/support/bitmap.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const size_t MOST_BYTES_KEPT = (size_t)64 << 20;

static void release_if_large(aiv_bytes *bytes) {
    if (bytes->capacity > MOST_BYTES_KEPT) {
        free(bytes->items);
        *bytes = (aiv_bytes){0};
    }
}

void aiv_gm_release(aiv_gm *gm) {
    free(gm->tainted);
    free(gm->blame);
    free(gm->known_bits);
    release_if_large(&gm->own_data);
    release_if_large(&gm->own_defined);
    *gm = (aiv_gm){.own_data = gm->own_data, .own_defined = gm->own_defined};
}

void aiv_gm_free(aiv_gm *gm) {
    free(gm->tainted);
    free(gm->blame);
    free(gm->known_bits);
    free(gm->own_data.items);
    free(gm->own_defined.items);
}

/* The contents need not survive, so this neither copies nor doubles. */
static uint8_t *filled(aiv_bytes *bytes, size_t size, int value) {
    if (bytes->items == NULL || size > bytes->capacity) {
        free(bytes->items);
        bytes->items = aligned_alloc(64, size / 64 * 64 + 64);
        bytes->capacity = bytes->items == NULL ? 0 : size;
    }
    return bytes->items == NULL ? NULL : memset(bytes->items, value, size);
}

static bool make_shadow(aiv_gm *gm, bool starts_defined) {
    const size_t words = aiv_bitmap_words(gm->bytes);
    gm->defined =
        (void *)filled(&gm->own_defined, words * sizeof(uint64_t), starts_defined ? 0xFF : 0);
    /* These are rarely written, so they stay untouched pages. */
    if (gm->role == AIV_GM_RESULT) {
        gm->tainted = calloc(words, sizeof(uint64_t));
    } else {
        gm->known_bits = calloc((size_t)gm->bytes + 1, 1);
    }
    return gm->defined != NULL && (gm->tainted != NULL || gm->known_bits != NULL);
}

static aiv_gm *add_buffer(aiv_sim *sim, const char *name, aiv_gm_role role, aiv_dtype dtype,
                          int64_t count) {
    name = name == NULL ? "unnamed" : name;
    if (sim->status != AIV_OK) {
        return NULL;
    }
    if (sim->gm_count == AIV_MAX_GM_BUFFERS) {
        (void)aiv_sim_fail(sim, AIV_INVALID,
                           "'%s' is one more than the %d GM buffers that a run can have", name,
                           AIV_MAX_GM_BUFFERS);
        return NULL;
    }
    if (count < 0 || count > (INT64_C(1) << 62) / aiv_dtype_bytes(dtype)) {
        (void)aiv_sim_fail(sim, AIV_INVALID, "'%s' cannot have %" PRId64 " elements", name, count);
        return NULL;
    }
    aiv_gm *gm = &sim->gm[sim->gm_count];
    gm->index = sim->gm_count++;
    gm->tag = aiv_make_tag(AIV_GM, gm->index, sim->generation);
    gm->bytes = count * aiv_dtype_bytes(dtype);
    gm->role = role;
    gm->dtype = dtype;
    (void)snprintf(gm->name, sizeof gm->name, "%s", name);
    return gm;
}

static aiv_global finish(aiv_sim *sim, aiv_gm *gm, bool starts_defined) {
    const bool needs_shadow = gm->role != AIV_GM_CONSTANT && !sim->options.no_check;
    if ((gm->data == NULL && gm->bytes > 0) || (needs_shadow && !make_shadow(gm, starts_defined))) {
        (void)aiv_sim_fail(sim, AIV_NO_MEMORY,
                           "out of memory for '%s', which has %" PRId64 " bytes", gm->name,
                           gm->bytes);
    }
    return (aiv_global){aiv_view_of(gm->tag, gm->dtype)};
}

aiv_global aiv_sim_bind(aiv_sim *sim, const char *name, aiv_role role, aiv_dtype dtype, void *data,
                        int64_t count) {
    aiv_gm *gm =
        add_buffer(sim, name, role == AIV_INPUT ? AIV_GM_CONSTANT : AIV_GM_RESULT, dtype, count);
    if (gm == NULL) {
        return (aiv_global){0};
    }
    if (data == NULL && count > 0) {
        (void)aiv_sim_fail(sim, AIV_INVALID, "'%s' has no data", gm->name);
    }
    gm->data = data;
    return finish(sim, gm, role != AIV_OUTPUT);
}

aiv_global aiv_sim_workspace(aiv_sim *sim, const char *name, aiv_dtype dtype, int64_t count) {
    aiv_gm *gm = add_buffer(sim, name, AIV_GM_SCRATCH, dtype, count);
    if (gm == NULL) {
        return (aiv_global){0};
    }
    gm->data = filled(&gm->own_data, (size_t)gm->bytes, AIV_POISON);
    return finish(sim, gm, false);
}

aiv_global aiv_sim_table(aiv_sim *sim, const char *name, aiv_dtype dtype, int64_t count,
                         void **data) {
    aiv_gm *gm = add_buffer(sim, name, AIV_GM_CONSTANT, dtype, count);
    *data = NULL;
    if (gm == NULL) {
        return (aiv_global){0};
    }
    gm->data = filled(&gm->own_data, (size_t)gm->bytes, 0);
    *data = gm->data;
    return finish(sim, gm, true);
}
