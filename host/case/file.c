#include "host/case/file.h"

#include "host/base/path.h"
#include "host/case/device.h"
#include "host/case/matrix.h"
#include "host/case/merge.h"
#include "host/case/read.h"
#include "host/ttk/reader.h"
#include "host/yaml/document.h"
#include "host/yaml/fields.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* An entry of `cases`, which a matrix and a sweep turn into several cases. */
typedef struct case_item {
    aiv_arena arena;
    const aiv_node *tree;
    aiv_location at;
    aiv_matrix matrix;
    int64_t next_combination, next_draw;
    int64_t draws; /* of the current combination */
    bool faulty;
    aiv_error fault;
} case_item;

typedef struct used_name {
    const char *name;
    int32_t line;
} used_name;

struct aiv_case_file {
    aiv_arena arena;
    const char *path;
    const aiv_overrides *overrides;
    bool is_profile;
    aiv_yaml_stream *yaml; /* one of these two */
    aiv_ttk_reader *ttk;
    const aiv_node *defaults;
    bool is_one_case;
    int64_t items_read;
    void *names; /* a tsearch tree of used_name */
    case_item item;

    aiv_arena case_arena;
    const aiv_node *tree;
    aiv_drawing drawing;
    bool is_misdrawn;
    aiv_error draw_fault;
    aiv_case_entry entry;
    const used_name *namesake; /* an earlier case of the same name */
};

/* Keys that start with x- are free for holding anchors. */
static const aiv_node *defaults_of(aiv_arena *arena, const aiv_node *root) {
    aiv_node *defaults = aiv_node_map(arena, root->at, root->count);
    defaults->repeated = root->repeated;
    for (size_t i = 0; i < root->count; ++i) {
        const char *key = root->keys[i]->text;
        if (strcmp(key, "cases") != 0 && strncmp(key, "x-", 2) != 0) {
            aiv_node_put(defaults, root->keys[i], root->items[i]);
        }
    }
    return defaults;
}

static bool open_yaml(aiv_case_file *file, const aiv_text *text, aiv_error *error) {
    const aiv_node *root = NULL;
    file->yaml = aiv_yaml_stream_open(&file->arena, text, "cases", &root, error);
    if (file->yaml == NULL) {
        return false;
    }
    if (aiv_node_is_null(root)) {
        return aiv_fail(error, root->at, "the file is empty; a case needs `op` and `inputs`");
    }
    if (root->kind != AIV_NODE_MAP) {
        return aiv_fail_wanted(error, root, "a case file", "a mapping with `op` or `cases`");
    }
    const aiv_node *cases = aiv_node_get(root, "cases");
    if (cases != NULL && cases->kind != AIV_NODE_LIST) {
        return aiv_fail_wanted(error, cases, "cases", "a list, with a dash before each case");
    }
    file->is_profile = aiv_is_device_profile(root);
    file->is_one_case = aiv_node_find(root, "cases") < 0 && !file->is_profile;
    file->defaults = defaults_of(&file->arena, root);
    return aiv_check_format(root, error);
}

/* What a row becomes depends on the kernel and the device that --set gives. */
static bool open_ttk(aiv_case_file *file, const aiv_text *text, aiv_error *error) {
    const aiv_location start = {text->name, 1, 1};
    file->defaults = aiv_node_map(&file->arena, start, 0);
    aiv_case probe;
    aiv_case_start(&probe, &file->arena, "", start,
                   aiv_overrides_apply(&file->arena, file->overrides, file->defaults));
    if (!aiv_case_read_device(&probe, error)) {
        return false;
    }
    const aiv_ttk_target target = {probe.device->arch, aiv_node_get(probe.tree, "kernel") != NULL,
                                   aiv_case_names_folder(&probe)};
    file->ttk = aiv_ttk_open(text, target, error);
    return file->ttk != NULL;
}

static bool is_table(const char *path) {
    return aiv_path_has_extension(path, ".csv") || aiv_path_has_extension(path, ".tsv");
}

