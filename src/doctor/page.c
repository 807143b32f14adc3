/* A report as one page of HTML and SVG. Every string of the document goes through append_text().
 * Coordinates are whole numbers, so no locale can spoil them. */
#include "doctor/report.h"

#include <stdlib.h>

enum {
    CHART_WIDTH = 520,
    CHART_HEIGHT = 150,
    MARGIN = 56,
    LEAST_SHOWN_EXPONENT = -36,
    SHOWN_EXPONENTS = 60,
    BAR_WIDTH = 4,
    BAR_HEIGHT = 20,
    MOST_RANKED = 10,
};

static const char head[] =
    "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src "
    "'unsafe-inline'\">\n"
    "<meta name=viewport content=\"width=device-width\"><title>Halfstep's precision "
    "doctor</title>\n"
    "<style>\n"
    ":root{color-scheme:light dark;--ink:#1c2430;--faint:#667085;--rule:#d9dee7;--paper:#fff;"
    "--blue:#2563c9;--red:#c9302c;--amber:#c98a12;--green:#1b8a4c}\n"
    "@media(prefers-color-scheme:dark){:root{--ink:#e4e8ef;--faint:#98a2b3;--rule:#343c49;"
    "--paper:#14181f;--blue:#74a5f5;--red:#f27a76}}\n"
    "body{font:15px/1.45 system-ui,sans-serif;color:var(--ink);background:var(--paper);"
    "max-width:1180px;margin:24px auto;padding:0 16px}\n"
    "h1{font-size:15px;color:var(--faint);font-weight:500}h2{font-size:18px;margin:26px 0 6px}\n"
    "#verdict{border-left:5px solid var(--green);padding:2px "
    "16px;font-size:18px;overflow-wrap:anywhere}\n"
    "#verdict.bad{border-color:var(--red)}.note,th{color:var(--faint);font-size:13px;font-weight:"
    "400}\n"
    "table{border-collapse:collapse;font-size:13px}th{text-align:left}\n"
    "td,th{padding:2px 14px 2px 0;border-bottom:1px solid var(--rule);white-space:nowrap}\n"
    "td.bad{color:var(--red);font-weight:600}section{overflow-x:auto}\n"
    ".pair{display:flex;flex-wrap:wrap;gap:0 36px}td svg{display:block}\n"
    "svg text{font-size:11px;fill:var(--faint)}.line{fill:none;stroke:var(--blue);stroke-width:2;"
    "stroke-linecap:round}\n"
    ".axis{fill:none;stroke:var(--rule)}.skip{stroke:var(--red);opacity:.45}.bars{fill:var(--blue)}"
    "\n"
    ".out{fill:var(--red);opacity:.14}.tiny{fill:var(--amber);opacity:.18}\n"
    "</style>\n<h1>Halfstep's precision doctor</h1>\n";

static void append_text(struct text *page, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&\"'", *text) || (unsigned char)*text < ' ') {
            text_append(page, "&#%d;", *text);
        } else {
            text_append_bytes(page, text, 1);
        }
    }
}

static void text_cell(struct text *page, const char *text, bool is_bad) {
    text_append(page, is_bad ? "<td class=bad>" : "<td>");
    append_text(page, text);
}

/* `unknown` stands for null. */
static void figure_cell(struct text *page, double value, const char *unit, bool is_bad,
                        const char *unknown) {
    text_cell(page, isnan(value) ? unknown : "", is_bad);
    if (!isnan(value)) {
        text_append(page, value >= 1000 && value < 1e7 ? "%.0f%s" : "%.3g%s", value, unit);
    }
}

static void write_verdict_box(struct text *page, const json_t *diagnosis) {
    bool is_bad = json_is_object(json_object_get(diagnosis, "finding"));
    text_append(page, "<div id=verdict%s><p><b>", is_bad ? " class=bad" : "");
    append_text(page, json_is_object(diagnosis)
                          ? text_in(diagnosis, "verdict")
                          : "This is a census alone; no batch was diagnosed.");
    text_append(page, "</b><p>");
    append_text(page, text_in(diagnosis, "remedy"));
    text_append(page, "</div>\n");
}

/* Curves */

static int x_of(size_t index, size_t count) {
    return MARGIN + (int)(((double)index + 0.5) / (double)count * (CHART_WIDTH - MARGIN));
}

static double height_of(const json_t *point, const char *key, bool is_logarithmic) {
    return is_logarithmic ? log2(figure_in(point, key)) : figure_in(point, key);
}

