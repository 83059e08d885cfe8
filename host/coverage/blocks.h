/* The basic blocks of a library that was built for coverage, and the user's lines in each. */
#ifndef AIV_HOST_COVERAGE_BLOCKS_H
#define AIV_HOST_COVERAGE_BLOCKS_H

#include "host/coverage/hits.h"

typedef struct block_line {
    int32_t line;
    uint32_t block;
} block_line;

typedef struct block_file {
    const char *path;
    AIV_LIST(block_line) lines; /* in the order of their numbers */
} block_file;

typedef struct block_table {
    address_list starts; /* sorted, and from the library's base */
    AIV_LIST(block_file *) files;
} block_table;

/* It is empty if the library cannot be read. */
block_table blocks_read(aiv_arena *arena, const char *library);

#endif
