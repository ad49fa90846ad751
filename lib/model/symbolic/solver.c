/* Conflict-driven clause learning on the cone of one wire. Readers ask it thousands of small
 * questions before there is any variable order for BDDs. A literal is twice a gate's position in
 * the cone, plus one if negated. */
#include "model/symbolic/circuit.h"

#include "base/names.h"
#include "base/progress.h"

enum { UNSET, IS_TRUE, IS_FALSE };
enum { NO_CLAUSE = 0, FIRST_RESTART = 100 };

typedef struct unknown {
    uint32_t level, reason;
    uint32_t older, newer; /* in the queue of decisions, whose newest goes first */
    uint64_t stamp;
    bool was_true, is_seen;
} unknown;

typedef struct solver {
    pool *memory;
    uint8_t *values;    /* of each literal */
    index_vec *watches; /* the clauses that watch each literal */
    unknown *unknowns;
    index_vec clauses; /* each is its size and its literals, the two watched ones first */
    index_vec trail, level_starts, learnt, involved;
    size_t propagated;
    uint32_t newest, cursor; /* all that is newer than the cursor is set */
    uint64_t clock;
} solver;

static void assign(solver *s, uint32_t literal, uint32_t reason) {
    unknown *u = &s->unknowns[literal / 2];
    s->values[literal] = IS_TRUE;
    s->values[literal ^ 1] = IS_FALSE;
    u->level = (uint32_t)s->level_starts.count;
    u->reason = reason;
    u->was_true = !(literal & 1);
    vec_push(s->memory, &s->trail, literal);
}

static uint32_t add_clause(solver *s, const uint32_t *literals, size_t count) {
    uint32_t clause = (uint32_t)s->clauses.count;
    vec_push(s->memory, &s->clauses, (uint32_t)count);
    for (size_t i = 0; i < count; i++)
        vec_push(s->memory, &s->clauses, literals[i]);
    for (size_t i = 0; i < 2; i++)
        vec_push(s->memory, &s->watches[literals[i]], clause);
    return clause;
}

static void add_ternary(solver *s, uint32_t a, uint32_t b, uint32_t c) {
    add_clause(s, (uint32_t[]){a, b, c}, 3);
}

static uint32_t literal_of(const circuit *c, wire w) {
    return 2 * circuit_note(c, w) + (w & 1);
}

static void add_gate(solver *s, const circuit *c, wire w) {
    gate g = gate_of(c, w);
    if (g.kind == GATE_LEAF)
        return;
    uint32_t out = literal_of(c, w), a = literal_of(c, g.in[0]), b = literal_of(c, g.in[1]);
    if (g.kind == GATE_AND) {
        add_clause(s, (uint32_t[]){out ^ 1, a}, 2);
        add_clause(s, (uint32_t[]){out ^ 1, b}, 2);
        add_ternary(s, out, a ^ 1, b ^ 1);
        return;
    }
    uint32_t then = g.kind == GATE_IF ? b : b ^ 1;
    uint32_t otherwise = g.kind == GATE_IF ? literal_of(c, g.in[2]) : b;
    for (uint32_t sign = 0; sign < 2; sign++) {
        add_ternary(s, out ^ sign, a ^ 1, then ^ sign ^ 1);
        add_ternary(s, out ^ sign, a, otherwise ^ sign ^ 1);
    }
}

/* Makes another literal than the false second one watch the clause, if it can. */
static bool move_watch(solver *s, uint32_t clause) {
    uint32_t *literals = &s->clauses.at[clause + 1];
    for (uint32_t i = 2; i < s->clauses.at[clause]; i++) {
        uint32_t other = literals[i];
        if (s->values[other] != IS_FALSE) {
            literals[i] = literals[1];
            literals[1] = other;
            vec_push(s->memory, &s->watches[other], clause);
            return true;
        }
    }
    return false;
}

/* Gives a clause that has become false, or NO_CLAUSE. */
static uint32_t propagate(solver *s) {
    while (s->propagated < s->trail.count) {
        uint32_t falsified = s->trail.at[s->propagated++] ^ 1;
        index_vec *watching = &s->watches[falsified];
        spend(s->memory->ctx, watching->count + 1);
        for (size_t i = 0; i < watching->count; i++) {
            uint32_t clause = watching->at[i];
            uint32_t *literals = &s->clauses.at[clause + 1];
            literals[0] ^= literals[1] ^ falsified;
            literals[1] = falsified;
            if (s->values[literals[0]] == IS_TRUE)
                continue;
            if (move_watch(s, clause))
                watching->at[i--] = vec_pop(watching);
            else if (s->values[literals[0]] == IS_FALSE)
                return clause;
            else
                assign(s, literals[0], clause);
        }
    }
    return NO_CLAUSE;
}

