/* The part of the acl runtime with which a program launches its own kernels. Every call has ended
 * when it returns, so streams and events order nothing. */
#ifndef AIVSIM_ASCENDC_ACL_H
#define AIVSIM_ASCENDC_ACL_H

#include "aivsim/api.h"

#include <stddef.h>
#include <stdint.h>

typedef int aclError;
typedef uint16_t aclFloat16;
typedef void *aclrtContext;
typedef void *aclrtStream;
typedef void *aclrtEvent;

#define ACL_SUCCESS 0
#define ACL_ERROR_NONE 0
#define ACL_ERROR_INVALID_PARAM 100000
#define ACL_ERROR_REPEAT_INITIALIZE 100002
#define ACL_ERROR_RT_INVALID_DEVICEID 107001
#define ACL_ERROR_BAD_ALLOC 200000
#define ACL_ERROR_RT_VECTOR_CORE_EXCEPTION 507035

#define ACL_EVENT_SYNC 1U
#define ACL_EVENT_TIME_LINE 8U

typedef enum aclrtMemcpyKind {
    ACL_MEMCPY_HOST_TO_HOST,
    ACL_MEMCPY_HOST_TO_DEVICE,
    ACL_MEMCPY_DEVICE_TO_HOST,
    ACL_MEMCPY_DEVICE_TO_DEVICE,
    ACL_MEMCPY_DEFAULT
} aclrtMemcpyKind;

typedef enum aclrtMemMallocPolicy {
    ACL_MEM_MALLOC_HUGE_FIRST,
    ACL_MEM_MALLOC_HUGE_ONLY,
    ACL_MEM_MALLOC_NORMAL_ONLY
} aclrtMemMallocPolicy;

typedef enum aclrtLastErrLevel { ACL_RT_THREAD_LEVEL } aclrtLastErrLevel;
typedef enum aclrtRunMode { ACL_DEVICE, ACL_HOST } aclrtRunMode;

typedef enum aclrtDevAttr {
    ACL_DEV_ATTR_AICORE_CORE_NUM = 101,
    ACL_DEV_ATTR_CUBE_CORE_NUM = 102,
    ACL_DEV_ATTR_VECTOR_CORE_NUM = 201
} aclrtDevAttr;

AIV_API aclError aclInit(const char *config_path);
AIV_API aclError aclFinalize(void);
AIV_API aclError aclrtSetDevice(int32_t device);
AIV_API aclError aclrtResetDevice(int32_t device);
AIV_API aclError aclrtGetDevice(int32_t *device);
AIV_API aclError aclrtGetDeviceCount(uint32_t *count);
AIV_API aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t *value);
AIV_API aclError aclrtGetRunMode(aclrtRunMode *mode);
AIV_API const char *aclrtGetSocName(void);

AIV_API aclError aclrtCreateContext(aclrtContext *context, int32_t device);
AIV_API aclError aclrtSetCurrentContext(aclrtContext context);
AIV_API aclError aclrtDestroyContext(aclrtContext context);
AIV_API aclError aclrtCreateStream(aclrtStream *stream);
AIV_API aclError aclrtDestroyStream(aclrtStream stream);
AIV_API aclError aclrtSynchronizeStream(aclrtStream stream);
AIV_API aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t milliseconds);
AIV_API aclError aclrtSynchronizeDevice(void);

AIV_API aclError aclrtCreateEvent(aclrtEvent *event);
AIV_API aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flags);
AIV_API aclError aclrtDestroyEvent(aclrtEvent event);
AIV_API aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream);
AIV_API aclError aclrtSynchronizeEvent(aclrtEvent event);
AIV_API aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event);
/* The estimated time of the launches between the two records. */
AIV_API aclError aclrtEventElapsedTime(float *milliseconds, aclrtEvent start, aclrtEvent end);

AIV_API aclError aclrtMalloc(void **memory, size_t bytes, aclrtMemMallocPolicy policy);
AIV_API aclError aclrtFree(void *memory);
AIV_API aclError aclrtMallocHost(void **memory, size_t bytes);
AIV_API aclError aclrtFreeHost(void *memory);
AIV_API aclError aclrtMemcpy(void *to, size_t room, const void *from, size_t bytes,
                             aclrtMemcpyKind kind);
AIV_API aclError aclrtMemcpyAsync(void *to, size_t room, const void *from, size_t bytes,
                                  aclrtMemcpyKind kind, aclrtStream stream);
AIV_API aclError aclrtMemset(void *to, size_t room, int32_t byte, size_t bytes);
AIV_API aclError aclrtMemsetAsync(void *to, size_t room, int32_t byte, size_t bytes,
                                  aclrtStream stream);

/* Each gives the newest error once. */
AIV_API aclError aclrtGetLastError(aclrtLastErrLevel level);
AIV_API const char *aclGetRecentErrMsg(void);

AIV_API float aclFloat16ToFloat(aclFloat16 value);
AIV_API aclFloat16 aclFloatToFloat16(float value);

#endif
