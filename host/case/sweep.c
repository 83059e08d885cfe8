#include "host/case/sweep.h"

#include "host/case/draw.h"
#include "host/case/expression.h"
#include "host/case/matrix.h"
#include "host/yaml/fields.h"
#include "host/yaml/scalar.h"
#include "vector_isa/numerics/splitmix.h"

#include <string.h>

enum { DEFAULT_COUNT = 100, LONGEST_NAME = 32 };

static const int64_t LARGEST_SIZE = INT64_C(1) << 59;

static bool check_name(const aiv_node *key, aiv_error *error) {
    const size_t length = strlen(key->text);
    double number = 0;
    bool flag = false;
    if (length == 0 || length > LONGEST_NAME || aiv_name_length(key->text) != length) {
        return aiv_fail_wanted(error, key, "the name of a size",
                               "up to 32 letters, digits and _, with no digit first");
    }
    const aiv_node plain = {.text = key->text};
    return !(aiv_parse_number(key->text, &number) || aiv_parse_bool(key->text, &flag) ||
             aiv_node_is_null(&plain)) ||
           aiv_fail(error, key->at, "'%s' is a value in YAML, so it cannot name a size", key->text);
}

static bool read_size(const aiv_node *key, const aiv_node *range, aiv_sweep *sweep,
                      aiv_error *error) {
    const bool is_pair = range->kind == AIV_NODE_LIST && range->count == 2;
    if (!is_pair && range->kind != AIV_NODE_SCALAR) {
        return aiv_fail_wanted(error, range, key->text, "[low, high], or one size");
    }
    if (sweep->size_count == AIV_MAX_SWEEP_SIZES) {
        return aiv_fail(error, key->at, "the sweep passes the limit of %d sizes",
                        AIV_MAX_SWEEP_SIZES);
    }
    sweep->names[sweep->size_count] = key->text;
    sweep->lows[sweep->size_count] = is_pair ? range->items[0] : range;
    sweep->highs[sweep->size_count++] = is_pair ? range->items[1] : range;
    return check_name(key, error);
}

static bool read_sweep(const aiv_node *node, int64_t combinations, aiv_sweep *sweep,
                       aiv_error *error) {
    static const char *const keys[] = {"count", "dims", NULL};
    const aiv_node *dims = aiv_node_get(node, "dims");
    if (!aiv_check_keys(node, "sweep", AIV_NAMES(keys), error) ||
        !aiv_check_no_repeats(node, error) || !aiv_check_map(dims, "dims", error) ||
        !aiv_read_integer(aiv_node_get(node, "count"), "count", 1, AIV_MAX_MATRIX_CASES,
                          &sweep->count, error)) {
        return false;
    }
    if (sweep->count * combinations > AIV_MAX_MATRIX_CASES) {
        return aiv_fail(error, node->at, "with its matrix, the sweep passes the limit of %d cases",
                        AIV_MAX_MATRIX_CASES);
    }
    for (size_t i = 0; dims != NULL && i < dims->count; ++i) {
        if (!aiv_node_is_null(dims->items[i]) &&
            !read_size(dims->keys[i], dims->items[i], sweep, error)) {
            return false;
        }
    }
    return sweep->size_count > 0 ||
           aiv_fail(error, node->at, "the sweep needs `dims`, such as {N: [1, 4096]}");
}

bool aiv_sweep_read(const aiv_node *node, int64_t combinations, aiv_sweep *sweep,
                    aiv_error *error) {
    *sweep = (aiv_sweep){.count = DEFAULT_COUNT};
    const bool read = node == NULL || read_sweep(node, combinations, sweep, error);
    if (node == NULL || !read) {
        *sweep = (aiv_sweep){.count = 1};
    }
    return read;
}

bool aiv_sweep_range(const aiv_sweep *sweep, const aiv_sizes *sizes, size_t index, int64_t *low,
                     int64_t *high, aiv_error *error) {
    const aiv_named_sizes earlier = {sweep->names, sizes->of, index};
    return aiv_evaluate(sweep->lows[index], earlier, low, error) &&
           aiv_evaluate(sweep->highs[index], earlier, high, error) &&
           ((*low >= 0 && *low <= *high && *high <= LARGEST_SIZE) ||
            aiv_fail(error, sweep->lows[index]->at,
                     "%s has the range [%jd, %jd], but needs 0 <= low <= high <= 2^59",
                     sweep->names[index], (intmax_t)*low, (intmax_t)*high));
}

