// The high-level API. Its work is done in vector_isa/library.
#ifndef AIVSIM_ASCENDC_ADV_ADV_H
#define AIVSIM_ASCENDC_ADV_ADV_H

#include "ascendc/adv/bitwise.h"
#include "ascendc/adv/lane_wise.h"
#include "ascendc/adv/logic.h"
#include "ascendc/adv/normalization.h"
#include "ascendc/adv/pad.h"
#include "ascendc/adv/quantization.h"
#include "ascendc/adv/reduce.h"
#include "ascendc/adv/refused.h"
#include "ascendc/adv/shapes.h"
#include "ascendc/adv/softmax.h"
#include "ascendc/adv/sort.h"

#endif
