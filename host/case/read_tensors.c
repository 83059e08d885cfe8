#include "host/case/merge.h"
#include "host/case/read.h"
#include "host/tensor/memory.h"
#include "host/tensor/shape.h"
#include "host/yaml/fields.h"
#include "vector_isa/numerics/names.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_TENSORS = 1000 };

#define TENSOR_KEYS                                                                   \
    "shape", "dtype", "file", "values", "bits", "constant", "uniform", "log_uniform", \
        "signed_log_uniform", "normal", "specials", "plant", "format", "ori_shape", "ori_format"

static bool read_dtype(const aiv_node *node, aiv_tensor_hint *hint, aiv_error *error) {
    const char *name = NULL;
    hint->has_dtype = node != NULL;
    if (!aiv_read_text(node, "dtype", &name, error)) {
        return false;
    }
    if (node == NULL || aiv_dtype_parse(name, &hint->tensor.dtype)) {
        return true;
    }
    const char *names[AIV_DTYPE_COUNT + 1] = {0};
    for (int i = 0; i < AIV_DTYPE_COUNT; ++i) {
        names[i] = aiv_dtype_name((aiv_dtype)i);
    }
    return aiv_fail_unknown(error, node->at, "dtype", name, AIV_NAMES(names));
}

static bool check_regular(const aiv_node *node, const aiv_tensor *listed, int32_t axis,
                          aiv_error *error) {
    const bool fits = axis == listed->rank ? node->kind == AIV_NODE_SCALAR
                                           : node->kind == AIV_NODE_LIST &&
                                                 (int64_t)node->count == listed->shape[axis];
    if (!fits) {
        return aiv_fail(error, node->at, "the values are ragged: this does not fit the shape %s",
                        aiv_shape_of(listed).text);
    }
    for (size_t i = 0; i < node->count; ++i) {
        if (!check_regular(node->items[i], listed, axis + 1, error)) {
            return false;
        }
    }
    return true;
}

/* `values` and `bits`. A flat list takes any shape of its size. */
bool aiv_read_listed(aiv_tensor_spec *spec, aiv_source source, const aiv_node *values,
                     aiv_error *error) {
    spec->source = source;
    spec->data = values;
    aiv_tensor listed = {.present = true, .dtype = spec->hint.tensor.dtype};
    for (const aiv_node *node = values; node->kind == AIV_NODE_LIST; node = node->items[0]) {
        if (listed.rank == AIV_MAX_RANK) {
            return aiv_fail(error, node->at, "the values' rank passes the limit of %d axes",
                            AIV_MAX_RANK);
        }
        listed.shape[listed.rank++] = (int64_t)node->count;
        if (node->count == 0) {
            break;
        }
    }
    if (!check_regular(spec->data, &listed, 0, error)) {
        return false;
    }
    const aiv_tensor *given = &spec->hint.tensor;
    if (!spec->hint.has_shape) {
        spec->hint.has_shape = true;
        spec->hint.tensor = listed;
    } else if (aiv_tensor_count(&listed) != aiv_tensor_count(given)) {
        return aiv_fail(
            error, spec->data->at, "there are %" PRId64 " values, but the shape %s takes %" PRId64,
            aiv_tensor_count(&listed), aiv_shape_of(given).text, aiv_tensor_count(given));
    }
    return listed.rank <= 1 || aiv_same_shape(&listed, given) ||
           aiv_fail(error, spec->data->at, "the values are nested as %s, but the shape is %s",
                    aiv_shape_of(&listed).text, aiv_shape_of(given).text);
}

/* NULL if the two numbers suit the distribution. */
static const char *distribution_fault(aiv_distribution distribution, long double a, long double b) {
    if (distribution == AIV_NORMAL) {
        return isfinite(a) && isfinite(b) && b >= 0
                   ? NULL
                   : "a finite mean, and a finite deviation of at least 0";
    }
    if (!(a <= b)) {
        return "low <= high";
    }
    if (distribution == AIV_LOG_UNIFORM && a <= 0 && b >= 0) {
        return "bounds of one sign, and not 0; signed_log_uniform gives both signs";
    }
    return distribution == AIV_SIGNED_LOG_UNIFORM && a <= 0 ? "bounds above 0" : NULL;
}

