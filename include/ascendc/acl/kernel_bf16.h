// A header of the vendor's CPU build.
#include "kernel_operator.h"
