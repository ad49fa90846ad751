/* Figures that are laid out here and not by Graphviz, which has no bars and no braces. Lengths are
 * in points. A figure starts at x = 0, its axis is y = 0, and y grows upwards. */
#ifndef GMC_DRAW_FIGURE_H
#define GMC_DRAW_FIGURE_H

#include "base/buffer.h"
#include "base/vec.h"

typedef struct point {
    float x, y;
} point;

typedef enum pen { PEN_SOLID, PEN_BAR, PEN_DASHED, PEN_ARROW, PEN_FRAME } pen;
typedef enum face { FACE_NAME, FACE_LABEL, FACE_WORD, FACE_SMALL } face;

/* A text around points[0], a figure that starts there, or else a cubic Bézier curve. */
typedef struct mark {
    const struct figure *part;
    const char *text;
    face face;
    pen pen;
    point points[4];
} mark;

typedef struct figure {
    pool *memory;
    float width, above, below;
    VEC(mark) marks;
} figure;

figure figure_text(pool *p, const char *text, face style);
/* Puts `part`, which must not change afterwards, into `whole`, which grows to hold it. */
void figure_place(figure *whole, figure part, float x, float y);
/* Places `part` to the right of all that is there. */
void figure_append(figure *whole, figure part, float gap);

void figure_curve(figure *f, pen style, point from, point first, point second, point to);
void figure_line(figure *f, pen style, point from, point to);

figure figure_barred(figure f);
figure figure_framed(figure f);
figure figure_braced(figure f);
/* One below the other, with the axis in the middle. `axes`, unless NULL, gets the y of each. */
figure figure_stack(pool *p, const figure *parts, size_t count, float gap, float *axes);

void figure_write(const figure *f, buffer *dot);

#endif
