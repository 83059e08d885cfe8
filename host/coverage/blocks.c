/* Without optimisation, a block starts with its call of the hook, and reaches to the next such
 * call. The library keeps its relocations, which show those calls on any processor. */
#include "host/coverage/blocks.h"

#include "host/toolchain/collections.h"
#include "vector_isa/source/users_file.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <gelf.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct reader {
    aiv_arena *arena; /* of the table */
    aiv_arena scratch;
    block_table table;
    address_list bounds; /* the start and the end of each function */
    word_map files;      /* by the names in the debug information, and by real paths */
    block_file ignored;  /* stands for the files that are not the user's */
    const char *folder;  /* of the unit that is being read */
} reader;

/* Returns the hook's index, or 0. */
static size_t read_symbols(reader *r, Elf *elf, Elf_Scn *section, const GElf_Shdr *header) {
    Elf_Data *data = elf_getdata(section, NULL);
    size_t hook = 0;
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol) != NULL; i++) {
        const char *name = elf_strptr(elf, header->sh_link, symbol.st_name);
        hook = name != NULL && strcmp(name, HITS_HOOK) == 0 ? (size_t)i : hook;
        if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_size > 0) {
            *AIV_LIST_ADD(&r->scratch, r->bounds) = symbol.st_value;
            *AIV_LIST_ADD(&r->scratch, r->bounds) = symbol.st_value + symbol.st_size;
        }
    }
    return hook;
}

static void read_blocks(reader *r, Elf *elf) {
    size_t hook = 0;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
        if (gelf_getshdr(section, &header) != NULL && header.sh_type == SHT_SYMTAB) {
            hook = read_symbols(r, elf, section, &header);
        }
    }
    for (Elf_Scn *section = NULL; hook != 0 && (section = elf_nextscn(elf, section)) != NULL;) {
        const bool is_kept = gelf_getshdr(section, &header) != NULL && header.sh_type == SHT_RELA &&
                             (header.sh_flags & SHF_ALLOC) == 0;
        Elf_Data *data = is_kept ? elf_getdata(section, NULL) : NULL;
        GElf_Rela relocation;
        for (int i = 0; data != NULL && gelf_getrela(data, i, &relocation) != NULL; i++) {
            if (GELF_R_SYM(relocation.r_info) == hook) {
                /* On x86, the call starts a byte before its target. */
                *AIV_LIST_ADD(r->arena, r->table.starts) = relocation.r_offset - 1;
            }
        }
    }
    addresses_sort(r->table.starts);
    addresses_sort(r->bounds);
}

/* A function's prologue belongs to its first block. False outside the instrumented functions. */
static bool find_block(const reader *r, uintptr_t address, uint32_t *block) {
    const address_list starts = r->table.starts;
    const size_t bounds = addresses_up_to(r->bounds, address);
    if (bounds == 0 || bounds == r->bounds.count) {
        return false;
    }
    size_t index = addresses_up_to(starts, address);
    index -= index > 0 && starts.items[index - 1] >= r->bounds.items[bounds - 1] ? 1 : 0;
    *block = (uint32_t)index;
    return index < starts.count && starts.items[index] < r->bounds.items[bounds];
}

static block_file *file_at(reader *r, const char *path) {
    char real[PATH_MAX];
    if (realpath(path, real) == NULL || !aiv_is_users_file(real) ||
        text_starts_with(real, "/usr/include/") || text_starts_with(real, "/usr/lib/")) {
        return &r->ignored;
    }
    block_file *file = map_get(&r->files, real);
    if (file == NULL) {
        file = AIV_NEW(r->arena, block_file, 1);
        file->path = aiv_arena_printf(r->arena, "%s", real);
        map_put(&r->scratch, &r->files, file->path, file);
        *AIV_LIST_ADD(r->arena, r->table.files) = file;
    }
    return file;
}

static void add_line(reader *r, const char *name, Dwarf_Word line, Dwarf_Addr address) {
    uint32_t block = 0;
    if (name == NULL || line == 0 || line > INT32_MAX || !find_block(r, address, &block)) {
        return;
    }
    block_file *file = map_get(&r->files, name);
    if (file == NULL) {
        const bool is_relative = name[0] != '/' && r->folder != NULL;
        file = file_at(r, is_relative ? aiv_arena_printf(&r->scratch, "%s/%s", r->folder, name)
                                      : name);
        map_put(&r->scratch, &r->files, name, file);
    }
    if (file != &r->ignored) {
        *AIV_LIST_ADD(r->arena, file->lines) = (block_line){(int32_t)line, block};
    }
}

