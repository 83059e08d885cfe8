/* What the fuzz targets share. */
#ifndef FUZZ_DRIVE_H
#define FUZZ_DRIVE_H

#include "host/case/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A path at which the bytes can be read, until the next call. */
const char *fuzz_file_with(const void *bytes, size_t size);

/* Takes a file's first cases as far as their tensors, and calls `inspect` on each that loads. Paths
 * in the cases start from the working folder. Returns whether the file is a device profile. */
bool fuzz_cases(const char *name, const void *bytes, size_t size, const aiv_overrides *overrides,
                void (*inspect)(const aiv_case *c));

#endif
