/* The layout of plain tiling structs, from the debug information of the host library. */
#include "host/toolchain/describe.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FIELDS = 16384, MOST_DEPTH = 32 };

typedef ARRAY_OF(toolchain_field) field_list;

/* A struct that the tiling may have filled. */
typedef struct known_struct {
    toolchain_struct layout;
    bool is_asked_for; /* as GetTilingData<T>, and not just named like tiling data */
} known_struct;

typedef struct struct_index {
    aiv_arena *arena;
    ARRAY_OF(known_struct) structs;
} struct_index;

static Dwarf_Word number_of(Dwarf_Die *die, unsigned name, Dwarf_Word otherwise) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    return dwarf_formudata(dwarf_attr(die, name, &attribute), &value) == 0 ? value : otherwise;
}

/* Without typedefs and qualifiers. */
static bool type_of(Dwarf_Die *die, Dwarf_Die *type) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) != NULL &&
           dwarf_peel_type(type, type) == 0;
}

static size_t size_of(Dwarf_Die *type) {
    Dwarf_Word size = 0;
    return dwarf_aggregate_size(type, &size) == 0 ? size : 0;
}

static bool is_struct(Dwarf_Die *type) {
    const int tag = dwarf_tag(type);
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

static toolchain_field_kind kind_of(Dwarf_Die type) {
    if (dwarf_tag(&type) == DW_TAG_enumeration_type) {
        (void)type_of(&type, &type);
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
    while (dwarf_tag(&type) == DW_TAG_array_type && type_of(&type, &type)) {
    }
    const size_t size = size_of(&type);
    if (size == 0 || whole == 0) {
        return;
    }
    if (!is_struct(&type)) {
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
        if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) || !type_of(&member, &inner) ||
            dwarf_hasattr(&member, DW_AT_declaration) || dwarf_hasattr(&member, DW_AT_bit_size)) {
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

static bool same_fields(const toolchain_struct *a, const toolchain_struct *b) {
    bool same = a->size == b->size && a->field_count == b->field_count;
    for (size_t i = 0; same && i < a->field_count; i++) {
        const toolchain_field *x = &a->fields[i];
        const toolchain_field *y = &b->fields[i];
        same = strcmp(x->name, y->name) == 0 && x->kind == y->kind && x->offset == y->offset &&
               x->size == y->size && x->count == y->count;
    }
    return same;
}

static void add_struct(struct_index *index, Dwarf_Die *type, bool is_asked_for) {
    const char *name = dwarf_diename(type) != NULL ? dwarf_diename(type) : "(unnamed)";
    field_list fields = {0};
    add_members(index->arena, &fields, type, "", 0, 0);
    const toolchain_struct layout = {aiv_arena_copy(index->arena, name, strlen(name)),
                                     size_of(type), fields.items, fields.count};
    for (size_t i = 0; i < index->structs.count; i++) {
        known_struct *known = &index->structs.items[i];
        if (strcmp(known->layout.name, name) == 0 && same_fields(&known->layout, &layout)) {
            known->is_asked_for |= is_asked_for;
            return;
        }
    }
    ARRAY_ADD(index->arena, &index->structs, (known_struct){layout, is_asked_for});
}

static void visit(struct_index *index, Dwarf_Die *parent, int32_t depth) {
    Dwarf_Die die;
    Dwarf_Die type;
    const bool is_getter = dwarf_tag(parent) == DW_TAG_subprogram;
    for (int end = depth < MOST_DEPTH ? dwarf_child(parent, &die) : 1; end == 0;
         end = dwarf_siblingof(&die, &die)) {
        const int tag = dwarf_tag(&die);
        const char *name = dwarf_diename(&die) != NULL ? dwarf_diename(&die) : "";
        if (is_getter && tag == DW_TAG_template_type_parameter && type_of(&die, &type) &&
            is_struct(&type)) {
            add_struct(index, &type, true);
        }
        if (is_struct(&die) && strstr(name, "Tiling") != NULL && strstr(name, "Data") != NULL) {
            add_struct(index, &die, false);
        }
        if ((tag == DW_TAG_namespace && strcmp(name, "std") != 0) || is_struct(&die) ||
            (tag == DW_TAG_subprogram && text_starts_with(name, "GetTilingData<"))) {
            visit(index, &die, depth + 1);
        }
    }
}

static struct_index *read_structs(aiv_arena *arena, const char *library) {
    struct_index *index = AIV_NEW(arena, struct_index, 1);
    index->arena = arena;
    const int file = open(library, O_RDONLY | O_CLOEXEC);
    Dwarf *dwarf = file >= 0 ? dwarf_begin(file, DWARF_C_READ) : NULL;
    Dwarf_Die root;
    for (Dwarf_CU *unit = NULL;
         dwarf != NULL && dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &root, NULL) == 0;) {
        visit(index, &root, 0);
    }
    (void)dwarf_end(dwarf);
    if (file >= 0) {
        (void)close(file);
    }
    return index;
}

/* The struct that ASCENDC_TPL_TILING_STRUCT_SEL gives for the key, without its namespace. */
static const char *selected_struct(toolchain_build *build, uint64_t key) {
    const template_question question = {.library = build->host.product,
                                        .variant = &(toolchain_variant){.key = key}};
    word_list answer;
    aiv_error ignored;
    const char *name = describe_template(build, &question, &answer, &ignored)
                           ? pairs_first(answer, "tiling_struct")
                           : NULL;
    return name == NULL ? "" : strrchr(name, ':') != NULL ? strrchr(name, ':') + 1 : name;
}

const toolchain_struct *toolchain_tiling_struct(toolchain_operator *op, uint64_t key, size_t size,
                                                aiv_error *error) {
    toolchain_build *build = op->build;
    if (build->structs == NULL) {
        build->structs = read_structs(build->arena, build->host.product);
    }
    const toolchain_struct *found = NULL;
    word_list names = {0};
    bool is_tie = false;
    for (int asked = 1; asked >= 0 && found == NULL; asked--) {
        for (size_t i = 0; i < build->structs->structs.count; i++) {
            const known_struct *known = &build->structs->structs.items[i];
            if (known->layout.size == size && known->is_asked_for == (asked == 1)) {
                is_tie |= found != NULL && !same_fields(found, &known->layout);
                found = found != NULL ? found : &known->layout;
                list_add(build->arena, &names, known->layout.name);
            }
        }
    }
    const char *selected = is_tie ? selected_struct(build, key) : "";
    for (size_t i = 0; is_tie && i < build->structs->structs.count; i++) {
        const toolchain_struct *layout = &build->structs->structs.items[i].layout;
        if (layout->size == size && strcmp(layout->name, selected) == 0) {
            return layout;
        }
    }
    if (found == NULL || is_tie) {
        aiv_error_set(
            error, build->request.at, "the tiling data of %s has %zu bytes, and %s%s", op->type,
            size, is_tie ? "could be any of these structs: " : "its host code has no such struct",
            list_joined(build->arena, names, ", "));
        return NULL;
    }
    return found;
}
