/* The names of types and modes. Parsing ignores letter case and takes the vendor's spellings. */
#ifndef AIV_NUMERICS_NAMES_H
#define AIV_NUMERICS_NAMES_H

#include "vector_isa/numerics/dtypes.h"

enum {
    AIV_ROUND_MODE_COUNT = AIV_CAST_HYBRID + 1,
    AIV_MATH_COUNT = AIV_MATH_LN + 1,
    AIV_ALGO_COUNT = AIV_FAST_INVERSE + 1,
    AIV_ERROR_MODEL_COUNT = AIV_MODEL_RANDOM + 1
};

const char *aiv_round_mode_name(aiv_round_mode mode);    /* "CAST_RINT" */
const char *aiv_math_name(aiv_math math);                /* "div" */
const char *aiv_error_model_name(aiv_error_model model); /* "toward_zero" */

bool aiv_dtype_parse(const char *text, aiv_dtype *dtype);          /* also fp16, half, ... */
bool aiv_round_mode_parse(const char *text, aiv_round_mode *mode); /* also RoundMode::..., rint */
bool aiv_math_parse(const char *text, aiv_math *math);
bool aiv_algo_parse(const char *text, aiv_algo *algo); /* also DivAlgo::..., default */
bool aiv_error_model_parse(const char *text, aiv_error_model *model);

#endif
