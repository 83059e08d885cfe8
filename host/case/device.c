#include "host/case/device.h"

#include "aivsim/tiling.h"
#include "host/base/path.h"
#include "host/case/read.h"
#include "host/yaml/document.h"
#include "host/yaml/fields.h"

#include <stdio.h>
#include <string.h>

enum { MOST_DEVICES = 16 };

typedef struct profile_reader {
    aiv_arena *arena;
    aiv_device *device;
    const char **keys; /* the fields', then the header's */
    int32_t field_count;
    bool *given;
} profile_reader;

static const char *const header_keys[] = {"format", "name", "base", "arch", NULL};

bool aiv_is_device_profile(const aiv_node *root) {
    return (aiv_node_find(root, "base") >= 0 || aiv_node_find(root, "arch") >= 0) &&
           aiv_node_find(root, "op") < 0 && aiv_node_find(root, "kernel") < 0 &&
           aiv_node_find(root, "cases") < 0;
}

const aiv_device *aiv_device_named(const char *name, aiv_location at, aiv_error *error) {
    if (aiv_device_find(name) != NULL) {
        return aiv_device_find(name);
    }
    const char *names[MOST_DEVICES + 1] = {0};
    for (size_t i = 0; i < MOST_DEVICES && aiv_device_at(i) != NULL; ++i) {
        names[i] = aiv_device_at(i)->name;
    }
    aiv_error_unknown(error, at, "device", name, AIV_NAMES(names));
    return NULL;
}

static bool read_field(const aiv_node *node, const aiv_device_field *field, aiv_device *device,
                       aiv_error *error) {
    void *member = (char *)device + field->offset;
    return field->is_integer
               ? aiv_read_integer(node, field->key, (int64_t)field->least, (int64_t)field->greatest,
                                  member, error)
               : aiv_read_bounded(node, field->key, field->least, field->greatest, member, error);
}

static bool read_fields(const profile_reader *reader, const aiv_node *map, const char *prefix,
                        aiv_error *error) {
    for (size_t i = 0; i < map->count; ++i) {
        const aiv_node *value = map->items[i];
        const char *key = aiv_arena_printf(reader->arena, "%s%s", prefix, map->keys[i]->text);
        const int32_t index = aiv_names_find(AIV_NAMES(reader->keys), key);
        bool read = true;
        if (index < 0 && value->kind == AIV_NODE_MAP && strlen(key) < AIV_DEVICE_NAME_BYTES) {
            read = read_fields(reader, value, aiv_arena_printf(reader->arena, "%s.", key), error);
        } else if (index < 0) {
            read = aiv_fail_unknown(error, map->keys[i]->at, "key", key, AIV_NAMES(reader->keys));
        } else if (index < reader->field_count) {
            reader->given[index] = true;
            read = read_field(value, aiv_device_field_at((size_t)index), reader->device, error);
        }
        if (!read) {
            return false;
        }
    }
    return true;
}

static bool read_numbers(aiv_arena *arena, const aiv_node *root, aiv_device *device,
                         aiv_error *error) {
    size_t count = 0;
    while (aiv_device_field_at(count) != NULL) {
        ++count;
    }
    const size_t header_count = sizeof header_keys / sizeof *header_keys;
    const profile_reader reader = {arena, device,
                                   AIV_NEW(arena, const char *, count + header_count),
                                   (int32_t)count, AIV_NEW(arena, bool, count)};
    for (size_t i = 0; i < count + header_count; ++i) {
        reader.keys[i] = i < count ? aiv_device_field_at(i)->key : header_keys[i - count];
    }
    if (!read_fields(&reader, root, "", error)) {
        return false;
    }
    for (size_t i = 0; aiv_node_get(root, "base") == NULL && i < count; ++i) {
        if (!reader.given[i]) {
            return aiv_fail(error, root->at,
                            "the profile lacks %s; add it, or start from `base: %s`",
                            reader.keys[i], aiv_device_at(0)->name);
        }
    }
    return device->ub_bytes % AIV_BLOCK_BYTES == 0 ||
           aiv_fail_wanted(error, aiv_node_get(root, "ub_bytes"), "ub_bytes", "a multiple of 32");
}

static bool read_base(const aiv_node *root, aiv_device *device, aiv_error *error) {
    const aiv_node *base = aiv_node_get(root, "base");
    const aiv_node *arch = aiv_node_get(root, "arch");
    *device = (aiv_device){0};
    if (base != NULL) {
        const aiv_device *builtin = aiv_device_named(base->text, base->at, error);
        if (builtin == NULL) {
            return false;
        }
        *device = *builtin;
    }
    int64_t number = device->arch;
    if (!aiv_read_integer(arch, "arch", 0, INT64_MAX, &number, error)) {
        return false;
    }
    device->arch = (aiv_arch)number;
    return number == AIV_ARCH_2201 || number == AIV_ARCH_3510 ||
           aiv_fail(error, arch != NULL ? arch->at : root->at,
                    "a device profile needs `base`, or an `arch` of 2201 or 3510");
}

static bool read_profile(aiv_arena *arena, const char *path, aiv_device *device, aiv_error *error) {
    aiv_text text;
    if (!aiv_check_regular_file(path, error) || !aiv_text_read(arena, path, &text, error)) {
        return false;
    }
    const aiv_node *root = aiv_yaml_parse(arena, &text, error);
    const char *name = aiv_path_stem(arena, path);
    if (root == NULL || !aiv_check_map(root, "a device profile", error) ||
        !aiv_check_no_repeats(root, error) || !aiv_check_format(root, error) ||
        !read_base(root, device, error) ||
        !aiv_read_text(aiv_node_get(root, "name"), "name", &name, error)) {
        return false;
    }
    if ((size_t)snprintf(device->name, sizeof device->name, "%s", name) >= sizeof device->name) {
        return aiv_fail(error, root->at, "give the profile a `name` of at most %zu bytes",
                        sizeof device->name - 1);
    }
    const int64_t base_ub_bytes = device->ub_bytes;
    if (!read_numbers(arena, root, device, error)) {
        return false;
    }
    if (aiv_node_get(root, "select_scratch_at") == NULL) { /* it lies at the top of UB */
        device->select_scratch_at += aiv_greater(device->ub_bytes - base_ub_bytes, 0);
    }
    return true;
}

bool aiv_device_read(const char *path, aiv_device *device, aiv_error *error) {
    aiv_arena arena = {0};
    const bool read = read_profile(&arena, path, device, error);
    aiv_arena_clear(&arena);
    return read;
}