static bool read_distribution(aiv_tensor_spec *spec, const char *key, aiv_error *error) {
    static const char *const names[] = {[AIV_UNIFORM] = "uniform",
                                        [AIV_LOG_UNIFORM] = "log_uniform",
                                        [AIV_SIGNED_LOG_UNIFORM] = "signed_log_uniform",
                                        [AIV_NORMAL] = "normal",
                                        NULL};
    const aiv_node *pair = spec->data;
    spec->source = AIV_SOURCE_GENERATED;
    spec->distribution = (aiv_distribution)aiv_names_find(AIV_NAMES(names), key);
    if (pair->kind != AIV_NODE_LIST || pair->count != 2) {
        return aiv_fail_wanted(error, pair, key,
                               spec->distribution == AIV_NORMAL ? "[mean, deviation]"
                                                                : "[low, high]");
    }
    const char *what = "each of the pair";
    if (!aiv_read_exact(pair->items[0], what, &spec->a, error) ||
        !aiv_read_exact(pair->items[1], what, &spec->b, error)) {
        return false;
    }
    const char *fault = distribution_fault(spec->distribution, spec->a, spec->b);
    return fault == NULL ||
           aiv_fail(error, pair->at, "%s of [%Lg, %Lg] needs %s", key, spec->a, spec->b, fault);
}

static bool read_source(aiv_case *c, aiv_tensor_spec *spec, const char *key, aiv_error *error) {
    if (strcmp(key, "file") == 0) {
        spec->source = AIV_SOURCE_FILE;
        if (!aiv_read_text(spec->data, key, &spec->path, error)) {
            return false;
        }
        spec->path = aiv_case_path(c, spec->data);
        aiv_case_add_file(c, spec->path);
        return true;
    }
    if (strcmp(key, "constant") == 0) {
        spec->source = AIV_SOURCE_CONSTANT;
        return aiv_read_exact(spec->data, key, &spec->a, error);
    }
    if (strcmp(key, "values") == 0 || strcmp(key, "bits") == 0) {
        const aiv_source source = strcmp(key, "bits") == 0 ? AIV_SOURCE_BITS : AIV_SOURCE_VALUES;
        return aiv_read_listed(spec, source, spec->data, error);
    }
    return read_distribution(spec, key, error);
}

static bool find_source(aiv_case *c, const aiv_node *map, aiv_tensor_spec *spec, aiv_error *error) {
    const char *found = NULL;
    for (const char *const *key = aiv_source_keys; *key != NULL; ++key) {
        const aiv_node *data = aiv_node_get(map, *key);
        if (data != NULL && found != NULL) {
            return aiv_fail(error, data->at, "a tensor has one source, but this has %s and %s",
                            found, *key);
        }
        if (data != NULL) {
            found = *key;
            spec->data = data;
        }
    }
    return found == NULL || read_source(c, spec, found, error);
}

static bool read_planted(const aiv_case *c, const aiv_node *node, aiv_tensor_spec *spec,
                         aiv_error *error) {
    spec->planted_count = aiv_item_count(node);
    long double *values = AIV_NEW(c->arena, long double, spec->planted_count);
    spec->planted = values;
    for (size_t i = 0; i < spec->planted_count; ++i) {
        if (!aiv_read_exact(aiv_item_at(node, i), "a planted value", &values[i], error)) {
            return false;
        }
    }
    return true;
}

