/* Findings are written for the C API. This gives them in the words of the kernel's own language. */
#ifndef AIV_SOURCE_WORDING_H
#define AIV_SOURCE_WORDING_H

#include <stddef.h>

typedef enum aiv_language { AIV_C, AIV_ASCEND_C } aiv_language;

/* `text` is a fix, a format or a parameter's name, and holds none of the user's own names. */
void aiv_reword(aiv_language language, const char *text, char *reworded, size_t size);

#endif
