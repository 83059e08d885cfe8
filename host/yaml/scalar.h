/* Numbers and booleans, as YAML, Python and C spell them. */
#ifndef AIV_YAML_SCALAR_H
#define AIV_YAML_SCALAR_H

#include <stdbool.h>

/* Holds every int64_t and every uint64_t. */
typedef __int128 aiv_wide;

/* 1e-5, 0x1p-149, 0x7F, 0o17, 0b11, 1_000, inf, -.inf, nan, .NaN. Too large for double is false. */
bool aiv_parse_number(const char *text, double *value);
/* As Python writes them: 1.5, 2j, 1.5-2j or (1.5-2j). The real part comes first. */
bool aiv_parse_complex(const char *text, double parts[2]);
/* Any of those spellings, if its value is whole and it has at most 64 bits. */
bool aiv_parse_integer(const char *text, aiv_wide *value);
/* As aiv_parse_number, but an integer of up to 64 bits stays exact. */
bool aiv_parse_exact(const char *text, long double *value);
/* true, yes and on, and their opposites, in any letter case. */
bool aiv_parse_bool(const char *text, bool *value);

#endif
