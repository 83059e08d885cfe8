/* Device profiles in YAML: whole, or `base:` a built-in device and the numbers that differ. */
#ifndef AIV_CASE_DEVICE_H
#define AIV_CASE_DEVICE_H

#include "host/yaml/node.h"
#include "vector_isa/device/profile.h"

/* Whether a file's top-level map is a profile, and not cases. */
bool aiv_is_device_profile(const aiv_node *root);

/* A built-in device, in any letter case. NULL, and an error at `at`, if there is none. */
const aiv_device *aiv_device_named(const char *name, aiv_location at, aiv_error *error);

bool aiv_device_read(const char *path, aiv_device *device, aiv_error *error);

#endif
