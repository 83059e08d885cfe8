#include "host/run/kept_reference.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 256 << 20 };

typedef struct kept_reference {
    struct kept_reference *next;
    case_ref ref;
    uint8_t results[]; /* the values and the magnitudes of each output in turn */
} kept_reference;

typedef struct wrapper {
    aiv_operator op;
    const aiv_operator *inner;
    kept_references *kept;
    case_ref ref;
} wrapper;

static size_t array_bytes(const aiv_tensor *output) {
    return output->present ? (size_t)aiv_tensor_count(output) * sizeof(double) : 0;
}

typedef enum direction { KEEP, RESTORE } direction;

static void transfer(const aiv_call *call, const aiv_golden *goldens, uint8_t *results,
                     direction way) {
    for (int32_t i = 0; i < AIV_MAX_TENSORS; i++) {
        const size_t bytes = array_bytes(&call->outputs[i]);
        for (int k = 0; bytes > 0 && k < 2; k++, results += bytes) {
            void *array = k == 0 ? goldens[i].values : goldens[i].magnitudes;
            memcpy(way == KEEP ? results : array, way == KEEP ? array : results, bytes);
        }
    }
}

static void keep(const wrapper *self, const aiv_call *call, const aiv_golden *goldens) {
    size_t bytes = sizeof(kept_reference);
    for (int32_t i = 0; i < AIV_MAX_TENSORS; i++) {
        bytes += 2 * array_bytes(&call->outputs[i]);
    }
    kept_reference *entry = (int64_t)bytes <= MOST_BYTES - self->kept->bytes ? malloc(bytes) : NULL;
    if (entry != NULL) {
        entry->next = self->kept->first;
        entry->ref = self->ref;
        transfer(call, goldens, entry->results, KEEP);
        self->kept->first = entry;
        self->kept->bytes += (int64_t)bytes;
    }
}

static aiv_status reference(const aiv_call *call, const aiv_golden *goldens) {
    const wrapper *self = (const void *)call->op;
    for (kept_reference *entry = self->kept->first; entry != NULL; entry = entry->next) {
        if (entry->ref.file == self->ref.file && entry->ref.ordinal == self->ref.ordinal) {
            transfer(call, goldens, entry->results, RESTORE);
            return AIV_OK;
        }
    }
    aiv_call own = *call;
    own.op = self->inner;
    const aiv_status status = own.op->reference(&own, goldens);
    if (status == AIV_OK) {
        keep(self, call, goldens);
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
