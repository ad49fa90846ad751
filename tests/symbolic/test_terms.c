/* Random terms against C's own arithmetic, at every assignment. */
#include "shorthand.h"

#include "base/call.h"
#include "model/symbolic/symbolic.h"

enum { WIDTH = 3, MAX_STATES = 6 * 6 * 4 * 64, SYMBOL = 1000 };

typedef enum sort { BOOLEAN, INTEGER, SCALAR, UNSIGNED, SIGNED } sort;

/* A term with its value at each state. Symbols are numbers from SYMBOL on. */
typedef struct sample {
    gmc_term term;
    int64_t at[MAX_STATES];
} sample;

typedef struct world {
    bench b;
    uint64_t seed;
    size_t states;
    int64_t lows[2], sizes[2];
    sample x, y, e, u, s;
} world;

static const int64_t LISTED[] = {-7, 2, 9, SYMBOL};

static uint32_t below(world *w, uint32_t bound) {
    return random_below(&w->seed, bound);
}

static int64_t wrap(sort kind, int64_t value) {
    if (kind == INTEGER)
        return value;
    value &= kind == BOOLEAN ? 1 : 7;
    return kind == SIGNED && value > 3 ? value - 8 : value;
}

static gmc_term scalar(world *w, int64_t value) {
    return value < SYMBOL ? number(w->b, value) : symbol(w->b, value == SYMBOL ? "idle" : "busy");
}

static void declare(world *w) {
    gmc_term values[4];
    for (int i = 0; i < 2; i++) {
        w->lows[i] = (int64_t)below(w, 20) - 10;
        w->sizes[i] = 1 + below(w, 6);
        (i ? &w->y : &w->x)->term = range(w->b, i ? "y" : "x", GMC_VARIABLE_STATE, w->lows[i],
                                          w->lows[i] + w->sizes[i] - 1);
    }
    for (int i = 0; i < 4; i++)
        values[i] = scalar(w, LISTED[i]);
    assert_ok(w->b.ctx, gmc_symbolic_add_enumeration(w->b.builder, "e", GMC_VARIABLE_STATE, values,
                                                     4, &w->e.term));
    w->u.term = word(w->b, "u", WIDTH, false);
    w->s.term = word(w->b, "s", WIDTH, true);
    w->states = (size_t)(w->sizes[0] * w->sizes[1] * 4 * 64);
    for (int64_t i = 0; i < (int64_t)w->states; i++) {
        w->u.at[i] = i % 8;
        w->s.at[i] = wrap(SIGNED, i / 8);
        w->e.at[i] = LISTED[i / 64 % 4];
        w->x.at[i] = w->lows[0] + i / 256 % w->sizes[0];
        w->y.at[i] = w->lows[1] + i / 256 / w->sizes[0];
    }
}

static size_t state_named(const world *w, const char *name) {
    long x, y, u, s;
    char e[8], sign[8];
    assert_int_equal(sscanf(name, "x = %ld, y = %ld, e = %7[^,], u = 0ud3_%ld, s = %7[^_]_%ld", &x,
                            &y, e, &u, sign, &s),
                     6);
    long listed = strcmp(e, "idle") ? (atoi(e) > 0) + (atoi(e) > 2) : 3;
    long ranges = x - w->lows[0] + (y - w->lows[1]) * w->sizes[0];
    return (size_t)(u + 8 * ((sign[0] == '-' ? -s : s) & 7) + 64 * listed + 256 * ranges);
}

static int64_t expected(gmc_term_op op, int64_t a, int64_t b) {
    switch (op) {
    case GMC_TERM_NOT: return ~a;
    case GMC_TERM_AND: return a & b;
    case GMC_TERM_OR: return a | b;
    case GMC_TERM_XOR: return a ^ b;
    case GMC_TERM_IFF: return ~(a ^ b);
    case GMC_TERM_IMPLIES: return ~a | b;
    case GMC_TERM_EQUAL: return a == b;
    case GMC_TERM_NOT_EQUAL: return a != b;
    case GMC_TERM_LESS: return a < b;
    case GMC_TERM_LESS_EQUAL: return a <= b;
    case GMC_TERM_GREATER: return a > b;
    case GMC_TERM_GREATER_EQUAL: return a >= b;
    case GMC_TERM_NEGATE: return -a;
    case GMC_TERM_ADD: return a + b;
    case GMC_TERM_SUBTRACT: return a - b;
    case GMC_TERM_MULTIPLY: return a * b;
    case GMC_TERM_DIVIDE: return b ? a / b : 0;
    case GMC_TERM_MODULO: return b ? a % b : a;
    case GMC_TERM_ABS: return llabs(a);
    case GMC_TERM_MIN: return a < b ? a : b;
    case GMC_TERM_MAX: return a > b ? a : b;
    case GMC_TERM_SHIFT_LEFT: return a * (1 << b);
    case GMC_TERM_SHIFT_RIGHT: return a >> b;
    case GMC_TERM_TO_BOOLEAN: return a != 0;
    default: return a;
    }
}

