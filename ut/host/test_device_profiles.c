#include "host/case/device.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

Test(device_profiles, equal_the_built_in_ones) {
    const aiv_device *builtin = NULL;
    for (size_t i = 0; (builtin = aiv_device_at(i)) != NULL; ++i) {
        char path[4096];
        (void)snprintf(path, sizeof path, "%s/devices/%s.yaml", UT_CONFIGS, builtin->name);
        aiv_device read;
        aiv_error error;
        cr_assert(aiv_device_read(path, &read, &error), "%s", error.message);
        cr_expect_str_eq(read.name, builtin->name);
        cr_expect_eq(read.arch, builtin->arch);
        const aiv_device_field *field = NULL;
        for (size_t k = 0; (field = aiv_device_field_at(k)) != NULL; ++k) {
            cr_expect_arr_eq((const char *)&read + field->offset,
                             (const char *)builtin + field->offset, sizeof(double),
                             "%s differs in %s", path, field->key);
        }
    }
}
