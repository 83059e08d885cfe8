#include "vector_isa/numerics/names.h"

#include <string.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

typedef struct alias {
    const char *text;
    int value;
} alias;

typedef struct vocabulary {
    const char *const *names; /* indexed by value */
    size_t name_count;
    const alias *aliases;
    size_t alias_count;
    const char *const *prefixes; /* skipped in this order where present; ends with NULL */
} vocabulary;

static const char *const dtype_prefixes[] = {"ge::", "DT_", NULL};

static const char *const round_names[AIV_ROUND_MODE_COUNT] = {
    "CAST_NONE",  "CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",
    "CAST_ROUND", "CAST_TRUNC", "CAST_ODD",   "CAST_HYBRID"};
static const alias round_aliases[] = {{"none", AIV_CAST_NONE},   {"rint", AIV_CAST_RINT},
                                      {"floor", AIV_CAST_FLOOR}, {"ceil", AIV_CAST_CEIL},
                                      {"round", AIV_CAST_ROUND}, {"trunc", AIV_CAST_TRUNC},
                                      {"odd", AIV_CAST_ODD},     {"hybrid", AIV_CAST_HYBRID}};
static const char *const round_prefixes[] = {"AscendC::", "RoundMode::", NULL};

static const char *const math_names[AIV_MATH_COUNT] = {"div",        "sqrt", "rsqrt",
                                                       "reciprocal", "exp",  "ln"};
static const alias math_aliases[] = {{"log", AIV_MATH_LN}};

static const char *const algo_names[AIV_ALGO_COUNT] = {"INTRINSIC",
                                                       "DIFF_COMPENSATION",
                                                       "PRECISION_1ULP_FTZ_TRUE",
                                                       "PRECISION_0ULP_FTZ_TRUE",
                                                       "PRECISION_0ULP_FTZ_FALSE",
                                                       "PRECISION_1ULP_FTZ_FALSE",
                                                       "FAST_INVERSE"};
static const alias algo_aliases[] = {{"default", AIV_INTRINSIC}};
static const char *const algo_prefixes[] = {
    "AscendC::", "DivAlgo::", "SqrtAlgo::", "RsqrtAlgo::", "ReciprocalAlgo::",
    "ExpAlgo::", "LnAlgo::",  "LogAlgo::",  NULL};

static const char *const model_names[AIV_ERROR_MODEL_COUNT] = {"fitted", "toward_zero",
                                                               "away_from_zero", "random"};

static const char *const no_prefixes[] = {NULL};

static const vocabulary round_modes = {round_names, LENGTH(round_names), round_aliases,
                                       LENGTH(round_aliases), round_prefixes};
static const vocabulary maths = {math_names, LENGTH(math_names), math_aliases, LENGTH(math_aliases),
                                 no_prefixes};
static const vocabulary algos = {algo_names, LENGTH(algo_names), algo_aliases, LENGTH(algo_aliases),
                                 algo_prefixes};
static const vocabulary models = {model_names, LENGTH(model_names), NULL, 0, no_prefixes};

/* Not tolower, whose answer depends on the caller's locale. */
static int folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool starts_with(const char *text, const char *prefix) {
    while (*prefix != '\0' && folded(*text) == folded(*prefix)) {
        text++;
        prefix++;
    }
    return *prefix == '\0';
}

static bool spells(const char *text, const char *word) {
    return starts_with(text, word) && strlen(text) == strlen(word);
}

static const char *without_prefixes(const char *text, const char *const *prefixes) {
    for (const char *const *prefix = prefixes; *prefix != NULL; prefix++) {
        text += starts_with(text, *prefix) ? strlen(*prefix) : 0;
    }
    return text;
}

/* The value that `text` names, or -1. */
static int look_up(const vocabulary *words, const char *text) {
    text = without_prefixes(text, words->prefixes);
    for (size_t i = 0; i < words->name_count; i++) {
        if (spells(text, words->names[i])) {
            return (int)i;
        }
    }
    for (size_t i = 0; i < words->alias_count; i++) {
        if (spells(text, words->aliases[i].text)) {
            return words->aliases[i].value;
        }
    }
    return -1;
}

static const char *name_of(const vocabulary *words, size_t value) {
    return value < words->name_count ? words->names[value] : "unknown";
}

const char *aiv_dtype_name(aiv_dtype dtype) {
    return (unsigned)dtype < AIV_DTYPE_COUNT ? aiv_dtype_info_of(dtype)->names[0] : "unknown";
}

bool aiv_dtype_parse(const char *text, aiv_dtype *dtype) {
    text = without_prefixes(text, dtype_prefixes);
    for (int value = 0; value < AIV_DTYPE_COUNT; value++) {
        const char *const *names = aiv_dtype_info_of((aiv_dtype)value)->names;
        for (int i = 0; i < AIV_MOST_DTYPE_NAMES && names[i] != NULL; i++) {
            if (spells(text, names[i])) {
                *dtype = (aiv_dtype)value;
                return true;
            }
        }
    }
    return false;
}

const char *aiv_round_mode_name(aiv_round_mode mode) {
    return name_of(&round_modes, (size_t)mode);
}

bool aiv_round_mode_parse(const char *text, aiv_round_mode *mode) {
    const int value = look_up(&round_modes, text);
    if (value >= 0) {
        *mode = (aiv_round_mode)value;
    }
    return value >= 0;
}

const char *aiv_math_name(aiv_math math) {
    return name_of(&maths, (size_t)math);
}

bool aiv_math_parse(const char *text, aiv_math *math) {
    const int value = look_up(&maths, text);
    if (value >= 0) {
        *math = (aiv_math)value;
    }
    return value >= 0;
}

const char *aiv_algo_name(aiv_algo algo) {
    return name_of(&algos, (size_t)algo);
}

bool aiv_algo_parse(const char *text, aiv_algo *algo) {
    const int value = look_up(&algos, text);
    if (value >= 0) {
        *algo = (aiv_algo)value;
    }
    return value >= 0;
}

const char *aiv_error_model_name(aiv_error_model model) {
    return name_of(&models, (size_t)model);
}

bool aiv_error_model_parse(const char *text, aiv_error_model *model) {
    const int value = look_up(&models, text);
    if (value >= 0) {
        *model = (aiv_error_model)value;
    }
    return value >= 0;
}
