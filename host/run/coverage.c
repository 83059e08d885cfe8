/* Fills in a result's `coverage`, while the case's libraries are still loaded. */
#include "host/coverage/blocks.h"
#include "host/coverage/outline.h"
#include "host/run/trial.h"

#include <dlfcn.h>
#include <inttypes.h>

static const block_table *table_of(runner *r, const char *library) {
    block_table *table = map_get(&r->covered, library);
    if (table == NULL) {
        table = AIV_NEW(&r->covered_arena, block_table, 1);
        *table = blocks_read(&r->covered_arena, library);
        map_put(&r->covered_arena, &r->covered, aiv_arena_printf(&r->covered_arena, "%s", library),
                table);
    }
    return table;
}

static void add_lines(case_result *result, const block_table *table, const bool *ran) {
    AIV_EACH(block_file *const, file, table->files) {
        result_source *source = AIV_LIST_ADD(&result->arena, result->coverage.sources);
        result_line *last = NULL;
        source->path = (*file)->path;
        AIV_EACH(const block_line, line, (*file)->lines) {
            if (last == NULL || last->number != line->line) {
                last = AIV_LIST_ADD(&result->arena, source->lines);
                last->number = line->line;
            }
            last->ran = last->ran || ran[line->block];
        }
    }
}

/* Takes the hits from `first` on that lie in one library, and returns the index of the next. */
static size_t add_library(trial *t, address_list hits, size_t first) {
    enum { LONGEST_CALL = 8 };
    Dl_info library;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    if (dladdr((const void *)hits.items[first], &library) == 0) {
        return first + 1;
    }
    const block_table *table = table_of(t->runner, library.dli_fname);
    bool *ran = AIV_NEW(&t->result->arena, bool, table->starts.count);
    size_t next = first;
    for (; next < hits.count; next++) {
        const uintptr_t offset = hits.items[next] - (uintptr_t)library.dli_fbase;
        const size_t count = addresses_up_to(table->starts, offset - 2); /* inside the call */
        if (count == 0 || offset - table->starts.items[count - 1] > LONGEST_CALL) {
            break;
        }
        ran[count - 1] = true;
    }
    add_lines(t->result, table, ran);
    return next > first ? next : first + 1;
}

static void add_outline(trial *t) {
    runner *r = t->runner;
    const toolchain_outline *outline = r->folder.outline;
    result_coverage *coverage = &t->result->coverage;
    aiv_arena *arena = &t->result->arena;
    const result_sources sources = outline_read(arena, outline->text, outline->folder);
    AIV_EACH(const result_source, source, sources) {
        *AIV_LIST_ADD(arena, coverage->sources) = *source;
    }
    for (size_t i = 0; i < outline->keys.count; i++) {
        *AIV_LIST_ADD(arena, coverage->keys) = outline->keys.items[i];
    }
    coverage->key = aiv_arena_printf(arena, "%" PRIu64, r->folder.tiling_key);
}

void trial_collect_coverage(trial *t) {
    case_result *result = t->result;
    address_list hits;
    if (!hits_list(&result->arena, &hits)) {
        result_warn(result, "too much code ran for --coverage to note all of it");
    }
    for (size_t i = 0; i < hits.count;) {
        i = add_library(t, hits, i);
    }
    if (t->c.kernel.folder != NULL && t->runner->folder.outline != NULL) {
        add_outline(t);
    }
    const aiv_operator *op = t->call.op != NULL ? t->call.op->descriptor : NULL;
    for (const aiv_site_spec *site = op != NULL ? op->sites : NULL; site && site->label; site++) {
        *AIV_LIST_ADD(&result->arena, result->coverage.labels) = site->label;
    }
}