static bool read_tensor(aiv_case *c, const aiv_node *map, const char *const *keys,
                        aiv_tensor_spec *spec, aiv_error *error) {
    if (map->kind != AIV_NODE_MAP) {
        return aiv_fail_wanted(error, map, "a tensor",
                               "a mapping such as {file: x.npy} or {values: [1, 2]}");
    }
    const aiv_node *shape = aiv_node_get(map, "shape");
    const aiv_node *ori_shape = aiv_node_get(map, "ori_shape");
    spec->ori_shape.present = ori_shape != NULL;
    bool verify = true;
    spec->hint.has_shape = shape != NULL;
    const bool read =
        aiv_check_keys(map, "a tensor", AIV_NAMES(keys), error) &&
        read_dtype(aiv_node_get(map, "dtype"), &spec->hint, error) &&
        (shape == NULL || aiv_read_shape(shape, &spec->hint.tensor, error)) &&
        aiv_read_text(aiv_node_get(map, "format"), "format", &spec->format, error) &&
        aiv_read_text(aiv_node_get(map, "in_place"), "in_place", &spec->in_place, error) &&
        (ori_shape == NULL || aiv_read_shape(ori_shape, &spec->ori_shape, error)) &&
        aiv_read_text(aiv_node_get(map, "ori_format"), "ori_format", &spec->ori_format, error) &&
        find_source(c, map, spec, error) &&
        read_planted(c, aiv_node_get(map, "plant"), spec, error) &&
        aiv_read_bool(aiv_node_get(map, "specials"), "specials", &spec->specials, error) &&
        aiv_read_rule(map, &spec->has_rule, &spec->rule, error) &&
        aiv_read_bool(aiv_node_get(map, "verify"), "verify", &verify, error);
    spec->unjudged = !verify;
    return read && (verify || spec->source == AIV_SOURCE_NONE ||
                    aiv_fail(error, map->at, "an output with `verify: false` takes no values"));
}

/* One tensor, or a list of them. `start` has the name, the position and the place. */
static bool read_entry(aiv_case *c, const aiv_node *entry, const char *const *keys,
                       aiv_tensor_spec start, aiv_tensor_specs *specs, aiv_error *error) {
    const bool is_list = aiv_is_tensor_list(entry);
    for (size_t i = 0; i < (is_list ? entry->count : 1); ++i) {
        aiv_tensor_spec *spec = &specs->items[specs->count++];
        *spec = start;
        spec->member = is_list ? (int32_t)i : -1;
        spec->at = is_list ? entry->items[i]->at : start.at;
        if (!read_tensor(c, is_list ? entry->items[i] : entry, keys, spec, error)) {
            return false;
        }
    }
    return true;
}

/* A map by name, or a list by position. Null entries are left out. */
static bool read_all(aiv_case *c, const char *key, const char *const *keys, aiv_tensor_specs *specs,
                     aiv_error *error) {
    const aiv_node *all = aiv_node_get(c->tree, key);
    if (all == NULL) {
        return true;
    }
    if (all->kind == AIV_NODE_SCALAR) {
        return aiv_fail_wanted(error, all, key, "a mapping from names to tensors");
    }
    size_t count = 0;
    for (size_t i = 0; i < all->count; ++i) {
        count += aiv_is_tensor_list(all->items[i]) ? all->items[i]->count : 1;
    }
    if (count > MOST_TENSORS) {
        return aiv_fail(error, all->at, "`%s` has %zu tensors, and the limit is %d", key, count,
                        MOST_TENSORS);
    }
    specs->items = AIV_NEW(c->arena, aiv_tensor_spec, count);
    const bool named = all->kind == AIV_NODE_MAP;
    for (size_t i = 0; i < all->count; ++i) {
        const aiv_tensor_spec start = {.name = named ? all->keys[i]->text : NULL,
                                       .at = named ? all->keys[i]->at : all->items[i]->at,
                                       .param = (int32_t)i};
        if (!aiv_node_is_null(all->items[i]) &&
            !read_entry(c, all->items[i], keys, start, specs, error)) {
            return false;
        }
    }
    return true;
}

bool aiv_case_read_tensors(aiv_case *c, aiv_error *error) {
    static const char *const input_keys[] = {TENSOR_KEYS, NULL};
    static const char *const output_keys[] = {"shape",     "dtype",      "format", "in_place",
                                              "ori_shape", "ori_format", NULL};
    static const char *const expected_keys[] = {TENSOR_KEYS, AIV_RULE_KEYS, "verify", NULL};
    return read_all(c, "inputs", input_keys, &c->inputs, error) &&
           read_all(c, "outputs", output_keys, &c->outputs, error) &&
           read_all(c, "expect", expected_keys, &c->expected, error);
}
