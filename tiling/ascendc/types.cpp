#include "tiling/ascendc/types.h"

#include "graph/utils/type_utils.h"

#include <cstring>

namespace aivsim::host {
namespace {

struct Spelling {
    ge::DataType dtype;
    const char *in_cases, *in_kernels;
};

constexpr Spelling kSpellings[] = {
    {ge::DT_FLOAT, "float32", "float"},
    {ge::DT_FLOAT16, "float16", "half"},
    {ge::DT_BF16, "bfloat16", "bfloat16_t"},
    {ge::DT_DOUBLE, "float64", "double"},
    {ge::DT_BOOL, "bool", "bool"},
    {ge::DT_INT4, "int4", "int4b_t"},
    {ge::DT_INT8, "int8", "int8_t"},
    {ge::DT_INT16, "int16", "int16_t"},
    {ge::DT_INT32, "int32", "int32_t"},
    {ge::DT_INT64, "int64", "int64_t"},
    {ge::DT_UINT1, "uint1", "uint8_t"},
    {ge::DT_UINT8, "uint8", "uint8_t"},
    {ge::DT_UINT16, "uint16", "uint16_t"},
    {ge::DT_UINT32, "uint32", "uint32_t"},
    {ge::DT_UINT64, "uint64", "uint64_t"},
    {ge::DT_COMPLEX32, "complex32", "complex32"},
    {ge::DT_COMPLEX64, "complex64", "complex64"},
    {ge::DT_COMPLEX128, "complex128", nullptr},
    {ge::DT_HIFLOAT8, "hifloat8", "hifloat8_t"},
    {ge::DT_FLOAT8_E5M2, "float8_e5m2", "fp8_e5m2_t"},
    {ge::DT_FLOAT8_E4M3FN, "float8_e4m3fn", "fp8_e4m3fn_t"},
    {ge::DT_FLOAT8_E8M0, "float8_e8m0", "fp8_e8m0_t"},
    {ge::DT_FLOAT4_E2M1, "float4_e2m1", "fp4x2_e2m1_t"},
    {ge::DT_FLOAT4_E1M2, "float4_e1m2", "fp4x2_e1m2_t"},
};

// A dtype that case files lack goes by the SDK's name.
constexpr host_dtype Describe(int32_t code, const char *name, uint32_t bits) {
    for (const Spelling &spelling : kSpellings) {
        if (spelling.dtype == code) {
            return {code, name, spelling.in_cases, spelling.in_kernels, bits};
        }
    }
    return {code, name, name, nullptr, bits};
}

#define DTYPE(name, number, bits) Describe(number, "DT_" #name, bits),
constexpr host_dtype kDtypes[] = {AIVSIM_HOST_DTYPES(DTYPE)};

#define FORMAT(name, number) {#name, number},
constexpr struct {
    const char *name;
    int32_t code;
} kFormats[] = {AIVSIM_HOST_FORMATS(FORMAT)};

const host_dtype *FindDtype(ge::DataType dtype) {
    for (const host_dtype &entry : kDtypes) {
        if (entry.code == dtype) {
            return &entry;
        }
    }
    return nullptr;
}

uint32_t BitsOf(ge::DataType dtype) {
    const host_dtype *entry = FindDtype(dtype);
    return entry != nullptr ? entry->bits : 0;
}

} // namespace

const host_dtype *DtypeAt(size_t index) {
    return index < std::size(kDtypes) ? &kDtypes[index] : nullptr;
}

const char *FormatName(int32_t format) {
    for (const auto &entry : kFormats) {
        if (entry.code == format) {
            return entry.name;
        }
    }
    return nullptr;
}

int32_t FormatCode(const char *name) {
    for (const auto &entry : kFormats) {
        if (strcmp(entry.name, name) == 0) {
            return entry.code;
        }
    }
    return -1;
}

} // namespace aivsim::host

namespace ge {

using namespace aivsim::host;

// Users' static objects may read these, so they are made first.
__attribute__((init_priority(101))) const std::vector<int64_t> UNKNOWN_SHAPE = {UNKNOWN_DIM};
__attribute__((init_priority(101))) const std::vector<int64_t> UNKNOWN_RANK = {UNKNOWN_DIM_NUM};

int GetSizeByDataType(DataType dtype) {
    int bits = static_cast<int>(BitsOf(dtype));
    if (bits == 0) {
        return -1;
    }
    return bits < 8 ? kDataTypeSizeBitOffset + bits : bits / 8;
}

int64_t GetSizeInBytes(int64_t count, DataType dtype) {
    int64_t bits = 0;
    if (count < 0 || BitsOf(dtype) == 0 || __builtin_mul_overflow(count, BitsOf(dtype), &bits)) {
        return -1;
    }
    return bits / 8 + (bits % 8 != 0 ? 1 : 0);
}

const char *GetFormatName(Format format) {
    const char *name = FormatName(GetPrimaryFormat(format));
    return name != nullptr ? name : "RESERVED";
}

std::string TypeUtils::DataTypeToSerialString(DataType dtype) {
    if (dtype == DT_BF16) {
        return "DT_BFLOAT16"; // the one name that differs from its enumerator
    }
    const host_dtype *entry = FindDtype(dtype);
    return entry != nullptr ? entry->name : "UNDEFINED";
}

DataType TypeUtils::SerialStringToDataType(const std::string &name) {
    for (const host_dtype &entry : kDtypes) {
        auto dtype = static_cast<DataType>(entry.code);
        if (name == DataTypeToSerialString(dtype)) {
            return dtype;
        }
    }
    return DT_UNDEFINED;
}

std::string TypeUtils::FormatToSerialString(Format format) {
    return GetFormatName(format);
}

Format TypeUtils::SerialStringToFormat(const std::string &name) {
    int32_t code = FormatCode(name.c_str());
    return code < 0 ? FORMAT_RESERVED : static_cast<Format>(code);
}

Format TypeUtils::DataFormatToFormat(const std::string &name) {
    return SerialStringToFormat(name);
}

AscendString TypeUtils::DataTypeToAscendString(DataType dtype) {
    return DataTypeToSerialString(dtype).c_str();
}

AscendString TypeUtils::FormatToAscendString(Format format) {
    return GetFormatName(format);
}

bool TypeUtils::GetDataTypeLength(DataType dtype, uint32_t &length) {
    int size = GetSizeByDataType(dtype);
    if (size > 0) {
        length = static_cast<uint32_t>(size);
    }
    return size > 0;
}

} // namespace ge
