#include "host/run/kept_reference.h"

#include "host/tensor/memory.h"
#include "kernels/call/lists.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 512 << 20 };

typedef struct kept_reference {
    struct kept_reference *next;
    case_ref ref;
    aiv_tensor tensors[]; /* their data follows */
} kept_reference;

typedef struct wrapper {
    aiv_operator op;
    const aiv_operator *inner;
    kept_references *kept;
    case_ref ref;
} wrapper;

static size_t data_bytes(const aiv_tensor *tensor) {
    return tensor->present ? (size_t)aiv_tensor_bytes(tensor) : 0;
}

static size_t padded_bytes(const aiv_tensor *tensor) {
    return (size_t)aiv_align_up((int64_t)data_bytes(tensor), sizeof(double));
}

const aiv_tensor *kept_references_find(const kept_references *kept, case_ref ref) {
    for (const kept_reference *entry = kept->first; entry != NULL; entry = entry->next) {
        if (entry->ref.file == ref.file && entry->ref.ordinal == ref.ordinal) {
            return entry->tensors;
        }
    }
    return NULL;
}

void kept_references_add(kept_references *kept, case_ref ref, const aiv_tensor *tensors,
                         size_t count) {
    size_t bytes = sizeof(kept_reference) + count * sizeof *tensors;
    for (size_t i = 0; i < count; i++) {
        bytes += padded_bytes(&tensors[i]);
    }
    kept_reference *entry = (int64_t)bytes <= MOST_BYTES - kept->bytes ? malloc(bytes) : NULL;
    if (entry == NULL) {
        return;
    }
    char *data = (char *)&entry->tensors[count];
    for (size_t i = 0; i < count; data += padded_bytes(&tensors[i++])) {
        entry->tensors[i] = tensors[i];
        if (tensors[i].present) {
            entry->tensors[i].data = memcpy(data, tensors[i].data, data_bytes(&tensors[i]));
        }
    }
    entry->next = kept->first;
    entry->ref = ref;
    kept->first = entry;
    kept->bytes += (int64_t)bytes;
}

static aiv_status reference(const aiv_call *call, const aiv_golden *goldens) {
    const wrapper *self = (const void *)call->op;
    const aiv_tensor *kept = kept_references_find(self->kept, self->ref);
    const size_t count = 2 * (size_t)AIV_LENGTH(call->op->outputs);
    aiv_tensor tensors[2 * AIV_MAX_TENSORS] = {0};
    for (size_t i = 0; i < count; i++) {
        tensors[i] = call->outputs[i / 2];
        tensors[i].dtype = AIV_FLOAT64;
        tensors[i].data = i % 2 == 0 ? goldens[i / 2].values : goldens[i / 2].magnitudes;
        if (kept != NULL && tensors[i].present) {
            memcpy(tensors[i].data, kept[i].data, data_bytes(&tensors[i]));
        }
    }
    if (kept != NULL) {
        return AIV_OK;
    }
    aiv_call own = *call;
    own.op = self->inner;
    const aiv_status status = own.op->reference(&own, goldens);
    if (status == AIV_OK) {
        kept_references_add(self->kept, self->ref, tensors, count);
    }
    return status;
}

const aiv_operator *kept_references_wrap(kept_references *kept, aiv_arena *arena, case_ref ref,
                                         const aiv_operator *op) {
    if (op->reference == NULL) {
        return op;
    }
    wrapper *self = AIV_NEW(arena, wrapper, 1);
    *self = (wrapper){.inner = op, .kept = kept, .ref = ref};
    memcpy(&self->op, op, (size_t)aiv_lesser(op->size, sizeof self->op));
    self->op.reference = reference;
    return &self->op;
}

void kept_references_free(kept_references *kept) {
    while (kept->first != NULL) {
        kept_reference *next = kept->first->next;
        free(kept->first);
        kept->first = next;
    }
    kept->bytes = 0;
}
