/* The scalar accesses that a vector function makes. */
#include "vector_isa/check/pipe_races.h"
#include "vector_isa/check/registers.h"

static void order_scalar_access(aiv_core *core, const aiv_operand *element, bool is_store) {
    const aiv_span span = element->bytes.hull;
    const aiv_reg_access access = {.address = span.begin, .bytes = span.end - span.begin};
    const aiv_buffer *buffer = aiv_buffer_reached(core, span.begin);
    uint8_t unordered[AIV_MOST_REG_BYTES];
    const aiv_block_use *store = is_store ? NULL : aiv_order_load(core, &access, unordered);
    if (is_store) {
        aiv_order_store(core, &access, buffer);
    } else if (store != NULL) {
        aiv_report_unordered(core,
                             &(aiv_suspicion){.at = core->where,
                                              .other = store->where,
                                              .earlier = AIV_VEC_STORE,
                                              .buffer = buffer,
                                              .bytes = span},
                             AIV_SCALAR_LOAD);
    }
}

/* A function's own scalar accesses to UB run on pipe V. With auto-sync, the compiler is trusted to
 * order them against the other pipes. */
void aiv_check_inside_function(aiv_core *core, const aiv_effect *effect) {
    const aiv_operand *element = effect->sources > 0 ? effect->src : effect->dst;
    aiv_effect inside = *effect;
    if (effect->pipe == AIV_PIPE_S && element != NULL && element->gm == NULL) {
        order_scalar_access(core, element, effect->sources == 0);
        inside.pipe = core->auto_sync ? AIV_PIPE_S : AIV_PIPE_V;
    }
    aiv_check_accesses(core, &inside);
}
