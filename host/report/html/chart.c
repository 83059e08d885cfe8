/* Error against cost, as inline SVG: a mark for each assignment that the advice gives figures for.
 */
#include "host/report/html/html.h"

#include <math.h>

enum { WIDTH = 520, HEIGHT = 250, LEFT = 62, RIGHT = 505, TOP = 26, BOTTOM = 206, INSET = 30 };
enum { MOST_TICKS = 5, LABEL_WIDTH = 96, LABEL_HEIGHT = 14, MOST_LABELS = 3 };

typedef struct chart {
    FILE *stream;
    double base;            /* the cycles with every site at its default */
    double least, greatest; /* costs, over the base */
    double most_ulp;        /* of the finite ones */
    bool has_infinity;
    int decade_step, rungs; /* the rungs of the error axis: 0, 1, powers of ten, perhaps infinity */
} chart;

typedef struct point {
    double x, y;
} point;

static double cost_of(const chart *c, const advice_outcome *outcome) {
    return fmax(outcome->cycles, 1) / c->base;
}

static void make_room(chart *c, const advice_outcomes *outcomes) {
    AIV_EACH(const advice_outcome, outcome, *outcomes) {
        const double ulp = outcome->max_ulp;
        c->least = fmin(c->least, cost_of(c, outcome));
        c->greatest = fmax(c->greatest, cost_of(c, outcome));
        c->most_ulp = isfinite(ulp) ? fmax(c->most_ulp, ulp) : c->most_ulp;
        c->has_infinity = c->has_infinity || !isfinite(ulp);
    }
}

static chart chart_for(FILE *stream, const advice *a) {
    chart c = {.stream = stream, .least = 1, .greatest = 1.02, .most_ulp = 10};
    c.base = fmax(a->assignments.items[ADVICE_DEFAULT].cycles, 1);
    make_room(&c, &a->assignments);
    AIV_EACH(const advice_site, site, a->sites) {
        make_room(&c, &site->modes);
    }
    c.decade_step = (int)ceil(log10(c.most_ulp) / MOST_TICKS);
    c.rungs = 2 + (int)ceil(log10(c.most_ulp) / c.decade_step) + (c.has_infinity ? 1 : 0);
    return c;
}

static double x_of(const chart *c, double cost) {
    return LEFT + INSET + (RIGHT - LEFT - 2 * INSET) * (cost - c->least) / (c->greatest - c->least);
}

static double y_of_rung(const chart *c, double rung) {
    return BOTTOM - (BOTTOM - TOP) * rung / (c->rungs - 1);
}

static point place_of(const chart *c, const advice_outcome *outcome) {
    const double ulp = outcome->max_ulp;
    const double rung = ulp < 1 ? 0 : 1 + log10(ulp) / c->decade_step;
    return (point){x_of(c, cost_of(c, outcome)), y_of_rung(c, isfinite(ulp) ? rung : c->rungs - 1)};
}

static void draw_error_axis(const chart *c) {
    for (int rung = 0; rung < c->rungs; rung++) {
        const double y = y_of_rung(c, rung);
        const int decade = (rung - 1) * c->decade_step;
        html_printf(c->stream, "<path d=\"M%d %.1fH%d\"/><text x=\"%d\" y=\"%.1f\" class=\"end\">",
                    LEFT, y, RIGHT, LEFT - 8, y + 4);
        if (c->has_infinity && rung == c->rungs - 1) {
            html_printf(c->stream, "nan/inf");
        } else if (decade > 3) {
            html_printf(c->stream, "1e%d", decade);
        } else {
            html_printf(c->stream, "%.0f", rung == 0 ? 0 : pow(10, decade));
        }
        html_printf(c->stream, "</text>\n");
    }
    html_printf(c->stream, "<text transform=\"translate(12 %d) rotate(-90)\">worst ULP</text>\n",
                (TOP + BOTTOM) / 2);
}

