/* Random relations against their listed pairs, with each optimisation on and off. */
#include "shorthand.h"

enum { VARIABLES = 4, VALUES = 3, STATES = 81, CHOICES = 3, MAX_NODES = 4000 };

/* A condition on a step. The last variable is a parameter in some models. */
typedef struct node {
    enum { IS, BECOMES, FOLLOWS, KEEPS, CHOOSES, NOT, AND, OR, IF } kind;
    int first, second;
    const struct node *parts[3];
    gmc_term term;
} node;

typedef struct world {
    bench b;
    uint64_t seed;
    bool has_parameter;
    gmc_term variables[VARIABLES], input;
    node nodes[MAX_NODES];
    size_t node_count;
    bool steps[STATES][STATES], is_state[STATES], is_initial[STATES], p[STATES], q[STATES];
} world;

static int below(world *w, int bound) {
    return (int)random_below(&w->seed, (uint32_t)bound);
}

static int value_at(int state, int variable) {
    while (variable-- > 0)
        state /= VALUES;
    return state % VALUES;
}

static bool holds(const node *n, int from, int choice, int to) {
    switch (n->kind) {
    case IS: return value_at(from, n->first) == n->second;
    case BECOMES: return value_at(to, n->first) == n->second;
    case FOLLOWS: return value_at(to, n->first) == (value_at(from, n->second) + 1) % VALUES;
    case KEEPS: return value_at(to, n->first) == value_at(from, n->first);
    case CHOOSES: return choice == n->second;
    case NOT: return !holds(n->parts[0], from, choice, to);
    case AND: return holds(n->parts[0], from, choice, to) && holds(n->parts[1], from, choice, to);
    case OR: return holds(n->parts[0], from, choice, to) || holds(n->parts[1], from, choice, to);
    default: return holds(n->parts[holds(n->parts[0], from, choice, to) ? 1 : 2], from, choice, to);
    }
}

static const node *atom(world *w, int kind, int first, int second) {
    bench b = w->b;
    node *n = &w->nodes[w->node_count++];
    gmc_term now = w->variables[first], next = OP(b, NEXT, now), value = number(b, second);
    if (kind == FOLLOWS)
        value = OP(b, MODULO, OP(b, ADD, w->variables[second], number(b, 1)), number(b, VALUES));
    gmc_term subject = kind == IS ? now : kind == CHOOSES ? w->input : next;
    *n = (node){kind, first, second, {0}, OP(b, EQUAL, subject, kind == KEEPS ? now : value)};
    return n;
}

static const node *join(world *w, int kind, const node *a, const node *b, const node *c) {
    const gmc_term_op ops[] = {GMC_TERM_NOT, GMC_TERM_AND, GMC_TERM_OR, GMC_TERM_IF};
    gmc_term operands[] = {a->term, b ? b->term : 0, c ? c->term : 0};
    node *n = &w->nodes[w->node_count++];
    *n = (node){kind, 0, 0, {a, b, c}, apply(w->b, ops[kind - NOT], operands, 1 + !!b + !!c)};
    return n;
}

/* Over atoms up to the kind `last`. */
static const node *random_node(world *w, int last, int depth) {
    if (depth == 0 || below(w, 5) == 0) {
        int kind = below(w, last + 1), first = below(w, VARIABLES);
        return atom(w, kind, first, below(w, VALUES));
    }
    int kind = NOT + below(w, 4);
    const node *a = random_node(w, last, depth - 1);
    const node *b = kind > NOT ? random_node(w, last, depth - 1) : NULL;
    return join(w, kind, a, b, kind == IF ? random_node(w, last, depth - 1) : NULL);
}

static const node *keep_others(world *w, const node *n, int changed) {
    for (int v = 0; v < VARIABLES; v++)
        if (!(changed >> v & 1))
            n = join(w, AND, n, atom(w, KEEPS, v, 0), NULL);
    return n;
}

static int few_variables(world *w) {
    int first = below(w, VARIABLES);
    return 1 << first | 1 << below(w, VARIABLES);
}

static const node *constrain(world *w, const node *known, const node *n) {
    assert_ok(w->b.ctx, gmc_symbolic_add_constraint(w->b.builder, "r", n->term));
    return known ? join(w, AND, known, n, NULL) : n;
}

