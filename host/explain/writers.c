#include "host/explain/writers.h"

#include "vector_isa/numerics/dtypes.h"

#include <stdlib.h>

bool writers_open(writers *w, const aiv_tensor *tensor, int64_t index, int64_t most_bytes) {
    const int64_t count = aiv_tensor_count(tensor);
    const bool fits = count <= most_bytes / (int64_t)sizeof(element_writer);
    *w = (writers){.tensor = tensor->data,
                   .element_bits = aiv_dtype_bits(tensor->dtype),
                   .first = fits ? 0 : index,
                   .end = fits ? count : index + 1};
    w->items = calloc((size_t)(w->end - w->first), sizeof *w->items);
    return w->items != NULL;
}

void writers_close(writers *w) {
    free(w->items);
    w->items = NULL;
}

void writers_note(const writers *w, const aiv_write *write) {
    if (w->items == NULL || write->tensor != w->tensor) {
        return;
    }
    const int64_t begin = write->begin * 8 / w->element_bits;
    const int64_t end = aiv_ceil_div(write->end * 8, w->element_bits);
    for (int64_t i = aiv_greater(begin, w->first); i < aiv_lesser(end, w->end); i++) {
        w->items[i - w->first] =
            (element_writer){.where = write->where,
                             .serial = (uint32_t)write->serial,
                             .before = (uint16_t)aiv_lesser(i - begin, UINT16_MAX),
                             .after = (uint16_t)aiv_lesser(end - 1 - i, UINT16_MAX),
                             .core = (uint16_t)write->core,
                             .is_written = true,
                             .is_atomic = write->is_atomic};
    }
}
