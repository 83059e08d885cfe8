/* Which core and line last wrote each element of an output. */
#ifndef AIV_HOST_EXPLAIN_WRITERS_H
#define AIV_HOST_EXPLAIN_WRITERS_H

#include "aivsim/operator.h"
#include "vector_isa/inspect.h"

/* A piece is a run of neighbouring elements that one instruction wrote. */
typedef struct element_writer {
    aiv_where where;
    uint32_t serial;        /* of the instruction, on its core */
    uint16_t before, after; /* the elements of its piece on either side; they saturate */
    uint16_t core;
    bool is_written, is_atomic;
} element_writer;

/* For the elements from `first` up to `end`. */
typedef struct writers {
    const void *tensor;
    int64_t element_bits;
    int64_t first, end;
    element_writer *items;
} writers;

/* Follows all the elements if `most_bytes` allow it, and otherwise only the one at `index`. False
 * when out of memory. */
bool writers_open(writers *w, const aiv_tensor *tensor, int64_t index, int64_t most_bytes);
void writers_close(writers *w);
/* Ignores a write to another tensor. Cores may call it side by side. */
void writers_note(const writers *w, const aiv_write *write);

#endif
