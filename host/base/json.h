/* JSON values for what JSON cannot hold as it is. None is NULL. */
#ifndef AIV_BASE_JSON_H
#define AIV_BASE_JSON_H

#include <jansson.h>

/* A real, or "nan", "inf" or "-inf". */
json_t *aiv_json_real(double value);
/* Bytes that are not UTF-8 become U+FFFD. */
json_t *aiv_json_text(const char *text);

#endif
