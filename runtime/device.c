/* The one device, and its contexts, streams and events. */
#include "runtime/program.h"
#include "vector_isa/device/profile.h"

#include <stdlib.h>

/* Each context, stream and event is one of these. Only an event uses the time. */
typedef struct handle {
    double seconds;
} handle;

static aclError refuse(aclError error, const char *message) {
    return program_leave(program_set_error(program_enter(), error, message));
}

static aclError need(const void *pointer) {
    return pointer != NULL ? ACL_SUCCESS : refuse(ACL_ERROR_INVALID_PARAM, "an argument is null");
}

static aclError create(void **made) {
    static aiv_arena handles; /* kept to the end, so that destroying one twice does no harm */
    if (made != NULL) {
        (void)program_enter();
        *made = AIV_NEW(&handles, handle, 1);
        (void)program_leave(ACL_SUCCESS);
    }
    return need(made);
}

aclError aclInit(const char *config_path) {
    (void)config_path;
    (void)program_enter();
    return program_leave(ACL_SUCCESS);
}

aclError aclFinalize(void) {
    return ACL_SUCCESS;
}

aclError aclrtSetDevice(int32_t device) {
    return device == 0 ? ACL_SUCCESS
                       : refuse(ACL_ERROR_RT_INVALID_DEVICEID, "aivsim has only device 0");
}

aclError aclrtResetDevice(int32_t device) {
    return aclrtSetDevice(device);
}

aclError aclrtGetDevice(int32_t *device) {
    if (device != NULL) {
        *device = 0;
    }
    return need(device);
}

aclError aclrtGetDeviceCount(uint32_t *count) {
    if (count != NULL) {
        *count = 1;
    }
    return need(count);
}

aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t *value) {
    if (value == NULL || device != 0) {
        return value == NULL ? need(value) : aclrtSetDevice((int32_t)device);
    }
    const aiv_case *keys = &program_enter()->keys;
    const int64_t cores = keys->limits.cores > 0 ? keys->limits.cores : keys->device->cores;
    *value = attribute == ACL_DEV_ATTR_VECTOR_CORE_NUM ? cores : (cores + 1) / 2;
    return program_leave(ACL_SUCCESS);
}

aclError aclrtGetRunMode(aclrtRunMode *mode) {
    if (mode != NULL) {
        *mode = ACL_HOST;
    }
    return need(mode);
}

const char *aclrtGetSocName(void) {
    const aiv_arch arch = program_enter()->keys.device->arch;
    (void)program_leave(ACL_SUCCESS);
    return arch == AIV_ARCH_2201 ? "Ascend910B1" : "Ascend950PR_9589";
}

aclError aclrtCreateContext(aclrtContext *context, int32_t device) {
    return device == 0 ? create(context) : aclrtSetDevice(device);
}

aclError aclrtSetCurrentContext(aclrtContext context) {
    return need(context);
}

aclError aclrtDestroyContext(aclrtContext context) {
    return need(context);
}

aclError aclrtCreateStream(aclrtStream *stream) {
    return create(stream);
}

aclError aclrtDestroyStream(aclrtStream stream) {
    return need(stream);
}

/* Tells, once, of a kernel that did not reach its end. */
aclError aclrtSynchronizeDevice(void) {
    program *p = program_enter();
    const aclError error = p->kernel_error;
    p->kernel_error = ACL_SUCCESS;
    return program_leave(error);
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
    (void)stream;
    return aclrtSynchronizeDevice();
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t milliseconds) {
    (void)milliseconds;
    return aclrtSynchronizeStream(stream);
}

aclError aclrtCreateEvent(aclrtEvent *event) {
    return create(event);
}

aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flags) {
    (void)flags;
    return create(event);
}

aclError aclrtDestroyEvent(aclrtEvent event) {
    return need(event);
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
    (void)stream;
    if (event == NULL) {
        return need(event);
    }
    ((handle *)event)->seconds = program_enter()->seconds;
    return program_leave(ACL_SUCCESS);
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
    return event != NULL ? aclrtSynchronizeDevice() : need(event);
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
    (void)stream;
    return need(event);
}

aclError aclrtEventElapsedTime(float *milliseconds, aclrtEvent start, aclrtEvent end) {
    if (milliseconds == NULL || start == NULL || end == NULL) {
        return need(NULL);
    }
    *milliseconds = (float)(1000 * (((handle *)end)->seconds - ((handle *)start)->seconds));
    return ACL_SUCCESS;
}

aclError aclrtGetLastError(aclrtLastErrLevel level) {
    (void)level;
    program *p = program_enter();
    const aclError error = p->last_error;
    p->last_error = ACL_SUCCESS;
    return program_leave(error);
}

const char *aclGetRecentErrMsg(void) {
    program *p = program_enter();
    const char *message = p->has_message ? p->message : NULL;
    p->has_message = false;
    (void)program_leave(ACL_SUCCESS);
    return message;
}

float aclFloat16ToFloat(aclFloat16 value) {
    return (float)aiv_load(AIV_FLOAT16, &value, 0);
}

aclFloat16 aclFloatToFloat16(float value) {
    aclFloat16 bits = 0;
    aiv_store(AIV_FLOAT16, &bits, 0, value);
    return bits;
}
