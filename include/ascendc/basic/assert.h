// In place of the C library's, whose assert would end the whole process.
#include "ascendc/device/debug.h"