static aiv_case_file *finish_opening(aiv_case_file *file, bool has_text, const aiv_text *text,
                                     aiv_error *error) {
    file->path = text->name;
    if (has_text && (is_table(text->name) ? open_ttk : open_yaml)(file, text, error)) {
        return file;
    }
    aiv_case_file_close(file);
    return NULL;
}

static aiv_case_file *new_file(const aiv_overrides *overrides) {
    aiv_case_file *file = aiv_allocated(calloc(1, sizeof *file));
    file->overrides = overrides;
    return file;
}

aiv_case_file *aiv_case_file_open(const char *path, const aiv_overrides *overrides,
                                  aiv_error *error) {
    aiv_case_file *file = new_file(overrides);
    aiv_text text = {0};
    return finish_opening(file, aiv_text_read(&file->arena, path, &text, error), &text, error);
}

aiv_case_file *aiv_case_file_parse(const char *path, const void *bytes, size_t size,
                                   const aiv_overrides *overrides, aiv_error *error) {
    aiv_case_file *file = new_file(overrides);
    aiv_text text = {0};
    const bool decoded = aiv_text_decode(&file->arena, path, bytes, size, &text, error);
    return finish_opening(file, decoded, &text, error);
}

static void leave_to_arena(void *entry) {
    (void)entry;
}

void aiv_case_file_close(aiv_case_file *file) {
    if (file == NULL) {
        return;
    }
    tdestroy(file->names, leave_to_arena);
    aiv_yaml_stream_close(file->yaml);
    aiv_ttk_close(file->ttk);
    aiv_arena_clear(&file->case_arena);
    aiv_arena_clear(&file->item.arena);
    aiv_arena_clear(&file->arena);
    free(file);
}

bool aiv_case_file_is_profile(const aiv_case_file *file) {
    return file->is_profile;
}

/* NULL after the last. */
static const aiv_node *read_item(aiv_case_file *file) {
    if (file->ttk != NULL) {
        return aiv_ttk_next(file->ttk, &file->item.arena, &file->item.faulty, &file->item.fault);
    }
    if (file->is_one_case) {
        return file->items_read == 0 ? aiv_node_map(&file->item.arena, file->defaults->at, 0)
                                     : NULL;
    }
    return aiv_yaml_stream_next(file->yaml, &file->item.arena);
}

static bool next_item(aiv_case_file *file) {
    case_item *item = &file->item;
    aiv_arena_clear(&item->arena);
    item->faulty = false;
    const aiv_node *written = read_item(file);
    if (written == NULL) {
        return false;
    }
    ++file->items_read;
    item->at = written->at;
    item->next_combination = 0;
    item->matrix = (aiv_matrix){.count = 1};
    if (!aiv_check_map(written, "a case", &item->fault)) {
        item->faulty = true;
        written = aiv_node_map(&item->arena, item->at, 0);
    }
    item->tree = aiv_merge(&item->arena, file->defaults, written);
    const aiv_node *overridden = aiv_overrides_apply(&item->arena, file->overrides, item->tree);
    item->faulty =
        item->faulty || !aiv_matrix_read(&item->arena, aiv_node_get(overridden, "matrix"),
                                         &item->matrix, &item->fault);
    return true;
}

static const char *plain_name(aiv_case_file *file) {
    const aiv_node *name = aiv_node_get(file->tree, "name");
    if (name != NULL && name->text[0] != '\0') {
        return name->text;
    }
    const char *stem = aiv_path_stem(&file->case_arena, file->path);
    return file->is_one_case
               ? stem
               : aiv_arena_printf(&file->case_arena, "%s_%lld", stem, (long long)file->items_read);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const used_name *)a)->name, ((const used_name *)b)->name);
}

static const used_name *claim_name(aiv_case_file *file) {
    const char *name = file->entry.name;
    used_name *claim = AIV_NEW(&file->arena, used_name, 1);
    *claim = (used_name){aiv_arena_copy(&file->arena, name, strlen(name)), file->entry.at.line};
    const used_name *holder =
        *(used_name **)aiv_allocated(tsearch(claim, &file->names, compare_names));
    return holder != claim ? holder : NULL;
}

