/* Where an output's wrong elements lie, and what wrote the first of them. */
#include "host/report/html/html.h"
#include "host/report/text.h"

enum { MAP_WIDTH = 1024, MAP_HEIGHT = 160, TALLEST_CELL = 24 };

/* The number of cells in a row, and the size of one in the picture. */
typedef struct grid {
    intmax_t across, width, height;
} grid;

/* One path for all the cells of a shade, in which neighbours are one rectangle. */
static void write_shade(FILE *stream, const result_map *map, grid g, map_shade shade) {
    html_printf(stream, "<path class=\"shade%d\" d=\"", (int)shade);
    for (intmax_t cell = 0, end = 1; cell < (intmax_t)map->cells.count; cell = end++) {
        if (map->cells.items[cell] == shade) {
            while (end % g.across != 0 && map->cells.items[end] == shade) {
                end++;
            }
            html_printf(stream, "M%jd %jdh%jdv%jdh-%jdz", cell % g.across * g.width,
                        cell / g.across * g.height, (end - cell) * g.width, g.height,
                        (end - cell) * g.width);
        }
    }
    html_printf(stream, "\"/>");
}

static void write_caption(FILE *stream, const result_output *output) {
    const result_map *map = &output->explanation.map;
    html_printf(stream, "<div class=\"legend\">");
    if (map->rows > 1 && output->tensor.rank > 2) {
        html_printf(stream, "The rows are the leading axes, in memory order. ");
    }
    if (map->row_step * map->column_step == 1) {
        html_printf(stream, "Each cell is one element: <i class=\"shade3\"></i> wrong.");
    } else {
        html_printf(
            stream,
            "Each cell has up to %jd &times; %jd elements, of which <i class=\"shade1\"></i>"
            " under half, <i class=\"shade2\"></i> half or more, or <i class=\"shade3\">"
            "</i> all are wrong.",
            (intmax_t)map->row_step, (intmax_t)map->column_step);
    }
    html_printf(stream, "</div>");
}

static void write_map(FILE *stream, const result_output *output) {
    const result_map *map = &output->explanation.map;
    const intmax_t across = aiv_ceil_div(map->columns, map->column_step);
    const intmax_t down = aiv_ceil_div(map->rows, map->row_step);
    const grid g = {across, MAP_WIDTH / across, aiv_lesser(MAP_HEIGHT / down, TALLEST_CELL)};
    const char *unit = map->rows > 1 ? "column" : "element";
    html_printf(stream, "<div class=\"map\"><div class=\"rows\">");
    if (map->rows > 1) {
        html_printf(stream, "<small>row 0</small><small>%jd</small>", (intmax_t)map->rows - 1);
    }
    html_printf(stream, "</div><svg viewBox=\"0 0 %jd %jd\">", across * g.width, down * g.height);
    for (map_shade shade = MAP_FEW; shade <= MAP_ALL; ++shade) {
        write_shade(stream, map, g, shade);
    }
    html_printf(stream, "</svg><div class=\"columns\"><small>%s 0</small><small>%jd</small></div>",
                unit, (intmax_t)map->columns - 1);
    write_caption(stream, output);
    html_printf(stream, "</div>\n");
}

void html_mismatch(FILE *stream, const result_output *output) {
    const result_explanation *explanation = &output->explanation;
    const result_writer *writer = &explanation->writer;
    if (explanation->map.cells.count == 0) {
        return;
    }
    if (output->verdict.mismatches < output->verdict.count) {
        write_map(stream, output);
    }
    html_printf(stream, "<div class=\"note\">");
    AIV_EACH(const char *, pattern, explanation->patterns) {
        html_printf(stream, "<p><b>Pattern:</b> %s</p>", *pattern);
    }
    html_printf(stream, "<p><b>First wrong element:</b> ");
    text_element(stream, &output->tensor, &output->verdict.first);
    html_printf(stream, "</p>");
    if (writer->is_known) {
        aiv_arena arena = {0};
        html_printf(stream, "<p>%s</p>", text_writer(&arena, writer));
        aiv_arena_clear(&arena);
        html_excerpt(stream, writer->at);
        html_stack(stream, &writer->stack);
    }
    html_printf(stream, "</div>\n");
}
