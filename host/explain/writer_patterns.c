#include "host/explain/patterns.h"
#include "vector_isa/source/place.h"

#include <string.h>

/* The instructions with which a core left its first and its last values in the output. */
typedef struct core_span {
    bool has_written;
    uint32_t first, last;
} core_span;

typedef struct survey {
    const wrong_set *set;
    const element_writer *items;
    const element_writer *model; /* of the first wrong element */
    core_span *cores;
    int32_t last_core;
    int64_t before, after; /* the greatest of any wrong element */
} survey;

typedef bool trait(const survey *s, const element_writer *writer);

static bool is_unwritten(const survey *s, const element_writer *writer) {
    (void)s;
    return !writer->is_written;
}

static bool has_same_core(const survey *s, const element_writer *writer) {
    return writer->is_written && writer->core == s->model->core;
}

static bool has_same_line(const survey *s, const element_writer *writer) {
    return writer->where != NULL &&
           (writer->where == s->model->where ||
            strcmp(aiv_where_text(writer->where), aiv_where_text(s->model->where)) == 0);
}

static bool is_in_last_write(const survey *s, const element_writer *writer) {
    return writer->is_written && writer->serial == s->cores[writer->core].last;
}

static bool is_in_first_write(const survey *s, const element_writer *writer) {
    return writer->is_written && writer->serial == s->cores[writer->core].first;
}

static bool is_near_end(const survey *s, const element_writer *writer) {
    return writer->is_written && writer->after <= s->after;
}

static bool is_near_start(const survey *s, const element_writer *writer) {
    return writer->is_written && writer->before <= s->before;
}

static bool all_have(const survey *s, trait *has) {
    EACH_WRONG(s->set, i) {
        if (!has(s, &s->items[i])) {
            return false;
        }
    }
    return true;
}

/* Whether the wrong elements all have a trait that sets them apart. */
static bool is_pattern(const survey *s, trait *has, int64_t free_elements) {
    if (!all_have(s, has)) {
        return false;
    }
    int64_t count = 0;
    for (int64_t i = 0; i < s->set->elements; i++) {
        count += has(s, &s->items[i]);
    }
    return is_no_chance((double)count / (double)s->set->elements, free_elements);
}

static void survey_cores(survey *s, aiv_arena *scratch) {
    for (int64_t i = 0; i < s->set->elements; i++) {
        s->last_core = s->items[i].core > s->last_core ? s->items[i].core : s->last_core;
    }
    s->cores = AIV_NEW(scratch, core_span, (size_t)s->last_core + 1);
    for (int64_t i = 0; i < s->set->elements; i++) {
        const element_writer *writer = &s->items[i];
        core_span *core = &s->cores[writer->core];
        if (writer->is_written) {
            const bool is_earlier = !core->has_written || writer->serial < core->first;
            *core = (core_span){true, is_earlier ? writer->serial : core->first,
                                writer->serial > core->last ? writer->serial : core->last};
        }
    }
}

static void explain_places_in_pieces(survey *s) {
    int64_t pieces = 0;
    int64_t piece_start = -1;
    EACH_WRONG(s->set, i) {
        s->before = aiv_greater(s->before, s->items[i].before);
        s->after = aiv_greater(s->after, s->items[i].after);
        pieces += i - s->items[i].before != piece_start;
        piece_start = i - s->items[i].before;
    }
    const bool is_at_end = s->after <= s->before;
    const intmax_t width = (is_at_end ? s->after : s->before) + 1;
    if (pieces > 1 && width <= UINT16_MAX &&
        is_pattern(s, is_at_end ? is_near_end : is_near_start, s->set->count - (width > 1))) {
        ADD_PATTERN(s->set, "they all lie at a tile's %s: in the %s %s of a copy to GM",
                    is_at_end ? "end" : "start", is_at_end ? "last" : "first",
                    width == 1 ? "element"
                               : aiv_arena_printf(s->set->arena, "%jd elements", width));
    }
}

static void explain_written(survey *s) {
    const wrong_set *set = s->set;
    const bool is_one_core = is_pattern(s, has_same_core, set->count - 1);
    if (is_one_core) {
        ADD_PATTERN(set, "core %d%s wrote them all", (int)s->model->core,
                    s->model->core == s->last_core ? ", the last to have a part of this output,"
                                                   : "");
    }
    if (s->model->where != NULL && is_pattern(s, has_same_line, set->count - 1)) {
        ADD_PATTERN(set, "%s wrote them all; other lines wrote only correct elements",
                    aiv_where_brief(s->model->where));
    }
    const bool is_last = is_pattern(s, is_in_last_write, set->count);
    if (is_last != is_pattern(s, is_in_first_write, set->count)) {
        ADD_PATTERN(set, "they all come from a core's %s write to this output",
                    is_last ? "last" : "first");
    }
    explain_places_in_pieces(s);
}

void explain_writers(const wrong_set *set, const writers *w, bool sees_all_writes) {
    aiv_arena scratch = {0};
    survey s = {.set = set,
                .items = w->items,
                .model = &w->items[aiv_bitmap_find(set->marks, 0, set->elements, true)]};
    if (s.model->is_written) {
        survey_cores(&s, &scratch);
        explain_written(&s);
    } else if (sees_all_writes && set->count > 1 && all_have(&s, is_unwritten)) {
        ADD_PATTERN(set, "no core wrote any of them");
    }
    aiv_arena_clear(&scratch);
}
