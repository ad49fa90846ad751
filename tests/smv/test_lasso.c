/* LTL and fair CTL against an oracle that knows no tableau and no fixpoint of sets: it tries every
 * short lasso of a small graph, and reads the formula along it. */
#include "verdicts.h"

enum { STATES = 4, LONGEST = 8, MAX_NODES = 32, LAPS = 5 };

/* A state has up to two steps, which the input `i` chooses between. A condition is a bit for each
 * state and choice. */
typedef struct graph {
    int next[STATES][2]; /* or -1 */
    unsigned letters[2];
    unsigned requests[2], responses[2];
    int constraint_count;
} graph;

typedef struct node {
    char op; /* p, q, i, or an operator's letter */
    int left, right;
} node;

typedef struct formula {
    node nodes[MAX_NODES]; /* operands first */
    int count;
} formula;

typedef struct lasso {
    int moves[LONGEST]; /* twice the state, plus the choice */
    int length, loop;
} lasso;

static int grow(formula *f, uint64_t *seed, int depth, bool has_input) {
    static const char OPERATORS[] = "!XFGFGYZOH&|&URST";
    node n = {"pqi"[random_below(seed, has_input ? 3 : 2)], 0, 0};
    if (depth > 0 && random_below(seed, 8)) {
        n.op = OPERATORS[random_below(seed, sizeof OPERATORS - 1)];
        n.left = grow(f, seed, depth - 1, has_input);
        n.right = strchr("&|URST", n.op) ? grow(f, seed, depth - 1, has_input) : n.left;
    }
    f->nodes[f->count] = n;
    return f->count++;
}

static void print(FILE *out, const formula *f, int index) {
    node n = f->nodes[index];
    if (strchr("pqi", n.op)) {
        fputc(n.op, out);
        return;
    }
    fputc('(', out);
    if (n.left != n.right)
        print(out, f, n.left);
    fprintf(out, " %c ", n.op);
    print(out, f, n.right);
    fputc(')', out);
}

static bool value_at(const graph *g, node n, int move, bool a, bool b, bool neighbour) {
    switch (n.op) {
    case 'p':
    case 'q': return g->letters[n.op - 'p'] >> move & 1;
    case 'i': return move & 1;
    case '!': return !a;
    case '&': return a && b;
    case '|': return a || b;
    case 'F':
    case 'O': return a || neighbour;
    case 'G':
    case 'H': return a && neighbour;
    case 'U':
    case 'S': return b || (a && neighbour);
    case 'R':
    case 'T': return b && (a || neighbour);
    default: return neighbour;
    }
}

/* The loop is written out LAPS times, by when the past operators have settled. */
static bool holds_on(const graph *g, const formula *f, const lasso *l) {
    int period = l->length - l->loop, size = l->loop + LAPS * period;
    bool values[MAX_NODES][LONGEST * LAPS] = {{false}};
    for (int k = 0; k < f->count; k++) {
        node n = f->nodes[k];
        bool *own = values[k], *a = values[n.left], *b = values[n.right];
        bool is_past = strchr("YZOHST", n.op), is_weak = strchr("GRZHT", n.op);
        const bool *read = strchr("XYZ", n.op) ? a : own;
        memset(own, is_weak, sizeof values[k]);
        for (int pass = 0; pass < 2; pass++)
            for (int step = 0; step < size; step++) {
                int t = is_past ? step : size - 1 - step;
                bool neighbour = is_past ? (t ? read[t - 1] : is_weak)
                                         : read[t + 1 < size ? t + 1 : size - period];
                int move = l->moves[t < l->loop ? t : l->loop + (t - l->loop) % period];
                own[t] = value_at(g, n, move, a[t], b[t], neighbour);
            }
    }
    return values[f->count - 1][0];
}

static bool is_fair(const graph *g, const lasso *l) {
    unsigned recurring = 0;
    for (int t = l->loop; t < l->length; t++)
        recurring |= 1U << l->moves[t];
    for (int c = 0; c < g->constraint_count; c++)
        if (recurring & g->requests[c] && !(recurring & g->responses[c]))
            return false;
    return true;
}

