/* Conflict-driven clause learning on the cones of some wires. Readers ask it thousands of small
 * questions before there is any variable order for BDDs, and searches a few hard ones. A literal is
 * twice a gate's position in the cone, plus one if negated. */
#include "model/symbolic/solver.h"

#include "base/names.h"
#include "base/progress.h"

#include <stdlib.h>
#include <string.h>

enum { UNSET, IS_TRUE, IS_FALSE };
enum { NO_CLAUSE = 0, FIRST_RESTART = 100, FIRST_FORGETTING = 2000, FEW_CONFLICTS = 50 };

/* A clause is these words and then its literals, the two watched ones first. */
enum { SIZE, WAS_USED, HEADER };

typedef struct unknown {
    uint32_t level, reason;
    uint32_t older, newer; /* in the queue of decisions, whose newest goes first */
    uint64_t stamp;
    bool was_true, is_seen;
} unknown;

typedef struct watcher {
    uint32_t clause;
    uint32_t blocker; /* another of its literals: while that is true, the clause is not read */
} watcher;

typedef VEC(watcher) watcher_vec;

typedef struct aged {
    uint64_t stamp;
    uint32_t index;
} aged;

struct solver {
    pool *memory;
    circuit *gates;
    wire_vec cone;
    uint8_t *values;      /* of each literal */
    watcher_vec *watches; /* of each literal */
    unknown *unknowns;
    index_vec clauses, trail, level_starts, learnt, postponed;
    index_vec assumed; /* each has a level of its own */
    index_vec hints;   /* not yet taken */
    VEC(aged) involved;
    size_t propagated, justified; /* positions in the trail */
    size_t first_learnt, conflicts, next_forgetting;
    uint32_t newest, cursor; /* all that is newer than the cursor is set */
    uint64_t clock;
    bool is_hopeless;
};

static void assign(solver *s, uint32_t literal, uint32_t reason) {
    unknown *u = &s->unknowns[literal / 2];
    s->values[literal] = IS_TRUE;
    s->values[literal ^ 1] = IS_FALSE;
    u->level = (uint32_t)s->level_starts.count;
    u->reason = reason;
    u->was_true = !(literal & 1);
    vec_push(s->memory, &s->trail, literal);
}

static uint32_t *literals_of(const solver *s, uint32_t clause) {
    return &s->clauses.at[clause + HEADER];
}

static void watch_clause(solver *s, uint32_t clause) {
    const uint32_t *literals = literals_of(s, clause);
    for (size_t i = 0; i < 2; i++)
        vec_push(s->memory, &s->watches[literals[i]], (watcher){clause, literals[!i]});
}

static uint32_t add_clause(solver *s, const uint32_t *literals, size_t count) {
    uint32_t clause = (uint32_t)s->clauses.count;
    vec_push(s->memory, &s->clauses, (uint32_t)count);
    vec_push(s->memory, &s->clauses, true);
    for (size_t i = 0; i < count; i++)
        vec_push(s->memory, &s->clauses, literals[i]);
    watch_clause(s, clause);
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
    if (!gate_arity(g))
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
    uint32_t *literals = literals_of(s, clause);
    for (uint32_t i = 2; i < s->clauses.at[clause + SIZE]; i++) {
        uint32_t other = literals[i];
        if (s->values[other] != IS_FALSE) {
            literals[i] = literals[1];
            literals[1] = other;
            vec_push(s->memory, &s->watches[other], (watcher){clause, literals[0]});
            return true;
        }
    }
    return false;
}

/* NO_INDEX if none is left. One that many clauses watch comes last: a conflict may spare it. */
static uint32_t next_falsified(solver *s) {
    enum { MANY_WATCHERS = 200 };
    while (s->propagated < s->trail.count) {
        uint32_t falsified = s->trail.at[s->propagated++] ^ 1;
        if (s->watches[falsified].count < MANY_WATCHERS)
            return falsified;
        vec_push(s->memory, &s->postponed, falsified);
    }
    return s->postponed.count ? vec_pop(&s->postponed) : NO_INDEX;
}

