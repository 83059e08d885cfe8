#include "host/report/coverage.h"

#include "host/report/escape.h"
#include "host/toolchain/files.h"

#include <string.h>

enum { RANGES_SHOWN = 6, GOALS_SHOWN = 20 };

void coverage_write_lcov(FILE *stream, const coverage_sum *sum) {
    AIV_EACH(coverage_file *const, each, sum->files) {
        const coverage_file *file = *each;
        /* The format has no way to write a line end in a name. */
        if (file->counted == 0 || strpbrk(file->path, "\r\n") != NULL) {
            continue;
        }
        (void)fprintf(stream, "TN:\nSF:%s\n", file->path);
        for (size_t i = 0; i < file->lines.count; i++) {
            if (file->lines.items[i].counts) {
                (void)fprintf(stream, "DA:%zu,%jd\n", i, (intmax_t)file->lines.items[i].cases);
            }
        }
        (void)fprintf(stream, "LF:%jd\nLH:%jd\nend_of_record\n", (intmax_t)file->counted,
                      (intmax_t)file->ran);
    }
}

typedef struct writer {
    FILE *stream;
    const coverage_sum *sum;
    const coverage_operator *op;
    coverage_detail detail;
    aiv_arena arena;
} writer;

static const char *short_name(const writer *w, const coverage_file *file) {
    return path_is_below(file->path, w->op->kernel) ? file->path + strlen(w->op->kernel) + 1
                                                    : path_name(file->path);
}

/* A range goes on over the lines that do not count. */
static void print_missed_lines(const writer *w, const coverage_file *file) {
    size_t ranges = 0;
    for (size_t i = 0, first = 0, last = 0; i <= file->lines.count; i++) {
        const coverage_line *line = i < file->lines.count ? &file->lines.items[i] : NULL;
        if (line != NULL && line->counts && line->cases == 0) {
            first = first == 0 ? i : first;
            last = i;
        } else if (first != 0 && (line == NULL || line->counts)) {
            if (ranges++ == RANGES_SHOWN && w->detail != COVERAGE_FULL) {
                (void)fputs(", ...", w->stream);
                return;
            }
            (void)fprintf(w->stream, "%s%zu", ranges == 1 ? "; not run: " : ", ", first);
            if (last > first) {
                (void)fprintf(w->stream, "-%zu", last);
            }
            first = 0;
        }
    }
}

static void print_lines(const writer *w) {
    int64_t counted = 0;
    int64_t ran = 0;
    AIV_EACH(coverage_file *const, file, w->sum->files) {
        counted += (*file)->owner == w->op ? (*file)->counted : 0;
        ran += (*file)->owner == w->op ? (*file)->ran : 0;
    }
    escape_printf(w->stream, "Coverage of %s", w->op->name);
    if (counted == 0) {
        (void)fputs(": its lines are not known\n", w->stream);
        return;
    }
    (void)fprintf(w->stream, ": %jd of %jd lines ran (%jd%%)\n", (intmax_t)ran, (intmax_t)counted,
                  (intmax_t)(100 * ran / counted));
    AIV_EACH(coverage_file *const, each, w->sum->files) {
        const coverage_file *file = *each;
        if (file->owner == w->op && file->counted > 0 && w->detail != COVERAGE_BRIEF) {
            escape_printf(w->stream, "  %s: ", short_name(w, file));
            (void)fprintf(w->stream, "%jd of %jd", (intmax_t)file->ran, (intmax_t)file->counted);
            print_missed_lines(w, file);
            (void)fputc('\n', w->stream);
        }
    }
}

static void print_missed(const writer *w, const char *what, word_list missed, size_t count) {
    if (count == 0) {
        return;
    }
    (void)fprintf(w->stream, "  %s: %zu of %zu reached%s\n", what, count - missed.count, count,
                  missed.count > 0 ? ". No case reached:" : "");
    for (size_t i = 0; i < missed.count; i++) {
        if (i == GOALS_SHOWN && w->detail != COVERAGE_FULL) {
            (void)fprintf(w->stream, "    and %zu more, which --verbose shows\n", missed.count - i);
            return;
        }
        escape_printf(w->stream, "    %s", missed.items[i]);
        (void)fputc('\n', w->stream);
    }
}

static void print_goals(writer *w, const char *what, const coverage_goals *goals) {
    word_list missed = {0};
    AIV_EACH(coverage_goal *const, goal, goals->list) {
        if (!(*goal)->is_reached) {
            const char *remark = (*goal)->remark;
            list_add(&w->arena, &missed,
                     aiv_arena_printf(&w->arena, "%s%s%s", (*goal)->name, remark[0] ? "  " : "",
                                      remark));
        }
    }
    print_missed(w, what, missed, goals->list.count);
}

static void print_calls(writer *w) {
    word_list missed = {0};
    size_t count = 0;
    AIV_EACH(coverage_file *const, file, w->sum->files) {
        AIV_EACH(const coverage_line, line, (*file)->lines) {
            if ((*file)->owner != w->op || line->call.first == 0) {
                continue;
            }
            count++;
            if (!coverage_reached_call(*file, line)) {
                list_add(&w->arena, &missed,
                         aiv_arena_printf(&w->arena, "%s:%d  %s", short_name(w, *file),
                                          (int)line->call.first, line->call.name));
            }
        }
    }
    print_missed(w, "Precision sites", missed, count);
}

void coverage_write_text(FILE *stream, const coverage_sum *sum, coverage_detail detail) {
    AIV_EACH(coverage_operator *const, op, sum->operators) {
        writer w = {stream, sum, *op, detail, {0}};
        print_lines(&w);
        print_goals(&w, "Tiling keys", &(*op)->keys);
        print_goals(&w, "Precision sites", &(*op)->labels);
        print_calls(&w);
        aiv_arena_clear(&w.arena);
    }
}
