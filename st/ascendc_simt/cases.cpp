// The kernel of test_ascendc_simt.py.
#include "faults.h"
#include "maths.h"
#include "threads.h"

#include "../ascendc_api/entry.h"
