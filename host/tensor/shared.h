/* Tensors in a file of shared memory. Each call returns false, with errno set, if it fails. */
#ifndef AIV_TENSOR_SHARED_H
#define AIV_TENSOR_SHARED_H

#include <stdbool.h>
#include <stdint.h>

enum { SHARED_HUGE_PAGE = 2 << 20 };

typedef struct shared_place {
    int file;
    int64_t offset;
} shared_place;

bool shared_read(shared_place from, void *data, int64_t bytes);
bool shared_write(shared_place to, const void *data, int64_t bytes);

/* Whether mapping is possible, and quicker than copying. `data` must have its pages to itself. */
bool shared_can_map(shared_place place, const void *data, int64_t bytes);
/* Puts the file's pages in place of those of `data`. Only an output's changes reach the file. The
 * rest of the last page becomes zeros, so it must hold nothing else. */
bool shared_map(shared_place place, void *data, int64_t bytes, bool is_output);
/* The first offset from `least` on that lies in its page as `data` does. */
int64_t shared_offset_like(int64_t least, const void *data, int64_t bytes);
/* For a shared mapping. Mapping a file again then costs next to nothing. */
bool shared_use_huge_pages(void *data, int64_t bytes);

#endif
