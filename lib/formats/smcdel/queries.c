/* Queries as formulas of public announcement logic. */
#include "formats/smcdel/smcdel.h"

#include "base/call.h"
#include "base/progress.h"
#include "base/stack.h"
#include "logic/formula.h"

/* Those who hear whether `a` tell its states from the others afterwards. It is read once, before
 * any of them has heard it. */
static const char TABLE[] =
    "logic smcdel extends pal\n"
    "letter said\n"
    "xor(a, b) := BK{PG{a, !b}, PG{!a, b}}\n"
    "alike(a): rel := test(a) ; square ; test(a) | test(!a) ; square ; test(!a)\n"
    "say(a, b) := let said := a in b\n"
    "hears(i: rel, a) := let i := i & alike(said) in a\n";

static const char *const RULE_NAMES[CONNECTIVE_COUNT] = {[FORM_TOP] = "true",
                                                         [FORM_BOT] = "false",
                                                         [FORM_NOT] = "not",
                                                         [FORM_AND] = "and",
                                                         [FORM_OR] = "or",
                                                         [FORM_XOR] = "xor",
                                                         [FORM_IMPLIES] = "implies",
                                                         [FORM_IFF] = "iff",
                                                         [FORM_KNOWS] = "K",
                                                         [FORM_KNOWS_WHETHER] = "Kw",
                                                         [FORM_COMMON] = "common",
                                                         [FORM_DISTRIBUTED] = "distributed",
                                                         [FORM_ANNOUNCE] = "announce",
                                                         [FORM_ANNOUNCED] = "announced",
                                                         [FORM_ANNOUNCE_WHETHER] =
                                                             "announce_whether"};

struct query_writer {
    symbolic *s;
    const source *text;
    gmc_formula *whole; /* holds the nodes of every query */
    map nodes;
};

query_writer *query_writer_new(structure *k, const source *text) {
    gmc_context *ctx = k->s->ctx;
    query_writer *w = NEW(scratch(ctx), query_writer);
    gmc_logic *logic;
    if (gmc_logic_parse(ctx, TABLE, "smcdel", &logic) != GMC_OK)
        raise_again(ctx);
    pool_defer(scratch(ctx), object_unref, logic);
    *w = (query_writer){k->s, text, formula_new(scratch(ctx), logic), {.memory = scratch(ctx)}};
    return w;
}

static formula_node *apply(query_writer *w, const char *name, formula_node *first,
                           formula_node *second) {
    return formula_apply(w->whole, logic_rule(w->whole->logic, name),
                         (formula_node *[]){first, second});
}

static formula_node *agent_node(query_writer *w, uint32_t agent) {
    return formula_name(w->whole, GMC_FORMULA_RELATION, names_at(&w->s->model->relations, agent));
}

static formula_node *group_node(query_writer *w, const index_list *agents) {
    formula_node *group = map_get(&w->nodes, agents, NULL);
    if (group)
        return group;
    formula_node **members = NEW_ARRAY(scratch(w->s->ctx), formula_node *, agents->count);
    for (uint32_t i = 0; i < agents->count; i++)
        members[i] = agent_node(w, agents->at[i]);
    return map_put(&w->nodes, agents, NULL, formula_group(w->whole, members, agents->count));
}

static formula_node *tell_group(query_writer *w, const form *f, formula_node *said,
                                formula_node *after) {
    for (uint32_t i = f->list->count; i-- > 0;)
        after = apply(w, "hears", agent_node(w, f->list->at[i]), after);
    formula_node *told = apply(w, "say", said, after);
    if (f->kind == FORM_ANNOUNCE_WHETHER)
        return told;
    return apply(w, f->kind == FORM_ANNOUNCE ? "implies" : "and", said, told);
}

DEEPER2(formula_node *, node_of, query_writer *, const form *)

static formula_node *new_node(query_writer *w, const form *f) {
    if (f->kind == FORM_VARIABLE)
        return formula_name(w->whole, GMC_FORMULA_LETTER, w->s->variables.at[f->list->at[0]].name);
    /* No logic of states can say these, so they are quoted, and terms.c gives their meaning. */
    if (is_quantifier(f) || (is_announcement(f) && f->second->leaves_states))
        return formula_name(w->whole, GMC_FORMULA_LETTER,
                            smcdel_one_line(scratch(w->s->ctx), w->text, f->start, f->end));
    formula_node *first = f->first ? node_of(w, f->first) : NULL;
    formula_node *second = f->second ? node_of(w, f->second) : NULL;
    if (!f->list)
        return apply(w, RULE_NAMES[f->kind], first, second);
    if (is_announcement(f))
        return tell_group(w, f, first, second);
    bool is_group = f->kind == FORM_COMMON || f->kind == FORM_DISTRIBUTED;
    return apply(w, RULE_NAMES[f->kind],
                 is_group ? group_node(w, f->list) : agent_node(w, f->list->at[0]), first);
}

static formula_node *node_of(query_writer *w, const form *f) {
    if (stack_is_low(w->s->ctx))
        return node_of_deeper(w->s->ctx, w, f);
    formula_node *known = map_get(&w->nodes, f, NULL);
    return known ? known : map_put(&w->nodes, f, NULL, new_node(w, f));
}

gmc_formula *query_formula(query_writer *w, const form *f) {
    return formula_part(w->s->memory, w->whole, node_of(w, f));
}