static sample *random_sample(world *w, sort kind, int depth);

static sample *leaf(world *w, sort kind) {
    const sample *variables[] = {NULL, below(w, 2) ? &w->x : &w->y, &w->e, &w->u, &w->s};
    sample *result = malloc(sizeof *result);
    if (kind != BOOLEAN && below(w, 3))
        return memcpy(result, variables[kind], sizeof *result);
    int64_t value = (int64_t)below(w, 19) - 9;
    value = kind == SCALAR ? (below(w, 2) ? value : SYMBOL + below(w, 2)) : wrap(kind, value);
    if (kind == BOOLEAN)
        assert_ok(w->b.ctx, gmc_term_boolean(w->b.builder, value, &result->term));
    else if (kind >= UNSIGNED)
        assert_ok(w->b.ctx, gmc_term_word(w->b.builder, WIDTH, kind == SIGNED, (uint64_t)value,
                                          &result->term));
    else
        result->term = scalar(w, value);
    for (size_t i = 0; i < w->states; i++)
        result->at[i] = value;
    return result;
}

static sample *operate(world *w, sort kind, gmc_term_op op, sort first, sort second, int depth) {
    sample *a = random_sample(w, first, depth), *b = random_sample(w, second, depth);
    bool is_unary = op == GMC_TERM_NOT || op == GMC_TERM_NEGATE || op == GMC_TERM_ABS ||
                    op == GMC_TERM_TO_BOOLEAN || op == GMC_TERM_TO_INTEGER;
    gmc_term operands[] = {a->term, op >= GMC_TERM_TO_UNSIGNED ? number(w->b, WIDTH) : b->term};
    a->term = apply(w->b, op, operands, is_unary ? 1 : 2);
    for (size_t i = 0; i < w->states; i++)
        a->at[i] = wrap(kind, expected(op, a->at[i], b->at[i]));
    free(b);
    return a;
}

static sample *choice(world *w, sort kind, int depth) {
    sample *c = random_sample(w, BOOLEAN, depth), *a = random_sample(w, kind, depth);
    sample *b = random_sample(w, kind == SCALAR && below(w, 2) ? INTEGER : kind, depth);
    c->term = OP(w->b, IF, c->term, a->term, b->term);
    for (size_t i = 0; i < w->states; i++)
        c->at[i] = c->at[i] ? a->at[i] : b->at[i];
    free(a);
    free(b);
    return c;
}

/* a in (c ? low..high : b union d) */
static sample *membership(world *w, int depth) {
    sample *a = random_sample(w, below(w, 2) ? SCALAR : INTEGER, depth);
    sample *b = random_sample(w, SCALAR, depth), *d = random_sample(w, INTEGER, depth);
    sample *c = random_sample(w, BOOLEAN, depth);
    int64_t low = (int64_t)below(w, 16) - 9, high = low + below(w, 9);
    gmc_term interval = OP(w->b, RANGE, number(w->b, low), number(w->b, high));
    gmc_term pair = OP(w->b, UNION, b->term, d->term);
    a->term = OP(w->b, IN, a->term, OP(w->b, IF, c->term, interval, pair));
    for (size_t i = 0; i < w->states; i++)
        a->at[i] = c->at[i] ? low <= a->at[i] && a->at[i] <= high
                            : a->at[i] == b->at[i] || a->at[i] == d->at[i];
    free(b);
    free(c);
    free(d);
    return a;
}

/* Bits 4 down to 2 of high :: low, where low is cut to two bits and widened again. */
static sample *splice(world *w, int depth) {
    sample *high = random_sample(w, UNSIGNED, depth), *low = random_sample(w, SIGNED, depth);
    gmc_term cut = OP(w->b, RESIZE, OP(w->b, RESIZE, low->term, number(w->b, 2)), number(w->b, 3));
    gmc_term both = OP(w->b, CONCATENATE, high->term, cut);
    high->term = OP(w->b, SELECT, both, number(w->b, 4), number(w->b, 2));
    for (size_t i = 0; i < w->states; i++)
        high->at[i] = (high->at[i] & 3) << 1 | (low->at[i] < 0);
    free(low);
    return high;
}

static gmc_term_op op_between(world *w, gmc_term_op first, gmc_term_op last) {
    return first + below(w, last - first + 1);
}

