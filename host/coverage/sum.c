#include "host/coverage/sum.h"

#include "host/toolchain/files.h"
#include "host/toolchain/scan.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A line above it can only come from a #line directive. */
enum { MOST_LINES = 1 << 20 };

static coverage_operator *operator_of(coverage_sum *sum, const case_result *result) {
    char real[PATH_MAX];
    const char *kernel =
        result->kernel != NULL && realpath(result->kernel, real) != NULL ? real : "";
    AIV_EACH(coverage_operator *, op, sum->operators) {
        if (strcmp((*op)->name, result->op) == 0 && strcmp((*op)->kernel, kernel) == 0) {
            return *op;
        }
    }
    coverage_operator *op = AIV_NEW(&sum->arena, coverage_operator, 1);
    op->name = aiv_arena_printf(&sum->arena, "%s", result->op);
    op->kernel = aiv_arena_printf(&sum->arena, "%s", kernel);
    *AIV_LIST_ADD(&sum->arena, sum->operators) = op;
    return op;
}

static coverage_goal *goal_of(aiv_arena *arena, coverage_goals *goals, const char *name,
                              const char *remark) {
    coverage_goal *goal = map_get(&goals->by_name, name);
    if (goal == NULL) {
        goal = AIV_NEW(arena, coverage_goal, 1);
        goal->name = aiv_arena_printf(arena, "%s", name);
        goal->remark = aiv_arena_printf(arena, "%s", remark);
        map_put(arena, &goals->by_name, goal->name, goal);
        *AIV_LIST_ADD(arena, goals->list) = goal;
    }
    return goal;
}

static coverage_file *file_of(coverage_sum *sum, const char *path) {
    coverage_file *file = map_get(&sum->by_path, path);
    if (file == NULL) {
        file = AIV_NEW(&sum->arena, coverage_file, 1);
        file->path = aiv_arena_printf(&sum->arena, "%s", path);
        map_put(&sum->arena, &sum->by_path, file->path, file);
        *AIV_LIST_ADD(&sum->arena, sum->files) = file;
    }
    return file;
}

/* Line 0 takes what is out of range, and never counts. */
static coverage_line *line_of(coverage_sum *sum, coverage_file *file, int32_t number) {
    const size_t index = number > 0 && number < MOST_LINES ? (size_t)number : 0;
    while (file->lines.count <= index) {
        (void)AIV_LIST_ADD(&sum->arena, file->lines);
    }
    return &file->lines.items[index];
}

static void add_source(coverage_sum *sum, coverage_file *file, const result_source *source) {
    AIV_EACH(const result_line, seen, source->lines) {
        coverage_line *line = line_of(sum, file, seen->number);
        line->is_compiled = true;
        if (seen->ran && line->last_case != sum->cases) {
            line->last_case = sum->cases;
            line->cases++;
        }
    }
    AIV_EACH(const result_statement, statement, source->statements) {
        coverage_line *line = line_of(sum, file, statement->line);
        line->open = statement->open;
        line->close = statement->close;
    }
    AIV_EACH(const result_call, call, source->calls) {
        line_of(sum, file, call->first)->call = *call;
    }
}

static void add_site(coverage_sum *sum, coverage_operator *op, const result_site *site) {
    char real[PATH_MAX];
    coverage_goal *label = map_get(&op->labels.by_name, site->info.name);
    coverage_file *file =
        realpath(site->info.at.file, real) != NULL ? map_get(&sum->by_path, real) : NULL;
    if (label != NULL) {
        label->is_reached = true;
    }
    if (file != NULL) {
        line_of(sum, file, site->info.at.line)->has_site = true;
    }
}

void coverage_add(coverage_sum *sum, const case_result *result) {
    const result_coverage *seen = &result->coverage;
    if (seen->sources.count == 0 && seen->labels.count == 0) {
        return;
    }
    coverage_operator *op = operator_of(sum, result);
    sum->cases++;
    AIV_EACH(const result_source, source, seen->sources) {
        coverage_file *file = file_of(sum, source->path);
        if (!result->is_ascend_c || path_is_below(file->path, op->kernel)) {
            file->owner = op;
        }
        add_source(sum, file, source);
    }
    for (size_t i = 0; i + 1 < seen->keys.count; i += 2) {
        (void)goal_of(&sum->arena, &op->keys, seen->keys.items[i], seen->keys.items[i + 1]);
    }
    if (seen->key != NULL && seen->keys.count > 0) {
        goal_of(&sum->arena, &op->keys, seen->key, "")->is_reached = true;
    }
    AIV_EACH(const char *, label, seen->labels) {
        (void)goal_of(&sum->arena, &op->labels, *label, "");
    }
    AIV_EACH(const result_site, site, result->sites) {
        add_site(sum, op, site);
    }
}

/* Where the block was compiled, the compiler has said which of its lines have code. */
static bool is_in_unbuilt_block(const coverage_file *file, const coverage_line *line) {
    for (size_t i = (size_t)line->open + 1; i < (size_t)line->close && i < file->lines.count; i++) {
        if (file->lines.items[i].is_compiled) {
            return false;
        }
    }
    return line->close > 0;
}

/* Braces have only the code of clean-up, and a bare jump may lie in another line's block. */
static bool has_no_work(const char *text) {
    static const char *const jumps[] = {"break", "continue", "else"};
    text += strspn(text, " \t{};");
    for (size_t i = 0; i < sizeof jumps / sizeof *jumps; i++) {
        text += text_starts_with(text, jumps[i]) ? strlen(jumps[i]) : 0;
    }
    return text[strspn(text, " \t\r{};")] == '\0';
}

static void finish_file(coverage_file *file) {
    aiv_arena arena = {0};
    aiv_text text = {"", "", 0};
    aiv_error ignored;
    (void)(aiv_check_regular_file(file->path, &ignored) &&
           aiv_text_read(&arena, file->path, &text, &ignored));
    char *code = aiv_arena_copy(&arena, scan_source(&arena, text.bytes, text.size).code, text.size);
    for (size_t number = 1, start = 0; number < file->lines.count && start < text.size; number++) {
        coverage_line *line = &file->lines.items[number];
        const size_t length = strcspn(text.bytes + start, "\n");
        code[start + length] = '\0';
        line->counts =
            (line->is_compiled || is_in_unbuilt_block(file, line)) && !has_no_work(code + start);
        file->counted += line->counts ? 1 : 0;
        file->ran += line->counts && line->cases > 0 ? 1 : 0;
        start += length + 1;
    }
    aiv_arena_clear(&arena);
}

static int compare_files(const void *a, const void *b) {
    return strcmp((*(coverage_file *const *)a)->path, (*(coverage_file *const *)b)->path);
}

void coverage_finish(coverage_sum *sum) {
    if (sum->files.count > 0) {
        qsort(sum->files.items, sum->files.count, sizeof(coverage_file *), compare_files);
    }
    AIV_EACH(coverage_file *, file, sum->files) {
        finish_file(*file);
    }
}

/* An integer Div is no site, but its line runs. After `if (...)` on one line, that proves nothing.
 */
bool coverage_reached_call(const coverage_file *file, const coverage_line *line) {
    bool is_reached = false;
    for (size_t i = (size_t)line->call.first; i <= (size_t)line->call.last && i < file->lines.count;
         i++) {
        const coverage_line *part = &file->lines.items[i];
        is_reached = is_reached || part->has_site || (line->call.starts_line && part->cases > 0);
    }
    return is_reached;
}
