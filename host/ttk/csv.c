#include "host/ttk/csv.h"

#include <stdlib.h>
#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"

static int is_plain_space(unsigned char character) {
    return character == ' ';
}

void aiv_csv_start(aiv_csv *csv, const aiv_text *text, char delimiter) {
    *csv = (aiv_csv){.text = *text, .at = {text->name, 1, 1}};
    csv->cell_at = csv->at;
    (void)csv_init(&csv->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&csv->parser, (unsigned char)delimiter);
    csv_set_space_func(&csv->parser, is_plain_space);
    csv_set_blk_size(&csv->parser, 1 << 16);
}

void aiv_csv_skip(aiv_csv *csv, size_t offset) {
    csv->offset = offset;
    csv->at = csv->cell_at = aiv_location_after(csv->at, csv->text.bytes, offset);
}

void aiv_csv_stop(aiv_csv *csv) {
    csv_free(&csv->parser);
    free(csv->cells.nodes);
    *csv = (aiv_csv){0};
}

/* The length of the blank that starts `text`, or 0. */
static size_t blank_length(const char *text, size_t length) {
    if (length >= 2 && memcmp(text, NO_BREAK_SPACE, 2) == 0) {
        return 2;
    }
    return length >= 1 && strchr(" \t\r\n", text[0]) != NULL;
}

static void add_cell(void *bytes, size_t length, void *context) {
    aiv_csv *csv = context;
    const char *text = length > 0 ? bytes : "";
    size_t begin = length;
    size_t end = length;
    for (size_t i = 0, blank = 0; i<length; i += blank> 0 ? blank : 1) {
        blank = blank_length(text + i, length - i);
        begin = blank == 0 && i < begin ? i : begin;
        end = blank == 0 ? i + 1 : end;
    }
    const char *cell = aiv_arena_copy(csv->arena, text + begin, end - begin);
    aiv_node_stack_push(&csv->cells, aiv_node_scalar(csv->arena, csv->cell_at, cell));
    csv->cell_at = csv->at;
}

static void end_row(int terminator, void *context) {
    aiv_csv *csv = context;
    (void)terminator;
    csv->row_ended = true;
    csv->cell_at = csv->at;
}

/* Feeds the parser up to where a cell may end, so that each cell's position is known. */
static bool feed(aiv_csv *csv, aiv_error *error) {
    const char stops[] = {(char)csv_get_delim(&csv->parser), '\r', '\n', '\0'};
    const char *next = csv->text.bytes + csv->offset;
    const size_t left = csv->text.size - csv->offset;
    const size_t span = strcspn(next, stops);
    const size_t length = span < left ? span + 1 : left;
    if (span < left && next[span] == '\0') {
        return aiv_fail(error, aiv_location_after(csv->at, next, span),
                        "this is not text; save the file as CSV UTF-8");
    }
    csv->at = aiv_location_after(csv->at, next, length);
    csv->offset += length;
    if (left == 0) {
        csv->row_ended = true;
        return csv_fini(&csv->parser, add_cell, end_row, csv) == 0 ||
               aiv_fail(error, csv->cell_at, "invalid CSV: this cell's quote is never closed");
    }
    if (csv_parse(&csv->parser, next, length, add_cell, end_row, csv) != length) {
        return aiv_fail(error, csv->cell_at,
                        "invalid CSV: a stray quote in this cell; put quotes around the whole "
                        "cell, and double those inside it");
    }
    return csv->cells.count <= AIV_MAX_COLUMNS ||
           aiv_fail(error, csv->at, "the row passes the limit of %d columns", AIV_MAX_COLUMNS);
}

static bool has_text(const aiv_node_stack *cells) {
    for (size_t i = 0; i < cells->count; ++i) {
        if (cells->nodes[i]->text[0] != '\0') {
            return true;
        }
    }
    return false;
}

bool aiv_csv_next(aiv_csv *csv, aiv_arena *arena, const aiv_node **row, aiv_error *error) {
    csv->arena = arena;
    *row = NULL;
    while (*row == NULL && csv->offset < csv->text.size) {
        aiv_arena_clear(arena);
        csv->cells.count = 0;
        for (csv->row_ended = false; !csv->row_ended;) {
            if (!feed(csv, error)) {
                return false;
            }
        }
        if (has_text(&csv->cells)) {
            *row = aiv_node_stack_pop_list(&csv->cells, 0, arena, csv->cells.nodes[0]->at);
        }
    }
    return true;
}
