#include "draw/figure.h"

#include "base/progress.h"
#include "base/text.h"
#include "draw/dot.h"

#include <math.h>
#include <string.h>

enum { MAX_TEXT = 100 };

static const struct {
    int points;
    const char *font, *colour;
} FACES[] = {[FACE_NAME] = {19, "Times-Italic", INK},
             [FACE_LABEL] = {16, "Times-Italic", BLUE},
             [FACE_WORD] = {18, "Times-Roman", INK},
             [FACE_SMALL] = {13, "Times-Roman", INK}};

/* Roughly as Times has it, in ems. */
static float width_of(const char *text) {
    float width = 0;
    for (int count = 0; *text && count <= MAX_TEXT; text++) {
        unsigned char c = (unsigned char)*text;
        if (continues_character(*text))
            continue;
        count++;
        width += c >= 0xe0                                      ? 0.9F
                 : c < ' '                                      ? 1.8F
                 : strchr(" .,;:'|ijlft", c)                    ? 0.28F
                 : strchr("()[]!-/\\rsI", c)                    ? 0.36F
                 : strchr("mwMW&@%", c)                         ? 0.8F
                 : strchr("<>=+~", c) || (c >= 'A' && c <= 'Z') ? 0.65F
                                                                : 0.5F;
    }
    return width;
}

static void add_mark(figure *f, mark m) {
    spend(f->memory->ctx, 2);
    vec_push(f->memory, &f->marks, m);
}

figure figure_text(pool *p, const char *text, face style) {
    float size = (float)FACES[style].points;
    figure f = {p, width_of(text) * size + 2, size / 2, size / 2, {0}};
    add_mark(&f, (mark){.text = text, .face = style, .points = {{f.width / 2, 0}}});
    return f;
}

void figure_place(figure *whole, figure part, float x, float y) {
    if (part.marks.count)
        add_mark(whole, (mark){.part = (figure *)pool_copy(whole->memory, &part, sizeof part),
                               .points = {{x, y}}});
    whole->width = fmaxf(whole->width, x + part.width);
    whole->above = fmaxf(whole->above, y + part.above);
    whole->below = fmaxf(whole->below, part.below - y);
}

void figure_append(figure *whole, figure part, float gap) {
    figure_place(whole, part, whole->width + gap, 0);
}

void figure_curve(figure *f, pen style, point from, point first, point second, point to) {
    add_mark(f, (mark){.pen = style, .points = {from, first, second, to}});
}

void figure_line(figure *f, pen style, point from, point to) {
    point third = {(to.x - from.x) / 3, (to.y - from.y) / 3};
    figure_curve(f, style, from, (point){from.x + third.x, from.y + third.y},
                 (point){to.x - third.x, to.y - third.y}, to);
}

figure figure_barred(figure f) {
    figure_line(&f, PEN_BAR, (point){0, f.above + 2}, (point){f.width, f.above + 2});
    f.above += 4.5F;
    return f;
}

figure figure_framed(figure f) {
    const float MARGIN = 7, RADIUS = 6;
    figure framed = {.memory = f.memory};
    figure_place(&framed, f, MARGIN, 0);
    float right = framed.width += MARGIN, top = framed.above += MARGIN - 3;
    float bottom = -(framed.below += MARGIN - 3);
    point corners[] = {{0, top}, {right, top}, {right, bottom}, {0, bottom}};
    point ways[] = {{RADIUS, 0}, {0, -RADIUS}, {-RADIUS, 0}, {0, RADIUS}};
    for (int i = 0; i < 4; i++) {
        point from = corners[i], to = corners[(i + 1) % 4], way = ways[i], turn = ways[(i + 1) % 4];
        point before = {to.x - way.x, to.y - way.y};
        figure_line(&framed, PEN_FRAME, (point){from.x + way.x, from.y + way.y}, before);
        figure_curve(&framed, PEN_FRAME, before, to, to, (point){to.x + turn.x, to.y + turn.y});
    }
    return framed;
}

/* From its two ends at `x` to its tip at `x + reach`. */
static void add_brace(figure *f, float x, float reach, float height) {
    float spine = x + reach / 2, bend = fminf(9, height / 2);
    for (int side = -1; side <= 1; side += 2) {
        float end = (float)side * height, turn = (float)side * bend;
        figure_curve(f, PEN_SOLID, (point){x, end}, (point){spine, end}, (point){spine, end},
                     (point){spine, end - turn});
        figure_line(f, PEN_SOLID, (point){spine, end - turn}, (point){spine, turn});
        figure_curve(f, PEN_SOLID, (point){spine, turn}, (point){spine, 0}, (point){spine, 0},
                     (point){x + reach, 0});
    }
}