static void backtrack(solver *s, size_t level) {
    if (level == s->level_starts.count)
        return;
    while (s->trail.count > s->level_starts.at[level]) {
        uint32_t literal = vec_pop(&s->trail);
        s->values[literal] = s->values[literal ^ 1] = UNSET;
        if (s->unknowns[literal / 2].stamp > s->unknowns[s->cursor].stamp)
            s->cursor = literal / 2;
    }
    s->level_starts.count = level;
    s->propagated = s->trail.count;
}

static void move_to_front(solver *s, uint32_t index) {
    unknown *u = &s->unknowns[index];
    u->stamp = ++s->clock;
    if (index == s->newest)
        return;
    s->unknowns[u->newer].older = u->older;
    if (u->older != NO_INDEX)
        s->unknowns[u->older].newer = u->newer;
    u->older = s->newest;
    s->unknowns[s->newest].newer = index;
    s->newest = index;
}

/* Resolves back to the first unique implication point, whose negation starts `learnt`. */
static void analyse(solver *s, uint32_t clause) {
    size_t open = 0, position = s->trail.count;
    s->learnt.count = s->involved.count = 0;
    vec_push(s->memory, &s->learnt, 0);
    do {
        spend(s->memory->ctx, s->clauses.at[clause]);
        for (uint32_t i = 1; i <= s->clauses.at[clause]; i++) {
            uint32_t literal = s->clauses.at[clause + i];
            unknown *u = &s->unknowns[literal / 2];
            if (u->is_seen || u->level == 0)
                continue;
            u->is_seen = true;
            vec_push(s->memory, &s->involved, literal / 2);
            if (u->level == s->level_starts.count)
                open++;
            else
                vec_push(s->memory, &s->learnt, literal);
        }
        while (!s->unknowns[s->trail.at[--position] / 2].is_seen)
            continue;
        clause = s->unknowns[s->trail.at[position] / 2].reason;
    } while (--open);
    s->learnt.at[0] = s->trail.at[position] ^ 1;
    while (s->involved.count) {
        uint32_t index = vec_pop(&s->involved);
        s->unknowns[index].is_seen = false;
        move_to_front(s, index);
    }
}

static void learn(solver *s, uint32_t conflict) {
    analyse(s, conflict);
    uint32_t *literals = s->learnt.at, level = 0;
    for (size_t i = 1; i < s->learnt.count; i++) {
        uint32_t literal = literals[i];
        if (s->unknowns[literal / 2].level > level) {
            level = s->unknowns[literal / 2].level;
            literals[i] = literals[1];
            literals[1] = literal;
        }
    }
    backtrack(s, level);
    s->cursor = s->newest;
    assign(s, literals[0], level ? add_clause(s, literals, s->learnt.count) : NO_CLAUSE);
}

static bool search(solver *s, size_t unknown_count) {
    size_t conflicts = 0, next_restart = FIRST_RESTART;
    for (;;) {
        uint32_t conflict = propagate(s);
        if (conflict != NO_CLAUSE) {
            if (!s->level_starts.count)
                return false;
            learn(s, conflict);
            conflicts++;
        } else if (s->trail.count == unknown_count) {
            return true;
        } else if (conflicts > next_restart) {
            next_restart += next_restart / 8 + FIRST_RESTART;
            backtrack(s, 0);
        } else {
            while (s->values[2 * (size_t)s->cursor] != UNSET)
                s->cursor = s->unknowns[s->cursor].older;
            vec_push(s->memory, &s->level_starts, (uint32_t)s->trail.count);
            assign(s, 2 * s->cursor + !s->unknowns[s->cursor].was_true, NO_CLAUSE);
        }
    }
}

bool circuit_satisfiable(circuit *c, wire root, pool *p, wire_vec *witness) {
    if (root <= WIRE_TRUE)
        return root;
    solver s = {.memory = pool_child(p)};
    wire_vec cone = {0};
    circuit_begin_pass(c);
    circuit_cone(c, root, s.memory, &cone);
    s.values = NEW_ARRAY(s.memory, uint8_t, 2 * cone.count);
    s.watches = NEW_ARRAY(s.memory, index_vec, 2 * cone.count);
    s.unknowns = NEW_ARRAY(s.memory, unknown, cone.count);
    vec_push(s.memory, &s.clauses, NO_CLAUSE);
    for (uint32_t i = 0; i < cone.count; i++) {
        s.unknowns[i] = (unknown){.older = i - 1, .newer = i + 1, .stamp = ++s.clock};
        s.newest = s.cursor = i;
        spend(p->ctx, 4);
        add_gate(&s, c, cone.at[i]);
    }
    assign(&s, literal_of(c, root), NO_CLAUSE);
    bool is_satisfiable = search(&s, cone.count);
    for (size_t i = 0; is_satisfiable && witness && i < cone.count; i++)
        if (gate_of(c, cone.at[i]).kind == GATE_LEAF && s.values[2 * i] == IS_TRUE)
            vec_push(p, witness, cone.at[i]);
    pool_destroy(s.memory);
    return is_satisfiable;
}
