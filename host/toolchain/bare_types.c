/* The parameters of bare kernels, and the structs that their tiling data could be. */
#include "host/toolchain/bare.h"
#include "host/toolchain/files.h"
#include "host/toolchain/layout.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

typedef struct type_search {
    aiv_arena *arena;
    const bare_library *library;
    Dwarf_Addr *addresses; /* of the kernels, in the file */
    bool *is_found;
    bare_types *types;
} type_search;

static bool is_const(Dwarf_Die type) {
    Dwarf_Attribute attribute;
    do {
        if (dwarf_formref_die(dwarf_attr(&type, DW_AT_type, &attribute), &type) == NULL) {
            return false;
        }
    } while (dwarf_tag(&type) == DW_TAG_typedef || dwarf_tag(&type) == DW_TAG_volatile_type);
    return dwarf_tag(&type) == DW_TAG_const_type;
}

static bare_parameter parameter_of(aiv_arena *arena, Dwarf_Die *die) {
    const char *name = dwarf_diename(die);
    bare_parameter parameter = {.name = aiv_arena_printf(arena, "%s", name != NULL ? name : ""),
                                .layout.name = "void"};
    Dwarf_Die type;
    bool has_type = layout_type_of(die, &type);
    if (has_type && dwarf_tag(&type) == DW_TAG_reference_type) {
        has_type = layout_type_of(&type, &type);
    }
    if (has_type && dwarf_tag(&type) == DW_TAG_pointer_type) {
        parameter.is_pointer = true;
        parameter.is_const = is_const(type);
        has_type = layout_type_of(&type, &type);
    }
    if (has_type) {
        parameter.layout = layout_of(arena, &type);
    }
    return parameter;
}

/* A function that was inlined too has its parameters in the entry that both copies refer to. */
static void add_parameters(aiv_arena *arena, Dwarf_Die function, bare_parameters *parameters) {
    Dwarf_Attribute attribute;
    Dwarf_Die child;
    (void)dwarf_formref_die(dwarf_attr(&function, DW_AT_abstract_origin, &attribute), &function);
    for (int end = dwarf_child(&function, &child); end == 0;
         end = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) == DW_TAG_formal_parameter) {
            *AIV_LIST_ADD(arena, *parameters) = parameter_of(arena, &child);
        }
    }
}

/* clang shortens a path that lies below the folder in which it ran. */
static bool is_users_type(const type_search *search, Dwarf_Die *type) {
    Dwarf_Die unit;
    Dwarf_Attribute attribute;
    const char *file = dwarf_decl_file(type);
    const char *folder = dwarf_formstring(
        dwarf_attr(dwarf_diecu(type, &unit, NULL, NULL), DW_AT_comp_dir, &attribute));
    if (file != NULL && file[0] != '/' && folder != NULL) {
        file = path_join(search->arena, folder, file);
    }
    return file != NULL && list_has(search->library->files, file);
}

static void add_struct(type_search *search, Dwarf_Die *type) {
    if (!is_users_type(search, type)) {
        return;
    }
    const toolchain_struct layout = layout_of(search->arena, type);
    bool is_plain = layout.field_count > 0;
    for (size_t i = 0; i < layout.field_count; i++) {
        is_plain = is_plain && layout.fields[i].kind != TOOLCHAIN_FIELD_POINTER;
    }
    if (is_plain) {
        *AIV_LIST_ADD(search->arena, search->types->structs) = layout;
    }
}

static void visit(type_search *search, Dwarf_Die *parent) {
    Dwarf_Die die;
    for (int end = dwarf_child(parent, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
        const bool is_function = dwarf_tag(&die) == DW_TAG_subprogram;
        for (size_t i = 0; is_function && i < search->library->kernels.count; i++) {
            if (!search->is_found[i] && dwarf_haspc(&die, search->addresses[i]) == 1) {
                search->is_found[i] = true;
                add_parameters(search->arena, die, &search->types->kernels[i]);
            }
        }
        if (layout_is_struct(&die)) {
            add_struct(search, &die);
        }
        if (layout_is_struct(&die) || dwarf_tag(&die) == DW_TAG_namespace) {
            visit(search, &die);
        }
    }
}

bool bare_read_types(aiv_arena *arena, const bare_library *library, void *const *functions,
                     bare_types *types, aiv_error *error) {
    const size_t count = library->kernels.count;
    *types = (bare_types){.kernels = AIV_NEW(arena, bare_parameters, count)};
    type_search search = {arena, library, AIV_NEW(arena, Dwarf_Addr, count),
                          AIV_NEW(arena, bool, count), types};
    Dl_info symbol;
    struct link_map *loaded = NULL;
    (void)dladdr1(functions, &symbol, (void **)&loaded, RTLD_DL_LINKMAP);
    for (size_t i = 0; loaded != NULL && i < count; i++) {
        search.addresses[i] = (uintptr_t)functions[i] - loaded->l_addr;
    }
    const int file = open(library->path, O_RDONLY | O_CLOEXEC);
    Dwarf *dwarf = file >= 0 ? dwarf_begin(file, DWARF_C_READ) : NULL;
    Dwarf_Die root;
    for (Dwarf_CU *unit = NULL;
         dwarf != NULL && dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &root, NULL) == 0;) {
        visit(&search, &root);
    }
    (void)dwarf_end(dwarf);
    if (file >= 0) {
        (void)close(file);
    }
    for (size_t i = 0; i < count; i++) {
        if (!search.is_found[i]) {
            return aiv_fail(error, aiv_whole_file(library->files.items[0]),
                            "the compiler left no debug information for %s; check CXXFLAGS",
                            library->kernels.items[i]);
        }
    }
    return true;
}