bool aiv_sweep_draw(const aiv_sweep *sweep, uint64_t seed, int64_t draw, aiv_sizes *sizes,
                    aiv_error *error) {
    *sizes = (aiv_sizes){0};
    for (size_t i = 0; i < sweep->size_count; ++i) {
        aiv_dice dice = {aiv_random_bits(seed, (uint64_t)draw), 0};
        for (const char *at = sweep->names[i]; *at != '\0'; ++at) {
            dice.key = aiv_random_bits(dice.key, (unsigned char)*at);
        }
        int64_t low = 0;
        int64_t high = 0;
        if (!aiv_sweep_range(sweep, sizes, i, &low, &high, error)) {
            return false;
        }
        sizes->of[i] = aiv_draw_size(&dice, low, high);
    }
    return true;
}

/* Where a node lies in a case, as far as that decides whether it may hold a size. */
typedef enum place {
    IN_CASE,
    IN_REFERENCE,
    IN_TENSORS,
    IN_TENSOR,
    IN_SHAPE,
    IN_NUMBERS,
    ELSEWHERE
} place;

static bool is_among(const char *key, const char *const *words) {
    return aiv_names_find(AIV_NAMES(words), key) >= 0;
}

static place place_below(place parent, const char *key) {
    static const char *const tensors[] = {"inputs", "outputs", "expect", NULL};
    static const char *const settings[] = {"attrs", "tiling", "expect_tiling", NULL};
    static const char *const shapes[] = {"shape", "ori_shape", NULL};
    static const char *const numbers[] = {"values", "constant",           "uniform", "log_uniform",
                                          "normal", "signed_log_uniform", "plant",   NULL};
    switch (parent) {
    case IN_CASE:
        if (is_among(key, tensors) || is_among(key, settings)) {
            return is_among(key, tensors) ? IN_TENSORS : IN_NUMBERS;
        }
        return strcmp(key, "reference") == 0 ? IN_REFERENCE : ELSEWHERE;
    case IN_REFERENCE:
        return strcmp(key, "attrs") == 0 ? IN_NUMBERS : ELSEWHERE;
    case IN_TENSORS:
        return IN_TENSOR;
    case IN_TENSOR:
        if (is_among(key, shapes) || is_among(key, numbers)) {
            return is_among(key, shapes) ? IN_SHAPE : IN_NUMBERS;
        }
        return ELSEWHERE;
    default:
        return parent;
    }
}

/* Outside a shape, what names no size is a word or a real number, and stays. */
static const aiv_node *apply_to_scalar(aiv_arena *arena, aiv_named_sizes sizes,
                                       const aiv_node *node, place where, aiv_error *error) {
    double number = 0;
    int64_t value = 0;
    const bool is_size =
        where == IN_SHAPE || (where == IN_NUMBERS && aiv_mentions_size(node->text, sizes));
    if (!is_size || aiv_node_is_null(node) || aiv_parse_number(node->text, &number)) {
        return node;
    }
    return aiv_evaluate(node, sizes, &value, error)
               ? aiv_node_scalar(arena, node->at, aiv_arena_printf(arena, "%jd", (intmax_t)value))
               : NULL;
}

static const aiv_node *apply(aiv_arena *arena, aiv_named_sizes sizes, const aiv_node *node,
                             place where, aiv_error *error) {
    if (node->kind == AIV_NODE_SCALAR || where == ELSEWHERE) {
        return apply_to_scalar(arena, sizes, node, where, error);
    }
    aiv_node *copy = AIV_NEW(arena, aiv_node, 1);
    *copy = *node;
    copy->items = AIV_NEW(arena, const aiv_node *, node->count);
    for (size_t i = 0; i < node->count; ++i) {
        const bool is_keyed = node->kind == AIV_NODE_MAP || where == IN_TENSORS;
        const char *key = node->kind == AIV_NODE_MAP ? node->keys[i]->text : "";
        copy->items[i] =
            apply(arena, sizes, node->items[i], is_keyed ? place_below(where, key) : where, error);
        if (copy->items[i] == NULL) {
            return NULL;
        }
    }
    return copy;
}

const aiv_node *aiv_sweep_apply(aiv_arena *arena, const aiv_sweep *sweep, const aiv_sizes *sizes,
                                const aiv_node *pattern, aiv_error *error) {
    aiv_node *rest = aiv_node_without(arena, pattern, (const char *const[]){"sweep", NULL});
    rest->repeated = pattern->repeated;
    return apply(arena, (aiv_named_sizes){sweep->names, sizes->of, sweep->size_count}, rest,
                 IN_CASE, error);
}

const char *aiv_sweep_name(aiv_arena *arena, const aiv_sweep *sweep, int64_t draw,
                           const aiv_sizes *sizes, const char *name) {
    name = aiv_arena_printf(arena, "%s[draw=%jd", name, (intmax_t)draw + 1);
    for (size_t i = 0; sizes != NULL && i < sweep->size_count; ++i) {
        name = aiv_arena_printf(arena, "%s,%s=%jd", name, sweep->names[i], (intmax_t)sizes->of[i]);
    }
    return aiv_arena_printf(arena, "%s]", name);
}
