/* The 950's register-based instructions, which Ascend C calls as Reg:: or MicroAPI::.
 *
 * These calls take no core and no position. They work on the current core, and find the source line
 * from the stack when they need it, so the caller must be compiled as for aiv_here. Addresses are
 * pointers into UB. A NULL mask has every lane on. Any source may also be a destination. */
#ifndef AIVSIM_REG_H
#define AIVSIM_REG_H

#include "aivsim/select.h"

/* Merged calls would share a source line. A kernel makes millions, so they skip the PLT. */
#if defined(__clang__)
#define AIV_REG_API AIV_API __attribute__((nomerge))
#else
#define AIV_REG_API AIV_API __attribute__((noplt))
#endif

enum { AIV_REG_BYTES = 256, AIV_REG_MASK_BYTES = 32 };

/* ---- Registers. Their members are the simulator's own. ---- */

typedef struct aiv_reg_past {
    uint64_t loads;  /* the recent loads that the value depends on */
    uint32_t origin; /* of its undefined bits; 0 if it has none */
} aiv_reg_past;

typedef struct aiv_reg {
    uint8_t data[AIV_REG_BYTES], undefined[AIV_REG_BYTES];
    aiv_reg_past past;
    uint64_t identity; /* tells it from a register that had the same address before */
} aiv_reg;

/* A bit for each byte of a register. A lane reads the bit of its first byte. */
typedef struct aiv_reg_mask {
    uint64_t bits[4], undefined[4];
    aiv_reg_past past;
} aiv_reg_mask;

typedef struct aiv_reg_unaligned {
    int64_t primed_begin, primed_end;        /* the addresses that a load may start at */
    int64_t held_end, held_bytes, held_base; /* what a store has held back */
    uint8_t data[32], undefined[32];
    aiv_reg_past past;
    aiv_where stored_at;
    bool is_shared; /* a copy may finish the store */
    uint64_t source;
} aiv_reg_unaligned;

/* An aiv_dtype, and these flags. */
typedef uint32_t aiv_reg_type;
enum {
    /* Two registers side by side: the low halves of the elements, then the high halves. */
    AIV_REG_PAIR = 1 << 8,
    /* Lanes that are off keep their value, and do not become zero. */
    AIV_REG_MERGING = 1 << 9
};

/* A register is declared before its first use, and released after its last. */
AIV_REG_API void aiv_reg_declare(aiv_reg *reg);
AIV_REG_API void aiv_reg_declare_mask(aiv_reg_mask *mask);
AIV_REG_API void aiv_reg_declare_unaligned(aiv_reg_unaligned *reg);
AIV_REG_API void aiv_reg_release(void);
AIV_REG_API void aiv_reg_release_unaligned(aiv_reg_unaligned *reg);
AIV_REG_API void aiv_reg_assign(aiv_reg *dst, const aiv_reg *src);
AIV_REG_API void aiv_reg_assign_mask(aiv_reg_mask *dst, const aiv_reg_mask *src);
AIV_REG_API void aiv_reg_assign_unaligned(aiv_reg_unaligned *dst, aiv_reg_unaligned *src);

/* ---- Vector functions ---- */

/* They nest. An access to UB outside them starts a function that ends when every register has been
 * released. */
AIV_REG_API void aiv_reg_begin(void);
AIV_REG_API void aiv_reg_end(void);

typedef enum aiv_reg_access_kind {
    AIV_VEC_STORE,
    AIV_VEC_LOAD,
    AIV_SCALAR_STORE,
    AIV_SCALAR_LOAD
} aiv_reg_access_kind;

/* LocalMemBar. Each argument has a bit for each aiv_reg_access_kind. */
AIV_REG_API void aiv_reg_barrier(uint32_t earlier, uint32_t later);

/* ---- Lane by lane ---- */

typedef enum aiv_reg_op {
    /* dst = f(a, b) */
    AIV_REG_ADD,
    AIV_REG_SUB,
    AIV_REG_MUL,
    AIV_REG_MUL_HIGH,
    AIV_REG_MAX,
    AIV_REG_MIN,
    AIV_REG_PRELU,
    AIV_REG_ABS_SUB,
    AIV_REG_SHIFT_LEFT,
    AIV_REG_SHIFT_RIGHT,
    AIV_REG_MUL_ADD_DST,
    AIV_REG_MUL_DST_ADD,
    /* dst = f(a, scalar) */
    AIV_REG_ADDS,
    AIV_REG_MULS,
    AIV_REG_MAXS,
    AIV_REG_MINS,
    AIV_REG_AXPY,
    AIV_REG_LEAKY_RELU,
    AIV_REG_SHIFT_LEFTS,
    AIV_REG_SHIFT_RIGHTS,
    /* dst = f(a) */
    AIV_REG_ABS,
    AIV_REG_RELU,
    AIV_REG_NEG,
    /* dst = f(scalar) */
    AIV_REG_DUPLICATE,
    AIV_REG_ARANGE,
    AIV_REG_ARANGE_DOWN,
    AIV_REG_OP_COUNT
} aiv_reg_op;

/* Sources that `op` does not read are NULL. A scalar is the bits of an element. */
AIV_REG_API void aiv_reg_compute(aiv_reg_op op, aiv_reg_type type, aiv_reg *dst, const aiv_reg *a,
                                 const aiv_reg *b, const aiv_reg_mask *mask);
AIV_REG_API void aiv_reg_compute_scalar(aiv_reg_op op, aiv_reg_type type, aiv_reg *dst,
                                        const aiv_reg *a, uint64_t scalar,
                                        const aiv_reg_mask *mask);

