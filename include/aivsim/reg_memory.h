/* Between registers and UB. Include aivsim/reg.h, which says how these are called. */
#ifndef AIVSIM_REG_MEMORY_H
#define AIVSIM_REG_MEMORY_H

#include "aivsim/reg.h"

/* How elements of `width` bytes are spread over the lanes. */
typedef enum aiv_reg_load_kind {
    AIV_LOAD_NORM,
    AIV_LOAD_BROADCAST,    /* one element, in every lane */
    AIV_LOAD_TWICE,        /* each element twice */
    AIV_LOAD_EVERY_OTHER,  /* the even elements */
    AIV_LOAD_UNPACK,       /* each extended with zeros to twice its width */
    AIV_LOAD_UNPACK4,      /* the same, to four times */
    AIV_LOAD_BLOCK,        /* one block, in every block */
    AIV_LOAD_FILL_BLOCKS,  /* each of 8 elements fills a block */
    AIV_LOAD_DEINTERLEAVE, /* even elements to dst, odd ones to `odd` */
} aiv_reg_load_kind;

typedef enum aiv_reg_store_kind {
    AIV_STORE_NORM,
    AIV_STORE_FIRST,     /* lane 0, whatever the mask */
    AIV_STORE_PACK,      /* the low half of each lane */
    AIV_STORE_PACK4,     /* the low quarter */
    AIV_STORE_INTERLEAVE /* from src and `odd` in turn, whatever the mask */
} aiv_reg_store_kind;

AIV_REG_API void aiv_reg_load(aiv_reg_load_kind kind, int32_t width, aiv_reg *dst, aiv_reg *odd,
                              const void *address);
/* `type` gives the width of a lane. */
AIV_REG_API void aiv_reg_store(aiv_reg_store_kind kind, aiv_reg_type type, void *address,
                               const aiv_reg *src, const aiv_reg *odd, const aiv_reg_mask *mask);

/* Eight blocks, whose starts are `stride` blocks apart. */
AIV_REG_API void aiv_reg_load_blocks(aiv_reg_type type, aiv_reg *dst, const void *address,
                                     int32_t stride, const aiv_reg_mask *mask);
AIV_REG_API void aiv_reg_store_blocks(aiv_reg_type type, void *address, const aiv_reg *src,
                                      int32_t stride, const aiv_reg_mask *mask);

/* `bytes` is 32; 16, for half of the bits; or in a load 64, of which every other bit is taken. */
AIV_REG_API void aiv_reg_load_mask(aiv_reg_mask *dst, const void *address, int32_t bytes);
AIV_REG_API void aiv_reg_store_mask(void *address, const aiv_reg_mask *src, int32_t bytes);

/* ---- At any address ---- */

AIV_REG_API void aiv_reg_prime(aiv_reg_unaligned *state, const void *address);
/* It leaves `state` primed for the address `advance` bytes further on. A NULL state needs no
 * priming. */
AIV_REG_API void aiv_reg_load_unaligned(aiv_reg_type type, aiv_reg *dst, aiv_reg_unaligned *state,
                                        const void *address, int64_t advance);
/* `state` holds back the last part of a block, until the next store goes on from there or
 * aiv_reg_finish writes it. With a NULL state, nothing is held back. */
AIV_REG_API void aiv_reg_store_unaligned(aiv_reg_type type, void *address, const aiv_reg *src,
                                         aiv_reg_unaligned *state, int64_t bytes);
/* A bit for each lane of `width` bytes. */
AIV_REG_API void aiv_reg_store_mask_unaligned(int32_t width, void *address, const aiv_reg_mask *src,
                                              aiv_reg_unaligned *state);
AIV_REG_API void aiv_reg_finish(void *address, aiv_reg_unaligned *state);

/* These work at `base` plus the bytes in the AR register, which a store `advances`. */
AIV_REG_API void aiv_reg_store_squeezed(void *base, const aiv_reg *src, aiv_reg_unaligned *state,
                                        bool advances);
AIV_REG_API void aiv_reg_finish_squeezed(void *base, aiv_reg_unaligned *state);
AIV_REG_API void aiv_reg_clear_ar(void);
AIV_REG_API int64_t aiv_reg_get_ar(void);

/* ---- By index ---- */

/* Indices count elements of `element_bytes`, which may be narrower than a lane of `type`. */
typedef struct aiv_reg_indexing {
    aiv_reg_type type, index_type;
    int32_t element_bytes;
} aiv_reg_indexing;

AIV_REG_API void aiv_reg_gather(aiv_reg_indexing how, aiv_reg *dst, const void *base,
                                const aiv_reg *index, const aiv_reg_mask *mask);
AIV_REG_API void aiv_reg_scatter(aiv_reg_indexing how, void *base, const aiv_reg *src,
                                 const aiv_reg *index, const aiv_reg_mask *mask);
/* Block i comes from the byte offset in 32-bit lane i of `index`. */
AIV_REG_API void aiv_reg_gather_blocks(aiv_reg_type type, aiv_reg *dst, const void *base,
                                       const aiv_reg *index, const aiv_reg_mask *mask);

#endif