/* With the current matrix values, and then the overrides. */
static const aiv_node *varied(aiv_case_file *file, const aiv_node *tree) {
    const case_item *item = &file->item;
    tree = aiv_matrix_apply(&file->case_arena, &item->matrix, item->next_combination - 1, tree);
    return aiv_overrides_apply(&file->case_arena, file->overrides, tree);
}

/* Puts the sizes of the next draw into the current case and its name. A sweep whose first draw
 * fails is one case, so that a mistake in it is reported once. */
static bool draw_sizes(aiv_case_file *file) {
    case_item *item = &file->item;
    aiv_arena *arena = &file->case_arena;
    aiv_drawing *drawing = &file->drawing;
    aiv_error *error = &file->draw_fault;
    const int64_t draw = item->next_draw++;
    aiv_case seeded = {.tree = file->tree};
    drawing->pattern = file->tree;
    item->draws = draw == 0 ? 1 : item->draws;
    if (!aiv_sweep_read(aiv_node_get(file->tree, "sweep"), item->matrix.count, &drawing->sweep,
                        error)) {
        return false;
    }
    if (drawing->sweep.size_count == 0) {
        return true;
    }
    const bool is_drawn =
        aiv_case_read_seed(&seeded, error) &&
        aiv_sweep_draw(&drawing->sweep, seeded.seed, draw, &drawing->sizes, error);
    const aiv_node *tree =
        is_drawn ? aiv_sweep_apply(arena, &drawing->sweep, &drawing->sizes, file->tree, error)
                 : NULL;
    file->entry.name = aiv_sweep_name(arena, &drawing->sweep, draw,
                                      is_drawn ? &drawing->sizes : NULL, file->entry.name);
    if (tree != NULL) {
        file->tree = tree;
        item->draws = drawing->sweep.count;
    }
    return tree != NULL;
}

bool aiv_case_file_next(aiv_case_file *file, aiv_case_entry *entry) {
    case_item *item = &file->item;
    aiv_arena *arena = &file->case_arena;
    aiv_arena_clear(arena);
    if (item->next_draw == item->draws) {
        if (item->next_combination == item->matrix.count && !next_item(file)) {
            return false;
        }
        item->next_combination++;
        item->next_draw = 0;
    }
    const int64_t combination = item->next_combination - 1;
    file->tree = varied(file, item->tree);
    file->entry.stem = plain_name(file);
    file->entry.name = aiv_matrix_name(arena, &item->matrix, combination, file->entry.stem);
    file->entry.at = item->at;
    file->is_misdrawn = !draw_sizes(file);
    file->namesake = claim_name(file);
    *entry = file->entry;
    return true;
}

bool aiv_case_file_load(aiv_case_file *file, aiv_case *c, aiv_error *error) {
    aiv_case_start(c, &file->case_arena, file->entry.name, file->entry.at, file->tree);
    if (file->item.faulty) {
        *error = file->item.fault;
        return false;
    }
    if (file->is_misdrawn) { /* unless the case is skipped, and so is not validated */
        const bool is_skipped = aiv_case_read(c, error) && c->skip != NULL;
        *error = file->draw_fault;
        return is_skipped;
    }
    c->drawing = file->drawing.sweep.size_count > 0 ? &file->drawing : NULL;
    if (file->namesake != NULL) {
        return aiv_fail(error, c->at,
                        "duplicate case name '%s': the case on line %d has it too; rename one",
                        c->name, file->namesake->line);
    }
    return aiv_case_read(c, error);
}

bool aiv_case_file_load_builtin(aiv_case_file *file, aiv_case *c, aiv_error *error) {
    static const char *const code_keys[] = {"kernel", "reference", NULL};
    aiv_arena *arena = &file->case_arena;
    bool faulty = false;
    const aiv_node *row =
        file->ttk != NULL ? aiv_ttk_as_builtin(file->ttk, arena, &faulty, error) : NULL;
    if (row == NULL) {
        return true;
    }
    aiv_case_start(c, arena, file->entry.name, file->entry.at,
                   aiv_node_without(arena, varied(file, row), code_keys));
    return !faulty && aiv_case_read(c, error);
}
