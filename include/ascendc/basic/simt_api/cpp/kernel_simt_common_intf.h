#include "ascendc/basic/kernel_operator.h"
