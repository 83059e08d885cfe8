// The tiling key stands for the entry's template argument: the type of the tensors.
#ifndef GATHER_STATS_TILING_KEY_H
#define GATHER_STATS_TILING_KEY_H

#include "ascendc/host_api/tiling/template_argument.h"

ASCENDC_TPL_ARGS_DECL(GatherStats, ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT, C_DT_FLOAT16, C_DT_BF16,
                                                             ASCENDC_TPL_INPUT(0)));

ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, C_DT_FLOAT, C_DT_FLOAT16,
                                                              C_DT_BF16)));

#endif
