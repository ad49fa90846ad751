/* Graphviz's drawing operations as TikZ. Each object lists them under keys such as "_draw_". */
#include "explore/picture.h"

#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_tree.h>

typedef struct brush {
    FILE *out;
    unsigned long line, fill; /* RGB */
    bool has_line, has_fill;
    double width, font_size;
    const char *dashes;
    bool is_serif, is_italic, is_emphasised;
} brush;

static yajl_val member(yajl_val object, const char *key) {
    return yajl_tree_get(object, (const char *[]){key, NULL}, yajl_t_any);
}

static const char *text_of(yajl_val object, const char *key) {
    yajl_val value = member(object, key);
    return YAJL_IS_STRING(value) ? value->u.string : "";
}

static double number_of(yajl_val value) {
    return YAJL_IS_NUMBER(value) ? value->u.number.d : 0;
}

static size_t length_of(yajl_val array) {
    return YAJL_IS_ARRAY(array) ? array->u.array.len : 0;
}

static yajl_val item(yajl_val array, size_t index) {
    return index < length_of(array) ? array->u.array.values[index] : NULL;
}

static void write_point(const brush *b, yajl_val point) {
    fprintf(b->out, "(%.1f,%.1f)", number_of(item(point, 0)), number_of(item(point, 1)));
}

static void write_colour(const brush *b, const char *key, unsigned long rgb) {
    fprintf(b->out, "%s={rgb,255:red,%lu;green,%lu;blue,%lu}", key, rgb >> 16, rgb >> 8 & 255,
            rgb & 255);
}

/* False for a transparent one, which is #rrggbb00. */
static bool read_colour(const char *text, unsigned long *rgb) {
    bool has_alpha = strlen(text) == 9;
    unsigned long value = *text == '#' ? strtoul(text + 1, NULL, 16) : 0;
    *rgb = has_alpha ? value >> 8 : value;
    return !has_alpha || value & 255;
}

static void start_path(const brush *b, bool is_filled) {
    fprintf(b->out, "  \\path[line width=%.1fpt%s", b->width, b->dashes);
    if (b->has_line)
        write_colour(b, ", draw", b->line);
    if (is_filled && b->has_fill)
        write_colour(b, ", fill", b->fill);
    fputs("] ", b->out);
}

static void write_path(const brush *b, char op, yajl_val points) {
    bool is_curve = op == 'b' || op == 'B';
    start_path(b, op == 'P' || op == 'B');
    for (size_t i = 0; i < length_of(points); i++) {
        static const char *const JOINTS[] = {" .. ", " .. controls ", " and "};
        fputs(!i ? "" : is_curve ? JOINTS[i % 3] : " -- ", b->out);
        write_point(b, item(points, i));
    }
    fputs(op == 'p' || op == 'P' ? " -- cycle;\n" : ";\n", b->out);
}

static void write_ellipse(const brush *b, bool is_filled, yajl_val rectangle) {
    start_path(b, is_filled);
    write_point(b, rectangle);
    fprintf(b->out, " ellipse (%.1f and %.1f);\n", number_of(item(rectangle, 2)),
            number_of(item(rectangle, 3)));
}

/* TeX's fonts are not Graphviz's, so a text keeps its middle and not its start. */
static void write_text(const brush *b, yajl_val op, bool keeps_start) {
    const char *align = text_of(op, "align");
    double shift = *align == 'l' && !keeps_start ? number_of(member(op, "width")) / 2 : 0;
    yajl_val at = member(op, "pt");
    fprintf(b->out, "  \\node[anchor=%s, font=\\fontsize{%.0f}{%.0f}\\%s%s",
            *align == 'r'                  ? "base east"
            : *align == 'l' && keeps_start ? "base west"
                                           : "base",
            b->font_size, b->font_size, b->is_serif ? "rmfamily" : "sffamily",
            b->is_italic || b->is_emphasised ? "\\itshape" : "");
    write_colour(b, "\\selectfont, text", b->line);
    fprintf(b->out, "] at (%.1f,%.1f) {", number_of(item(at, 0)) + shift, number_of(item(at, 1)));
    write_tex_text(b->out, text_of(op, "text"));
    fputs("};\n", b->out);
}

static void set_style(brush *b, const char *style) {
    static const char WIDTH[] = "setlinewidth(";
    if (strncmp(style, WIDTH, strlen(WIDTH)) == 0)
        b->width = strtod(style + strlen(WIDTH), NULL);
    else if (strcmp(style, "dashed") == 0 || strcmp(style, "dotted") == 0)
        b->dashes = style[1] == 'a' ? ", dashed" : ", dotted";
    else if (strcmp(style, "solid") == 0)
        b->dashes = "";
}

static void perform(brush *b, yajl_val op, bool is_table) {
    enum { ITALIC = 2 };
    char name = *text_of(op, "op");
    switch (name) {
    case 'c': b->has_line = read_colour(text_of(op, "color"), &b->line); break;
    case 'C': b->has_fill = read_colour(text_of(op, "color"), &b->fill); break;
    case 'S': set_style(b, text_of(op, "style")); break;
    case 't': b->is_emphasised = (int)number_of(member(op, "fontchar")) & ITALIC; break;
    case 'F':
        b->font_size = number_of(member(op, "size"));
        b->is_serif = strstr(text_of(op, "face"), "Times");
        b->is_italic =
            strstr(text_of(op, "face"), "Italic") || strstr(text_of(op, "face"), "Oblique");
        break;
    case 'T': write_text(b, op, is_table); break;
    case 'e':
    case 'E': write_ellipse(b, name == 'E', member(op, "rect")); break;
    default:
        if (member(op, "points"))
            write_path(b, name, member(op, "points"));
    }
}

/* The graph's own "_draw_" is its background, which is left out. */
static void write_object(FILE *out, yajl_val object, bool is_graph) {
    static const char *const KEYS[] = {"_draw_", "_hdraw_", "_tdraw_", "_ldraw_"};
    bool is_table = strncmp(text_of(object, "label"), "<table", strlen("<table")) == 0;
    for (size_t k = is_graph; k < sizeof KEYS / sizeof *KEYS; k++) {
        brush b = {.out = out, .has_line = true, .width = 1, .dashes = ""};
        yajl_val ops = member(object, KEYS[k]);
        for (size_t i = 0; i < length_of(ops); i++)
            perform(&b, item(ops, i), is_table);
    }
}

bool write_tikz(FILE *out, const char *layout) {
    yajl_val graph = yajl_tree_parse(layout, NULL, 0);
    if (!graph)
        return false;
    fputs("% Needs \\usepackage{tikz,amssymb}.\n"
          "\\begin{tikzpicture}[x=1pt, y=1pt, inner sep=0pt, line join=round]\n",
          out);
    yajl_val lists[] = {member(graph, "objects"), member(graph, "edges")};
    for (size_t k = 0; k < 2; k++)
        for (size_t i = 0; i < length_of(lists[k]); i++)
            write_object(out, item(lists[k], i), false);
    write_object(out, graph, true);
    fputs("\\end{tikzpicture}\n", out);
    yajl_tree_free(graph);
    return true;
}
