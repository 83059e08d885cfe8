#include "kernels/call/attrs.h"

#include "kernels/call/lists.h"

#include <math.h>

static const char *expected_of(aiv_attr_kind kind) {
    static const char *const expected[] = {
        [AIV_ATTR_FLOAT] = "one number",
        [AIV_ATTR_INT] = "one whole number",
        [AIV_ATTR_BOOL] = "true or false",
        [AIV_ATTR_CHOICE] = "a name",
        [AIV_ATTR_FLOATS] = "a number or a list of numbers",
        [AIV_ATTR_INTS] = "a whole number or a list of them",
    };
    return expected[kind];
}

static bool number_suits(aiv_attr_kind kind, double number) {
    switch (kind) {
    case AIV_ATTR_INT:
    case AIV_ATTR_INTS:
        return fabs(number) <= 0x1p53 && number == floor(number);
    case AIV_ATTR_BOOL:
        return number == 0 || number == 1;
    default:
        return true;
    }
}

static aiv_status resolve_word(aiv_call *call, const aiv_attr_spec *spec, aiv_attr *attr) {
    if (spec->choices == NULL) {
        /* A choice without a list takes any word, which the operator's `infer` then reads. */
        return spec->kind == AIV_ATTR_CHOICE
                   ? AIV_OK
                   : aiv_refuse(call, "attribute %s must be %s, not '%s'", spec->name,
                                expected_of(spec->kind), attr->word);
    }
    attr->choice = AIV_FIND(spec->choices, attr->word);
    if (attr->choice < 0) {
        return aiv_refuse(call, "attribute %s cannot be '%s'; %s", spec->name, attr->word,
                          aiv_names_advice(AIV_NAMES(spec->choices), attr->word).text);
    }
    return AIV_OK;
}

static aiv_status resolve_numbers(aiv_call *call, const aiv_attr_spec *spec, aiv_attr *attr) {
    if (spec->kind == AIV_ATTR_CHOICE) {
        return aiv_refuse(call, "attribute %s must be a name, not a number: %s", spec->name,
                          aiv_names_listed(AIV_NAMES(spec->choices)).text);
    }
    if (attr->count > 1 && spec->kind != AIV_ATTR_FLOATS && spec->kind != AIV_ATTR_INTS) {
        return aiv_refuse(call, "attribute %s must be %s, not a list", spec->name,
                          expected_of(spec->kind));
    }
    for (int64_t i = 0; i < attr->count; i++) {
        if (!number_suits(spec->kind, attr->numbers[i])) {
            return aiv_refuse(call, "attribute %s must be %s, not %g", spec->name,
                              expected_of(spec->kind), attr->numbers[i]);
        }
    }
    attr->number = attr->numbers[0];
    return AIV_OK;
}

static aiv_status resolve(aiv_call *call, const aiv_attr_spec *spec, aiv_attr *attr) {
    attr->choice = -1;
    attr->number = 0;
    if (attr->word == NULL && attr->count <= 0) {
        if (spec->need == AIV_ATTR_REQUIRED) {
            return aiv_refuse(call, "%s needs the attribute %s", call->op->name, spec->name);
        }
        if (spec->need == AIV_ATTR_OPTIONAL) {
            return AIV_OK;
        }
        attr->word = spec->default_word;
        attr->numbers = &spec->default_number;
        attr->count = spec->default_word == NULL ? 1 : 0;
    }
    return attr->word != NULL ? resolve_word(call, spec, attr) : resolve_numbers(call, spec, attr);
}

aiv_status aiv_resolve_attrs(aiv_call *call) {
    aiv_status status = AIV_OK;
    for (int32_t i = 0; status == AIV_OK && i < AIV_LENGTH(call->op->attrs); i++) {
        status = resolve(call, &call->op->attrs[i], &call->attrs[i]);
    }
    return status;
}
