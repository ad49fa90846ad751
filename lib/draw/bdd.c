/* The BDD of a set or a relation, as the BDD engine has it. */
#include "draw/dot.h"

#include "base/call.h"
#include "base/progress.h"
#include "bdd/engine.h"
#include "check/evaluate.h"
#include "draw/bits.h"
#include "explore/apart.h"

#include <gmc/draw.h>

enum { MAX_DRAWN_NODES = 2000 };

typedef struct drawing {
    bdd_engine *b;
    expr *lowered;
    dd root;
    buffer *out;
    dd_vec nodes;
    map numbers;
} drawing;

static size_t number_of(drawing *d, dd f) {
    if (!map_find(&d->numbers, (uintptr_t)f, 0)) {
        vec_push(d->numbers.memory, &d->nodes, f);
        map_store(&d->numbers, (uintptr_t)f, 0, d->nodes.count);
    }
    return map_find(&d->numbers, (uintptr_t)f, 0);
}

static bool is_constant(dd f) {
    return f == DD_FALSE || f == DD_TRUE;
}

static void put_edges(drawing *d) {
    manager *m = d->b->dds;
    for (size_t i = 0; i < d->nodes.count; i++) {
        dd f = d->nodes.at[i];
        if (is_constant(f))
            continue;
        size_t low = number_of(d, dd_low(m, f)), high = number_of(d, dd_high(m, f));
        buffer_format(d->out, "  n%zu -> n%zu [style=dashed]; n%zu -> n%zu;\n", i + 1, low, i + 1,
                      high);
    }
}

/* The nodes of one variable from number `first` on, in one row. */
static void put_level(drawing *d, int *variables, size_t first) {
    int variable = variables[first];
    bool is_next;
    const char *name = bit_name(d->b->space, variable, &is_next);
    spend(d->b->v.ctx, d->nodes.count);
    buffer_put(d->out, "  {rank=same;");
    for (size_t i = first; i < d->nodes.count; i++) {
        if (variables[i] != variable)
            continue;
        variables[i] = -1;
        buffer_format(d->out, " n%zu [label=<", i + 1);
        dot_put_text(d->out, name, MAX_LABEL);
        buffer_put(d->out, is_next ? ">, color=\"" BLUE "\", fontcolor=\"" BLUE "\"];" : ">];");
    }
    buffer_put(d->out, "}\n");
}

static void put_nodes(drawing *d) {
    int *variables = NEW_ARRAY(d->numbers.memory, int, d->nodes.count);
    buffer_put(d->out, "  {rank=sink;");
    for (size_t i = 0; i < d->nodes.count; i++) {
        dd f = d->nodes.at[i];
        variables[i] = is_constant(f) ? -1 : dd_top_variable(d->b->dds, f);
        if (is_constant(f))
            buffer_format(d->out, " n%zu [label=\"%d\", shape=square, width=0.4, height=0.4%s];",
                          i + 1, f, f ? ", style=filled, fillcolor=\"" SHADE "\"" : "");
    }
    buffer_put(d->out, "}\n");
    for (size_t i = 0; i < d->nodes.count; i++)
        if (variables[i] >= 0)
            put_level(d, variables, i);
}

static void put_picture(drawing *d, bool is_relation) {
    dot_begin(d->out, "bdd", "Helvetica");
    buffer_put(d->out, "  graph [ranksep=0.35, nodesep=0.3];\n"
                       "  node [fontsize=14, width=0.52, height=0.52, margin=0.02, penwidth=1.2];\n"
                       "  edge [penwidth=1.2];\n");
    number_of(d, d->root);
    put_edges(d);
    put_nodes(d);
    buffer_format(d->out, "  label=< <br/>dashed: 0, solid: 1%s",
                  is_relation ? "; a primed bit is the successor’s" : "");
    put_encoding(d->out, d->b->space);
    buffer_put(d->out, ">;\n}\n");
}

static void build(void *argument) {
    drawing *d = argument;
    d->root = bdd_value(d->b, term_of(&d->b->v, d->lowered));
}

/* A listed model that had no BDDs holds little but this one, so its growth shows early. */
static uint64_t most_nodes(const gmc_model *model) {
    enum { MOST_ON_THE_WAY = 200000 };
    return model->listed && !model->bdd_engine ? MOST_ON_THE_WAY : UINT64_MAX;
}

static gmc_text *draw(gmc_model *model, expr *e) {
    gmc_context *ctx = context_of(model);
    lowering l;
    lowering_init(&l, model, NULL, true);
    bool is_relation = expr_sort(e) == GMC_SORT_RELATION;
    expr *inside = make_test(scope_domain(l.outermost));
    expr *lowered = is_relation
                        ? make_compose(inside, make_compose(lower(&l, e, l.outermost), inside))
                        : lower_states(&l, e);
    pool *memory = pool_child(scratch(ctx));
    expr *widest = is_relation ? expr_binary(GMC_EXPR_COMPOSE, lowered, lowered) : lowered;
    gmc_text *text = text_new(ctx);
    uint64_t most = most_nodes(model);
    drawing d = {.b = bdd_engine_open(model, memory, widest),
                 .lowered = lowered,
                 .out = text_buffer(text),
                 .numbers = {.memory = memory}};
    if (!attempt_within_nodes(ctx, most, build, &d))
        raise_error(ctx, GMC_ERROR_LIMIT,
                    "the BDD grows too large to build, and a picture has at most %d nodes",
                    MAX_DRAWN_NODES);
    size_t size = dd_size(d.b->dds, d.root);
    if (size <= MAX_DRAWN_NODES)
        put_picture(&d, is_relation);
    bdd_engine_close(d.b);
    pool_destroy(memory);
    if (size > MAX_DRAWN_NODES)
        raise_error(ctx, GMC_ERROR_LIMIT, "the BDD has %zu nodes, and a picture has at most %d",
                    size, MAX_DRAWN_NODES);
    return gmc_text_ref(text);
}

gmc_status gmc_draw_set_bdd(gmc_set *states, gmc_text **dot) {
    CLEAR_RESULT(dot);
    BEGIN_CALL_ON(states);
    REQUIRE(ctx, dot);
    *dot = draw(states->model, expr_given(states));
    return END_CALL();
}

gmc_status gmc_draw_relation_bdd(gmc_model *model, gmc_expr *relation, gmc_text **dot) {
    CLEAR_RESULT(dot);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, dot);
    expr *along = relation ? relation : expr_leaf(ctx, GMC_EXPR_ANY, 0);
    REQUIRE_HANDLE(ctx, along);
    if (expr_sort(along) != GMC_SORT_RELATION)
        raise_error(ctx, GMC_ERROR_INPUT, "only a relation has a BDD of pairs");
    *dot = draw(model, along);
    return END_CALL();
}