/* Gives a clause that has become false, or NO_CLAUSE. */
static uint32_t propagate(solver *s) {
    for (uint32_t falsified; (falsified = next_falsified(s)) != NO_INDEX;) {
        watcher_vec *watching = &s->watches[falsified];
        spend(s->memory->ctx, watching->count + 1);
        for (size_t i = 0; i < watching->count; i++) {
            if (s->values[watching->at[i].blocker] == IS_TRUE)
                continue;
            uint32_t clause = watching->at[i].clause;
            uint32_t *literals = literals_of(s, clause);
            literals[0] ^= literals[1] ^ falsified;
            literals[1] = falsified;
            watching->at[i].blocker = literals[0];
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
    if (level >= s->level_starts.count)
        return;
    spend(s->memory->ctx, s->trail.count - s->level_starts.at[level]);
    while (s->trail.count > s->level_starts.at[level]) {
        uint32_t literal = vec_pop(&s->trail);
        s->values[literal] = s->values[literal ^ 1] = UNSET;
        if (s->unknowns[literal / 2].stamp > s->unknowns[s->cursor].stamp)
            s->cursor = literal / 2;
    }
    s->level_starts.count = level;
    s->propagated = s->trail.count;
    s->justified = s->postponed.count = 0;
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

static void involve(solver *s, uint32_t index) {
    s->unknowns[index].is_seen = true;
    vec_push(s->memory, &s->involved, (aged){s->unknowns[index].stamp, index});
}

/* Resolves back to the first unique implication point, whose negation starts `learnt`. */
static void analyse(solver *s, uint32_t clause) {
    size_t open = 0, position = s->trail.count;
    s->learnt.count = s->involved.count = 0;
    vec_push(s->memory, &s->learnt, 0);
    do {
        spend(s->memory->ctx, s->clauses.at[clause + SIZE]);
        s->clauses.at[clause + WAS_USED] = true;
        for (uint32_t i = 0; i < s->clauses.at[clause + SIZE]; i++) {
            uint32_t literal = literals_of(s, clause)[i];
            const unknown *u = &s->unknowns[literal / 2];
            if (u->is_seen || u->level == 0)
                continue;
            involve(s, literal / 2);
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
}

/* Whether the other literals of `learnt` imply this one, as far as `*budget` shows. */
static bool is_implied(solver *s, uint32_t index, int *budget) {
    uint32_t reason = s->unknowns[index].reason;
    if (reason == NO_CLAUSE || --*budget < 0)
        return false;
    spend(s->memory->ctx, s->clauses.at[reason + SIZE]);
    for (uint32_t i = 0; i < s->clauses.at[reason + SIZE]; i++) {
        uint32_t other = literals_of(s, reason)[i] / 2;
        if (other == index || s->unknowns[other].is_seen || !s->unknowns[other].level)
            continue;
        if (!is_implied(s, other, budget))
            return false;
        involve(s, other);
    }
    return true;
}

static void shorten_learnt(solver *s) {
    size_t kept = 1;
    for (size_t i = 1; i < s->learnt.count; i++)
        if (!is_implied(s, s->learnt.at[i] / 2, &(int){30}))
            s->learnt.at[kept++] = s->learnt.at[i];
    s->learnt.count = kept;
}

static int by_age(const void *a, const void *b) {
    return ((const aged *)a)->stamp < ((const aged *)b)->stamp ? -1 : 1;
}

/* They keep their order among themselves, unless they are too many to sort without a pause. */
static void favour_involved(solver *s) {
    if (s->involved.count < ITEMS_PER_LOOK)
        qsort(s->involved.at, s->involved.count, sizeof *s->involved.at, by_age);
    spend(s->memory->ctx, 4 * s->involved.count);
    for (size_t i = 0; i < s->involved.count; i++) {
        s->unknowns[s->involved.at[i].index].is_seen = false;
        move_to_front(s, s->involved.at[i].index);
    }
}

static void learn(solver *s, uint32_t conflict) {
    analyse(s, conflict);
    shorten_learnt(s);
    favour_involved(s);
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

/* Drops the long learnt clauses that no conflict has needed since the last time. At level 0, no
 * reason is read again. */
static void forget(solver *s) {
    enum { SHORT_CLAUSE = 4 };
    for (watcher_vec *w = s->watches; w < s->watches + 2 * s->cone.count; w++) {
        spend(s->memory->ctx, 1 + w->count);
        for (size_t i = w->count; i-- > 0;)
            if (w->at[i].clause >= s->first_learnt)
                w->at[i] = vec_pop(w);
    }
    size_t kept = s->first_learnt;
    for (size_t at = kept, words; at < s->clauses.count; at += words) {
        uint32_t *clause = &s->clauses.at[at];
        words = HEADER + clause[SIZE];
        spend(s->memory->ctx, words);
        if (!clause[WAS_USED] && clause[SIZE] > SHORT_CLAUSE)
            continue;
        clause[WAS_USED] = false;
        memmove(&s->clauses.at[kept], clause, words * sizeof *clause);
        watch_clause(s, (uint32_t)kept);
        kept += words;
    }
    s->clauses.count = kept;
    s->next_forgetting = s->conflicts + FIRST_FORGETTING + s->conflicts / 32 + s->cone.count / 16;
}

static void restart(solver *s) {
    backtrack(s, 0);
    if (s->conflicts >= s->next_forgetting)
        forget(s);
}

/* A literal that would account for a false conjunction that the last assumption has led to, or
 * NO_INDEX. The queue of decisions still points to the last question, which may lie far off. */
static uint32_t next_justification(solver *s) {
    size_t start = s->level_starts.at[s->assumed.count - 1];
    for (s->justified = s->justified > start ? s->justified : start; s->justified < s->trail.count;
         s->justified++) {
        uint32_t literal = s->trail.at[s->justified];
        gate g = gate_of(s->gates, s->cone.at[literal / 2]);
        spend(s->memory->ctx, 1);
        if (literal & 1 && g.kind == GATE_AND &&
            s->values[literal_of(s->gates, g.in[0])] == UNSET &&
            s->values[literal_of(s->gates, g.in[1])] == UNSET)
            return literal_of(s->gates, g.in[0]) ^ 1;
    }
    return NO_INDEX;
}

static uint32_t next_decision(solver *s, size_t conflicts) {
    if (s->level_starts.count < s->assumed.count)
        return s->assumed.at[s->level_starts.count];
    uint32_t near =
        s->assumed.count && conflicts < FEW_CONFLICTS ? next_justification(s) : NO_INDEX;
    if (near != NO_INDEX)
        return near;
    for (; s->values[2 * (size_t)s->cursor] != UNSET; spend(s->memory->ctx, 1))
        s->cursor = s->unknowns[s->cursor].older;
    return 2 * s->cursor + !s->unknowns[s->cursor].was_true;
}

static bool search(solver *s) {
    size_t conflicts = 0, next_restart = FIRST_RESTART;
    for (;;) {
        uint32_t conflict = propagate(s);
        if (conflict != NO_CLAUSE) {
            s->is_hopeless = !s->level_starts.count;
            if (s->is_hopeless)
                return false;
            learn(s, conflict);
            conflicts++;
            s->conflicts++;
        } else if (s->trail.count == s->cone.count && s->level_starts.count >= s->assumed.count) {
            return true;
        } else if (conflicts > next_restart) {
            next_restart += next_restart / 64 + FIRST_RESTART;
            restart(s);
        } else {
            uint32_t literal = next_decision(s, conflicts);
            if (s->values[literal] == IS_FALSE)
                return false;
            vec_push(s->memory, &s->level_starts, (uint32_t)s->trail.count);
            if (s->values[literal] == UNSET)
                assign(s, literal, NO_CLAUSE);
        }
    }
}

solver *solver_new(circuit *c, wire given, const wire *wires, size_t count, pool *p) {
    solver *s = NEW(p, solver);
    *s = (solver){.memory = p, .gates = c, .next_forgetting = FIRST_FORGETTING};
    circuit_begin_pass(c);
    circuit_cone(c, given, p, &s->cone);
    for (size_t i = 0; i < count; i++)
        circuit_cone(c, wires[i], p, &s->cone);
    s->values = NEW_ARRAY(p, uint8_t, 2 * s->cone.count);
    s->watches = NEW_ARRAY(p, watcher_vec, 2 * s->cone.count);
    s->unknowns = NEW_ARRAY(p, unknown, s->cone.count);
    vec_push(p, &s->clauses, NO_CLAUSE);
    for (uint32_t i = 0; i < s->cone.count; i++) {
        s->unknowns[i] = (unknown){.older = i - 1, .newer = i + 1, .stamp = ++s->clock};
        s->newest = s->cursor = i;
        spend(p->ctx, 4);
        add_gate(s, c, s->cone.at[i]);
    }
    s->first_learnt = s->clauses.count;
    assign(s, literal_of(c, given), NO_CLAUSE);
    return s;
}

void solver_hint(solver *s, wire implied) {
    vec_push(s->memory, &s->hints, literal_of(s->gates, implied));
}

bool solver_solve(solver *s, const wire *assumed, size_t count) {
    size_t same = 0;
    while (same < count && same < s->assumed.count &&
           s->assumed.at[same] == literal_of(s->gates, assumed[same]))
        same++;
    /* Hints are taken at level 0. They must be many to pay for following the assumptions again. */
    bool changes_course = same + 1 < s->assumed.count || same + 1 < count;
    backtrack(s, changes_course && 64 * s->hints.count > s->trail.count ? 0 : same);
    while (!s->level_starts.count && s->hints.count) {
        uint32_t literal = vec_pop(&s->hints);
        if (s->values[literal] == UNSET)
            assign(s, literal, NO_CLAUSE);
    }
    for (s->assumed.count = same; same < count; same++)
        vec_push(s->memory, &s->assumed, literal_of(s->gates, assumed[same]));
    return !s->is_hopeless && search(s);
}

void solver_witness(const solver *s, pool *p, wire_vec *leaves) {
    for (size_t i = 0; i < s->cone.count; i++) {
        spend(p->ctx, 1);
        if (gate_of(s->gates, s->cone.at[i]).kind == GATE_LEAF && s->values[2 * i] == IS_TRUE)
            vec_push(p, leaves, s->cone.at[i]);
    }
}

bool circuit_satisfiable(circuit *c, wire root, pool *p, wire_vec *witness) {
    if (root <= WIRE_TRUE)
        return root;
    pool *memory = pool_child(p);
    solver *s = solver_new(c, root, NULL, 0, memory);
    bool is_satisfiable = solver_solve(s, NULL, 0);
    if (is_satisfiable && witness)
        solver_witness(s, p, witness);
    pool_destroy(memory);
    return is_satisfiable;
}