/* Div, Sqrt, Exp and Ln. Each call on floats is a site. */
AIV_REG_API void aiv_reg_math(aiv_math math, aiv_algo algo, aiv_reg_type type, aiv_reg *dst,
                              const aiv_reg *a, const aiv_reg *b, const aiv_reg_mask *mask);

typedef enum aiv_reg_logic_op {
    AIV_REG_AND,
    AIV_REG_OR,
    AIV_REG_XOR,
    AIV_REG_NOT,
    AIV_REG_MOVE,
    AIV_REG_SELECT /* a where the mask is on, else b */
} aiv_reg_logic_op;

AIV_REG_API void aiv_reg_logic(aiv_reg_logic_op op, aiv_reg_type type, aiv_reg *dst,
                               const aiv_reg *a, const aiv_reg *b, const aiv_reg_mask *mask);

/* With `b` NULL, it compares with the scalar. */
AIV_REG_API void aiv_reg_compare(aiv_cmp_mode mode, aiv_reg_type type, aiv_reg_mask *dst,
                                 const aiv_reg *a, const aiv_reg *b, uint64_t scalar,
                                 const aiv_reg_mask *mask);

/* On 32-bit integers. In a subtraction, a carry means that nothing was borrowed. `carry_in` may be
 * NULL. */
AIV_REG_API void aiv_reg_add_with_carry(bool subtracts, aiv_reg_mask *carry, aiv_reg *dst,
                                        const aiv_reg *a, const aiv_reg *b,
                                        const aiv_reg_mask *carry_in, const aiv_reg_mask *mask);

typedef enum aiv_sat_mode { AIV_SAT_UNKNOWN, AIV_NO_SAT, AIV_SAT } aiv_sat_mode;

typedef struct aiv_reg_cast_trait {
    uint8_t layout; /* which of the narrow lanes within a wide one */
    uint8_t round;  /* an aiv_round_mode */
    uint8_t sat; /* an aiv_sat_mode, which counts only while bit 60 of the control register is 0 */
} aiv_reg_cast_trait;

/* The mask is read in the source's type. Between equal types it is Truncate. */
AIV_REG_API void aiv_reg_cast(aiv_reg_type to, aiv_reg_type from, aiv_reg_cast_trait trait,
                              aiv_reg *dst, const aiv_reg *src, const aiv_reg_mask *mask);

/* ---- Across lanes ---- */

typedef enum aiv_reg_reduction { AIV_REG_SUM, AIV_REG_GREATEST, AIV_REG_LEAST } aiv_reg_reduction;
typedef enum aiv_reg_group { AIV_REG_WHOLE, AIV_REG_EACH_BLOCK, AIV_REG_EACH_PAIR } aiv_reg_group;

/* `type` is the source's. 16-bit integers sum into 32 bits. */
AIV_REG_API void aiv_reg_reduce(aiv_reg_reduction op, aiv_reg_group group, aiv_reg_type type,
                                aiv_reg *dst, const aiv_reg *src, const aiv_reg_mask *mask);
AIV_REG_API void aiv_reg_histogram(bool is_high, bool accumulates, aiv_reg *dst, const aiv_reg *src,
                                   const aiv_reg_mask *mask);
AIV_REG_API void aiv_reg_broadcast(bool is_high, aiv_reg_type type, aiv_reg *dst,
                                   const aiv_reg *src, const aiv_reg_mask *mask);
AIV_REG_API void aiv_reg_interleave(bool undoes, aiv_reg_type type, aiv_reg *dst0, aiv_reg *dst1,
                                    const aiv_reg *src0, const aiv_reg *src1);
/* For both, `wide` is the type of the wider side. */
AIV_REG_API void aiv_reg_pack(bool is_high, aiv_reg_type wide, aiv_reg *dst, const aiv_reg *src);
AIV_REG_API void aiv_reg_unpack(bool is_high, aiv_reg_type wide, aiv_reg *dst, const aiv_reg *src);
/* With `counts`, the next aiv_reg_store_squeezed takes the size of the result. */
AIV_REG_API void aiv_reg_squeeze(bool counts, aiv_reg_type type, aiv_reg *dst, const aiv_reg *src,
                                 const aiv_reg_mask *mask);
AIV_REG_API void aiv_reg_unsqueeze(aiv_reg_type type, aiv_reg *dst, const aiv_reg_mask *mask);
AIV_REG_API void aiv_reg_shuffle(aiv_reg_type type, aiv_reg *dst, const aiv_reg *src,
                                 const aiv_reg *index);

/* ---- Masks. `width` is the bits from one lane to the next. ---- */

/* It declares `dst` too. Of the first `lanes` lanes, every `step`th is on. */
AIV_REG_API void aiv_reg_declare_lanes(aiv_reg_mask *dst, int32_t width, uint32_t lanes,
                                       int32_t step);
AIV_REG_API void aiv_reg_mask_logic(aiv_reg_logic_op op, aiv_reg_mask *dst, const aiv_reg_mask *a,
                                    const aiv_reg_mask *b, const aiv_reg_mask *mask);
AIV_REG_API void aiv_reg_mask_interleave(bool undoes, int32_t width, aiv_reg_mask *dst0,
                                         aiv_reg_mask *dst1, const aiv_reg_mask *src0,
                                         const aiv_reg_mask *src1);
AIV_REG_API void aiv_reg_mask_pack(bool is_high, aiv_reg_mask *dst, const aiv_reg_mask *src);
AIV_REG_API void aiv_reg_mask_unpack(bool is_high, aiv_reg_mask *dst, const aiv_reg_mask *src);
/* From the bits of part `index` of a register; with `src` NULL, from those of SetVectorMask. */
AIV_REG_API void aiv_reg_mask_from_bits(int32_t width, aiv_reg_mask *dst, const aiv_reg *src,
                                        int32_t index);

#include "aivsim/reg_memory.h"

#endif
