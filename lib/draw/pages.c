/* Pages and follow-pages that stand directly in each other are drawn as one page: a tree of nodes
 * that grows to the right. */
#include "draw/pages.h"

#include "base/call.h"
#include "explore/topic.h"
#include "expr/spelling.h"

#include <math.h>
#include <string.h>

enum { MAX_PARTS = 400, MAX_DEPTH = 40 };

artist artist_new(gmc_context *ctx) {
    return (artist){scratch(ctx), MAX_PARTS, 0, {0}};
}

static figure word(artist *a, const char *text) {
    return figure_text(a->memory, text, FACE_WORD);
}

figure node_figure(artist *a, const char *name, bool is_marked) {
    figure f = figure_text(a->memory, name, FACE_NAME);
    if (is_marked) {
        point top = {f.width / 2 + 1.5F, 10};
        figure_line(&f, PEN_SOLID, (point){top.x - 3.5F, top.y - 3.5F}, top);
        figure_line(&f, PEN_SOLID, top, (point){top.x + 3.5F, top.y - 3.5F});
        f.above = top.y + 1;
    }
    return f;
}

figure relation_label(artist *a, expr *relation) {
    return figure_text(a->memory,
                       relation->kind == GMC_EXPR_RELATION ? expr_name(relation)
                                                           : short_expr_text(a->memory, relation),
                       FACE_LABEL);
}

void add_unary_arc(figure *f, point from, point to, bool is_downward) {
    const float TICK = 3.5F;
    if (is_downward) {
        figure_line(f, PEN_DASHED, to, from);
        figure_line(f, PEN_SOLID, (point){to.x - TICK, to.y}, (point){to.x + TICK, to.y});
        return;
    }
    float middle = (from.x + to.x) / 2;
    figure_curve(f, PEN_DASHED, to, (point){middle, to.y}, (point){middle - 6, (from.y + to.y) / 2},
                 from);
    figure_line(f, PEN_SOLID, (point){to.x, to.y - TICK}, (point){to.x, to.y + TICK});
}

/* An arc out of a node, and what it leads to. */
typedef struct branch {
    figure target;
    figure label; /* empty for a unary arc */
} branch;

typedef VEC(branch) branch_vec;

static bool is_page(const expr *e) {
    return e->kind == GMC_EXPR_PAGE || e->kind == GMC_EXPR_FOLLOW || e->kind == GMC_EXPR_ATLEAST;
}

static bool has_room(const artist *a) {
    return a->room > 0 && a->depth < MAX_DEPTH;
}

static figure tree_figure(artist *a, expr *const *sets, size_t count, int *nodes);

static branch binary_branch(artist *a, expr *e, int *nodes) {
    size_t first = e->kind == GMC_EXPR_ATLEAST;
    figure label = relation_label(a, e->operands[first]);
    if (first)
        figure_append(
            &label,
            figure_text(a->memory,
                        pool_format(a->memory, "≥ %lld", (long long)e->operands[0]->number),
                        FACE_SMALL),
            4);
    return (branch){tree_figure(a, e->operands + first + 1, e->count - first - 1, nodes), label};
}

static void add_branches(artist *a, branch_vec *branches, expr *const *sets, size_t count,
                         int *nodes) {
    a->depth++;
    for (size_t i = 0; i < count; i++) {
        expr *e = sets[i];
        bool is_last = !has_room(a);
        a->room--;
        if (e->kind == GMC_EXPR_PAGE && !is_last) {
            add_branches(a, branches, e->operands, e->count, nodes);
            continue;
        }
        branch made = is_last      ? (branch){word(a, "…"), {0}}
                      : is_page(e) ? binary_branch(a, e, nodes)
                                   : (branch){figure_of(a, e), {0}};
        made.target.above = fmaxf(made.target.above, made.label.marks.count ? 18 : 0);
        vec_push(a->memory, branches, made);
        if (is_last)
            break;
    }
    a->depth--;
}

static const char *node_name(artist *a, int number) {
    static const char *const NAMES[] = {"x", "y", "z", "u", "v", "w"};
    int round = number / (int)COUNT_OF(NAMES);
    const char *name = NAMES[number % (int)COUNT_OF(NAMES)];
    return round ? pool_format(a->memory, "%s%d", name, round) : name;
}

/* A node that is in each of `sets`. */
static figure tree_figure(artist *a, expr *const *sets, size_t count, int *nodes) {
    const float SHORTEST_ARC = 36, GAP = 3, TURN = 22;
    figure f = node_figure(a, node_name(a, *nodes), *nodes == 0);
    ++*nodes;
    branch_vec branches = {0};
    add_branches(a, &branches, sets, count, nodes);
    figure *targets = NEW_ARRAY(a->memory, figure, branches.count + 1);
    float *axes = NEW_ARRAY(a->memory, float, branches.count + 1), length = SHORTEST_ARC;
    for (size_t i = 0; i < branches.count; i++) {
        targets[i] = branches.at[i].target;
        length = fmaxf(length, branches.at[i].label.width + (branches.at[i].label.width ? 28 : 0));
    }
    figure stack = figure_stack(a->memory, targets, branches.count, 8, axes);
    float start = f.width + GAP, turned = start + (branches.count > 1 ? TURN : 0),
          end = turned + length;
    for (size_t i = 0; i < branches.count; i++) {
        figure label = branches.at[i].label;
        point from = {start, fmaxf(-6, fminf(6, axes[i] / 4))}, to = {end, axes[i]};
        if (!label.marks.count) {
            add_unary_arc(&f, from, to, false);
            continue;
        }
        figure_curve(&f, PEN_ARROW, from, (point){(start + turned) / 2 + 4, to.y},
                     (point){turned + 8, to.y}, to);
        figure_place(&f, label, (turned + end - label.width) / 2 - 2, to.y + 10);
    }
    if (branches.count)
        figure_place(&f, stack, end + GAP + 1, 0);
    return f;
}

