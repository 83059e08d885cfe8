#include "host/tensor/convert.h"

#include "host/tensor/memory.h"
#include "vector_isa/numerics/formats.h"
#include "vector_isa/numerics/fp_env.h"

#include <inttypes.h>
#include <math.h>

void aiv_tensor_swap_bytes(aiv_tensor *tensor) {
    const aiv_tensor parts = aiv_tensor_parts(tensor);
    const int64_t bytes = aiv_dtype_bytes(parts.dtype);
    const int64_t count = bytes > 1 ? aiv_tensor_count(&parts) : 0;
    for (int64_t i = 0; i < count; ++i) {
        const uint64_t swapped = __builtin_bswap64(aiv_read_bits(tensor->data, i, bytes));
        aiv_write_bits(tensor->data, i, bytes, swapped >> (64 - 8 * bytes));
    }
}

static void replace(aiv_tensor *tensor, const aiv_tensor *replacement) {
    aiv_tensor_free(tensor);
    *tensor = *replacement;
}

bool aiv_tensor_from_fortran_order(aiv_tensor *tensor, aiv_error *error) {
    aiv_tensor ordered = aiv_tensor_like(tensor);
    if (!aiv_tensor_allocate(&ordered, error)) {
        return false;
    }
    int64_t strides[AIV_MAX_RANK] = {0};
    for (int32_t axis = 0; axis < tensor->rank; ++axis) {
        strides[axis] = axis == 0 ? 1 : strides[axis - 1] * tensor->shape[axis - 1];
    }
    const int64_t count = aiv_tensor_count(tensor);
    int64_t place[AIV_MAX_RANK] = {0};
    for (int64_t to = 0, from = 0; to < count; ++to) {
        aiv_write_element(tensor->dtype, ordered.data, to,
                          aiv_read_element(tensor->dtype, tensor->data, from));
        for (int32_t axis = tensor->rank - 1; axis >= 0; --axis) {
            from += strides[axis];
            if (++place[axis] < tensor->shape[axis]) {
                break;
            }
            from -= strides[axis] * place[axis];
            place[axis] = 0;
        }
    }
    replace(tensor, &ordered);
    return true;
}

long double aiv_exact_load(const aiv_tensor *tensor, int64_t index) {
    switch (tensor->dtype) {
    case AIV_INT64:
        return (long double)((const int64_t *)tensor->data)[index];
    case AIV_UINT64:
        return (long double)((const uint64_t *)tensor->data)[index];
    default:
        return aiv_tensor_get(tensor, index);
    }
}

long double aiv_exact_greatest(aiv_dtype dtype) {
    if (dtype == AIV_INT64 || dtype == AIV_UINT64) {
        return dtype == AIV_INT64 ? (long double)INT64_MAX : (long double)UINT64_MAX;
    }
    return aiv_dtype_greatest(dtype);
}

void aiv_exact_store(const aiv_tensor *tensor, int64_t index, long double value) {
    const aiv_dtype dtype = tensor->dtype;
    if ((dtype == AIV_INT64 || dtype == AIV_UINT64) && value >= aiv_dtype_least(dtype) &&
        value <= aiv_exact_greatest(dtype)) {
        ((uint64_t *)tensor->data)[index] = (uint64_t)(__int128)rintl(value);
    } else {
        aiv_store(dtype, tensor->data, index, (double)value);
    }
}

/* Returns the first index whose value could not be kept, or -1. */
static int64_t convert_values(const aiv_tensor *from, const aiv_tensor *to) {
    const bool may_round = aiv_dtype_is_float(from->dtype) && aiv_dtype_is_float(to->dtype);
    const int64_t count = aiv_tensor_count(from);
    for (int64_t i = 0; i < count; ++i) {
        if (may_round) {
            aiv_store(to->dtype, to->data, i, aiv_tensor_get(from, i));
            continue;
        }
        aiv_exact_store(to, i, aiv_exact_load(from, i));
        if (aiv_exact_load(to, i) != aiv_exact_load(from, i)) {
            return i;
        }
    }
    return -1;
}

bool aiv_tensor_convert(aiv_tensor *tensor, aiv_dtype dtype, aiv_error *error) {
    if (tensor->dtype == dtype) {
        return true;
    }
    if (aiv_dtype_is_complex(tensor->dtype) != aiv_dtype_is_complex(dtype)) {
        return aiv_fail(error, aiv_whole_file(NULL),
                        "this %s file cannot be read as %s; only one of them is complex",
                        aiv_dtype_name(tensor->dtype), aiv_dtype_name(dtype));
    }
    aiv_tensor converted = aiv_tensor_like(tensor);
    converted.dtype = dtype;
    if (!aiv_tensor_allocate(&converted, error)) {
        return false;
    }
    const fenv_t callers = aiv_fp_env_enter();
    const aiv_tensor from = aiv_tensor_parts(tensor);
    const aiv_tensor to = aiv_tensor_parts(&converted);
    const int64_t lost = convert_values(&from, &to);
    aiv_fp_env_leave(&callers);
    if (lost >= 0) {
        aiv_tensor_free(&converted);
        return aiv_fail(error, aiv_whole_file(NULL),
                        "element %" PRId64 " of this %s file is %.21Lg, which is no %s value", lost,
                        aiv_dtype_name(tensor->dtype), aiv_exact_load(tensor, lost),
                        aiv_dtype_name(dtype));
    }
    replace(tensor, &converted);
    return true;
}