static void write_curve(struct text *page, const json_t *curve, const char *key,
                        const char *title) {
    const json_t *points = json_object_get(curve, "points");
    size_t count = json_array_size(points);
    bool is_logarithmic = strcmp(key, "scale") == 0;
    double low = NAN;
    double high = NAN;
    text_append(
        page,
        "<div><h2>%s</h2><svg role=img aria-label=\"%s\" width=%d height=%d><path class=skip d=\"",
        title, title, CHART_WIDTH, CHART_HEIGHT + 30);
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, height_of(json_array_get(points, i), key, is_logarithmic));
        high = fmax(high, height_of(json_array_get(points, i), key, is_logarithmic));
        if (figure_in(json_array_get(points, i), "skipped") > 0) {
            text_append(page, "M%d 4v%d", x_of(i, count), CHART_HEIGHT + 8);
        }
    }
    text_append(page, "\"/><path class=axis d=\"M%d 4v%dH%d\"/><path class=line d=\"", MARGIN,
                CHART_HEIGHT + 8, CHART_WIDTH);
    for (size_t i = 0, run = 0; i < count; i++) {
        double height = height_of(json_array_get(points, i), key, is_logarithmic);
        run = isnan(height) ? 0 : run + 1;
        if (run > 0) {
            double share = high > low ? (high - height) / (high - low) : 0;
            text_append(page, "%c%d %dh0", run == 1 ? 'M' : 'L', x_of(i, count),
                        8 + (int)(share * CHART_HEIGHT));
        }
    }
    text_append(page, "\"/>");
    for (int i = 0; i < (high > low ? 2 : !isnan(high)); i++) {
        double value = i == 0 ? high : low;
        text_append(page, "<text x=%d y=%d text-anchor=end>%s%.3g</text>", MARGIN - 6,
                    12 + i * CHART_HEIGHT, is_logarithmic ? "2^" : "", value);
    }
    if (isnan(high)) {
        text_append(page, "<text x=%d y=24>never finite</text>", MARGIN + 8);
    }
    text_append(page,
                "<text x=%d y=%d text-anchor=end>%.0f steps; red marks the skipped "
                "ones</text></svg></div>\n",
                CHART_WIDTH, CHART_HEIGHT + 27, figure_in(curve, "steps"));
}

/* Tables */

static void write_rule_rows(struct text *page, const json_t *holder, const char *modules) {
    for (int i = 0; i < 2; i++) {
        const json_t *ops = json_object_get(holder, i == 0 ? "deny" : "allow");
        for (size_t j = 0; j < json_array_size(ops); j++) {
            text_append(page, "<tr>");
            text_cell(page, modules, false);
            text_cell(page, json_string_value(json_array_get(ops, j)), false);
            text_cell(page, i == 0 ? "f32" : "16 bits", false);
        }
    }
}

static void write_rules(struct text *page, const json_t *diagnosis) {
    const json_t *policy = json_object_get(json_object_get(diagnosis, "repair"), "policy");
    const json_t *rules = json_object_get(policy, "rules");
    text_append(page, "<section id=rules><h2>Proposed rules</h2>");
    if (!json_array_size(rules) && !json_array_size(json_object_get(policy, "deny")) &&
        !json_array_size(json_object_get(policy, "allow"))) {
        text_append(page, "<p class=note>None.</section>\n");
        return;
    }
    text_append(page, "<table><tr><th>Modules<th>Op<th>Runs in");
    write_rule_rows(page, policy, "all");
    for (size_t i = 0; i < json_array_size(rules); i++) {
        write_rule_rows(page, json_array_get(rules, i),
                        text_in(json_array_get(rules, i), "modules"));
    }
    text_append(page, "</table></section>\n");
}

static void write_comparison(struct text *page, const json_t *rows) {
    text_append(page, "<section id=comparison><h2>Error that each module adds to f32's result</h2>"
                      "<table><tr><th>Module<th>Op<th>Added<th>In all");
    for (size_t i = 0; i < json_array_size(rows) && i < MOST_RANKED; i++) {
        const json_t *row = json_array_get(rows, i);
        double added = figure_in(row, "added_error");
        text_append(page, "<tr>");
        text_cell(page, module_title(text_in(row, "module")), false);
        text_cell(page, text_in(row, "op"), false);
        figure_cell(page, 100 * added, "%", !(added < 0.1), "not finite");
        figure_cell(page, 100 * figure_in(row, "error"), "%", false, "not finite");
    }
    text_append(page, "</table></section>\n");
}

static int x_of_exponent(int exponent) {
    return (exponent - LEAST_SHOWN_EXPONENT) * BAR_WIDTH;
}

