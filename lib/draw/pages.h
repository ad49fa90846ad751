/* Neat expressions as figures: pages, books and their complements. */
#ifndef GMC_DRAW_PAGES_H
#define GMC_DRAW_PAGES_H

#include "draw/figure.h"
#include "expr/expr.h"

typedef struct artist {
    pool *memory;
    int room;       /* for so many more parts; what is past it becomes an ellipsis */
    int depth;      /* which is bounded too */
    expr_vec bound; /* the variables around */
} artist;

artist artist_new(gmc_context *ctx);

/* Of any sort. */
figure figure_of(artist *a, expr *e);
figure node_figure(artist *a, const char *name, bool is_marked);
figure relation_label(artist *a, expr *relation);
/* A dashed arc that ends in a tick. */
void add_unary_arc(figure *f, point from, point to, bool is_downward);

/* drafts.c: a general page, a `no`, or a relation as the draft between two marked nodes. */
figure draft_figure(artist *a, expr *e);

#endif
