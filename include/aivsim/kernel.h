/* Everything that device code may call. */
#ifndef AIVSIM_KERNEL_H
#define AIVSIM_KERNEL_H

#include "aivsim/atomic.h"
#include "aivsim/bits.h"
#include "aivsim/buffers.h"
#include "aivsim/compound.h"
#include "aivsim/convert.h"
#include "aivsim/core.h"
#include "aivsim/dma.h"
#include "aivsim/matrix.h"
#include "aivsim/nd_dma.h"
#include "aivsim/permute.h"
#include "aivsim/reduce.h"
#include "aivsim/scalar_forms.h"
#include "aivsim/select.h"
#include "aivsim/sort.h"
#include "aivsim/vector.h"

#endif
