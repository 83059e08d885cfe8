// The SDK's log.
#pragma once

#include "base/err_msg.h"

#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3

enum { OP = 63 }; // the module of operators

extern "C" {
int32_t CheckLogLevel(int32_t module, int32_t level); // 1 if lines of this level are kept
void DlogRecord(int32_t module, int32_t level, const char *format, ...);
}

#define dlog_debug(module, ...) ::aivsim::host::Log(DLOG_DEBUG, __FILE__, __LINE__, __VA_ARGS__)
#define dlog_info(module, ...) ::aivsim::host::Log(DLOG_INFO, __FILE__, __LINE__, __VA_ARGS__)
#define dlog_warn(module, ...) ::aivsim::host::Log(DLOG_WARN, __FILE__, __LINE__, __VA_ARGS__)
#define dlog_error(module, ...) ::aivsim::host::Log(DLOG_ERROR, __FILE__, __LINE__, __VA_ARGS__)