static bool can_refute(const graph *g, const formula *f, lasso l, int state) {
    for (l.loop = 0; l.loop < l.length; l.loop++)
        if (l.moves[l.loop] / 2 == state && is_fair(g, &l) && !holds_on(g, f, &l))
            return true;
    if (l.length++ == LONGEST)
        return false;
    for (int choice = 0; choice < 2; choice++) {
        l.moves[l.length - 1] = 2 * state + choice;
        if (g->next[state][choice] >= 0 && can_refute(g, f, l, g->next[state][choice]))
            return true;
    }
    return false;
}

static unsigned random_condition(uint64_t *seed, bool has_input) {
    unsigned bits = random_below(seed, 256);
    return has_input ? bits : (bits & 0x55) * 3;
}

static graph random_graph(uint64_t *seed, bool is_smv) {
    graph g = {.constraint_count = is_smv ? (int)random_below(seed, 3) : 0};
    for (int s = 0; s < STATES; s++) {
        g.next[s][0] = (int)random_below(seed, STATES + is_smv) - is_smv;
        g.next[s][1] = random_below(seed, 2) ? (int)random_below(seed, STATES) : -1;
    }
    for (int i = 0; i < 2; i++) {
        g.letters[i] = random_condition(seed, false);
        g.requests[i] = random_below(seed, 2) ? 255 : random_condition(seed, random_below(seed, 2));
        g.responses[i] = random_condition(seed, random_below(seed, 2));
    }
    return g;
}

static void print_condition(FILE *out, unsigned bits) {
    fputs("FALSE", out);
    for (int s = 0; s < STATES; s++, bits >>= 2)
        if (bits & 3)
            fprintf(out, " | s = %d%s", s, (bits & 3) == 3 ? "" : bits & 1 ? " & !i" : " & i");
}

static gmc_model *as_smv(gmc_context *ctx, const graph *g) {
    char text[2048];
    FILE *out = fmemopen(text, sizeof text, "w");
    fputs("MODULE main IVAR i : boolean; VAR s : 0..3; TRANS FALSE", out);
    for (int move = 0; move < 2 * STATES; move++)
        fprintf(out, " | s = %d & toint(i) = %d & next(s) = %d", move / 2, move % 2,
                g->next[move / 2][move % 2]);
    for (int i = 0; i < 2; i++) {
        fprintf(out, "\nDEFINE %c := ", "pq"[i]);
        print_condition(out, g->letters[i]);
        fputs(";\n", out);
        if (i >= g->constraint_count)
            continue;
        fputs(g->requests[i] == 255 ? "JUSTICE (" : "COMPASSION (", out);
        if (g->requests[i] != 255) {
            print_condition(out, g->requests[i]);
            fputc(',', out);
        }
        print_condition(out, g->responses[i]);
        fputc(')', out);
    }
    fclose(out);
    return smv_model(ctx, text);
}

static gmc_model *as_listed(gmc_context *ctx, const graph *g) {
    gmc_model_builder *builder;
    gmc_model *model;
    assert_ok(ctx, gmc_model_builder_new(ctx, &builder));
    assert_ok(ctx, gmc_model_builder_add_states(builder, NULL, STATES));
    for (uint32_t move = 0; move < 2 * STATES; move++) {
        uint32_t i = move % 2, pair[] = {move / 2, (uint32_t)g->next[move / 2][i]};
        assert_ok(ctx, gmc_model_builder_add_pairs(builder, i ? "a" : "b", pair, pair[1] < STATES));
        assert_ok(ctx, gmc_model_builder_add_letter(builder, i ? "q" : "p", pair,
                                                    g->letters[i] >> move & 1));
    }
    assert_ok(ctx, gmc_model_builder_finish(builder, &model));
    gmc_model_builder_unref(builder);
    return model;
}

