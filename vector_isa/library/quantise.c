/* AscendQuant, AscendDequant and AscendAntiQuant. */
#include "vector_isa/library/values.h"

typedef struct quantiser {
    const char *name;
    aiv_dtype_set sources, results;
} quantiser;

static const quantiser quantisers[] = {
    [AIV_QUANT] = {"AscendQuant", AIV_REALS, 1 << AIV_INT8},
    [AIV_DEQUANT] = {"AscendDequant", AIV_I32, AIV_REALS | AIV_BF16},
    [AIV_ANTIQUANT] = {"AscendAntiQuant", 1 << AIV_INT8, AIV_F16 | AIV_BF16}};

static const aiv_grid *reads_factor(aiv_routine *routine, const char *name, aiv_factor factor,
                                    aiv_row_shape shape) {
    if (factor.is_scalar) {
        return NULL;
    }
    (void)aiv_need_dtype(routine->core, factor.tensor.view, AIV_REALS | AIV_BF16);
    return aiv_routine_reads(routine, name, factor.tensor,
                             (aiv_row_shape){shape.count, shape.length, 0});
}

static aiv_value factor_like(aiv_value x, const aiv_grid *grid, float scalar, int64_t first) {
    return grid == NULL ? v_filled(x, scalar)
                        : aiv_value_as(aiv_value_load(x.steps, grid, 0, first), x.dtype);
}

/* Both calls that have an int8 side compute in half, unless the other side is bfloat16. */
static aiv_value widened(aiv_value x, const aiv_quantisation *call) {
    x = aiv_value_as(x, call->kind == AIV_DEQUANT ? AIV_FLOAT32 : AIV_FLOAT16);
    return aiv_dtype_of(call->dst) == AIV_BFLOAT16 ? aiv_value_as(x, AIV_FLOAT32) : x;
}

static void take_scratch(aiv_routine *routine, const aiv_quantisation *call, aiv_scratch scratch) {
    const int64_t length = call->shape.length;
    const int64_t all = call->shape.count * call->shape.stride;
    if (call->kind == AIV_QUANT) {
        aiv_routine_scratch(routine, scratch, 2 * AIV_REPEAT, 2 * all);
    } else if (call->kind == AIV_DEQUANT) {
        aiv_routine_scratch(routine, scratch, AIV_REPEAT + 8 * length,
                            AIV_REPEAT + 4 * (length + all));
    } else if (routine->out->dtype == AIV_BFLOAT16) {
        aiv_routine_scratch(routine, scratch, 4 * AIV_REPEAT, 8 * length + 4 * all);
    }
}

void aiv_library_quantise(aiv_core *core, aiv_where where, const aiv_quantisation *call,
                          aiv_scratch scratch) {
    const aiv_row_shape shape = call->shape;
    aiv_routine routine;
    aiv_routine_begin(&routine, core, quantisers[call->kind].name, where, AIV_BARRIER_EACH_STEP);
    (void)aiv_need_dtype(core, call->src.view, quantisers[call->kind].sources);
    (void)aiv_need_dtype(core, call->dst.view, quantisers[call->kind].results);
    if (!aiv_routine_has_work(&routine, shape)) {
        return;
    }
    const aiv_grid *in = aiv_routine_reads(&routine, "src", call->src, shape);
    const aiv_grid *scales = reads_factor(&routine, "scale", call->scale, shape);
    const aiv_grid *offsets = reads_factor(&routine, "offset", call->offset, shape);
    const aiv_grid *out = aiv_routine_writes(
        &routine, "dst", call->dst, (aiv_row_shape){shape.count, shape.length, call->dst_stride});
    aiv_routine_report_overlap(&routine, 0, out->address == in->address && out->width <= in->width);
    take_scratch(&routine, call, scratch);
    aiv_routine_declare(&routine, aiv_spread_by_lane, &routine);
    for (int64_t row = 0; row < shape.count; row++) {
        for (int64_t first = 0; first < shape.length; first += AIV_CHUNK) {
            aiv_steps steps = aiv_chunk_at(&routine, first);
            aiv_value x = widened(aiv_value_load(&steps, in, row, first), call);
            const aiv_value offset = factor_like(x, offsets, call->offset.value, first);
            x = call->kind == AIV_ANTIQUANT ? v_add(x, offset) : x;
            x = v_mul(x, factor_like(x, scales, call->scale.value, first));
            aiv_value_store(call->kind == AIV_QUANT ? v_add(x, offset) : x, out, row, first);
        }
    }
    aiv_routine_end(&routine);
}
