#include "vector_isa/source/symbols.h"

#include "vector_isa/source/users_file.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <gelf.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_SCOPES = 128, MOST_MODULES = 16, ADDRESS_BUCKETS = 256 };

/* Each run asks about the same addresses, and finding their lines can take longer than the run. */
typedef struct known_address {
    struct known_address *next;
    Dwarf_Addr address;
    aiv_frames frames;
} known_address;

typedef struct aiv_module {
    struct aiv_module *next;
    struct stat identity;
    int descriptor;
    Dwarf *dwarf; /* NULL if it has none */
    known_address *known[ADDRESS_BUCKETS];
} module;

static void forget_addresses(module *self) {
    for (int i = 0; i < ADDRESS_BUCKETS; i++) {
        for (known_address *each = self->known[i], *next; each != NULL; each = next) {
            next = each->next;
            aiv_frames_free(&each->frames);
            free(each);
        }
    }
}

static void close_from(module **link) {
    for (module *each = *link, *next; each != NULL; each = next) {
        next = each->next;
        forget_addresses(each);
        (void)dwarf_end(each->dwarf);
        (void)close(each->descriptor);
        free(each);
    }
    *link = NULL;
}

void aiv_symbols_close(aiv_symbols *symbols) {
    close_from(&symbols->modules);
}

