/* General pages: the nodes stand in a row, with binary arcs between and above them, unary arcs
 * hanging below, and each `no` to the right as a complemented draft. */
#include "draw/pages.h"

#include "base/call.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_ARCS = 40 };

typedef struct column {
    expr *node;
    figure name, sets;
    float centre;
    bool has_arc_to_next;
} column;

typedef struct sheet {
    artist *a;
    expr_vec arcs;
    VEC(column) columns;
    figure f;
    float height; /* of the highest curved arc */
} sheet;

static size_t column_of(sheet *s, expr *node) {
    for (size_t i = 0; i < s->columns.count; i++)
        if (s->columns.at[i].node == node)
            return i;
    vec_push(s->a->memory, &s->columns, (column){.node = node, .sets = {.memory = s->a->memory}});
    return s->columns.count - 1;
}

static expr *new_node(sheet *s, const char *name) {
    expr *node = expr_named(s->a->memory->ctx, GMC_EXPR_NODE, name, (int64_t)s->columns.count);
    column_of(s, node);
    return node;
}

/* Compositions, meets, converses and tests become arcs and nodes. */
static void add_relation(sheet *s, expr *from, expr *r, expr *to, int depth) {
    pool *p = s->a->memory;
    int kind = depth && s->arcs.count < MAX_ARCS && r->count ? r->kind : GMC_EXPR_RELATION;
    if (kind == GMC_EXPR_COMPOSE) {
        expr *middle = expr_named(p->ctx, GMC_EXPR_NODE, "z", expr_unique_number(p->ctx));
        add_relation(s, from, r->operands[0], middle, depth - 1);
        add_relation(s, middle, r->operands[1], to, depth - 1);
    } else if (kind == GMC_EXPR_MEET) {
        for (uint32_t i = 0; i < r->count; i++)
            add_relation(s, from, r->operands[i], to, depth - 1);
    } else if (kind == GMC_EXPR_CONVERSE) {
        add_relation(s, to, r->operands[0], from, depth - 1);
    } else if (kind == GMC_EXPR_TEST) {
        vec_push(p, &s->arcs, expr_binary(GMC_EXPR_ARC_EQUAL, from, to));
        vec_push(p, &s->arcs, expr_binary(GMC_EXPR_ARC_IN, from, r->operands[0]));
    } else {
        vec_push(p, &s->arcs, expr_ternary(GMC_EXPR_ARC_STEP, from, r, to));
    }
}

static figure label_of(sheet *s, expr *arc) {
    return arc->kind == GMC_EXPR_ARC_STEP
               ? relation_label(s->a, arc->operands[1])
               : figure_text(s->a->memory, arc->kind == GMC_EXPR_ARC_EQUAL ? "=" : "≠", FACE_WORD);
}

static bool is_binary(const expr *arc) {
    return arc->kind == GMC_EXPR_ARC_STEP || arc->kind == GMC_EXPR_ARC_EQUAL ||
           arc->kind == GMC_EXPR_ARC_UNEQUAL;
}

/* Finds the columns and their unary arcs, and returns the width of the widest label. */
static float gather(sheet *s) {
    float widest = 0;
    for (size_t i = 0; i < s->arcs.count; i++) {
        expr *arc = s->arcs.at[i];
        for (uint32_t k = 0; arc->kind != GMC_EXPR_ARC_NO && k < arc->count; k++)
            if (arc->operands[k]->kind == GMC_EXPR_NODE)
                column_of(s, arc->operands[k]);
        if (is_binary(arc))
            widest = fmaxf(widest, label_of(s, arc).width);
        if (arc->kind != GMC_EXPR_ARC_IN)
            continue;
        size_t own = column_of(s, arc->operands[0]);
        figure *sets = &s->columns.at[own].sets;
        if (sets->marks.count)
            figure_append(sets, figure_text(s->a->memory, ",", FACE_WORD), 1);
        figure_append(sets, figure_of(s->a, arc->operands[1]), sets->marks.count ? 5 : 0);
    }
    return widest;
}

static void place_columns(sheet *s, float widest, size_t marked) {
    const float DROP = 34;
    for (size_t i = 0; i < s->columns.count; i++) {
        column *c = &s->columns.at[i];
        c->name = node_figure(s->a, expr_name(c->node), i < marked);
        float half = fmaxf(c->name.width, c->sets.width) / 2;
        c->centre = !i ? half
                       : fmaxf(s->f.width + 12 + half,
                               c[-1].centre + (c[-1].name.width + c->name.width) / 2 + widest + 38);
        figure_place(&s->f, c->name, c->centre - c->name.width / 2, 0);
        if (!c->sets.marks.count)
            continue;
        add_unary_arc(&s->f, (point){c->centre, -12}, (point){c->centre, -DROP}, true);
        figure_place(&s->f, c->sets, c->centre - c->sets.width / 2, -DROP - 4 - c->sets.above);
    }
}

