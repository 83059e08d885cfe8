#include "kernels/outside_reference.h"

#include "kernels/sync_batch_norm/gather/signature.h"

aiv_operator aiv_as_outside_reference(const aiv_operator *builtin) {
    aiv_operator judge = *builtin;
    if (judge.reference == aiv_gather_fused_reference) {
        judge.reference = aiv_gather_fused_any_order;
    } else if (judge.reference == aiv_gather_sums_reference) {
        judge.reference = aiv_gather_sums_any_order;
    }
    return judge;
}