/* Alternatives for the builder, or the same as one disjunction with frame conditions. */
static const node *interleaving(world *w, bool is_spelt_out) {
    const node *any = NULL;
    for (int count = 2 + below(w, 6); count-- > 0;) {
        int changed = few_variables(w);
        const node *n = random_node(w, CHOOSES, 2), *framed = keep_others(w, n, changed);
        gmc_term list[VARIABLES];
        size_t size = 0;
        for (int v = 0; v < VARIABLES; v++)
            if (changed >> v & 1)
                list[size++] = w->variables[v];
        if (!is_spelt_out)
            assert_ok(w->b.ctx,
                      gmc_symbolic_add_alternative(w->b.builder, "r", n->term, list, size));
        any = any ? join(w, OR, any, framed, NULL) : framed;
    }
    return is_spelt_out ? constrain(w, NULL, any) : any;
}

/* Each variable moves when the input selects it or, in a circuit, when it likes to. */
static const node *assignments(world *w, bool has_processes) {
    const node *all = NULL;
    for (int v = 0; v < VARIABLES; v++) {
        const node *moves = atom(w, FOLLOWS, v, below(w, VARIABLES)), *stays = atom(w, KEEPS, v, 0);
        const node *guard = random_node(w, IS, 1);
        if (has_processes)
            guard = join(w, AND, atom(w, CHOOSES, 0, below(w, CHOICES)), guard, NULL);
        else if (below(w, 8))
            moves = join(w, OR, moves, stays, NULL);
        all = constrain(w, all, join(w, IF, guard, moves, stays));
    }
    return all;
}

static void list_steps(world *w, const node *relation) {
    for (int from = 0; from < STATES; from++) {
        for (int to = 0; to < STATES; to++) {
            bool may = !w->has_parameter || value_at(from, 3) == value_at(to, 3), does = false;
            for (int choice = 0; may && choice < CHOICES; choice++)
                does = does || holds(relation, from, choice, to);
            w->steps[from][to] = does;
        }
    }
}

static gmc_term list_condition(const node *n, bool *members) {
    for (int state = 0; state < STATES; state++)
        members[state] = holds(n, state, 0, 0);
    return n->term;
}

static bool step(const world *w, bool is_image, const bool *from, const bool *guard, bool *to) {
    bool grew = false;
    for (int a = 0; a < STATES; a++)
        for (int b = 0; b < STATES && from[a] && w->is_state[a]; b++)
            if (!to[b] && guard[b] && w->is_state[b] &&
                w->steps[is_image ? a : b][is_image ? b : a])
                grew = to[b] = true;
    return grew;
}

static void add_states(world *w) {
    gmc_symbolic *builder = w->b.builder;
    const node *origin = atom(w, IS, 0, 0);
    for (int v = 1; v < VARIABLES; v++)
        origin = join(w, AND, origin, atom(w, IS, v, 0), NULL);
    const node *domain = join(w, OR, origin, random_node(w, IS, 1), NULL);
    domain = join(w, OR, domain, join(w, NOT, atom(w, IS, 1, 2), NULL, NULL), NULL);
    assert_ok(w->b.ctx, gmc_symbolic_add_domain(builder, list_condition(domain, w->is_state)));
    assert_ok(w->b.ctx, gmc_symbolic_add_initial(builder, list_condition(origin, w->is_initial)));
    gmc_term p = list_condition(random_node(w, IS, 2), w->p);
    gmc_term q = list_condition(random_node(w, IS, 1), w->q);
    assert_ok(w->b.ctx, gmc_symbolic_add_letter(builder, "p", p));
    assert_ok(w->b.ctx, gmc_symbolic_add_letter(builder, "q", q));
    if (below(w, 2)) {
        assert_ok(w->b.ctx, gmc_symbolic_keep_reachable(builder));
        while (step(w, true, w->is_initial, w->is_state, w->is_initial))
            continue;
        memcpy(w->is_state, w->is_initial, sizeof w->is_state);
    }
}

