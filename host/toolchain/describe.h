/* Asking a host library about its operator. A child process loads it, so the user's static
 * constructors can crash or hang without harm. Answers are pairs. */
#ifndef AIV_HOST_TOOLCHAIN_DESCRIBE_H
#define AIV_HOST_TOOLCHAIN_DESCRIBE_H

#include "host/toolchain/build.h"

/* "type" for each operator that the folder defines, each followed by "chips", with spaces between.
 * For the one that the request picks: "chosen"; each "chip"; "error" if its OpDef is at fault;
 * "file" and "function" from ExtendCfgInfo; "tiling", "infer_shape" and "infer_dtype", the files
 * that register those; "dtype" and "format" for each tensor, from one legal combination; "inputs",
 * their count; and "arguments", the entry's. */
bool describe_operator(toolchain_build *build, const char *library, word_list *answer,
                       aiv_error *error);

/* "macro" and "value" for each DTYPE_, ORIG_DTYPE_ and FORMAT_ macro. "struct", "definition" and
 * "members" for each BEGIN_TILING_DATA_DEF class, nested ones first; the last lists those that it
 * holds. "registered" is the class for the key, and "registered_for_a_key" each that has one. */
bool describe_variant(toolchain_build *build, const toolchain_variant *variant, word_list *answer,
                      aiv_error *error);

typedef enum key_scope {
    KEY_OF_VARIANT,
    KEYS_WITH_VARIANTS_DTYPES, /* all of them, to compile */
    KEYS_AS_DECLARED           /* all of them, to show */
} key_scope;

typedef struct template_question {
    const char *library;
    const char *file; /* that has the declaration; NULL takes the first */
    const toolchain_variant *variant;
    size_t input_count, tensor_count; /* of the variant */
    key_scope scope;
} template_question;

/* "declared" if the library has the declaration. Then "key", "arguments", "tiling_struct" and
 * "kernel_type" for the variant's key or for each one; or "error". */
bool describe_template(toolchain_build *build, const template_question *question, word_list *answer,
                       aiv_error *error);

#endif
