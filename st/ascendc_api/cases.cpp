// The kernel of test_ascendc_api.py.
#include "arithmetic.h"
#include "buffers.h"
#include "copies.h"
#include "faults.h"
#include "lanes.h"
#include "library.h"
#include "scalars.h"
#include "types.h"

#include "entry.h"
