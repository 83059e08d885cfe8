/* The first contents of outputs, which make a forgotten element show.
 *
 * Filling a large output takes a third of the time of a simple kernel. So a checked call from
 * Python starts with poison only here and there. The checker tells whether the rest could have
 * mattered, and the kernel then runs again with all of it. */
#include "host/run/trial.h"
#include "host/tensor/memory.h"
#include "vector_isa/inspect.h"

#include <string.h>

/* The sparse step divides no usual row, so the marks fall in every column. */
enum { PIECE = 1 << 21, MARK = 64, SPARSE_STEP = 4096 + MARK };

static void fill(const aiv_tensor *tensor, int64_t length, int64_t step) {
    const int64_t bytes = aiv_tensor_bytes(tensor);
#pragma omp parallel for if (bytes > PIECE)
    for (int64_t at = 0; at < bytes; at += step) {
        memset((char *)tensor->data + at, TRIAL_POISON, (size_t)aiv_lesser(length, bytes - at));
    }
}

void trial_poison_output(trial *t, int32_t i) {
    const aiv_tensor *tensor = &t->call.outputs.items[i].tensor;
    if (t->outputs[i].is_mapped && !t->runner->settings->no_check && !trial_updates_inputs(t)) {
        t->has_sparse_poison = true;
        fill(tensor, MARK, SPARSE_STEP);
    } else {
        fill(tensor, PIECE, PIECE);
    }
}

static bool may_have_used_undefined_data(const aiv_sim *sim) {
    const aiv_finding *finding = NULL;
    for (size_t i = 0; (finding = aiv_sim_finding(sim, i)) != NULL; i++) {
        if (finding->severity == AIV_ERROR || strcmp(finding->kind, "undefined_data") == 0) {
            return true;
        }
    }
    return aiv_sim_depended_on_threads(sim);
}

bool trial_complete_poison(trial *t) {
    if (!t->has_sparse_poison || !may_have_used_undefined_data(t->runner->sim)) {
        return false;
    }
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        if (t->call.outputs.items[i].tensor.present) {
            fill(&t->call.outputs.items[i].tensor, PIECE, PIECE);
        }
    }
    return true;
}
