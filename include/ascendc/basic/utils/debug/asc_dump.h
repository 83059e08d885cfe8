// DumpTensor for memory that a pointer leads to.
#pragma once

#include "ascendc/basic/kernel_operator.h"

template <class T> AIVSIM_CALL void asc_dump(const T *address, uint32_t label, uint32_t count) {
    aiv_printf_fn(AIVSIM_AT, "DumpTensor: desc=%u\n", label);
    aiv_dump_tensor_fn(AIVSIM_AT,
                       aiv_view_of_address(aiv_current_core(), address, aivsim::kDtype<T>), count);
}

template <class T> AIVSIM_STEP void asc_dump_gm(const T *address, uint32_t label, uint32_t count) {
    asc_dump(address, label, count);
}

template <class T>
AIVSIM_STEP void asc_dump_ubuf(const T *address, uint32_t label, uint32_t count) {
    asc_dump(address, label, count);
}

AIVSIM_REFUSE(asc_dump_reg)
AIVSIM_REFUSE_AS(asc_dump, "asc_dump of a register")
