#include "host/tensor/memory.h"

#include "vector_isa/numerics/dtypes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ALIGNMENT = 64 };

#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define LEAST_MAPPED SIZE_MAX /* ASan guards only the heap */
#else
#define LEAST_MAPPED ((size_t)4 << 20)
#endif

/* A buffer's size is kept in the ALIGNMENT bytes before it. */
void *aiv_buffer_allocate(int64_t bytes) {
    if (bytes < 0) {
        return NULL;
    }
    const size_t size = (size_t)bytes + ALIGNMENT;
    void *block = NULL;
    if (size >= LEAST_MAPPED) {
        block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (block == MAP_FAILED) {
            return NULL;
        }
        (void)madvise(block, size, MADV_HUGEPAGE);
    } else if (posix_memalign(&block, ALIGNMENT, size) == 0) {
        memset(block, 0, size);
    } else {
        return NULL;
    }
    *(size_t *)block = size;
    return (char *)block + ALIGNMENT;
}

void aiv_buffer_free(void *buffer) {
    if (buffer == NULL) {
        return;
    }
    void *block = (char *)buffer - ALIGNMENT;
    const size_t size = *(const size_t *)block;
    if (size >= LEAST_MAPPED) {
        (void)munmap(block, size);
    } else {
        free(block);
    }
}

int64_t aiv_tensor_bytes(const aiv_tensor *tensor) {
    const int64_t count = aiv_tensor_count(tensor);
    return count < 0 ? -1 : aiv_array_bytes(tensor->dtype, count);
}

aiv_tensor aiv_tensor_parts(const aiv_tensor *tensor) {
    aiv_tensor parts = *tensor;
    if (aiv_dtype_is_complex(tensor->dtype)) {
        parts.dtype = aiv_dtype_part(tensor->dtype);
        if (parts.rank < AIV_MAX_RANK) {
            parts.shape[parts.rank++] = 1;
        }
        parts.shape[parts.rank - 1] *= 2;
    }
    return parts;
}

bool aiv_tensor_allocate(aiv_tensor *tensor, aiv_error *error) {
    tensor->data = aiv_buffer_allocate(aiv_tensor_bytes(tensor));
    return tensor->data != NULL ||
           aiv_fail(error, aiv_whole_file(NULL), "out of memory for a %s tensor of shape %s",
                    aiv_dtype_name(tensor->dtype), aiv_shape_of(tensor).text);
}

void aiv_tensor_free(aiv_tensor *tensor) {
    aiv_buffer_free(tensor->data);
    tensor->data = NULL;
}
