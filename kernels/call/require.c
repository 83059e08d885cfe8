#include "kernels/call/require.h"

aiv_status aiv_require_shape(aiv_call *call, int32_t input, const aiv_tensor *model,
                             const char *model_name) {
    if (aiv_same_shape(&call->inputs[input], model)) {
        return AIV_OK;
    }
    return aiv_refuse(call, "%s has shape %s, but must have the shape of %s, %s",
                      call->op->inputs[input].name, aiv_shape_of(&call->inputs[input]).text,
                      model_name, aiv_shape_of(model).text);
}

aiv_status aiv_require_int32s(aiv_call *call, int32_t attr, int32_t least) {
    for (int64_t i = 0; i < call->attrs[attr].count; i++) {
        const double number = call->attrs[attr].numbers[i];
        if (number < least || number > INT32_MAX) {
            return aiv_refuse(call, "%s holds %.0f; it must be from %d to %d",
                              call->op->attrs[attr].name, number, least, INT32_MAX);
        }
    }
    return AIV_OK;
}
