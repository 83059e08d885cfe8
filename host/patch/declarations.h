/* What a source's text declares. With no compiler to ask, every doubt leads to "unknown". */
#ifndef AIV_HOST_PATCH_DECLARATIONS_H
#define AIV_HOST_PATCH_DECLARATIONS_H

#include "host/toolchain/tokens.h"

/* The tokens of a source as it is written. Their offsets from `text` are those in the source. */
token_list declarations_tokens(aiv_arena *arena, aiv_text source);

static inline size_t token_start(const token_list *tokens, size_t index) {
    return (size_t)(tokens->items[index].text - tokens->text);
}

static inline size_t token_end(const token_list *tokens, size_t index) {
    return token_start(tokens, index) + tokens->items[index].length;
}

/* The T of `LocalTensor<T> name` or `RegTensor<T> name`, if every declaration of the name has the
 * same. "" if there is no declaration, and NULL if they differ or one has another form. */
const char *declarations_element_type(aiv_arena *arena, const token_list *tokens, const char *name);

/* The source without the constants of this name that nothing uses. Those outside functions stay,
 * unless `is_main_file` says that no other source includes this one. */
aiv_text declarations_drop_unused(aiv_arena *arena, aiv_text source, const char *name,
                                  bool is_main_file);

#endif
