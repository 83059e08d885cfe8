/* The calls that give a truth value for each element. */
#include "vector_isa/library/routine.h"

#include "vector_isa/numerics/formats.h"

#include <math.h>

static const char *const names[] = {
    [AIV_IS_FINITE] = "IsFinite",     [AIV_IS_INF] = "IsInf",
    [AIV_IS_NAN] = "IsNan",           [AIV_LOGICAL_NOT] = "LogicalNot",
    [AIV_LOGICAL_AND] = "LogicalAnd", [AIV_LOGICAL_OR] = "LogicalOr",
    [AIV_LOGICAL_XOR] = "LogicalXor"};

/* A large integer arrives rounded, which no predicate can tell. */
static bool holds(aiv_predicate predicate, double a, double b) {
    switch (predicate) {
    case AIV_IS_FINITE:
        return isfinite(a);
    case AIV_IS_INF:
        return isinf(a);
    case AIV_IS_NAN:
        return isnan(a);
    case AIV_LOGICAL_NOT:
        return a == 0;
    case AIV_LOGICAL_AND:
        return a != 0 && b != 0;
    case AIV_LOGICAL_OR:
        return a != 0 || b != 0;
    default:
        return (a != 0) != (b != 0);
    }
}

void aiv_library_predicate(aiv_core *core, aiv_where where, aiv_predicate predicate, aiv_local dst,
                           const aiv_local *sources, int64_t count) {
    const aiv_dtype_set floats = AIV_REALS | AIV_BF16;
    const aiv_dtype_set truths = 1 << AIV_BOOL;
    const bool is_logical = predicate >= AIV_LOGICAL_NOT;
    aiv_routine routine;
    aiv_routine_begin(&routine, core, names[predicate], where, AIV_NO_BARRIER);
    const aiv_dtype dtype =
        aiv_need_dtype(core, sources->view, is_logical ? floats | truths | AIV_INTS : floats);
    (void)aiv_need_dtype(core, dst.view, is_logical ? truths : truths | 1U << dtype);
    if (!aiv_routine_has_work(&routine, aiv_one_row(count))) {
        return;
    }
    const aiv_grid *first = aiv_routine_reads(&routine, "src", sources[0], aiv_one_row(count));
    const aiv_grid *second =
        predicate >= AIV_LOGICAL_AND
            ? aiv_routine_reads(&routine, "src1", sources[1], aiv_one_row(count))
            : first;
    const aiv_grid *out = aiv_routine_writes(&routine, "dst", dst, aiv_one_row(count));
    aiv_routine_declare(&routine, aiv_spread_by_lane, &routine);
    for (int64_t i = 0; i < count; i++) {
        aiv_store(out->dtype, core->ub + aiv_cell(out, 0, i), 0,
                  holds(predicate, aiv_cell_value(&routine, first, 0, i),
                        aiv_cell_value(&routine, second, 0, i)));
    }
    aiv_routine_charge(&routine, &core->costs[AIV_COST_COMPARE],
                       routine.sources * count * first->width);
    aiv_routine_charge(&routine, &core->costs[AIV_COST_SELECT], count * first->width);
    aiv_routine_end(&routine);
}
