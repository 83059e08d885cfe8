/* Case files and device profiles. */
#include "fuzz/drive.h"
#include "host/case/device.h"

#include <stdlib.h>

static void check_names_an_operator(const aiv_case *c) {
    if (c->skip == NULL && c->op == NULL && c->kernel.sources.count == 0) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (fuzz_cases("input.yaml", data, size, NULL, check_names_an_operator)) {
        aiv_device device;
        aiv_error error;
        (void)aiv_device_read(fuzz_file_with(data, size), &device, &error);
    }
    return 0;
}