static Dwarf_Word number_of(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    (void)dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

/* A line whose call is inlined may have no code of its own. */
static void read_inlined_calls(reader *r, Dwarf_Files *files, Dwarf_Die *parent) {
    Dwarf_Die die;
    for (int last = dwarf_child(parent, &die); last == 0; last = dwarf_siblingof(&die, &die)) {
        Dwarf_Addr base = 0;
        Dwarf_Addr start = 0;
        Dwarf_Addr end = 0;
        if (dwarf_tag(&die) == DW_TAG_inlined_subroutine &&
            dwarf_ranges(&die, 0, &base, &start, &end) > 0) {
            add_line(r, dwarf_filesrc(files, number_of(&die, DW_AT_call_file), NULL, NULL),
                     number_of(&die, DW_AT_call_line), start);
        }
        read_inlined_calls(r, files, &die);
    }
}

/* Where an exception lands, an instruction or two come before the hook. They would seem to be part
 * of whatever block lies before them. */
static bool may_lead_to_hook(const reader *r, Dwarf_Addr start, Dwarf_Addr end) {
    enum { LONGEST_LEAD = 10, CONSTANT_MOVE = 5 /* all of `return 0;` */ };
    const address_list hooks = r->table.starts;
    const size_t next = addresses_up_to(hooks, start);
    const bool is_at_hook = next > 0 && start - hooks.items[next - 1] <= 1;
    return !is_at_hook && next < hooks.count && hooks.items[next] + 1 < end &&
           hooks.items[next] - start <= LONGEST_LEAD && hooks.items[next] - start != CONSTANT_MOVE;
}

static bool starts_empty_block(const reader *r, Dwarf_Addr address) {
    enum { LONGEST_CALL = 5 };
    const address_list hooks = r->table.starts;
    const size_t next = addresses_up_to(hooks, address);
    return next > 0 && next < hooks.count && address - hooks.items[next - 1] <= 1 &&
           hooks.items[next] - hooks.items[next - 1] <= LONGEST_CALL;
}

/* gcc lets several returns share an empty block, and gives it the line of the first once more. */
static bool is_shared_exit(const reader *r, Dwarf_Lines *lines, size_t row, Dwarf_Addr address,
                           int line) {
    const size_t bounds = starts_empty_block(r, address) ? addresses_up_to(r->bounds, address) : 0;
    bool is_past_other_line = false;
    for (size_t i = row; bounds > 0 && i-- > 0;) {
        Dwarf_Line *earlier = dwarf_onesrcline(lines, i);
        int number = 0;
        if (dwarf_lineaddr(earlier, &address) != 0 || address < r->bounds.items[bounds - 1] ||
            dwarf_lineno(earlier, &number) != 0) {
            return false;
        }
        if (number == line && is_past_other_line) {
            return true;
        }
        is_past_other_line = is_past_other_line || number != line;
    }
    return false;
}

static void read_unit(reader *r, Dwarf_Die *unit) {
    Dwarf_Attribute attribute;
    Dwarf_Lines *lines = NULL;
    Dwarf_Files *files = NULL;
    size_t count = 0;
    if (dwarf_getsrclines(unit, &lines, &count) != 0 ||
        dwarf_getsrcfiles(unit, &files, NULL) != 0) {
        return;
    }
    r->folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    for (size_t i = 0; i + 1 < count; i++) {
        Dwarf_Line *row = dwarf_onesrcline(lines, i);
        Dwarf_Addr address = 0;
        Dwarf_Addr end = 0;
        int line = 0;
        bool is_end = false;
        if (dwarf_lineaddr(row, &address) == 0 && dwarf_lineno(row, &line) == 0 &&
            dwarf_lineendsequence(row, &is_end) == 0 && !is_end &&
            dwarf_lineaddr(dwarf_onesrcline(lines, i + 1), &end) == 0 &&
            !may_lead_to_hook(r, address, end) && !is_shared_exit(r, lines, i, address, line)) {
            add_line(r, dwarf_linesrc(row, NULL, NULL), (Dwarf_Word)line, address);
        }
    }
    read_inlined_calls(r, files, unit);
}

static int compare_lines(const void *a, const void *b) {
    return ((const block_line *)a)->line - ((const block_line *)b)->line;
}

block_table blocks_read(aiv_arena *arena, const char *library) {
    reader r = {.arena = arena};
    const int descriptor = open(library, O_RDONLY | O_CLOEXEC);
    Dwarf *dwarf = descriptor >= 0 ? dwarf_begin(descriptor, DWARF_C_READ) : NULL;
    if (dwarf != NULL) {
        read_blocks(&r, dwarf_getelf(dwarf));
        Dwarf_Die unit;
        for (Dwarf_CU *each = NULL;
             r.table.starts.items != NULL &&
             dwarf_get_units(dwarf, each, &each, NULL, NULL, &unit, NULL) == 0;) {
            read_unit(&r, &unit);
        }
        (void)dwarf_end(dwarf);
    }
    if (descriptor >= 0) {
        (void)close(descriptor);
    }
    AIV_EACH(block_file *, file, r.table.files) {
        qsort((*file)->lines.items, (*file)->lines.count, sizeof(block_line), compare_lines);
    }
    aiv_arena_clear(&r.scratch);
    return r.table;
}
