/* Gives each entry of the table a function that passes its instruction and type to a scalar loop.
 */
#include "vector_isa/lanes/scalar/scalar.h"

#define EACH_FLOAT_WITH_MODES(X, name) X(name, FLOAT32) X(name, FLOAT16)
#define EACH_FLOAT(X, name) EACH_FLOAT_WITH_MODES(X, name) X(name, BFLOAT16)
#define EACH_WIDE_INTEGER(X, name) \
    X(name, INT16) X(name, UINT16) X(name, INT32) X(name, UINT32) X(name, INT64) X(name, UINT64)
#define EACH_INTEGER(X, name) X(name, INT8) X(name, UINT8) EACH_WIDE_INTEGER(X, name)
#define EACH_COMPLEX(X, name) X(name, COMPLEX32) X(name, COMPLEX64)
#define EACH_TYPE(X, name) EACH_FLOAT(X, name) EACH_INTEGER(X, name)

/* clang-format off */
#define EACH_MAP(X)                                                                       \
    EACH_TYPE(X, ADD) EACH_TYPE(X, SUB) EACH_TYPE(X, MUL) EACH_TYPE(X, MAX)               \
    EACH_TYPE(X, MIN) EACH_TYPE(X, MUL_ADD_DST) EACH_TYPE(X, FUSED_MUL_ADD)               \
    EACH_TYPE(X, ADDS) EACH_TYPE(X, MULS) EACH_TYPE(X, MAXS) EACH_TYPE(X, MINS)           \
    EACH_TYPE(X, AXPY) EACH_TYPE(X, ABS) EACH_TYPE(X, RELU) EACH_FLOAT(X, LEAKY_RELU)     \
    EACH_TYPE(X, COPY) EACH_TYPE(X, DUPLICATE) EACH_TYPE(X, INDEX)                        \
    EACH_INTEGER(X, AND) EACH_INTEGER(X, OR) EACH_TYPE(X, NOT) EACH_INTEGER(X, DIV)       \
    EACH_INTEGER(X, SHIFT_LEFT) EACH_INTEGER(X, SHIFT_RIGHT)                              \
    EACH_INTEGER(X, SHIFT_LEFT_BY) EACH_INTEGER(X, SHIFT_RIGHT_BY) EACH_TYPE(X, NEG)      \
    EACH_TYPE(X, ADD_RELU) EACH_TYPE(X, SUB_RELU) EACH_TYPE(X, MUL_ADD_RELU)              \
    EACH_FLOAT(X, ABS_SUB) EACH_FLOAT(X, PRELU) X(MUL_HIGH, INT32) X(MUL_HIGH, UINT32)    \
    X(ABS_SUB, INT64)                                                                     \
    X(RECIPROCAL, INT64) X(RECIPROCAL, UINT64) X(COPY, BOOL) X(DUPLICATE, BOOL)           \
    EACH_COMPLEX(X, ADD) EACH_COMPLEX(X, SUB) EACH_COMPLEX(X, MUL) EACH_COMPLEX(X, ADDS)  \
    EACH_COMPLEX(X, MULS) EACH_COMPLEX(X, DIV)                                            \
    EACH_FLOAT_WITH_MODES(X, DIV) EACH_FLOAT_WITH_MODES(X, RECIPROCAL)                    \
    EACH_FLOAT_WITH_MODES(X, SQRT) EACH_FLOAT_WITH_MODES(X, RSQRT)                        \
    EACH_FLOAT_WITH_MODES(X, EXP) EACH_FLOAT_WITH_MODES(X, LN)

#define EACH_CAST(X)                                                                      \
    EACH_TYPE(X, FLOAT32) EACH_TYPE(X, FLOAT16) EACH_TYPE(X, BFLOAT16) EACH_TYPE(X, INT8) \
    EACH_TYPE(X, UINT8) EACH_TYPE(X, INT16) EACH_TYPE(X, INT32) EACH_TYPE(X, INT64)       \
    EACH_TYPE(X, UINT16) EACH_TYPE(X, UINT32)

#define EACH_TREE(X) EACH_WIDE_INTEGER(X, SUM) EACH_WIDE_INTEGER(X, MAX) EACH_WIDE_INTEGER(X, MIN)

#define EACH_COMPARE(X)                                                                   \
    EACH_TYPE(X, LT) EACH_TYPE(X, GT) EACH_TYPE(X, EQ)                                    \
    EACH_TYPE(X, LE) EACH_TYPE(X, GE) EACH_TYPE(X, NE)
/* clang-format on */

#define EACH_WIDTH(X) X(0) X(1) X(2) X(3)

#define DEFINE(name, loop, ...)                 \
    static void name(const aiv_lane_job *job) { \
        loop(job, __VA_ARGS__);                 \
    }
#define DEFINE_MAP(op, type) DEFINE(map_##op##_##type, aiv_scalar_map, AIV_LANE_##op, AIV_##type)
#define DEFINE_CAST(to, from) DEFINE(cast_##to##_##from, aiv_scalar_cast, AIV_##to, AIV_##from)
#define DEFINE_COMPARE(mode, type) \
    DEFINE(compare_##mode##_##type, aiv_scalar_compare, AIV_CMP_##mode, AIV_##type)
#define DEFINE_SELECT(width) DEFINE(select_##width, aiv_scalar_select, 1 << (width))
#define DEFINE_TREE(op, type)                                                                   \
    static void tree_##op##_##type(void *dst, const void *src, int64_t groups, int64_t width) { \
        aiv_scalar_tree(AIV_TREE_##op, AIV_##type, dst, src, groups, width);                    \
    }

EACH_TREE(DEFINE_TREE)
EACH_MAP(DEFINE_MAP)
EACH_CAST(DEFINE_CAST)
EACH_COMPARE(DEFINE_COMPARE)
EACH_WIDTH(DEFINE_SELECT)

#define MAP_ENTRY(op, type) [AIV_LANE_##op][AIV_##type] = map_##op##_##type,
#define CAST_ENTRY(to, from) [AIV_##to][AIV_##from] = cast_##to##_##from,
#define COMPARE_ENTRY(mode, type) [AIV_CMP_##mode][AIV_##type] = compare_##mode##_##type,
#define TREE_ENTRY(op, type) [AIV_TREE_##op][AIV_##type] = tree_##op##_##type,
#define SELECT_ENTRY(width) select_##width,

static const aiv_lanes every_loop = {
    .name = "scalar",
    .map = {EACH_MAP(MAP_ENTRY)},
    .cast = {EACH_CAST(CAST_ENTRY)},
    .widening_mul_add = aiv_scalar_widening_mul_add,
    .tree = {EACH_TREE(TREE_ENTRY)},
    .compare = {EACH_COMPARE(COMPARE_ENTRY)},
    .select = {EACH_WIDTH(SELECT_ENTRY)},
};

void aiv_scalar_fill(aiv_lanes *table) {
    *table = every_loop;
    /* The other types of whole bytes are filled as the integers of their width. */
    static const aiv_dtype words[] = {
        [1] = AIV_UINT8, [2] = AIV_UINT16, [4] = AIV_UINT32, [8] = AIV_UINT64};
    aiv_lane_fn **fills = table->map[AIV_LANE_DUPLICATE];
    for (int dtype = 0; dtype < AIV_DTYPE_COUNT; dtype++) {
        if (fills[dtype] == NULL && aiv_dtype_bits((aiv_dtype)dtype) >= 8) {
            fills[dtype] = fills[words[aiv_dtype_bytes((aiv_dtype)dtype)]];
        }
    }
}
