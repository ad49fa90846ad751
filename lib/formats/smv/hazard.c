#include "base/progress.h"
#include "formats/smv/program.h"

/* A cause with its position, a guard on `left`, or the union of `left` and `right`. */
struct hazard {
    term *when;
    hazard *left, *right;
    const char *message;
    const source *text;
    size_t offset;
    unsigned height;
};

enum { NEAR = 8 };

static hazard *keep(program *p, struct hazard h) {
    int64_t is_certain;
    if (term_constant(h.when, &is_certain) && !is_certain)
        return NULL;
    unsigned left = h.left ? h.left->height : 0, right = h.right ? h.right->height : 0;
    h.height = 1 + (left > right ? left : right);
    struct hazard *kept = NEW(p->memory, struct hazard);
    *kept = h;
    return kept;
}

hazard *hazard_new(const reading *r, const syntax *node, term *when, const char *message) {
    if (!symbolic_is_satisfiable(builder_at(r, node), when, NULL))
        return NULL;
    return keep(r->program,
                (struct hazard){when, NULL, NULL, message, r->text, node->where.start, 0});
}

hazard *hazard_guard(program *p, hazard *h, term *guard) {
    if (!h)
        return NULL;
    term *when = term_binary(p->builder, GMC_TERM_AND, guard, h->when);
    /* A guard is usually near what it guards, and then the rest of the expression never sees it. */
    if (h->height <= NEAR && !symbolic_is_satisfiable(p->builder, when, NULL))
        return NULL;
    return keep(p, (struct hazard){.when = when, .left = h});
}

hazard *hazard_join(program *p, hazard *a, hazard *b) {
    if (!a || !b || a == b)
        return a ? a : b;
    term *when = term_binary(p->builder, GMC_TERM_OR, a->when, b->when);
    return keep(p, (struct hazard){.when = when, .left = a, .right = b});
}

term *hazard_condition(program *p, hazard *h) {
    return h ? h->when : term_boolean(p->builder, false);
}

void hazard_refute(program *p, hazard *h) {
    symbolic *s = p->builder;
    if (!h || !symbolic_is_satisfiable(s, h->when, NULL))
        return;
    term *way = h->when;
    while (h->left) {
        term *leftwards = term_binary(s, GMC_TERM_AND, way, h->left->when);
        h = !h->right || symbolic_is_satisfiable(s, leftwards, NULL) ? h->left : h->right;
        way = term_binary(s, GMC_TERM_AND, way, h->when);
    }
    buffer witness = {.memory = scratch(p->ctx)};
    symbolic_is_satisfiable(s, way, &witness);
    raise_at(p->ctx, GMC_ERROR_INPUT, h->text, h->offset, "%s%s%s", h->message,
             witness.size ? " when " : "", buffer_string(&witness));
}
