/* Which operands each kind of expression takes. */
#include "expr/expr.h"

#include "base/call.h"
#include "base/limits.h"
#include "base/map.h"

#include <string.h>

/* One letter an operand; `*` repeats the last one any number of times. */
typedef struct signature {
    const char *name;
    const char *operands;
} signature;

static const signature SIGNATURES[EXPR_LIST] = {
    [GMC_EXPR_COMPLEMENT] = {"!", "E"},
    [GMC_EXPR_PAGE] = {"PG", "E*"},
    [GMC_EXPR_BOOK] = {"BK", "E*"},
    [GMC_EXPR_FOLLOW] = {"FP", "RE*"},
    [GMC_EXPR_DRAFT] = {"page", "xa*"},
    [GMC_EXPR_MU] = {"mu", "XE"},
    [GMC_EXPR_NU] = {"nu", "XE"},
    [GMC_EXPR_ATLEAST] = {"atleast", "nRE"},
    [GMC_EXPR_HERE] = {"here", "XE"},
    [GMC_EXPR_WITHIN] = {"within", "EE"},
    [GMC_EXPR_LET] = {"let", "pEE"},
    [GMC_EXPR_STATE] = {"state", ""},
    [GMC_EXPR_NOMINAL] = {"a nominal", "i"},
    [GMC_EXPR_NEXT] = {"next", "E"},
    [GMC_EXPR_UNTIL] = {"until", "EE"},
    [GMC_EXPR_PREVIOUS] = {"previous", "E"},
    [GMC_EXPR_SINCE] = {"since", "EE"},
    [GMC_EXPR_NULL] = {"null", ""},
    [GMC_EXPR_SQUARE] = {"square", ""},
    [GMC_EXPR_IDENTITY] = {"identity", ""},
    [GMC_EXPR_DIVERSITY] = {"diversity", ""},
    [GMC_EXPR_ANY] = {"any", ""},
    [GMC_EXPR_OTHERS] = {"others", "r*"},
    [GMC_EXPR_EXCEPT] = {"except", "L*"},
    [GMC_EXPR_STAR] = {"*", "R"},
    [GMC_EXPR_NEGATION] = {"!", "R"},
    [GMC_EXPR_COMPOSE] = {";", "RR"},
    [GMC_EXPR_MEET] = {"&", "R*"},
    [GMC_EXPR_UNION] = {"|", "R*"},
    [GMC_EXPR_CONVERSE] = {"conv", "R"},
    [GMC_EXPR_TEST] = {"test", "E"},
    [GMC_EXPR_GROUP] = {"a group", "R*"},
    [GMC_EXPR_ARC_IN] = {"x: E", "xE"},
    [GMC_EXPR_ARC_STEP] = {"x -[R]-> y", "xRx"},
    [GMC_EXPR_ARC_TUPLE] = {"T(x, ...)", "rxx*"},
    [GMC_EXPR_ARC_EQUAL] = {"=", "xx"},
    [GMC_EXPR_ARC_UNEQUAL] = {"!=", "xx"},
    [GMC_EXPR_ARC_NO] = {"no", "a*"},
};

gmc_sort expr_sort(const expr *e) {
    if (e->kind >= EXPR_EDGES)
        return GMC_SORT_RELATION;
    if (e->kind >= EXPR_LIST || e->kind < GMC_EXPR_RELATION)
        return GMC_SORT_SET;
    if (e->kind >= GMC_EXPR_ARC_IN)
        return GMC_SORT_ARC;
    switch (e->kind) {
    case GMC_EXPR_NUMBER: return GMC_SORT_NUMBER;
    case GMC_EXPR_GROUP: return GMC_SORT_GROUP;
    case GMC_EXPR_NODE: return GMC_SORT_NODE;
    default: return GMC_SORT_RELATION;
    }
}

