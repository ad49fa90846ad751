/* General pages: the assignment that satisfies one, or the arc that each assignment breaks. The
 * nodes are pinned one at a time, and the engine says where the next one may stand. */
#include "explore/explanation.h"

#include "base/call.h"

static const pin *find_pin(const pin *pins, const expr *node) {
    while (pins && pins->node != node)
        pins = pins->before;
    return pins;
}

static bool is_arc(const expr *part) {
    return part->kind != GMC_EXPR_NODE;
}

/* The others say how the nodes lie to each other. */
static bool asks_something(const expr *arc) {
    return arc->kind == GMC_EXPR_ARC_IN || arc->kind == GMC_EXPR_ARC_NO;
}

/* The values of `node` that meet the pins and `arcs`. */
static gmc_set *solutions(opening *o, goal g, expr *node, const expr_vec *arcs) {
    world *w = &o->s->w;
    pool *p = scratch(w->ctx);
    expr_vec parts = {0};
    vec_push(p, &parts, node);
    for (const pin *at = g.pins; at; at = at->before)
        vec_push(p, &parts,
                 expr_binary(GMC_EXPR_ARC_IN, at->node,
                             world_given(w, world_single(w, at->at.element))));
    for (size_t i = 0; i < arcs->count; i++)
        vec_push(p, &parts, arcs->at[i]);
    o->fuel -= 100;
    expr *page =
        lower_in(o->s, expr_make(w->ctx, GMC_EXPR_DRAFT, parts.at, parts.count), g.topic->in);
    return world_value(w, make_and(scope_domain(g.topic->in->scope), page));
}

static expr_vec arcs_of(const expr *page, bool are_all) {
    expr_vec arcs = {0};
    for (uint32_t i = 0; i < page->count; i++)
        if (is_arc(page->operands[i]) && (are_all || !asks_something(page->operands[i])))
            vec_push(scratch(page->ctx), &arcs, page->operands[i]);
    return arcs;
}

/* The next node to pin, and the step to it. */
typedef struct opening_move {
    expr *node;
    spot from;
    expr *relation; /* NULL if no arc leads there from a pinned node */
} opening_move;

static opening_move next_node(goal g) {
    const expr *page = g.topic->e;
    opening_move any = {NULL, g.pins->at, NULL};
    for (uint32_t i = 0; i < page->count; i++) {
        expr *arc = page->operands[i];
        if (arc->kind == GMC_EXPR_ARC_STEP) {
            const pin *from = find_pin(g.pins, arc->operands[0]);
            const pin *to = find_pin(g.pins, arc->operands[2]);
            if (from && !to)
                return (opening_move){arc->operands[2], from->at, arc->operands[1]};
            if (to && !from)
                return (opening_move){arc->operands[0], to->at,
                                      expr_unary(GMC_EXPR_CONVERSE, arc->operands[1])};
        }
        for (uint32_t k = 0; !any.node && arc->kind != GMC_EXPR_ARC_NO && k < arc->count; k++)
            if (!is_arc(arc->operands[k]) && !find_pin(g.pins, arc->operands[k]))
                any.node = arc->operands[k];
    }
    for (const pin *at = g.pins; at; at = at->before)
        any.from = at->at;
    return any;
}

static const pin *pinned(opening *o, const pin *before, expr *node, spot at) {
    pin *made = NEW(o->memory, pin);
    *made = (pin){before, node, at};
    return made;
}

static void pursue_arc(opening *o, goal g, expr *arc) {
    if (arc->kind == GMC_EXPR_ARC_NO) {
        pursue(o, (goal){topic_near(o->s, g.topic, arc), !g.truth, g.is_recurring, g.pins->at,
                         g.pins});
        return;
    }
    g.at = find_pin(g.pins, arc->operands[0])->at;
    pursue(o, goal_for(g, topic_near(o->s, g.topic, arc->operands[1])));
}

/* No step shows a tuple, so it is said in words. */
static void remark_on_tuples(opening *o, goal g) {
    const expr *page = g.topic->e;
    for (uint32_t i = 0; i < page->count; i++) {
        const expr *arc = page->operands[i];
        if (arc->kind != GMC_EXPR_ARC_TUPLE)
            continue;
        buffer tuple = {.memory = scratch(page->ctx)};
        for (uint32_t k = 1; k < arc->count; k++) {
            buffer_put(&tuple, k > 1 ? ", " : "");
            world_put_name(&o->s->w, find_pin(g.pins, arc->operands[k])->at.element, &tuple);
        }
        const pin *head = g.pins;
        while (head->before)
            head = head->before;
        add_remark(o, head->at,
                   pool_format(memory_of(o->x), "the model has %s(%s)", expr_name(arc->operands[0]),
                               buffer_string(&tuple)));
    }
}

static void unfold_solution(opening *o, goal g) {
    const expr *page = g.topic->e;
    expr_vec arcs = arcs_of(page, true);
    for (opening_move m; (m = next_node(g)).node;) {
        uint32_t element = world_pick(&o->s->w, solutions(o, g, m.node, &arcs), m.from.element);
        step next = {way_of(o->s, m.relation, g.topic->in), element};
        g.pins = pinned(o, g.pins, m.node, spot_after(o->x, m.from, next));
    }
    remark_on_tuples(o, g);
    bool asks = false;
    for (size_t i = 0; i < arcs.count; i++)
        if (asks_something(arcs.at[i])) {
            pursue_arc(o, g, arcs.at[i]);
            asks = true;
        }
    if (!asks)
        add_remark(o, g.pins->at, "the arcs of the page are met");
}

static bool is_broken(opening *o, goal g, expr *arc, bool are_all_pinned) {
    if (arc->kind == GMC_EXPR_ARC_IN) {
        const pin *at = find_pin(g.pins, arc->operands[0]);
        return at &&
               !topic_holds(o->s, topic_near(o->s, g.topic, arc->operands[1]), at->at.element);
    }
    return arc->kind == GMC_EXPR_ARC_NO && are_all_pinned &&
           world_is_empty(&o->s->w, solutions(o, g, g.pins->node, &(expr_vec){&arc, 1, 1}));
}

static void unfold_refusal(opening *o, goal g) {
    const expr *page = g.topic->e;
    opening_move m = next_node(g);
    for (uint32_t i = 0; i < page->count; i++)
        if (is_broken(o, g, page->operands[i], !m.node)) {
            pursue_arc(o, g, page->operands[i]);
            return;
        }
    expr_vec shape = arcs_of(page, false);
    gmc_set *candidates = m.node ? solutions(o, g, m.node, &shape) : NULL;
    if (!candidates || world_is_empty(&o->s->w, candidates)) {
        if (!g.is_recurring)
            add_remark(o, g.at, "nothing meets the arcs of the page");
        return;
    }
    g.at = m.from;
    pursue_round(o, (round_of_goals){.pattern = g,
                                     .way = way_of(o->s, m.relation, g.topic->in),
                                     .among = candidates,
                                     .node = m.node});
}

void unfold_draft(opening *o, goal g) {
    if (!g.pins)
        g.pins = pinned(o, NULL, g.topic->e->operands[0], g.at);
    (g.truth ? unfold_solution : unfold_refusal)(o, g);
}