/* `text` is true at a state just if `f` is true on all the fair lassos from it. A state without
 * one is skipped in CTL, whose letters hold there as they are. */
static void compare(gmc_model *model, const graph *g, const formula *f, const char *logic,
                    const char *text) {
    static const formula NEVER = {{{'p', 0, 0}, {'!', 0, 0}, {'&', 0, 1}}, 3};
    gmc_context *ctx = gmc_model_context(model);
    gmc_formula *parsed = formula_in(ctx, logic, text);
    gmc_set *states;
    assert_ok(ctx, gmc_evaluate(model, parsed, &states));
    for (int s = 0; s < STATES; s++) {
        char name[16];
        bool holds;
        snprintf(name, sizeof name, gmc_model_is_symbolic(model) ? "s = %d" : "%d", s);
        assert_ok(ctx, gmc_set_contains(states, name, &holds));
        if (holds == can_refute(g, f, (lasso){0}, s) && can_refute(g, &NEVER, (lasso){0}, s))
            fail_msg("%s is wrongly %s at state %d", text, holds ? "true" : "false", s);
    }
    gmc_set_unref(states);
    gmc_formula_unref(parsed);
}

/* `padding` is a valid formula that only makes the tableau larger. */
static void compare_ltl(gmc_context *ctx, bool is_smv, const char *padding, int rounds) {
    for (int round = 0; round < rounds; round++) {
        uint64_t seed = (uint64_t)round;
        graph g = random_graph(&seed, is_smv);
        gmc_model *model = is_smv ? as_smv(ctx, &g) : as_listed(ctx, &g);
        formula f = {0};
        char text[512];
        FILE *out = fmemopen(text, sizeof text, "w");
        fputs(padding, out);
        print(out, &f, grow(&f, &seed, 3, is_smv));
        fclose(out);
        compare(model, &g, &f, "ltl", text);
        gmc_model_unref(model);
    }
}

static void ltl_on_listed_models(void **state) {
    static const char *const ENGINES[] = {"explicit", "bdd", "local"};
    for (int i = 0; i < 3; i++) {
        assert_ok(*state, gmc_context_set_option(*state, "engine", ENGINES[i]));
        compare_ltl(*state, false, "", i ? 40 : 300);
    }
}

static void ltl_with_a_tableau_too_big_to_list(void **state) {
    compare_ltl(*state, false, "(F[17,17] p | !F[17,17] p | Y q) -> ", 8);
}

static void ltl_with_fairness_inputs_and_dead_ends(void **state) {
    compare_ltl(*state, true, "", 200);
}

static void fair_ctl_quantifies_over_the_same_paths(void **state) {
    static const struct {
        const char *text;
        formula path;
    } CASES[] = {
        {"AX p", {{{'p', 0, 0}, {'X', 0, 0}}, 2}},
        {"AF p", {{{'p', 0, 0}, {'F', 0, 0}}, 2}},
        {"AG AF p", {{{'p', 0, 0}, {'F', 0, 0}, {'G', 1, 1}}, 3}},
        {"A[p U q]", {{{'p', 0, 0}, {'q', 0, 0}, {'U', 0, 1}}, 3}},
        {"A[p R q]", {{{'p', 0, 0}, {'q', 0, 0}, {'R', 0, 1}}, 3}},
        {"ABG 1..2 p", {{{'p', 0, 0}, {'X', 0, 0}, {'X', 1, 1}, {'&', 1, 2}}, 4}},
    };
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        graph g = random_graph(&seed, true);
        gmc_model *model = as_smv(*state, &g);
        for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
            compare(model, &g, &CASES[i].path, "ctl", CASES[i].text);
        gmc_model_unref(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(ltl_on_listed_models),
        CONTEXT_TEST(ltl_with_a_tableau_too_big_to_list),
        CONTEXT_TEST(ltl_with_fairness_inputs_and_dead_ends),
        CONTEXT_TEST(fair_ctl_quantifies_over_the_same_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
