/* Hash-consed Boolean gates. Every term is made of these from the start, so that what follows
 * (satisfiability, variable order, partitioning, BDDs) knows no types and no arithmetic. */
#ifndef GMC_MODEL_CIRCUIT_H
#define GMC_MODEL_CIRCUIT_H

#include "base/map.h"
#include "base/vec.h"

/* Twice the index of a gate, plus one if it is negated. A gate's operands have lower indices. */
typedef uint32_t wire;
enum { WIRE_FALSE = 0, WIRE_TRUE = 1 };
typedef index_vec wire_vec;

#define APPEND_ALL(p, to, from)                                                                    \
    for (size_t appended = 0; appended < (from)->count; appended++)                                \
    vec_push(p, to, (from)->at[appended])

constexpr int MAX_GATES = 20'000'000;

typedef enum gate_kind { GATE_FALSE, GATE_LEAF, GATE_AND, GATE_XOR, GATE_IF } gate_kind;

/* What a gate depends on. A leaf has exactly one of these. */
enum { USES_STATE = 1, USES_NEXT = 2, USES_INPUT = 4, USES_PARAMETER = 8 };

typedef struct gate {
    wire in[3]; /* GATE_IF: condition, then, else. GATE_LEAF: its bit's number, and its use */
    uint8_t kind, uses;
    bool is_hashed;
    uint32_t guest; /* the first gate whose newest input this is; only the others are hashed */
} gate;

typedef struct circuit {
    pool *memory;
    VEC(gate) gates;
    uint32_t *buckets;
    size_t bucket_count, hashed_count, most_gates;
    map next_wires;
    /* A value for each gate, which lasts for one pass: see circuit_begin_pass(). */
    VEC(uint64_t) notes;
    uint32_t pass;
} circuit;

circuit *circuit_new(pool *p);
/* Until `scope` ends, there may be only as many more gates as suit a description of this size, so
 * that a short one that would explode is refused quickly. */
void circuit_limit_expansion(circuit *c, size_t bytes, pool *scope);

wire wire_leaf(circuit *c, uint32_t bit, unsigned use);
wire wire_and(circuit *c, wire a, wire b);
wire wire_xor(circuit *c, wire a, wire b);
wire wire_if(circuit *c, wire condition, wire then, wire otherwise);

/* `a` over next values in place of the current ones. */
wire wire_next(circuit *c, wire a);

static inline wire wire_not(wire a) {
    return a ^ 1;
}

static inline wire wire_or(circuit *c, wire a, wire b) {
    return wire_not(wire_and(c, wire_not(a), wire_not(b)));
}

static inline wire wire_iff(circuit *c, wire a, wire b) {
    return wire_not(wire_xor(c, a, b));
}

static inline bool wire_is_negated(wire a) {
    return a & 1;
}

static inline gate gate_of(const circuit *c, wire a) {
    return c->gates.at[a / 2];
}

static inline unsigned gate_arity(gate g) {
    return g.kind == GATE_IF ? 3 : g.kind >= GATE_AND ? 2 : 0;
}

/* Forgets every note. One pass runs at a time. */
void circuit_begin_pass(circuit *c);

static inline bool circuit_has_note(const circuit *c, wire a) {
    return c->notes.at[a / 2] >> 32 == c->pass;
}

static inline uint32_t circuit_note(const circuit *c, wire a) {
    return (uint32_t)c->notes.at[a / 2];
}

static inline void circuit_set_note(circuit *c, wire a, uint32_t note) {
    c->notes.at[a / 2] = (uint64_t)c->pass << 32 | note;
}

/* Appends the gates under `root` that have no note, operands first, as plain wires. Each is noted
 * with its position in `cone`. */
void circuit_cone(circuit *c, wire root, pool *p, wire_vec *cone);

/* `root` with each noted gate replaced by its note, a wire. Only gates that use something in `uses`
 * can change. The results are noted too, so a pass shares its work. */
wire circuit_substitute(circuit *c, wire root, unsigned uses);

/* Appends the wires whose conjunction that of `roots` is, each once. It is a pass of its own. */
void circuit_conjuncts_of(circuit *c, const wire *roots, size_t count, pool *p,
                          wire_vec *conjuncts);

static inline void circuit_conjuncts(circuit *c, wire root, pool *p, wire_vec *conjuncts) {
    circuit_conjuncts_of(c, &root, 1, p, conjuncts);
}

/* solver.c: whether some values of the leaves make `root` true. If so, and `witness` is not NULL,
 * it gets the leaves that are true; any other may be false. */
bool circuit_satisfiable(circuit *c, wire root, pool *p, wire_vec *witness);

#endif
