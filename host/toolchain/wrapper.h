/* The generated source around a kernel: what the vendor's build adds, and no source file has. */
#ifndef AIV_HOST_TOOLCHAIN_WRAPPER_H
#define AIV_HOST_TOOLCHAIN_WRAPPER_H

#include "host/toolchain/survey.h"

typedef struct kernel_plan {
    toolchain_build *build;
    const toolchain_variant *variant;
    source_unit unit;
    word_list facts;    /* of describe_variant */
    const char *macros; /* for the dtypes and the folder's options */
    kernel_survey survey;
} kernel_plan;

/* Only the macros that the source can use, so that variants share a kernel where they can. */
const char *wrapper_macros(const kernel_plan *plan);
/* Makes TILING_KEY_VAR a constant; "" for NULL. */
const char *wrapper_key_macro(aiv_arena *arena, const char *key);

typedef struct wrapper_choice {
    const char *key;           /* NULL leaves it a variable */
    const char *tiling_struct; /* of ASCENDC_TPL_TILING_STRUCT_SEL, or "" */
    word_list instances;       /* of a template: pairs of a key and its arguments */
    bool is_never_run;         /* it has the code of every key, only to show that it builds */
} wrapper_choice;

const char *wrapper_text(const kernel_plan *plan, const wrapper_choice *choice);

#endif
