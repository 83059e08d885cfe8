/* Binding and allocating GM. */
#include "aivsim/address.h"
#include "vector_isa/check/checker.h"
#include "vector_isa/sim/sim.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void aiv_gm_release_all(aiv_sim *sim) {
    for (; sim->gm_count > 0; sim->gm_count--) {
        aiv_gm *gm = sim->gm[sim->gm_count - 1];
        aiv_slot *slot = aiv_slot_at(&sim->window, gm->data);
        if (slot != NULL && slot->gm == gm) {
            slot->gm = NULL;
        }
        if (gm->is_moved) {
            aiv_window_free(&sim->window, gm->data);
        }
        aiv_check_release_gm(gm);
        aiv_bytes_release(&gm->own_data);
        *gm = (aiv_gm){.own_data = gm->own_data, .shadow = gm->shadow};
    }
}

void aiv_gm_free_all(aiv_sim *sim) {
    aiv_gm_release_all(sim);
    for (int i = 0; i < AIV_MAX_GM_BUFFERS && sim->gm[i] != NULL; i++) {
        aiv_check_free_gm(sim->gm[i]);
        free(sim->gm[i]->own_data.items);
        free(sim->gm[i]);
    }
    aiv_window_destroy(&sim->window);
}

static aiv_gm *next_buffer(aiv_sim *sim, const char *name) {
    if (sim->gm_count == AIV_MAX_GM_BUFFERS) {
        (void)aiv_sim_fail(sim, AIV_INVALID,
                           "'%s' is one more than the %d GM buffers that a run can have", name,
                           AIV_MAX_GM_BUFFERS);
        return NULL;
    }
    aiv_gm **gm = &sim->gm[sim->gm_count];
    *gm = *gm != NULL ? *gm : calloc(1, sizeof **gm);
    if (*gm == NULL) {
        (void)aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory for '%s'", name);
    }
    return *gm;
}

static aiv_gm *add_buffer(aiv_sim *sim, const char *name, aiv_gm_role role, aiv_dtype dtype,
                          int64_t count) {
    name = name == NULL ? "unnamed" : name;
    if (count < 0 || count > (INT64_C(1) << 62) / aiv_dtype_bytes(dtype)) {
        (void)aiv_sim_fail(sim, AIV_INVALID, "'%s' cannot have %" PRId64 " elements", name, count);
    }
    aiv_gm *gm = sim->status == AIV_OK ? next_buffer(sim, name) : NULL;
    if (gm == NULL) {
        return NULL;
    }
    gm->index = sim->gm_count++;
    gm->tag = aiv_make_tag(AIV_GM, gm->index, sim->generation);
    gm->bytes = gm->due_bytes = aiv_array_bytes(dtype, count);
    gm->role = role;
    gm->dtype = dtype;
    (void)snprintf(gm->name, sizeof gm->name, "%s", name);
    return gm;
}

static aiv_global finish(aiv_sim *sim, aiv_gm *gm, bool starts_defined) {
    if ((gm->data == NULL && gm->bytes > 0) ||
        (!sim->options.no_check && !aiv_check_new_gm(gm, starts_defined))) {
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
    gm->data = aiv_bytes_filled(&gm->own_data, (size_t)gm->bytes, AIV_POISON);
    return finish(sim, gm, false);
}

aiv_global aiv_sim_table(aiv_sim *sim, const char *name, aiv_dtype dtype, int64_t count,
                         void **data) {
    aiv_gm *gm = add_buffer(sim, name, AIV_GM_CONSTANT, dtype, count);
    *data = NULL;
    if (gm == NULL) {
        return (aiv_global){0};
    }
    gm->data = aiv_bytes_filled(&gm->own_data, (size_t)gm->bytes, 0);
    *data = gm->data;
    return finish(sim, gm, true);
}

void *aiv_sim_malloc(aiv_sim *sim, int64_t bytes) {
    return aiv_window_allocate(&sim->window, bytes);
}

void aiv_sim_free(aiv_sim *sim, void *memory) {
    aiv_window_free(&sim->window, memory);
}

static aiv_gm *bound(const aiv_sim *sim, aiv_global tensor) {
    aiv_gm *gm =
        aiv_index_of(tensor.view) < sim->gm_count ? sim->gm[aiv_index_of(tensor.view)] : NULL;
    return gm != NULL && gm->tag == aiv_tag_of(tensor.view) ? gm : NULL;
}

static bool move_into_window(aiv_sim *sim, aiv_gm *gm) {
    uint8_t *copy = aiv_window_allocate(&sim->window, gm->bytes);
    if (copy == NULL) {
        (void)aiv_sim_fail(sim, AIV_NO_MEMORY,
                           "no room for '%s' in GM's window, which needs 32 TiB of addresses (see "
                           "ulimit -v) and takes tensors of less than 8 GiB",
                           gm->name);
        return false;
    }
    if (gm->bytes > 0) {
        memcpy(copy, gm->data, (size_t)gm->bytes);
    }
    gm->home = gm->role == AIV_GM_RESULT ? gm->data : NULL;
    gm->data = copy;
    gm->is_moved = true;
    return true;
}

void *aiv_sim_address(aiv_sim *sim, aiv_global tensor) {
    aiv_gm *gm = sim->status == AIV_OK ? bound(sim, tensor) : NULL;
    if (gm == NULL) {
        return NULL;
    }
    const aiv_slot *slot = aiv_slot_at(&sim->window, gm->data);
    const bool is_there = slot != NULL && slot->start == gm->data && gm->bytes <= slot->bytes &&
                          (slot->gm == NULL || slot->gm == gm);
    if (!is_there && !move_into_window(sim, gm)) {
        return NULL;
    }
    aiv_slot_at(&sim->window, gm->data)->gm = gm;
    return gm->data + tensor.view.offset;
}

void aiv_gm_copy_back(aiv_sim *sim) {
    for (int32_t i = 0; i < sim->gm_count; i++) {
        if (sim->gm[i]->home != NULL) {
            memcpy(sim->gm[i]->home, sim->gm[i]->data, (size_t)sim->gm[i]->bytes);
            sim->gm[i]->home = NULL;
        }
    }
}

void aiv_sim_shorten(aiv_sim *sim, aiv_global output, int64_t count) {
    aiv_gm *gm = bound(sim, output);
    if (gm != NULL) {
        gm->due_bytes = min64(gm->bytes, aiv_array_bytes(gm->dtype, count));
    }
}

void aiv_sim_bind_kept(aiv_sim *sim, const char *name, const aiv_kept_memory *memory) {
    aiv_gm *gm = add_buffer(sim, name, AIV_GM_RESULT, AIV_UINT8, memory->bytes);
    if (gm == NULL) {
        return;
    }
    gm->data = memory->data;
    gm->is_kept = true;
    aiv_slot_at(&sim->window, gm->data)->gm = gm;
    if (!sim->options.no_check && !aiv_check_kept_gm(gm, memory->defined, memory->tainted)) {
        (void)aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory for '%s'", gm->name);
    }
}

const void *aiv_sim_finding_left_in(const aiv_sim *sim, size_t index) {
    const int32_t gm = sim->findings.items[index].pending_in;
    return gm >= 0 ? sim->gm[gm]->data : NULL;
}

void aiv_sim_watch_host(aiv_sim *sim, aiv_host_watch *watch) {
    sim->host_watch = watch;
}
