// The parts of the host API that need no context.
#include "exe_graph/runtime/shape.h"
#include "graph/utils/type_utils.h"
#include "securec.h"

#include <criterion/criterion.h>

Test(host_shape, keeps_the_sdks_edge_cases) {
    gert::Shape shape;
    cr_assert(shape.IsScalar() && shape.GetShapeSize() == 1);
    shape.SetDim(2, 7);
    cr_assert(shape.GetDimNum() == 2 && shape.GetDim(2) == 7 && shape.GetDim(25) == INT64_MIN);
    cr_assert(shape == gert::Shape({0, 0}) && shape != gert::Shape({0, 0, 7}));
    cr_assert_eq(gert::Shape({INT64_MAX, 2}).GetShapeSize(), INT64_MIN);
    for (int i = 0; i < 30; i++) {
        shape.AppendDim(1);
    }
    cr_assert_eq(shape.GetDimNum(), 25);
}

Test(host_types, have_the_sdks_sizes_and_names) {
    cr_assert(ge::GetSizeByDataType(ge::DT_BF16) == 2 &&
              ge::GetSizeByDataType(ge::DT_INT4) == 1004);
    cr_assert(ge::GetSizeByDataType(ge::DT_STRING) == -1 &&
              ge::GetSizeInBytes(5, ge::DT_INT4) == 3);
    cr_assert(ge::TypeUtils::DataTypeToSerialString(ge::DT_BF16) == "DT_BFLOAT16");
    cr_assert_eq(ge::TypeUtils::SerialStringToDataType("DT_INT64"), 9);
    cr_assert(ge::TypeUtils::FormatToSerialString(ge::FORMAT_FRACTAL_NZ) == "FRACTAL_NZ");
    cr_assert_eq(ge::GetPrimaryFormat(ge::GetFormatFromSub(ge::FORMAT_FRACTAL_Z, 3)), 4);
}

Test(host_securec, what_does_not_fit_is_an_error_and_stays_in_bounds) {
    char text[8] = "abcdefg";
    cr_assert(memset_s(text, 2, 'x', 3) == ERANGE_AND_RESET && strcmp(text, "xxcdefg") == 0);
    cr_assert(memcpy_s(text, 2, "123", 3) == ERANGE_AND_RESET && text[1] == 0 && text[2] == 'c');
    cr_assert_eq(memcpy_s(text, 4, text + 1, 3), EOVERLAP_AND_RESET);
    cr_assert(strcpy_s(text, 5, "ab") == EOK && strncat_s(text, 5, "cdef", 2) == EOK);
    cr_assert_str_eq(text, "abcd");
    cr_assert(strcat_s(text, 5, "e") == ERANGE_AND_RESET && text[0] == 0);
    cr_assert(sprintf_s(text, 4, "%d", 123) == 3 && sprintf_s(text, 4, "%d", 1234) == -1);
    cr_assert(snprintf_s(text, 4, 2, "%d", 1234) == -1 && strcmp(text, "12") == 0);
}
