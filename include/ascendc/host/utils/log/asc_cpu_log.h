// Ascend C's own log macros for host code.
#pragma once

#include "base/err_msg.h"

#define ASC_CPU_LOG_DEBUG(...) ::aivsim::host::Log(0, __FILE__, __LINE__, __VA_ARGS__)
#define ASC_CPU_LOG_INFO(...) ::aivsim::host::Log(1, __FILE__, __LINE__, __VA_ARGS__)
#define ASC_CPU_LOG_WARNING(...) ::aivsim::host::Log(2, __FILE__, __LINE__, __VA_ARGS__)
#define ASC_CPU_LOG_ERROR(...) ::aivsim::host::Log(3, __FILE__, __LINE__, __VA_ARGS__)
