/* From a return address to source lines, by the DWARF of the library that holds it. */
#ifndef AIV_SOURCE_SYMBOLS_H
#define AIV_SOURCE_SYMBOLS_H

#include "aivsim/sim.h"
#include "vector_isa/support/array.h"

/* It owns the frames' text. */
typedef AIV_ARRAY(aiv_frame) aiv_frames;

/* Start from zeros. Libraries stay open from run to run, since reading their tables is slow. */
typedef struct aiv_symbols {
    struct aiv_module *modules;
} aiv_symbols;

/* Appends the calls that were inlined at the address, the innermost first. It leaves out those in
 * aivsim's and the compiler's headers, and adds none for code without line tables. */
void aiv_symbols_add_frames(aiv_symbols *symbols, const void *return_address, aiv_frames *frames);

/* A variable in a library's read-only data. The name lasts until the next call on `symbols`. */
typedef struct aiv_constant {
    const uint8_t *start;
    int64_t bytes;
    const char *symbol;
} aiv_constant;

/* The constant that holds the address. Its library must have line tables. */
bool aiv_symbols_find_constant(aiv_symbols *symbols, const void *address, aiv_constant *found);

void aiv_symbols_close(aiv_symbols *symbols);

void aiv_frames_free(aiv_frames *frames);

#endif
