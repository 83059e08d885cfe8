#include "host/case/read.h"
#include "host/yaml/fields.h"

#include <string.h>

/* The tiling data of Ascend C may hold floats and uint64 too. */
static bool read_value(const aiv_case *c, const aiv_node *node, const char *field,
                       long double *value, aiv_error *error) {
    if (c->kernel.folder != NULL) {
        return aiv_read_exact(node, field, value, error);
    }
    int64_t whole = 0;
    const bool read = aiv_read_integer(node, field, INT64_MIN, INT64_MAX, &whole, error);
    *value = (long double)whole;
    return read;
}

static bool read_settings(aiv_case *c, const aiv_node *map, aiv_error *error) {
    op_setting *settings = AIV_NEW(c->arena, op_setting, map->count);
    c->settings = settings;
    for (size_t i = 0; i < map->count; ++i) {
        if (aiv_node_is_null(map->items[i])) {
            continue;
        }
        op_setting *setting = &settings[c->setting_count++];
        setting->field = map->keys[i]->text;
        if (!read_value(c, map->items[i], setting->field, &setting->value, error)) {
            return false;
        }
    }
    return true;
}

static bool read_expected_fields(aiv_case *c, const aiv_node *map, aiv_error *error) {
    aiv_expected_field *fields = AIV_NEW(c->arena, aiv_expected_field, map->count);
    c->expect_tiling = fields;
    for (size_t i = 0; i < map->count; ++i) {
        const aiv_node *value = map->items[i];
        if (aiv_node_is_null(value)) {
            continue;
        }
        aiv_expected_field *field = &fields[c->expect_tiling_count++];
        *field = (aiv_expected_field){.name = map->keys[i]->text, .at = map->keys[i]->at};
        if (!(strcmp(field->name, "variant") == 0
                  ? aiv_read_text(value, field->name, &field->word, error)
                  : read_value(c, value, field->name, &field->value, error))) {
            return false;
        }
    }
    return true;
}

static bool read_limit(const aiv_node *tiling, const char *key, int64_t *limit, aiv_error *error) {
    return aiv_read_integer(aiv_node_get(tiling, key), key, 1, INT64_MAX, limit, error);
}

bool aiv_case_read_tiling(aiv_case *c, aiv_error *error) {
    static const char *const keys[] = {"cores", "ub_bytes", "variant", "set", NULL};
    const aiv_node *tiling = aiv_node_get(c->tree, "tiling");
    const aiv_node *settings = aiv_node_get(tiling, "set");
    const aiv_node *expected = aiv_node_get(c->tree, "expect_tiling");
    return aiv_check_keys(tiling, "tiling", AIV_NAMES(keys), error) &&
           read_limit(tiling, "cores", &c->limits.cores, error) &&
           read_limit(tiling, "ub_bytes", &c->limits.ub_bytes, error) &&
           aiv_read_text(aiv_node_get(tiling, "variant"), "variant", &c->limits.variant, error) &&
           aiv_check_map(settings, "set", error) &&
           aiv_check_map(expected, "expect_tiling", error) &&
           (settings == NULL || read_settings(c, settings, error)) &&
           (expected == NULL || read_expected_fields(c, expected, error));
}
