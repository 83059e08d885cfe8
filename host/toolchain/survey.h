/* What a kernel's source tells the build, read from its preprocessed text as the vendor does. */
#ifndef AIV_HOST_TOOLCHAIN_SURVEY_H
#define AIV_HOST_TOOLCHAIN_SURVEY_H

#include "host/toolchain/sources.h"

typedef struct kernel_survey {
    const char *text;     /* as the preprocessor wrote it */
    const char *code;     /* all of the text, without literals */
    const char *function; /* the entry, as the source spells it */
    bool is_template;
    const char *template_file;     /* with ASCENDC_TPL_ARGS_DECL, or NULL */
    bool uses_default_tiling;      /* GET_TILING_DATA, which names no type */
    word_list default_types;       /* of REGISTER_TILING_DEFAULT */
    word_list types_by_condition;  /* pairs, of REGISTER_TILING_FOR_TILINGKEY */
    word_list default_kernel_type; /* of KERNEL_TASK_TYPE_DEFAULT */
    word_list kernel_types;        /* "key, type", of KERNEL_TASK_TYPE */
} kernel_survey;

/* `macros` is text that goes before the source. */
bool survey_kernel(toolchain_build *build, const source_unit *unit, const char *macros,
                   kernel_survey *survey, aiv_error *error);

/* Line markers can stand in the middle of a macro's arguments. */
const char *survey_without_line_markers(aiv_arena *arena, const char *text);

/* Whether the source needs TILING_KEY_VAR to be a constant, as far as its text shows. */
bool survey_needs_constant_key(const source_unit *unit);
/* The keys that the source tests for, as it spells them. */
word_list survey_keys(aiv_arena *arena, const source_unit *unit);
/* Whether a line of the preprocessor tests this macro. */
bool survey_tests_macro(const source_unit *unit, const char *name);

#endif
