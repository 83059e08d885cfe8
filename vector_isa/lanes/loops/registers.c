/* The commonest work on a whole register. Its loads and stores have the width of the arithmetic's,
 * so that the processor can hand a result straight to the next instruction. */
#include "aivsim/reg.h"
#include "vector_isa/lanes/loops/loop.h"

#define FOR_EACH_VECTOR(at) \
    _Pragma("GCC unroll 4") for (int64_t at = 0; (at) < AIV_REG_BYTES; (at) += VECTOR_BYTES)

static void copy(uint8_t *to, const uint8_t *from) {
    FOR_EACH_VECTOR(at) {
        v_store32(to + at, v_load32(from + at, LANES), LANES);
    }
}

static void unpack(uint8_t *to, const uint8_t *from) {
    FOR_EACH_VECTOR(at) {
        v_store32(to + at, v_load16(from + at / 2, LANES), LANES);
    }
}

static void pack(uint8_t *to, const uint8_t *from) {
    FOR_EACH_VECTOR(at) {
        v_store16(to + at / 2, v_load32(from + at, LANES), LANES);
    }
}

INLINE void widen(aiv_dtype dtype, uint8_t *to, const uint8_t *from, uint32_t shift) {
    FOR_EACH_VECTOR(at) {
        uint8_t packed[VECTOR_BYTES / 2];
        v_store16(packed, v_load32(from + at, LANES) >> shift, LANES);
        store_floats(AIV_FLOAT32, to + at, with_device_nans(load_floats(dtype, packed, LANES)),
                     LANES);
    }
}

INLINE void narrow(aiv_dtype dtype, uint8_t *to, const uint8_t *from, uint32_t shift) {
    FOR_EACH_VECTOR(at) {
        uint8_t packed[VECTOR_BYTES / 2];
        store_floats(dtype, packed, with_device_nans(load_floats(AIV_FLOAT32, from + at, LANES)),
                     LANES);
        v_store32(to + at, v_load16(packed, LANES) << shift, LANES);
    }
}

#define DEFINE(way, type)                                                        \
    static void way##_##type(uint8_t *to, const uint8_t *from, uint32_t shift) { \
        way(AIV_##type, to, from, shift);                                        \
    }

DEFINE(widen, FLOAT16)
DEFINE(widen, BFLOAT16)
DEFINE(narrow, FLOAT16)
DEFINE(narrow, BFLOAT16)

void TARGETED(aiv_install_registers)(aiv_lanes *table) {
    table->reg = (aiv_register_loops){
        .copy = copy,
        .unpack = unpack,
        .pack = pack,
        .widen = {[AIV_FLOAT16] = widen_FLOAT16, [AIV_BFLOAT16] = widen_BFLOAT16},
        .narrow = {[AIV_FLOAT16] = narrow_FLOAT16, [AIV_BFLOAT16] = narrow_BFLOAT16}};
}
