#include "host/report/catalog.h"

#include "host/base/suggest.h"
#include "host/report/json/json.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/inspect.h"
#include "vector_isa/numerics/names.h"
#include "vector_isa/numerics/precision.h"

static void append(json_t *object, const char *key, json_t *item) {
    (void)json_array_append_new(json_object_get(object, key), item);
}

static json_t *names_of(aiv_names names) {
    json_t *list = json_array();
    for (int32_t i = 0; i < aiv_names_count(names); i++) {
        (void)json_array_append_new(list, json_string(aiv_names_at(names, i)));
    }
    return list;
}

static json_t *describe_input(const aiv_input_spec *input) {
    const uint32_t dtypes = input->dtypes != 0 ? input->dtypes : AIV_FLOATING;
    json_t *object =
        json_pack("{sssbs[]}", "name", input->name, "optional", input->optional, "dtypes");
    for (uint32_t dtype = 0; dtype < AIV_DTYPE_COUNT; dtype++) {
        if ((dtypes & AIV_DTYPE_BIT(dtype)) != 0) {
            append(object, "dtypes", json_string(aiv_dtype_name((aiv_dtype)dtype)));
        }
    }
    return object;
}

static json_t *default_of(const aiv_attr_spec *attr) {
    if (attr->default_word != NULL) {
        return json_string(attr->default_word);
    }
    if (attr->kind == AIV_ATTR_BOOL) {
        return json_boolean(attr->default_number != 0);
    }
    return attr->kind == AIV_ATTR_INT || attr->kind == AIV_ATTR_INTS
               ? json_integer((json_int_t)attr->default_number)
               : aiv_json_real(attr->default_number);
}

static json_t *describe_attr(const aiv_attr_spec *attr) {
    json_t *object = json_pack(
        "{sssssbso}", "name", attr->name, "kind", catalog_attr_kind(attr->kind), "required",
        attr->need == AIV_ATTR_REQUIRED, "choices", names_of(AIV_NAMES(attr->choices)));
    if (attr->need == AIV_ATTR_DEFAULTED) {
        put_value(object, "default", default_of(attr));
    }
    return object;
}

static json_t *describe_operator(const aiv_operator *op) {
    json_t *object = json_pack(
        "{ss so s[] so s[] s[] so so}", "name", op->name, "summary", aiv_json_text(op->summary),
        "inputs", "outputs", names_of(AIV_NAMES(op->outputs)), "attrs", "sites", "variants",
        names_of(AIV_NAMES(op->variants)), "plan_fields", names_of(AIV_NAMES(op->plan_fields)));
    for (int32_t i = 0; i < aiv_names_count(AIV_NAMES(op->inputs)); i++) {
        append(object, "inputs", describe_input(&op->inputs[i]));
    }
    for (int32_t i = 0; i < aiv_names_count(AIV_NAMES(op->attrs)); i++) {
        append(object, "attrs", describe_attr(&op->attrs[i]));
    }
    for (int32_t i = 0; i < aiv_names_count(AIV_NAMES(op->sites)); i++) {
        put_declared_site(put_entry(json_object_get(object, "sites")), &op->sites[i]);
    }
    return object;
}

static json_t *describe_device(const aiv_device *device) {
    json_t *modes = json_object();
    for (int math = 0; math < AIV_MATH_COUNT; math++) {
        const char *name = aiv_math_name((aiv_math)math);
        put_value(modes, name, json_array());
        for (int algo = 0; algo < AIV_ALGO_COUNT; algo++) {
            if (aiv_algo_exists(device->arch, (aiv_math)math, AIV_FLOAT32, (aiv_algo)algo)) {
                append(modes, name, json_string(aiv_algo_name((aiv_algo)algo)));
            }
        }
    }
    return json_pack("{sssisIsIso}", "name", device->name, "arch", (int)device->arch, "cores",
                     (json_int_t)device->cores, "ub_bytes", (json_int_t)device->ub_bytes, "modes",
                     modes);
}

json_t *catalog_as_json(void) {
    json_t *catalog = json_pack("{sis[]s[]s[]s[]}", "format", 1, "operators", "devices",
                                "error_models", "finding_kinds");
    for (size_t i = 0; aiv_operator_at(i) != NULL; i++) {
        append(catalog, "operators", describe_operator(aiv_operator_at(i)));
    }
    for (size_t i = 0; aiv_device_at(i) != NULL; i++) {
        append(catalog, "devices", describe_device(aiv_device_at(i)));
    }
    for (int model = 0; model < AIV_ERROR_MODEL_COUNT; model++) {
        append(catalog, "error_models", json_string(aiv_error_model_name((aiv_error_model)model)));
    }
    for (size_t i = 0; aiv_finding_kind_at(i) != NULL; i++) {
        append(catalog, "finding_kinds", json_string(aiv_finding_kind_at(i)));
    }
    return catalog;
}
