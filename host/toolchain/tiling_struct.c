/* The layout of plain tiling structs, from the debug information of the host library. */
#include "host/toolchain/describe.h"
#include "host/toolchain/layout.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_DEPTH = 32 };

/* A struct that the tiling may have filled. */
typedef struct known_struct {
    toolchain_struct layout;
    bool is_asked_for; /* as GetTilingData<T>, and not just named like tiling data */
} known_struct;

typedef struct struct_index {
    aiv_arena *arena;
    ARRAY_OF(known_struct) structs;
} struct_index;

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
    const toolchain_struct layout = layout_of(index->arena, type);
    for (size_t i = 0; i < index->structs.count; i++) {
        known_struct *known = &index->structs.items[i];
        if (strcmp(known->layout.name, layout.name) == 0 && same_fields(&known->layout, &layout)) {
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
        if (is_getter && tag == DW_TAG_template_type_parameter && layout_type_of(&die, &type) &&
            layout_is_struct(&type)) {
            add_struct(index, &type, true);
        }
        if (layout_is_struct(&die) && strstr(name, "Tiling") != NULL &&
            strstr(name, "Data") != NULL) {
            add_struct(index, &die, false);
        }
        if ((tag == DW_TAG_namespace && strcmp(name, "std") != 0) || layout_is_struct(&die) ||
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
