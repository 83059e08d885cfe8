#include "host/yaml/scalar.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NUMERAL = 511 }; /* room for any double as %f prints it */

typedef struct numeral {
    bool negative;
    char digits[LONGEST_NUMERAL + 1]; /* without the sign and the underscores */
} numeral;

static bool split_sign(const char *text, numeral *number) {
    number->negative = text[0] == '-';
    text += text[0] == '-' || text[0] == '+';
    if (!isalnum((unsigned char)text[0]) && text[0] != '.') {
        return false;
    }
    size_t length = 0;
    for (; *text != '\0' && length < LONGEST_NUMERAL; ++text) {
        if (*text != '_' || !isxdigit((unsigned char)text[1])) {
            number->digits[length++] = *text;
        }
    }
    number->digits[length] = '\0';
    return *text == '\0';
}

static int base_of(const char *digits) {
    switch (digits[0] == '0' ? tolower((unsigned char)digits[1]) : 0) {
    case 'x':
        return 16;
    case 'o':
        return 8;
    case 'b':
        return 2;
    default:
        return 10;
    }
}

static bool parse_whole(const char *digits, uint64_t *value) {
    const int base = base_of(digits);
    digits += base == 10 ? 0 : 2;
    char *end = NULL;
    errno = 0;
    *value = strtoull(digits, &end, base);
    return isxdigit((unsigned char)digits[0]) && *end == '\0' && errno == 0;
}

static bool parse_magnitude(const char *digits, double *value) {
    uint64_t whole = 0;
    if (parse_whole(digits, &whole)) {
        *value = (double)whole;
        return true;
    }
    digits += digits[0] == '.' && isalpha((unsigned char)digits[1]);
    char *end = NULL;
    errno = 0;
    *value = strtod(digits, &end);
    return end != digits && *end == '\0' && !(errno == ERANGE && isinf(*value));
}

bool aiv_parse_number(const char *text, double *value) {
    numeral number = {0};
    double magnitude = 0;
    if (!split_sign(text, &number) || !parse_magnitude(number.digits, &magnitude)) {
        return false;
    }
    *value = number.negative ? -magnitude : magnitude;
    return true;
}

bool aiv_parse_integer(const char *text, aiv_wide *value) {
    numeral number = {0};
    uint64_t whole = 0;
    if (!split_sign(text, &number)) {
        return false;
    }
    if (!parse_whole(number.digits, &whole)) {
        double magnitude = 0;
        if (!parse_magnitude(number.digits, &magnitude) || !(magnitude <= 0x1p64)) {
            return false;
        }
        /* From 2^53 on, a double would lose the last digits of 9007199254740993.0. */
        const long double exact = magnitude < 0x1p53 ? magnitude : strtold(number.digits, NULL);
        if (exact >= 0x1p64L || floorl(exact) != exact) {
            return false;
        }
        whole = (uint64_t)exact;
    }
    *value = number.negative ? -(aiv_wide)whole : (aiv_wide)whole;
    return true;
}

bool aiv_parse_exact(const char *text, long double *value) {
    double number = 0;
    aiv_wide whole = 0;
    if (!aiv_parse_number(text, &number)) {
        return false;
    }
    *value =
        fabs(number) >= 0x1p53 && aiv_parse_integer(text, &whole) ? (long double)whole : number;
    return true;
}

bool aiv_parse_bool(const char *text, bool *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < sizeof words / sizeof *words; ++i) {
        if (strcasecmp(text, words[i]) == 0) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return false;
}

bool aiv_parse_complex(const char *text, double parts[2]) {
    char plain[128];
    size_t length = 0;
    for (; *text != '\0' && length + 1 < sizeof plain; text++) {
        if (strchr("() ", *text) == NULL) {
            plain[length++] = *text;
        }
    }
    plain[length] = '\0';
    parts[0] = parts[1] = 0;
    if (*text != '\0' || length == 0 || plain[length - 1] != 'j') {
        return *text == '\0' && aiv_parse_number(plain, &parts[0]);
    }
    plain[--length] = '\0';
    while (length > 0 && !((plain[length] == '+' || plain[length] == '-') &&
                           strchr("eE", plain[length - 1]) == NULL)) {
        length--;
    }
    const bool has_imaginary = aiv_parse_number(plain + length, &parts[1]);
    plain[length] = '\0';
    return has_imaginary && (length == 0 || aiv_parse_number(plain, &parts[0]));
}