static sample *random_sample(world *w, sort kind, int depth) {
    if (depth-- <= 0)
        return leaf(w, kind);
    sort numeric = (sort[]){INTEGER, INTEGER, UNSIGNED, SIGNED}[below(w, 4)];
    uint32_t pick = below(w, 8);
    if (pick == 0 || kind == SCALAR)
        return choice(w, kind, depth);
    if (pick == 1 && kind != INTEGER)
        return operate(w, kind, op_between(w, GMC_TERM_NOT, GMC_TERM_IMPLIES), kind, kind, depth);
    if (pick == 2) {
        const gmc_term_op to[] = {GMC_TERM_TO_BOOLEAN, GMC_TERM_TO_INTEGER, 0, GMC_TERM_TO_UNSIGNED,
                                  GMC_TERM_TO_SIGNED};
        return operate(w, kind, to[kind], below(w, 4) ? numeric : BOOLEAN, BOOLEAN, depth);
    }
    if (kind == BOOLEAN && pick == 3)
        return below(w, 2) ? membership(w, depth)
                           : operate(w, kind, GMC_TERM_EQUAL, SCALAR, SCALAR, depth);
    if (kind == BOOLEAN)
        return operate(w, kind, op_between(w, GMC_TERM_EQUAL, GMC_TERM_GREATER_EQUAL), numeric,
                       numeric, depth);
    if (kind != INTEGER && pick == 3)
        return kind == UNSIGNED && below(w, 2)
                   ? splice(w, depth)
                   : operate(w, kind, op_between(w, GMC_TERM_SHIFT_LEFT, GMC_TERM_SHIFT_RIGHT),
                             kind, UNSIGNED, depth);
    return operate(w, kind, op_between(w, GMC_TERM_NEGATE, GMC_TERM_MAX), kind, kind, depth);
}

static void assert_same_states(world *w, gmc_set *set, const sample *condition) {
    gmc_iterator *iterator;
    const char *name;
    size_t count = 0;
    assert_ok(w->b.ctx, gmc_iterator_new(set, &iterator));
    for (; gmc_iterator_next(iterator, &name) == GMC_OK && name; count++)
        assert_true(condition->at[state_named(w, name)]);
    for (size_t i = 0; i < w->states; i++)
        count -= (size_t)condition->at[i];
    assert_int_equal(count, 0);
    gmc_iterator_unref(iterator);
    gmc_set_unref(set);
}

/* The SAT solver must agree with the BDDs on whether the letter is empty. */
static gmc_status ask_solver(gmc_model *model, bool *is_satisfiable) {
    BEGIN_CALL_ON(model);
    symbolic *s = model->symbolic;
    *is_satisfiable = symbolic_is_satisfiable(s, term_of_wire(s, s->letters.at[0]), NULL);
    return END_CALL();
}

static void random_terms_have_the_values_that_c_gives(void **state) {
    world *w = malloc(sizeof *w);
    for (uint64_t seed = 0; seed < 400; seed++) {
        w->b = open_bench(*state);
        w->seed = seed;
        declare(w);
        sample *condition = random_sample(w, BOOLEAN, 2 + (int)seed % 3);
        assert_ok(*state, gmc_symbolic_add_letter(w->b.builder, "p", condition->term));
        gmc_model *model = finish(w->b);
        gmc_set *set = where(*state, model, "p");
        bool is_satisfiable = false;
        assert_ok(*state, ask_solver(model, &is_satisfiable));
        assert_int_equal(is_satisfiable, !gmc_set_is_empty(set));
        assert_same_states(w, set, condition);
        gmc_model_unref(model);
        free(condition);
    }
    free(w);
}

static void the_solver_proves_laws_of_arithmetic(void **state) {
    for (int is_wrong = 0; is_wrong < 2; is_wrong++) {
        bench b = open_bench(*state);
        gmc_term x = range(b, "x", GMC_VARIABLE_STATE, -20, 40);
        gmc_term y = range(b, "y", GMC_VARIABLE_STATE, -9, 17);
        gmc_term back = OP(b, ADD, OP(b, MULTIPLY, OP(b, DIVIDE, x, y), y), OP(b, MODULO, x, y));
        gmc_term slip =
            OP(b, EQUAL, OP(b, MULTIPLY, x, y), number(b, is_wrong ? 37 * 13 : 41 * 13));
        gmc_term breaks = OP(b, OR, OP(b, NOT_EQUAL, back, x), slip);
        assert_ok(*state, gmc_symbolic_add_letter(b.builder, "p", breaks));
        gmc_model *model = finish(b);
        bool is_satisfiable = false;
        assert_ok(*state, ask_solver(model, &is_satisfiable));
        assert_int_equal(is_satisfiable, is_wrong);
        gmc_model_unref(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(random_terms_have_the_values_that_c_gives),
        CONTEXT_TEST(the_solver_proves_laws_of_arithmetic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
