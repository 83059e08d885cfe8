// Names and sizes of dtypes and formats.
#pragma once

#include "graph/ascend_string.h"
#include "graph/types.h"

namespace ge {

struct TypeUtils {
    static std::string DataTypeToSerialString(DataType dtype);
    static std::string FormatToSerialString(Format format);
    static DataType SerialStringToDataType(const std::string &name);
    static Format SerialStringToFormat(const std::string &name);
    static Format DataFormatToFormat(const std::string &name);
    static AscendString DataTypeToAscendString(DataType dtype);
    static AscendString FormatToAscendString(Format format);
    static bool GetDataTypeLength(DataType dtype, uint32_t &length);
};

} // namespace ge
