/* The part of a model that a picture shows. It lasts for the running call. */
#ifndef GMC_DRAW_SCENE_H
#define GMC_DRAW_SCENE_H

#include "draw/dot.h"
#include "explore/world.h"

enum { USUAL_STATES = 40, MAX_DRAWN_STATES = 1000, MAX_DRAWN_LINES = 10000 };

typedef VEC(const char *) text_vec;

typedef struct actor {
    uint32_t element;
    bool has_more; /* it has successors that are not drawn */
    text_vec letters;
    buffer claims; /* rows of a table, in an explanation */
    size_t claim_count;
} actor;

typedef enum line_style { LINE_ARROW, LINE_ORDER, LINE_SAME, LINE_TAKEN, LINE_GAP } line_style;

typedef struct line {
    uint32_t from, to; /* actors */
    line_style style;
    text_vec labels;
} line;

typedef struct scene {
    world *w;
    pool *memory;
    size_t most;
    VEC(actor) actors;
    VEC(line *) lines;
    map actor_numbers, line_numbers, labelled;
    names labels;
    text_vec legend; /* in turn, a relation and what is said of it */
    gmc_set *marked;
    uint32_t root; /* an actor that stands out, or NO_INDEX */
    bool has_order, has_wide_claims, lacks_lines;
} scene;

/* `most` is the caller's `max_states`. */
scene scene_new(world *w, size_t most);
/* The actor of an element, or NO_INDEX. */
uint32_t scene_find(const scene *s, uint32_t element);
/* The same, but it adds one while there is room. */
uint32_t scene_add(scene *s, uint32_t element);
/* Adds what the actors so far lead to, nearest first, and then others, while there is room. */
void scene_spread(scene *s);
/* Adds the label to a line, unless an explanation has taken that step. */
void scene_connect(scene *s, uint32_t from, uint32_t to, line_style style, const char *label);

/* The plain arrow between two actors, or NULL. */
const line *scene_line(const scene *s, uint32_t from, uint32_t to);

/* relations.c: adds the lines between the actors. */
void scene_add_relations(scene *s);

/* scene_dot.c */
void scene_write(scene *s, buffer *out);

#endif