figure figure_braced(figure f) {
    const float REACH = 10, GAP = 3;
    float height = fmaxf(fmaxf(f.above, f.below), 8) + 3;
    figure braced = {.memory = f.memory, .above = height, .below = height};
    figure_place(&braced, f, REACH + GAP, 0);
    add_brace(&braced, REACH, -REACH, height);
    add_brace(&braced, braced.width + GAP, REACH, height);
    braced.width += GAP + REACH;
    return braced;
}

figure figure_stack(pool *p, const figure *parts, size_t count, float gap, float *axes) {
    float height = count ? -gap : 0;
    for (size_t i = 0; i < count; i++)
        height += parts[i].above + parts[i].below + gap;
    figure stack = {.memory = p};
    float top = count == 1 ? parts[0].above : height / 2;
    for (size_t i = 0; i < count; i++) {
        figure_place(&stack, parts[i], 0, top - parts[i].above);
        if (axes)
            axes[i] = top - parts[i].above;
        top -= parts[i].above + parts[i].below + gap;
    }
    return stack;
}

/* By whole numbers, since %f follows the host's locale. */
static void put_point(buffer *dot, const figure *f, point at) {
    long x = lroundf(fmaxf(at.x + 4, 0) * 10), y = lroundf(fmaxf(at.y + f->below + 4, 0) * 10);
    buffer_format(dot, "%ld.%ld,%ld.%ld", x / 10, x % 10, y / 10, y % 10);
}

static void put_curve(buffer *dot, const figure *f, mark m) {
    static const char *const PENS[] = {[PEN_SOLID] = "",
                                       [PEN_BAR] = ", penwidth=1.5, color=\"" RED "\"",
                                       [PEN_DASHED] = ", style=dashed",
                                       [PEN_ARROW] = ", dir=forward, color=\"" BLUE "\"",
                                       [PEN_FRAME] = ", penwidth=0.8, color=\"" FAINT "\""};
    buffer_put(dot, "  low -> high [pos=\"");
    if (m.pen == PEN_ARROW) {
        const float HEAD = 7;
        point tip = m.points[3], way = {tip.x - m.points[2].x, tip.y - m.points[2].y};
        float scale = HEAD / fmaxf(hypotf(way.x, way.y), HEAD);
        m.points[3] = (point){tip.x - way.x * scale, tip.y - way.y * scale};
        buffer_put(dot, "e,");
        put_point(dot, f, tip);
    }
    for (int i = 0; i < 4; i++) {
        buffer_put(dot, i || m.pen == PEN_ARROW ? " " : "");
        put_point(dot, f, m.points[i]);
    }
    buffer_format(dot, "\"%s];\n", PENS[m.pen]);
}

/* A text is a node, named for its place in the output. */
static void put_text(buffer *dot, const figure *f, mark m) {
    buffer_format(dot, "  t%zu [fontname=\"%s\", fontsize=%d, fontcolor=\"%s\", pos=\"", dot->size,
                  FACES[m.face].font, FACES[m.face].points, FACES[m.face].colour);
    put_point(dot, f, m.points[0]);
    buffer_put(dot, "\", label=\"");
    dot_put_text(dot, m.text, MAX_TEXT);
    buffer_put(dot, "\"];\n");
}

/* The parts are as deep as what is drawn of an expression, which is bounded. */
static void put_marks(buffer *dot, const figure *whole, const figure *part, point start) {
    for (size_t i = 0; i < part->marks.count; i++) {
        mark m = part->marks.at[i];
        spend(whole->memory->ctx, 64);
        for (int k = 0; k < 4; k++)
            m.points[k] = (point){m.points[k].x + start.x, m.points[k].y + start.y};
        if (m.part)
            put_marks(dot, whole, m.part, m.points[0]);
        else
            (m.text ? put_text : put_curve)(dot, whole, m);
    }
}

/* Every position is given, so Graphviz only paints: curves are edges between two unseen corners. */
void figure_write(const figure *f, buffer *dot) {
    dot_begin(dot, "figure", "Times-Roman");
    buffer_put(dot, "  layout=nop2;\n  node [shape=plain];\n  edge [dir=none, penwidth=1.1];\n"
                    "  low [shape=point, style=invis, pos=\"0,0\"];\n"
                    "  high [shape=point, style=invis, pos=\"");
    put_point(dot, f, (point){f->width + 4, f->above + 4});
    buffer_put(dot, "\"];\n");
    put_marks(dot, f, f, (point){0, 0});
    buffer_put(dot, "}\n");
}