/* What the operand should have been, or NULL if it is that. */
static const char *mismatch(char wanted, const expr *e) {
    switch (wanted) {
    case 'E': return expr_sort(e) == GMC_SORT_SET ? NULL : "a set of states";
    case 'R': return expr_sort(e) == GMC_SORT_RELATION ? NULL : "a relation";
    case 'L': return e->names_relations ? NULL : "names of relations, their union, any or except";
    case 'a': return expr_sort(e) == GMC_SORT_ARC ? NULL : "an arc";
    case 'x': return e->kind == GMC_EXPR_NODE ? NULL : "a node";
    case 'n': return e->kind == GMC_EXPR_NUMBER ? NULL : "a number";
    case 'X': return e->kind == GMC_EXPR_VARIABLE ? NULL : "a variable";
    case 'r': return e->kind == GMC_EXPR_RELATION ? NULL : "the name of a relation";
    case 'p': return e->kind == GMC_EXPR_LETTER ? NULL : "the name of a letter or relation";
    default:
        return e->kind == GMC_EXPR_LETTER || e->kind == GMC_EXPR_VARIABLE
                   ? NULL
                   : "a letter or a variable";
    }
}

typedef struct node_census {
    map visible; /* the nodes that the enclosing drafts have named so far */
    map hidden;  /* those that a finished `no` had as its own */
    size_t arcs;
    const char *objection;
} node_census;

/* A node that a `no` names first is its own, so naming it again outside would be a trap. */
static void take_census(gmc_context *ctx, node_census *census, expr *const *arcs, size_t count) {
    map outer = census->hidden;
    census->hidden = (map){.memory = scratch(ctx)};
    expr_vec own = {0};
    for (size_t i = 0; i < count && !census->objection; i++) {
        if (++census->arcs > MAX_DRAFT_ARCS)
            census->objection =
                pool_format(scratch(ctx), "a page has more than %d arcs", MAX_DRAFT_ARCS);
        else if (arcs[i]->kind == GMC_EXPR_ARC_NO)
            take_census(ctx, census, arcs[i]->operands, arcs[i]->count);
        for (uint32_t j = 0; j < arcs[i]->count; j++) {
            expr *node = arcs[i]->operands[j];
            if (node->kind != GMC_EXPR_NODE || map_get(&census->visible, node, NULL) == node)
                continue;
            if (map_get(&census->hidden, node, NULL))
                census->objection =
                    pool_format(scratch(ctx),
                                "the node %s is first named inside no { } and then outside it; "
                                "name it before the no { } to share it, or rename one",
                                expr_name(node));
            map_put(&census->visible, node, NULL, node);
            vec_push(scratch(ctx), &own, node);
        }
    }
    for (size_t i = 0; i < census->hidden.capacity; i++)
        if (census->hidden.entries[i].value)
            vec_push(scratch(ctx), &own, (expr *)census->hidden.entries[i].value);
    census->hidden = outer;
    for (size_t i = 0; i < own.count; i++) {
        map_put(&census->visible, own.at[i], NULL, census);
        map_put(&census->hidden, own.at[i], NULL, own.at[i]);
    }
}

static const char *draft_objection(gmc_context *ctx, expr *const *operands, size_t count) {
    node_census census = {.visible = {.memory = scratch(ctx)}, .hidden = {.memory = scratch(ctx)}};
    map_put(&census.visible, operands[0], NULL, operands[0]);
    take_census(ctx, &census, operands + 1, count - 1);
    return census.objection;
}

const char *expr_objection(gmc_context *ctx, int kind, expr *const *operands, size_t count) {
    if (kind < 0 || kind >= EXPR_LIST || !SIGNATURES[kind].name)
        return "this kind of expression is not made from operands";
    const char *name = SIGNATURES[kind].name;
    const char *wanted = SIGNATURES[kind].operands;
    if (kind == GMC_EXPR_LET && count > 0 && operands[0]->kind == GMC_EXPR_RELATION)
        wanted = "rRE";
    bool repeats = strchr(wanted, '*');
    size_t fixed = strlen(wanted) - (repeats ? 2 : 0);
    if (count < fixed || (count > fixed && !repeats))
        return pool_format(scratch(ctx), "'%s' takes %s%zu operands, not %zu", name,
                           repeats ? "at least " : "", fixed, count);
    for (size_t i = 0; i < count; i++) {
        const char *expected = mismatch(wanted[i < fixed ? i : fixed], operands[i]);
        if (expected)
            return pool_format(scratch(ctx), "operand %zu of '%s' must be %s", i + 1, name,
                               expected);
    }
    return kind == GMC_EXPR_DRAFT ? draft_objection(ctx, operands, count) : NULL;
}