static void draw_cost_axis(const chart *c) {
    const double rough = (c->greatest - c->least) / MOST_TICKS;
    const double power = pow(10, floor(log10(rough)));
    const double step = power * (rough <= 2 * power ? 2 : (rough <= 5 * power ? 5 : 10));
    for (int i = (int)ceil(c->least / step - 1e-9); i * step <= c->greatest + 1e-9; i++) {
        const double x = x_of(c, i * step);
        html_printf(c->stream,
                    "<path d=\"M%.1f %dV%d\"/><text x=\"%.1f\" y=\"%d\">%g&#215;</text>\n", x, TOP,
                    BOTTOM + 5, x, BOTTOM + 20, i * step);
    }
    html_printf(c->stream, "<text x=\"%d\" y=\"%d\">estimated cycles, over all default</text>\n",
                (LEFT + RIGHT) / 2, HEIGHT - 6);
}

/* A disc passes and a cross fails, so that colour is not needed. */
static void draw_mark(const chart *c, const advice_outcome *outcome, const char *subject,
                      double size) {
    const bool passed = outcome->failure == NULL;
    const point at = place_of(c, outcome);
    html_printf(c->stream, "<g class=\"%s%s\" transform=\"translate(%.1f %.1f) scale(%g)\">",
                passed ? "good" : "bad", size < 1 ? " minor" : "", at.x, at.y, size);
    html_printf(c->stream, "<title>%s %s: %s, %s ULP, %s cycles</title>", subject,
                outcome->name != NULL ? outcome->name : aiv_algo_name(outcome->algo),
                passed ? "passes" : "fails", html_ulp_text(outcome->max_ulp).text,
                html_count_text(outcome->cycles).text);
    html_printf(c->stream,
                passed ? "<circle r=\"6\"/></g>\n" : "<path d=\"M-5-5 5 5M-5 5 5-5\"/></g>\n");
}

static void draw_site(const chart *c, const advice_site *site) {
    AIV_EACH(const advice_outcome, outcome, site->modes) {
        if (outcome->algo != site->info.algo) {
            draw_mark(c, outcome, site->info.name, 0.6);
        }
    }
}

static bool is_taken(const point *labels, size_t count, point at) {
    bool taken = false;
    for (size_t i = 0; i < count; i++) {
        taken |= fabs(labels[i].x - at.x) < LABEL_WIDTH && fabs(labels[i].y - at.y) < LABEL_HEIGHT;
    }
    return taken;
}

/* A label goes above its mark, or if another is there, further toward the middle. */
static void draw_assignments(const chart *c, const advice_outcomes *assignments) {
    point labels[MOST_LABELS];
    for (size_t i = 0; i < assignments->count && i < MOST_LABELS; i++) {
        const advice_outcome *outcome = &assignments->items[i];
        const char *name = outcome->name;
        const point at = place_of(c, outcome);
        const bool is_high = at.y < TOP + MOST_LABELS * LABEL_HEIGHT;
        labels[i] = (point){fmin(at.x, WIDTH - LABEL_WIDTH / 2.0), at.y - 12};
        while (is_taken(labels, i, labels[i])) {
            labels[i].y =
                is_high ? fmax(labels[i].y + LABEL_HEIGHT, at.y + 21) : labels[i].y - LABEL_HEIGHT;
        }
        draw_mark(c, outcome, "all sites", 1);
        html_printf(c->stream, "<text x=\"%.1f\" y=\"%.1f\" class=\"label\">%s%s</text>\n",
                    labels[i].x, labels[i].y, i == ADVICE_RECOMMENDED ? "" : "all ", name);
    }
}

void html_cost_chart(FILE *stream, const advice *a) {
    const chart c = chart_for(stream, a);
    html_printf(stream,
                "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Error against cost\">\n",
                WIDTH, HEIGHT);
    draw_error_axis(&c);
    draw_cost_axis(&c);
    AIV_EACH(const advice_site, site, a->sites) {
        draw_site(&c, site);
    }
    draw_assignments(&c, &a->assignments);
    html_printf(stream, "</svg>\n<p class=\"legend\"><span class=\"good\">&#9679;</span> passes "
                        "<span class=\"bad\">&#10005;</span> fails. A small mark changes one site "
                        "of the recommendation.</p>\n");
}