static void draw_binary(sheet *s, expr *arc) {
    size_t first = column_of(s, arc->operands[0]),
           second = column_of(s, arc->operands[arc->count - 1]);
    column *from = &s->columns.at[first], *to = &s->columns.at[second];
    column *left = first < second ? from : to;
    pen style = arc->kind == GMC_EXPR_ARC_STEP ? PEN_ARROW : PEN_SOLID;
    figure label = label_of(s, arc);
    float way = first < second ? 1 : -1, middle = (from->centre + to->centre) / 2;
    if (labs(to - from) == 1 && !left->has_arc_to_next) {
        left->has_arc_to_next = true;
        figure_line(&s->f, style, (point){from->centre + way * (from->name.width / 2 + 3), 0},
                    (point){to->centre - way * (to->name.width / 2 + 3), 0});
        figure_place(&s->f, label, middle - label.width / 2, 10);
        return;
    }
    /* A curve rises three quarters of the way to its control points. */
    const float FOOT = 13;
    s->height += 22;
    float control = FOOT + (s->height - FOOT) / 0.75F, spread = from == to ? -12 : 12;
    figure_curve(&s->f, style, (point){from->centre + way * spread / 3, FOOT},
                 (point){from->centre + way * spread, control},
                 (point){to->centre - way * spread, control},
                 (point){to->centre - way * spread / 3, FOOT});
    figure_place(&s->f, label, fmaxf(0, middle - label.width / 2), s->height + 9);
}

/* The relation's name above, with a numbered line to each place. */
static void draw_tuple(sheet *s, expr *arc) {
    float middle = 0;
    for (uint32_t i = 1; i < arc->count; i++)
        middle += s->columns.at[column_of(s, arc->operands[i])].centre / (float)(arc->count - 1);
    s->height += 34;
    figure label = relation_label(s->a, arc->operands[0]);
    figure_place(&s->f, label, fmaxf(0, middle - label.width / 2), s->height + 9);
    for (uint32_t i = 1; i < arc->count; i++) {
        float x = s->columns.at[column_of(s, arc->operands[i])].centre;
        figure_line(&s->f, PEN_ARROW, (point){middle + (x - middle) / 8, s->height},
                    (point){x, 13});
        figure_place(&s->f,
                     figure_text(s->a->memory, pool_format(s->a->memory, "%u", i), FACE_SMALL),
                     (x + middle) / 2 + (x < middle ? -17 : 5), s->height / 2 + 10);
    }
}

static size_t take_arcs(sheet *s, expr *e) {
    if (expr_sort(e) == GMC_SORT_RELATION) {
        expr *from = new_node(s, "x"), *to = expr_named(e->ctx, GMC_EXPR_NODE, "y", 0);
        add_relation(s, from, e, to, 4);
        return 0;
    }
    bool has_head = e->kind == GMC_EXPR_DRAFT;
    if (has_head)
        column_of(s, e->operands[0]);
    for (uint32_t i = has_head; i < e->count; i++)
        vec_push(s->a->memory, &s->arcs, e->operands[i]);
    return has_head;
}

figure draft_figure(artist *a, expr *e) {
    sheet s = {.a = a, .f = {.memory = a->memory}, .height = 14};
    size_t marked = take_arcs(&s, e);
    bool is_cut = s.arcs.count > MAX_ARCS;
    s.arcs.count = is_cut ? MAX_ARCS : s.arcs.count;
    a->room -= (int)s.arcs.count;
    place_columns(&s, gather(&s), marked);
    for (size_t i = 0; i < s.arcs.count; i++)
        if (is_binary(s.arcs.at[i]))
            draw_binary(&s, s.arcs.at[i]);
        else if (s.arcs.at[i]->kind == GMC_EXPR_ARC_TUPLE)
            draw_tuple(&s, s.arcs.at[i]);
    for (size_t i = 0; i < s.arcs.count; i++)
        if (s.arcs.at[i]->kind == GMC_EXPR_ARC_NO)
            figure_append(&s.f, figure_barred(figure_of(a, s.arcs.at[i])), s.f.width ? 14 : 0);
    if (is_cut)
        figure_append(&s.f, figure_text(a->memory, "…", FACE_WORD), 8);
    return s.f;
}