static gmc_model *random_model(world *w) {
    w->has_parameter = below(w, 5) == 0;
    w->node_count = 0;
    for (int v = 0; v < VARIABLES; v++) {
        bool is_parameter = w->has_parameter && v == 3;
        w->variables[v] = range(w->b, (char[]){(char)('a' + v), 0},
                                is_parameter ? GMC_VARIABLE_PARAMETER : GMC_VARIABLE_STATE, 0, 2);
    }
    w->input = range(w->b, "i", GMC_VARIABLE_INPUT, 0, CHOICES - 1);
    int style = below(w, 5);
    const node *relation = style < 2   ? interleaving(w, style)
                           : style < 4 ? assignments(w, style == 2)
                                       : constrain(w, NULL, random_node(w, CHOOSES, 4));
    if (below(w, 3) == 0)
        relation = constrain(w, relation, join(w, NOT, random_node(w, CHOOSES, 1), NULL, NULL));
    list_steps(w, relation);
    add_states(w);
    assert_ok(w->b.ctx, gmc_symbolic_add_observer(w->b.builder, "k", w->variables, 2));
    return finish(w->b);
}

static void assert_states(world *w, gmc_model *model, const char *formula, const bool *expected) {
    gmc_set *set = where(w->b.ctx, model, formula);
    gmc_iterator *iterator;
    const char *name;
    bool found[STATES] = {0};
    assert_ok(w->b.ctx, gmc_iterator_new(set, &iterator));
    for (int a, b, c, d; gmc_iterator_next(iterator, &name) == GMC_OK && name;) {
        assert_int_equal(sscanf(name, "a = %d, b = %d, c = %d, d = %d", &a, &b, &c, &d), 4);
        found[a + VALUES * (b + VALUES * (c + VALUES * d))] = true;
    }
    for (int state = 0; state < STATES; state++)
        if (found[state] != (expected[state] && w->is_state[state]))
            fail_msg("%s at state %d", formula, state);
    gmc_iterator_unref(iterator);
    gmc_set_unref(set);
}

static void check_model(world *w, gmc_model *model) {
    assert_states(w, model, "true", w->is_state);
    for (int is_image = 0; is_image < 2; is_image++) {
        bool result[STATES] = {0};
        step(w, is_image, w->p, w->is_state, result);
        assert_states(w, model, is_image ? "<r^>p" : "<r>p", result);
        assert_states(w, model, is_image ? "<r^ & square>p" : "<r & square>p", result);
        memcpy(result, w->p, sizeof result);
        while (step(w, is_image, result, w->q, result))
            continue;
        assert_states(w, model, is_image ? "<(q?; r^)*>p" : "<(q?; r)*>p", result);
    }
    bool possible[STATES] = {0};
    for (int a = 0; a < STATES; a++)
        for (int b = a % 9; b < STATES; b += 9)
            possible[a] |= w->p[b] && w->is_state[b] && (!w->has_parameter || a / 27 == b / 27);
    assert_states(w, model, "<k>p", possible);
}

static void check_seeds(gmc_context *ctx, uint64_t first, uint64_t count) {
    world *w = malloc(sizeof *w);
    for (uint64_t seed = first; seed < first + count; seed++) {
        w->b = open_bench(ctx);
        w->seed = seed;
        gmc_model *model = random_model(w);
        check_model(w, model);
        gmc_model_unref(model);
    }
    free(w);
}

static void steps_and_closures_agree_with_the_listed_pairs(void **state) {
    check_seeds(*state, 0, 300);
}

static void no_option_changes_an_answer(void **state) {
    static const char *const SETTINGS[][2] = {
        {"split-relations", "false"}, {"cluster-size", "0"},     {"saturation", "false"},
        {"care-set", "false"},        {"static-order", "false"}, {"reorder", "false"},
        {"reorder-threshold", "1"},   {"race-after", "1"},       {"engine", "explicit"}};
    for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++) {
        assert_ok(*state, gmc_context_set_option(*state, SETTINGS[i][0], SETTINGS[i][1]));
        check_seeds(*state, 1000 * (i + 1), 60);
        assert_ok(*state, gmc_context_set_option(*state, SETTINGS[i][0], NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(steps_and_closures_agree_with_the_listed_pairs),
        CONTEXT_TEST(no_option_changes_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
