// Template tiling keys. The parameters are packed from bit 0 upwards. A UINT stores its value's
// place in the declared list, and every other kind stores the value.
#pragma once

#include "tiling/ascendc/bridge.h"

namespace aivsim::host {

const host_template *TemplateAt(size_t index);
const host_template_choice *DecodeKey(const host_template *view, uint64_t key);
const uint64_t *SelectedKeys(const host_template *view, size_t *count);

// The declaration that GET_TPL_TILING_KEY has used since the previous call, or null.
const host_template *TakeUsedTemplate();

} // namespace aivsim::host
