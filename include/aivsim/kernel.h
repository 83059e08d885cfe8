/* Everything that device code may call. */
#ifndef AIVSIM_KERNEL_H
#define AIVSIM_KERNEL_H

#include "aivsim/bits.h"
#include "aivsim/buffers.h"
#include "aivsim/core.h"
#include "aivsim/dma.h"
#include "aivsim/matrix.h"
#include "aivsim/permute.h"
#include "aivsim/reduce.h"
#include "aivsim/select.h"
#include "aivsim/vector.h"

#endif