static figure page_figure(artist *a, expr *e) {
    int nodes = 0;
    return tree_figure(a, &e, 1, &nodes);
}

static figure book_figure(artist *a, expr *e) {
    VEC(figure) pages = {0};
    for (uint32_t i = 0; i < e->count && (!i || has_room(a)); i++) {
        expr *part = e->operands[i];
        figure page = part->kind == GMC_EXPR_DRAFT ? figure_of(a, part) : page_figure(a, part);
        vec_push(a->memory, &pages, page);
    }
    if (pages.count < e->count)
        vec_push(a->memory, &pages, word(a, "…"));
    return figure_braced(figure_stack(a->memory, pages.at, pages.count, 10, NULL));
}

/* One that shares its name with a variable further out gets primes. */
static figure variable_figure(artist *a, const expr *variable) {
    buffer name = {.memory = a->memory};
    size_t own = a->bound.count;
    while (own && a->bound.at[own - 1] != variable)
        own--;
    buffer_put(&name, expr_name(variable));
    for (size_t i = 0; i + 1 < own; i++)
        if (strcmp(expr_name(a->bound.at[i]), expr_name(variable)) == 0)
            buffer_put(&name, "'");
    return figure_text(a->memory, buffer_string(&name), FACE_NAME);
}

static figure binder_figure(artist *a, expr *e) {
    vec_push(a->memory, &a->bound, e->operands[0]);
    figure f = word(a, e->kind == GMC_EXPR_MU ? "μ" : e->kind == GMC_EXPR_NU ? "ν" : "here ");
    figure_append(&f, variable_figure(a, e->operands[0]), 0);
    figure_append(&f, word(a, "."), 0);
    figure_append(&f, figure_of(a, e->operands[1]), 4);
    a->bound.count--;
    return f;
}

/* `words` stand before each operand and after the last. */
static figure phrase_figure(artist *a, expr *e, const char *const *words) {
    figure f = word(a, words[0]);
    for (uint32_t i = 0; i < e->count; i++) {
        expr *part = e->operands[i];
        bool is_relation = expr_sort(part) == GMC_SORT_RELATION;
        figure_append(&f, is_relation ? relation_label(a, part) : figure_of(a, part), 4);
        if (*words[i + 1])
            figure_append(&f, word(a, words[i + 1]), 4);
    }
    return f;
}

static figure compound_figure(artist *a, expr *e) {
    switch (e->kind) {
    case GMC_EXPR_COMPLEMENT: return figure_barred(figure_of(a, e->operands[0]));
    case GMC_EXPR_PAGE:
    case GMC_EXPR_FOLLOW:
    case GMC_EXPR_ATLEAST: return figure_framed(page_figure(a, e));
    case GMC_EXPR_BOOK: return book_figure(a, e);
    case GMC_EXPR_DRAFT:
    case GMC_EXPR_ARC_NO: return figure_framed(draft_figure(a, e));
    case GMC_EXPR_MU:
    case GMC_EXPR_NU:
    case GMC_EXPR_HERE: return binder_figure(a, e);
    case GMC_EXPR_NOMINAL: return figure_of(a, e->operands[0]);
    case GMC_EXPR_WITHIN: return phrase_figure(a, e, (const char *[]){"within", ":", ""});
    case GMC_EXPR_LET: return phrase_figure(a, e, (const char *[]){"let", ":=", "in", ""});
    case GMC_EXPR_NEXT:
    case GMC_EXPR_PREVIOUS: return phrase_figure(a, e, (const char *[]){expr_keyword(e->kind), ""});
    case GMC_EXPR_UNTIL:
    case GMC_EXPR_SINCE:
        return phrase_figure(a, e, (const char *[]){"(", expr_keyword(e->kind), ")"});
    default:
        return expr_sort(e) == GMC_SORT_RELATION ? figure_framed(draft_figure(a, e))
                                                 : word(a, short_expr_text(a->memory, e));
    }
}

figure figure_of(artist *a, expr *e) {
    if (e->kind == GMC_EXPR_LETTER)
        return figure_text(a->memory, expr_name(e), FACE_NAME);
    if (e->kind == GMC_EXPR_VARIABLE)
        return variable_figure(a, e);
    if (!has_room(a))
        return word(a, "…");
    a->room--;
    a->depth++;
    figure f = compound_figure(a, e);
    a->depth--;
    return f;
}
