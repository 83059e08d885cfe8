/* .npy files. Whatever is read must also survive being written and read again. */
#include "host/tensor/npy.h"
#include "fuzz/drive.h"
#include "host/tensor/memory.h"
#include "host/tensor/shape.h"
#include "vector_isa/numerics/names.h"

#include <stdlib.h>
#include <string.h>

static void check_round_trip(const aiv_tensor *tensor) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = aiv_allocated(open_memstream(&bytes, &size));
    aiv_tensor_stream_write(stream, tensor);
    (void)fclose(stream);

    const aiv_tensor_hint hint = {.has_dtype = aiv_npy_is_raw_byte(tensor->dtype),
                                  .tensor.dtype = tensor->dtype};
    aiv_tensor again;
    aiv_error error;
    if (!aiv_tensor_file_read(fuzz_file_with(bytes, size), &hint, &again, &error) ||
        again.dtype != tensor->dtype || !aiv_same_shape(&again, tensor) ||
        memcmp(again.data, tensor->data, (size_t)aiv_tensor_bytes(tensor)) != 0) {
        abort();
    }
    aiv_tensor_free(&again);
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const size_t choice = size > 0 ? data[size - 1] % (2U * AIV_DTYPE_COUNT) : 0;
    const aiv_tensor_hint hint = {.has_dtype = choice < AIV_DTYPE_COUNT,
                                  .tensor.dtype = (aiv_dtype)(choice % AIV_DTYPE_COUNT)};
    aiv_tensor tensor;
    aiv_error error;
    if (aiv_tensor_file_read(fuzz_file_with(data, size), &hint, &tensor, &error)) {
        check_round_trip(&tensor);
        aiv_tensor_free(&tensor);
    }
    return 0;
}
