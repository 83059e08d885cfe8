// Dtypes, formats and the marks for unknown sizes.
#pragma once

#include "c_types.h"

#include <cstdint>
#include <string>
#include <vector>

#define VAR_UNUSED __attribute__((unused))

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;

#define AIVSIM_HOST_ENTRY(name, number, bits) DT_##name = (number),
enum DataType { AIVSIM_HOST_DTYPES(AIVSIM_HOST_ENTRY) kAivsimDtype = 0 }; // for whole programs
#undef AIVSIM_HOST_ENTRY

// Above its low byte, a format may carry a sub-format (16 bits) and a code for C0 (4 bits).
#define AIVSIM_HOST_ENTRY(name, number) FORMAT_##name = (number),
enum Format { AIVSIM_HOST_FORMATS(AIVSIM_HOST_ENTRY) kAivsimFormat = 0 };
#undef AIVSIM_HOST_ENTRY

constexpr int64_t UNKNOWN_DIM = -1;
constexpr int64_t UNKNOWN_DIM_NUM = -2;
constexpr int64_t SHAPE_RANGE_LOWER_LIMIT = 0;
extern const std::vector<int64_t> UNKNOWN_SHAPE;
extern const std::vector<int64_t> UNKNOWN_RANK;

constexpr int32_t kDataTypeSizeBitOffset = 1000;
constexpr uint32_t kBitNumOfOneByte = 8;

// In bytes. A dtype below one byte gives kDataTypeSizeBitOffset plus its bits; one with no size,
// -1.
int GetSizeByDataType(DataType dtype);
int64_t GetSizeInBytes(int64_t count, DataType dtype);
const char *GetFormatName(Format format);

constexpr int32_t GetPrimaryFormat(int32_t format) {
    return format & 0xff;
}

constexpr int32_t GetSubFormat(int32_t format) {
    return format >> 8 & 0xffff;
}

constexpr int32_t GetC0Format(int32_t format) {
    return format >> 24 & 0xf;
}

constexpr bool HasSubFormat(int32_t format) {
    return GetSubFormat(format) != 0;
}

constexpr bool HasC0Format(int32_t format) {
    return GetC0Format(format) != 0;
}

constexpr int64_t GetC0Value(int32_t format) {
    return HasC0Format(format) ? int64_t{1} << (GetC0Format(format) - 1) : -1;
}

constexpr int32_t GetFormatFromSub(int32_t primary, int32_t sub) {
    return GetPrimaryFormat(primary) | (sub & 0xffff) << 8;
}

} // namespace ge
