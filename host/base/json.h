/* JSON values for what JSON cannot hold as it is. None is NULL. */
#ifndef AIV_BASE_JSON_H
#define AIV_BASE_JSON_H

#include "host/base/arena.h"

#include <jansson.h>

/* A real, or "nan", "inf" or "-inf". */
json_t *aiv_json_real(double value);
/* Bytes that are not UTF-8 become U+FFFD. */
json_t *aiv_json_text(const char *text);
/* The same in double quotes, which YAML reads too. */
const char *aiv_json_quoted(aiv_arena *arena, const char *text);

#endif
