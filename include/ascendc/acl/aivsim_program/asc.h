// Comes before each .asc source, which has the device compiler's types without any #include.
#ifndef AIVSIM_ASCENDC_PROGRAM_ASC_H
#define AIVSIM_ASCENDC_PROGRAM_ASC_H

// The SDK's headers bring these in, and sources rely on that.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>
#include <vector>

#include "kernel_operator.h"

#if __NPU_ARCH__ == 3510
#include "aivsim_program/threads.h"
#endif

#endif
