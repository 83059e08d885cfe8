#include "host/toolchain/layout.h"

#include "host/toolchain/collections.h"

#include <string.h>

enum { MOST_FIELDS = 16384, MOST_DEPTH = 32 };

typedef ARRAY_OF(toolchain_field) field_list;

static Dwarf_Word number_of(Dwarf_Die *die, unsigned name, Dwarf_Word otherwise) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    return dwarf_formudata(dwarf_attr(die, name, &attribute), &value) == 0 ? value : otherwise;
}

bool layout_type_of(Dwarf_Die *die, Dwarf_Die *type) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) != NULL &&
           dwarf_peel_type(type, type) == 0;
}

static size_t size_of(Dwarf_Die *type) {
    Dwarf_Word size = 0;
    return dwarf_aggregate_size(type, &size) == 0 ? size : 0;
}

bool layout_is_struct(Dwarf_Die *type) {
    const int tag = dwarf_tag(type);
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

static bool is_named(Dwarf_Die *type, const char *name) {
    return dwarf_diename(type) != NULL && strcmp(dwarf_diename(type), name) == 0;
}

/* half and bfloat16_t are classes. */
static bool has_members(Dwarf_Die *type) {
    return layout_is_struct(type) && !is_named(type, "Float16<10>") &&
           !is_named(type, "Float16<7>");
}

static toolchain_field_kind kind_of(Dwarf_Die type) {
    if (layout_is_struct(&type)) {
        return is_named(&type, "Float16<7>") ? TOOLCHAIN_FIELD_BFLOAT : TOOLCHAIN_FIELD_HALF;
    }
    if (dwarf_tag(&type) == DW_TAG_pointer_type || dwarf_tag(&type) == DW_TAG_reference_type) {
        return TOOLCHAIN_FIELD_POINTER;
    }
    if (dwarf_tag(&type) == DW_TAG_enumeration_type) {
        (void)layout_type_of(&type, &type);
    }
    switch (number_of(&type, DW_AT_encoding, DW_ATE_unsigned)) {
    case DW_ATE_boolean:
        return TOOLCHAIN_FIELD_BOOL;
    case DW_ATE_float:
        return TOOLCHAIN_FIELD_FLOAT;
    case DW_ATE_signed:
    case DW_ATE_signed_char:
        return TOOLCHAIN_FIELD_SIGNED;
    default:
        return TOOLCHAIN_FIELD_UNSIGNED;
    }
}

static void add_members(aiv_arena *arena, field_list *fields, Dwarf_Die *type, const char *prefix,
                        size_t offset, int32_t depth);

static void add_value(aiv_arena *arena, field_list *fields, Dwarf_Die type, const char *name,
                      size_t offset, int32_t depth) {
    const size_t whole = size_of(&type);
    const bool is_array = dwarf_tag(&type) == DW_TAG_array_type;
    while (dwarf_tag(&type) == DW_TAG_array_type && layout_type_of(&type, &type)) {
    }
    const size_t size = size_of(&type);
    if (size == 0 || whole == 0) {
        return;
    }
    if (!has_members(&type)) {
        ARRAY_ADD(
            arena, fields,
            (toolchain_field){name, kind_of(type), offset, size, is_array ? whole / size : 0});
        return;
    }
    for (size_t i = 0; i < whole / size && i < MOST_FIELDS && fields->count < MOST_FIELDS; i++) {
        add_members(arena, fields, &type,
                    aiv_arena_printf(arena, is_array ? "%s[%zu]." : "%s.", name, i),
                    offset + i * size, depth + 1);
    }
}

/* Bit fields and static members are left out. */
static void add_members(aiv_arena *arena, field_list *fields, Dwarf_Die *type, const char *prefix,
                        size_t offset, int32_t depth) {
    Dwarf_Die member;
    for (int end = depth < MOST_DEPTH ? dwarf_child(type, &member) : 1; end == 0;
         end = dwarf_siblingof(&member, &member)) {
        const int tag = dwarf_tag(&member);
        const char *name = dwarf_diename(&member);
        Dwarf_Die inner;
        if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
            !layout_type_of(&member, &inner) || dwarf_hasattr(&member, DW_AT_declaration) ||
            dwarf_hasattr(&member, DW_AT_bit_size)) {
            continue;
        }
        const size_t at = offset + number_of(&member, DW_AT_data_member_location, 0);
        if (name == NULL) {
            add_members(arena, fields, &inner, prefix, at, depth + 1);
        } else {
            add_value(arena, fields, inner, aiv_arena_printf(arena, "%s%s", prefix, name), at,
                      depth);
        }
    }
}

toolchain_struct layout_of(aiv_arena *arena, Dwarf_Die *type) {
    const char *name = dwarf_diename(type) != NULL ? dwarf_diename(type) : "(unnamed)";
    field_list fields = {0};
    if (has_members(type)) {
        add_members(arena, &fields, type, "", 0, 0);
    } else {
        add_value(arena, &fields, *type, "", 0, 0);
    }
    return (toolchain_struct){aiv_arena_copy(arena, name, strlen(name)), size_of(type),
                              fields.items, fields.count};
}
