/* All of libaivsim. */
#ifndef AIVSIM_AIVSIM_H
#define AIVSIM_AIVSIM_H

#include "aivsim/address.h"
#include "aivsim/kernel.h"
#include "aivsim/operator.h"
#include "aivsim/sim.h"
#include "aivsim/tiling.h"

#endif
