// The kernel of test_ascendc_registers.py.
#include "faults.h"

#include "../ascendc_api/entry.h"
