// OP_ADD and REGISTER_OP_AICORE_CONFIG. Their code runs when the type is first asked for.
#pragma once

#include "register/op_def.h"

namespace aivsim::host {

bool AddDefinition(const char *type, const char *file, ops::OpDef (*create)(const char *type));
bool AddChip(const char *type, const char *chip, ops::OpAICoreConfig (*create)());

} // namespace aivsim::host

#define OP_ADD(type, ...)                                                                       \
    [[maybe_unused]] static const bool AIVSIM_HOST_UNIQUE_NAME = ::aivsim::host::AddDefinition( \
        #type, __FILE__,                                                                        \
        [](const char *aivsim_name) -> ::ops::OpDef { return type(aivsim_name); })

#define REGISTER_OP_AICORE_CONFIG(type, chip, ...)               \
    [[maybe_unused]] static const bool AIVSIM_HOST_UNIQUE_NAME = \
        ::aivsim::host::AddChip(#type, #chip, __VA_ARGS__)
