/* The layout of a type, from debug information. */
#ifndef AIV_HOST_TOOLCHAIN_LAYOUT_H
#define AIV_HOST_TOOLCHAIN_LAYOUT_H

#include "host/toolchain/toolchain.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

/* Without typedefs and qualifiers. */
bool layout_type_of(Dwarf_Die *die, Dwarf_Die *type);
bool layout_is_struct(Dwarf_Die *type);
/* A number has one field, whose name is "". */
toolchain_struct layout_of(aiv_arena *arena, Dwarf_Die *type);

#endif
