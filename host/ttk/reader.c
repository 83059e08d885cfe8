#include "host/ttk/reader.h"

#include "host/ttk/case.h"
#include "host/ttk/csv.h"
#include "host/ttk/operators.h"
#include "host/yaml/python.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TITLE_ROWS = 20, MAX_CELL_BYTES = 65536 };

typedef struct ttk_header {
    int32_t places[TTK_COLUMN_COUNT]; /* of each column in a row, or -1 */
    size_t width;
    const aiv_node *repeated;
    bool is_api_form;
} ttk_header;

struct aiv_ttk_reader {
    aiv_csv csv;
    aiv_ttk_target target;
    ttk_header header;
    const aiv_node *cells; /* of the last row */
};

/* A heading may differ in letter case, and have spaces for underscores. */
static bool is_heading(const char *cell, const char *name) {
    while (*name != '\0' && (*cell == ' ' ? '_' : tolower((unsigned char)*cell)) == *name) {
        ++cell;
        ++name;
    }
    return *cell == '\0' && *name == '\0';
}

/* False if the row is no header. */
static bool read_header(const aiv_node *cells, ttk_header *header) {
    *header = (ttk_header){.width = cells->count};
    memset(header->places, -1, sizeof header->places);
    for (size_t i = 0; i < cells->count; ++i) {
        header->is_api_form |= is_heading(cells->items[i]->text, "api_name");
        for (size_t column = 0; column < TTK_COLUMN_COUNT; ++column) {
            if (is_heading(cells->items[i]->text, ttk_column_names[column])) {
                header->repeated = header->places[column] >= 0 ? cells->items[i] : header->repeated;
                header->places[column] = (int32_t)i;
            }
        }
    }
    for (size_t column = 0; column < TTK_COLUMN_COUNT; ++column) {
        const char *older = ttk_older_names[column];
        for (size_t i = 0; older != NULL && header->places[column] < 0 && i < cells->count; ++i) {
            header->places[column] = is_heading(cells->items[i]->text, older) ? (int32_t)i : -1;
        }
    }
    return header->places[TTK_OP] >= 0 || header->is_api_form;
}

static bool check_header(const ttk_header *header, aiv_location at, aiv_error *error) {
    static const ttk_column needed[] = {TTK_INPUT_SHAPES, TTK_INPUT_DTYPES, TTK_OUTPUT_SHAPES};
    if (header->places[TTK_OP] < 0) {
        return aiv_fail(
            error, at,
            "this is TTK's API form, with api_name; only the kernel form, with op_name, is read");
    }
    for (size_t i = 0; i < sizeof needed / sizeof *needed; ++i) {
        if (header->places[needed[i]] < 0) {
            return aiv_fail(error, at, "the header has no %s column", ttk_column_names[needed[i]]);
        }
    }
    return header->repeated == NULL ||
           aiv_fail(error, header->repeated->at, "repeated column '%s'", header->repeated->text);
}

typedef struct ttk_layout {
    char delimiter;
    size_t start; /* of the header, after any titles */
} ttk_layout;

static void start_reading(aiv_csv *csv, const aiv_text *text, ttk_layout layout) {
    aiv_csv_stop(csv);
    aiv_csv_start(csv, text, layout.delimiter);
    aiv_csv_skip(csv, layout.start);
}

/* A title need not be valid CSV: reading then starts again on the next line. */
static bool find_header(const aiv_text *text, ttk_layout *layout) {
    aiv_csv csv = {0};
    aiv_arena arena = {0};
    bool found = false;
    start_reading(&csv, text, *layout);
    for (int row = 0; !found && row <= MOST_TITLE_ROWS && csv.offset < text->size; ++row) {
        aiv_error unused;
        ttk_header header;
        const aiv_node *cells = NULL;
        layout->start = csv.offset;
        if (aiv_csv_next(&csv, &arena, &cells, &unused)) {
            found = cells != NULL && read_header(cells, &header);
        } else {
            layout->start += strspn(text->bytes + layout->start, "\r\n");
            layout->start += strcspn(text->bytes + layout->start, "\r\n");
            start_reading(&csv, text, *layout);
        }
    }
    aiv_csv_stop(&csv);
    aiv_arena_clear(&arena);
    /* Lines are counted wrongly from between a CR and its LF. */
    layout->start -= layout->start > 0 && text->bytes[layout->start - 1] == '\r';
    return found;
}

/* The delimiter is the one under which an early row is a header. */
static bool find_layout(const aiv_text *text, ttk_layout *layout) {
    bool found = false;
    for (const char *each = ",;\t|"; !found && *each != '\0'; ++each) {
        *layout = (ttk_layout){.delimiter = *each};
        found = find_header(text, layout);
    }
    return found;
}

