#include "vector_isa/core/tables.h"

#include "vector_isa/core/access.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A C++ symbol ends with its variable's name, which follows its length: _ZN6Kernel4twosE. */
static void name_table(aiv_gm *gm, const char *symbol) {
    (void)snprintf(gm->name, sizeof gm->name, "%s", symbol);
    for (const char *at = symbol; strncmp(symbol, "_Z", 2) == 0 && *at != '\0'; at++) {
        char *name = NULL;
        const size_t length = isdigit((unsigned char)*at) ? strtoul(at, &name, 10) : 0;
        if (length > 0 && length <= strlen(name) &&
            (name[length] == '\0' || strcmp(name + length, "E") == 0)) {
            (void)snprintf(gm->name, sizeof gm->name, "%.*s", (int)length, name);
            return;
        }
    }
}

static aiv_gm *add_table(aiv_sim *sim, const aiv_constant *constant) {
    if (sim->gm_count == AIV_MAX_GM_BUFFERS) {
        return NULL;
    }
    aiv_gm *gm = sim->gm[sim->gm_count];
    if (gm == NULL && (gm = sim->gm[sim->gm_count] = calloc(1, sizeof *gm)) == NULL) {
        return NULL;
    }
    gm->index = sim->gm_count++;
    gm->tag = aiv_make_tag(AIV_GM, gm->index, sim->generation);
    gm->data = (uint8_t *)constant->start;
    gm->bytes = constant->bytes;
    gm->role = AIV_GM_CONSTANT;
    gm->dtype = AIV_UINT8;
    name_table(gm, constant->symbol);
    return gm;
}

const aiv_gm *aiv_table_at(aiv_core *core, const void *address) {
    aiv_sim *sim = core->sim;
    if (!sim->is_ascend_c || address == NULL) {
        return NULL;
    }
    const aiv_gm *table = NULL;
    (void)pthread_mutex_lock(&sim->places.lock); /* it guards the symbols, and here the list */
    for (int32_t i = 0; table == NULL && i < sim->gm_count; i++) {
        const aiv_gm *gm = sim->gm[i];
        table = (uintptr_t)address - (uintptr_t)gm->data < (uintptr_t)gm->bytes ? gm : NULL;
    }
    aiv_constant constant;
    if (table == NULL && aiv_symbols_find_constant(&sim->places.symbols, address, &constant)) {
        table = add_table(sim, &constant);
    }
    (void)pthread_mutex_unlock(&sim->places.lock);
    return table;
}