static module *module_of(aiv_symbols *symbols, const char *path) {
    struct stat identity;
    if (stat(path, &identity) != 0) {
        return NULL;
    }
    module **link = &symbols->modules;
    for (int count = 1; *link != NULL && count < MOST_MODULES; count++, link = &(*link)->next) {
        /* The open descriptor keeps the inode from being given to another file. */
        if ((*link)->identity.st_dev == identity.st_dev &&
            (*link)->identity.st_ino == identity.st_ino) {
            return *link;
        }
    }
    close_from(link);
    module *opened = malloc(sizeof *opened);
    if (opened == NULL) {
        return NULL;
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    *opened = (module){.next = symbols->modules,
                       .identity = identity,
                       .descriptor = descriptor,
                       .dwarf = dwarf_begin(descriptor, DWARF_C_READ)};
    symbols->modules = opened;
    return opened;
}

/* Not dwarf_addrdie, which needs a table that clang leaves out. */
static bool find_unit(Dwarf *dwarf, Dwarf_Addr address, Dwarf_Die *unit) {
    for (Dwarf_CU *each = NULL; dwarf_get_units(dwarf, each, &each, NULL, NULL, unit, NULL) == 0;) {
        if (dwarf_haspc(unit, address) == 1) {
            return true;
        }
    }
    return false;
}

/* The functions that hold an address, the outermost first. */
typedef struct scopes {
    Dwarf_Addr address;
    int count;
    Dwarf_Die functions[MOST_SCOPES];
} scopes;

static bool find_scopes(Dwarf_Die *parent, scopes *found) {
    Dwarf_Die child;
    for (int last = dwarf_child(parent, &child); last == 0;
         last = dwarf_siblingof(&child, &child)) {
        const int tag = dwarf_tag(&child);
        const bool holds_it = dwarf_haspc(&child, found->address) == 1;
        if (holds_it && tag != DW_TAG_lexical_block && found->count < MOST_SCOPES) {
            found->functions[found->count++] = child;
        }
        /* A lambda's code is described inside the function that defines it. */
        const bool may_nest = found->count == 0 && tag != DW_TAG_inlined_subroutine;
        if (((holds_it || may_nest) && find_scopes(&child, found)) || holds_it) {
            return true;
        }
    }
    return false;
}

bool aiv_is_users_file(const char *path) {
    static const char *const others[] = {"/include/ascendc/", "/include/aivsim/", "/include/c++/",
                                         "/aivsim_generated"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        if (strstr(path, others[i]) != NULL) {
            return false;
        }
    }
    return true;
}

static void add_copy(aiv_frames *frames, const char *file, int32_t line, const char *function) {
    char *own_file = strdup(file);
    char *own_function = strdup(function);
    aiv_frame *frame = own_file != NULL && own_function != NULL ? AIV_APPEND(frames) : NULL;
    if (frame == NULL) {
        free(own_file);
        free(own_function);
        return;
    }
    *frame = (aiv_frame){{own_file, line}, own_function};
}

static void add_frame(aiv_frames *frames, Dwarf_Die *unit, const char *file, Dwarf_Word line,
                      const char *function) {
    if (file == NULL) {
        return;
    }
    Dwarf_Attribute attribute;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    char path[PATH_MAX];
    const bool is_relative = file[0] != '/' && folder != NULL;
    (void)snprintf(path, sizeof path, "%s%s%s", is_relative ? folder : "", is_relative ? "/" : "",
                   file);
    char *real = realpath(path, NULL);
    const char *best = real != NULL ? real : path;
    if (aiv_is_users_file(best)) {
        add_copy(frames, best, (int32_t)line, function != NULL ? function : "");
    }
    free(real);
}

static Dwarf_Word number_of(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    (void)dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

static void add_inlined(Dwarf_Die *unit, Dwarf_Addr address, aiv_frames *frames) {
    Dwarf_Line *row = dwarf_getsrc_die(unit, address);
    Dwarf_Files *files;
    int first_line;
    if (row == NULL || dwarf_lineno(row, &first_line) != 0 ||
        dwarf_getsrcfiles(unit, &files, NULL) != 0) {
        return;
    }
    const char *file = dwarf_linesrc(row, NULL, NULL);
    Dwarf_Word line = (Dwarf_Word)first_line;
    scopes found = {.address = address};
    if (!find_scopes(unit, &found)) {
        add_frame(frames, unit, file, line, NULL);
    }
    for (int i = found.count - 1; i >= 0; i--) {
        Dwarf_Die *function = &found.functions[i];
        add_frame(frames, unit, file, line, dwarf_diename(function));
        file = dwarf_filesrc(files, number_of(function, DW_AT_call_file), NULL, NULL);
        line = number_of(function, DW_AT_call_line);
    }
}

/* The calls that start a kernel are no part of its stack, even in a build that has their lines. */
static bool is_simulator(const Dl_info *module_info) {
    static const char marker;
    Dl_info own;
    return dladdr(&marker, &own) != 0 && own.dli_fbase == module_info->dli_fbase;
}

/* NULL when out of memory. */
static const known_address *look_up(module *self, Dwarf_Addr address) {
    known_address **bucket = &self->known[address % ADDRESS_BUCKETS];
    known_address *known = *bucket;
    while (known != NULL && known->address != address) {
        known = known->next;
    }
    if (known == NULL && (known = malloc(sizeof *known)) != NULL) {
        *known = (known_address){.next = *bucket, .address = address};
        *bucket = known;
        Dwarf_Die unit;
        if (find_unit(self->dwarf, address, &unit)) {
            add_inlined(&unit, address, &known->frames);
        }
    }
    return known;
}

/* NULL unless it has line tables. Also gives the address as the library's file has it. */
static module *module_at(aiv_symbols *symbols, const void *pointer, Dwarf_Addr *address) {
    Dl_info info;
    struct link_map *map = NULL;
    if (dladdr1(pointer, &info, (void **)&map, RTLD_DL_LINKMAP) == 0 || is_simulator(&info)) {
        return NULL;
    }
    *address = (uintptr_t)pointer - map->l_addr;
    module *holder = module_of(symbols, map->l_name[0] != '\0' ? map->l_name : "/proc/self/exe");
    return holder != NULL && holder->dwarf != NULL ? holder : NULL;
}

void aiv_symbols_add_frames(aiv_symbols *symbols, const void *return_address, aiv_frames *frames) {
    Dwarf_Addr address = 0;
    module *holder = module_at(symbols, (const char *)return_address - 1, &address);
    const known_address *known = holder != NULL ? look_up(holder, address) : NULL;
    for (size_t i = 0; known != NULL && i < known->frames.count; i++) {
        const aiv_frame *frame = &known->frames.items[i];
        add_copy(frames, frame->at.file, frame->at.line, frame->function);
    }
}

static bool is_constant_at(Elf *elf, const GElf_Sym *symbol, Dwarf_Addr address) {
    GElf_Shdr header;
    return GELF_ST_TYPE(symbol->st_info) == STT_OBJECT &&
           address - symbol->st_value < symbol->st_size &&
           gelf_getshdr(elf_getscn(elf, symbol->st_shndx), &header) != NULL &&
           (header.sh_flags & SHF_WRITE) == 0;
}

bool aiv_symbols_find_constant(aiv_symbols *symbols, const void *address, aiv_constant *found) {
    Dwarf_Addr in_file = 0;
    const module *holder = module_at(symbols, address, &in_file);
    Elf *elf = holder != NULL ? dwarf_getelf(holder->dwarf) : NULL;
    for (Elf_Scn *section = NULL; elf != NULL && (section = elf_nextscn(elf, section)) != NULL;) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) == NULL || header.sh_type != SHT_SYMTAB) {
            continue;
        }
        GElf_Sym symbol;
        for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &symbol) != NULL; i++) {
            if (is_constant_at(elf, &symbol, in_file)) {
                *found = (aiv_constant){(const uint8_t *)address - (in_file - symbol.st_value),
                                        (int64_t)symbol.st_size,
                                        elf_strptr(elf, header.sh_link, symbol.st_name)};
                return found->symbol != NULL;
            }
        }
    }
    return false;
}

void aiv_frames_free(aiv_frames *frames) {
    for (size_t i = 0; i < frames->count; i++) {
        free((char *)frames->items[i].at.file);
        free((char *)frames->items[i].function);
    }
    free(frames->items);
    *frames = (aiv_frames){0};
}