/* The next row of data, or NULL. Joined files have a header each. */
static bool next_cells(aiv_ttk_reader *reader, aiv_arena *arena, const aiv_node **cells,
                       aiv_error *error) {
    while (aiv_csv_next(&reader->csv, arena, cells, error)) {
        ttk_header header;
        if (*cells == NULL) {
            return true;
        }
        if (read_header(*cells, &header)) {
            reader->header = header;
            if (!check_header(&header, (*cells)->at, error)) {
                return false;
            }
        } else if (reader->header.width > 0 &&
                   ((*cells)->count > 1 || (*cells)->items[0]->text[0] != '#')) {
            return true;
        }
    }
    return false;
}

static void rewind_to(aiv_ttk_reader *reader, const aiv_text *text, ttk_layout layout) {
    start_reading(&reader->csv, text, layout);
    reader->header.width = 0;
}

aiv_ttk_reader *aiv_ttk_open(const aiv_text *text, aiv_ttk_target target, aiv_error *error) {
    ttk_layout layout;
    if (!find_layout(text, &layout)) {
        aiv_error_set(error, aiv_whole_file(text->name),
                      "no header with an op_name column; this is not a TTK kernel CSV");
        return NULL;
    }
    aiv_ttk_reader *reader = aiv_allocated(calloc(1, sizeof *reader));
    reader->target = target;
    aiv_arena arena = {0};
    const aiv_node *cells = NULL;
    bool sound = true;
    rewind_to(reader, text, layout);
    do {
        sound = next_cells(reader, &arena, &cells, error);
    } while (sound && cells != NULL);
    aiv_arena_clear(&arena);
    if (!sound) {
        aiv_ttk_close(reader);
        return NULL;
    }
    rewind_to(reader, text, layout);
    return reader;
}

void aiv_ttk_close(aiv_ttk_reader *reader) {
    if (reader != NULL) {
        aiv_csv_stop(&reader->csv);
        free(reader);
    }
}

static bool take_cell(const aiv_node *cell, ttk_column column, ttk_row *row) {
    const char *name = ttk_column_names[column];
    const size_t limit = column <= TTK_OP ? AIV_MAX_LITERAL_BYTES : MAX_CELL_BYTES;
    if (strlen(cell->text) > limit) {
        return aiv_fail(row->error, cell->at, "%s passes the limit of %zu bytes", name, limit);
    }
    if (!aiv_is_utf8(cell->text)) {
        return aiv_fail(row->error, cell->at, "%s is not UTF-8; save the file as CSV UTF-8", name);
    }
    aiv_node *text = aiv_node_scalar(row->arena, cell->at, cell->text);
    text->quoted = true;
    row->cells[column] = cell->text[0] != '\0' ? text : NULL;
    return true;
}

static bool take_cells(const ttk_header *header, const aiv_node *cells, ttk_row *row) {
    for (ttk_column column = 0; column < TTK_COLUMN_COUNT; ++column) {
        const int32_t place = header->places[column];
        if (place >= 0 && (size_t)place < cells->count &&
            !take_cell(cells->items[place], column, row)) {
            return false;
        }
    }
    for (size_t i = header->width; i < cells->count; ++i) {
        if (cells->items[i]->text[0] != '\0') {
            return aiv_fail(row->error, cells->items[i]->at,
                            "the row has more cells than the header; put quotes around cells "
                            "that hold commas");
        }
    }
    return row->cells[TTK_OP] != NULL || aiv_fail(row->error, row->at, "the row has no op_name");
}

static const aiv_node *case_of_row(const aiv_ttk_reader *reader, aiv_ttk_target target,
                                   aiv_arena *arena, bool *faulty, aiv_error *error) {
    const aiv_node *cells = reader->cells;
    ttk_row row = {.arena = arena, .target = target, .at = cells->at, .error = error};
    const bool taken = take_cells(&reader->header, cells, &row);
    aiv_node *tree = aiv_node_map(arena, row.at, TTK_CASE_KEYS);
    aiv_node_set(arena, tree, "name", row.cells[TTK_NAME]);
    aiv_node_set(arena, tree, "op", row.cells[TTK_OP]);
    *faulty = !(taken && ttk_fill_case(&row, tree)) && row.skip == NULL;
    aiv_node_set(arena, tree, "skip", row.skip != NULL ? ttk_word(&row, row.skip) : NULL);
    return tree;
}

const aiv_node *aiv_ttk_next(aiv_ttk_reader *reader, aiv_arena *arena, bool *faulty,
                             aiv_error *error) {
    if (!next_cells(reader, arena, &reader->cells, error) || reader->cells == NULL) {
        return NULL;
    }
    return case_of_row(reader, reader->target, arena, faulty, error);
}

const aiv_node *aiv_ttk_as_builtin(const aiv_ttk_reader *reader, aiv_arena *arena, bool *faulty,
                                   aiv_error *error) {
    const size_t place = (size_t)reader->header.places[TTK_OP];
    const aiv_node *cells = reader->cells;
    if (place >= cells->count || ttk_operator_find(cells->items[place]->text) == NULL) {
        return NULL;
    }
    const aiv_ttk_target target = {.arch = reader->target.arch};
    return case_of_row(reader, target, arena, faulty, error);
}