/* The square root keeps a rare magnitude in sight. The two end bars take all that lies beyond. */
static void write_histogram(struct text *page, const json_t *flow) {
    const json_t *counts = json_object_get(flow, "counts");
    double bars[SHOWN_EXPONENTS] = {0};
    double tallest = 0;
    for (size_t i = 0; i < json_array_size(counts); i++) {
        int64_t bar =
            (int64_t)figure_in(flow, "first_exponent") + (int64_t)i - LEAST_SHOWN_EXPONENT;
        bar = min_i64(max_i64(bar, 0), SHOWN_EXPONENTS - 1);
        tallest = fmax(tallest, bars[bar] += json_number_value(json_array_get(counts, i)));
    }
    int least = x_of_exponent(F16_LEAST_EXPONENT);
    text_append(page,
                "<td><svg width=%d height=%d><path class=out d=\"M0 0h%dv99H0zM%d 0h99v99h-99z\"/>"
                "<path class=tiny d=\"M%d 0H%dv99H%dz\"/><path class=bars d=\"",
                SHOWN_EXPONENTS * BAR_WIDTH, BAR_HEIGHT, least, x_of_exponent(F16_EXPONENT_LIMIT),
                least, x_of_exponent(F16_LEAST_NORMAL_EXPONENT), least);
    for (int bar = 0; bar < SHOWN_EXPONENTS; bar++) {
        if (bars[bar] > 0) {
            int height = (int)ceil(sqrt(bars[bar] / tallest) * BAR_HEIGHT);
            text_append(page, "M%d %dv-%dh%dv%dz", bar * BAR_WIDTH, BAR_HEIGHT, height,
                        BAR_WIDTH - 1, height);
        }
    }
    text_append(page, "\"/></svg>");
    bool is_low = json_is_true(json_object_get(flow, "has_16_bits"));
    double headroom = figure_in(flow, "headroom");
    bool has_infinity = figure_in(flow, "infinities") > 0;
    figure_cell(page, headroom, "x", is_low && headroom < 2, "");
    if (has_infinity || figure_in(flow, "nans") > 0) {
        text_append(page, " <span class=note>+ %s</span>", has_infinity ? "inf" : "NaN");
    }
}

static void write_census(struct text *page, const json_t *sites) {
    text_append(
        page,
        "<section id=census><h2>Magnitudes by layer, against the limits of f16</h2>"
        "<p class=note>Each bar is a power of two. Red is out of range, below 2<sup>-24</sup> "
        "or from 2<sup>16</sup>; amber is subnormal, and loses bits. Gradients are as "
        "scaled.<table><tr><th>Module<th>Op<th>Calls<th>Values<th>Headroom<th>Gradients"
        "<th>Headroom<th>Underflow");
    for (size_t i = 0; i < json_array_size(sites); i++) {
        const json_t *site = json_array_get(sites, i);
        const json_t *gradients = json_object_get(site, "gradients");
        text_append(page, "\n<tr>");
        text_cell(page, module_title(text_in(site, "module")), false);
        text_cell(page, text_in(site, "op"), false);
        text_append(page, "<td>");
        const char *type;
        json_t *count;
        json_t *calls = json_object_get(site, "calls");
        json_object_foreach(calls, type, count) {
            text_append(page, "%.0f %s ", json_number_value(count), type);
        }
        write_histogram(page, json_object_get(site, "values"));
        write_histogram(page, gradients);
        double underflow = figure_in(gradients, "underflow");
        bool is_low = json_is_true(json_object_get(gradients, "has_16_bits"));
        figure_cell(page, round(1000 * underflow) / 10, "%", is_low && underflow > 0.5, "");
    }
    text_append(page, "</table></section>\n");
}

static void write_parameters(struct text *page, const json_t *rows) {
    text_append(page, "<section id=parameters><h2>Parameters</h2><table><tr><th>Name"
                      "<th>Gradient's error<th>Updates lost to rounding");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        bool has_none = json_is_false(json_object_get(row, "has_gradient"));
        double lost = figure_in(row, "lost_updates");
        text_append(page, "\n<tr>");
        text_cell(page, text_in(row, "name"), false);
        figure_cell(page, 100 * figure_in(row, "gradient_error"), "%", has_none,
                    has_none ? "no gradient" : "");
        figure_cell(page, 100 * lost, "%", lost > 0.5, "");
    }
    text_append(page, "</table></section>\n");
}

void write_page(struct text *page, const json_t *document) {
    const json_t *diagnosis = json_object_get(document, "diagnosis");
    const json_t *curve = json_object_get(document, "curve");
    text_append(page, "%s", head);
    write_verdict_box(page, diagnosis);
    text_append(page, "<div class=pair>");
    if (figure_in(curve, "steps") > 0) {
        write_curve(page, curve, "loss", "Loss");
        write_curve(page, curve, "scale", "Loss scale");
    }
    text_append(page, "</div><div class=pair>");
    if (json_is_object(diagnosis)) {
        write_rules(page, diagnosis);
        write_comparison(page, json_object_get(diagnosis, "comparison"));
    }
    text_append(page, "</div>\n");
    write_census(page, json_object_get(document, "census"));
    write_parameters(page, json_object_get(document, "parameters"));
}
