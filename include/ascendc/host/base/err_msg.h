// Error reports. They join the log that aivsim shows when host code refuses a case.
#pragma once

#include <cstdint>
#include <vector>

namespace aivsim::host {

void Log(int level, const char *file, int line, const char *format, ...);
void ReportError(const char *file, int line, const char *format, ...);
void ReportCode(const char *file, int line, const char *code,
                const std::vector<const char *> &keys = {},
                const std::vector<const char *> &values = {});

} // namespace aivsim::host

#define REPORT_INNER_ERR_MSG(code, ...) ::aivsim::host::ReportError(__FILE__, __LINE__, __VA_ARGS__)
#define REPORT_PREDEFINED_ERR_MSG(...) ::aivsim::host::ReportCode(__FILE__, __LINE__, __VA_ARGS__)
// The SDK takes a wording for each code here. aivsim shows the code with its values instead.
#define REG_FORMAT_ERROR_MSG(text, length) static_assert(sizeof(text) + sizeof(length) > 0)
