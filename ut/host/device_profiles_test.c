#include "host/case/device.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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

static int64_t select_scratch_of(const char *profile) {
    const int descriptor = memfd_create("profile", 0);
    cr_assert_gt(write(descriptor, profile, strlen(profile)), 0);
    char path[64];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    aiv_device device;
    aiv_error error;
    cr_assert(aiv_device_read(path, &device, &error), "%s", error.message);
    (void)close(descriptor);
    return device.select_scratch_at;
}

Test(device_profiles, selects_scratch_rises_with_ub_unless_it_is_given) {
    cr_expect_eq(select_scratch_of("{base: ascend950, ub_bytes: 524288}"), 524288);
    cr_expect_eq(select_scratch_of("{base: ascend910b, ub_bytes: 65536}"), 188416);
    cr_expect_eq(select_scratch_of("{base: ascend950, ub_bytes: 524288, select_scratch_at: 4096}"),
                 4096);
}
