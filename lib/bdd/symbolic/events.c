#include "bdd/symbolic/events.h"

#include "base/progress.h"

#include <stdlib.h>

enum { MAX_SPLIT_DEPTH = 4, MAX_SELECTOR_BITS = 14, MAX_SELECTORS_TRIED = 8, MAX_EVENTS = 200000 };

wire_vec leaves_under(circuit *c, const wire *roots, size_t count, pool *p) {
    wire_vec cone = {0};
    circuit_begin_pass(c);
    for (size_t i = 0; i < count; i++)
        circuit_cone(c, roots[i], p, &cone);
    size_t kept = 0;
    for (size_t i = 0; i < cone.count; i++)
        if (gate_of(c, cone.at[i]).kind == GATE_LEAF)
            cone.at[kept++] = cone.at[i];
    cone.count = kept;
    return cone;
}

splitter *splitter_new(pool *p, symbolic *model) {
    splitter *s = NEW(p, splitter);
    s->model = model;
    s->memory = p;
    for (size_t i = 0; i < model->variables.count; i++) {
        const variable *v = &model->variables.at[i];
        if (v->role != GMC_VARIABLE_INPUT && v->is_valid != WIRE_TRUE)
            vec_push(p, &s->domain, v->is_valid);
    }
    circuit_conjuncts_of(model->gates, model->domain.at, model->domain.count, p, &s->domain);
    return s;
}

static void index_domain(splitter *s) {
    circuit *c = s->model->gates;
    s->domain_with = NEW_ARRAY(s->memory, index_vec, s->model->owners.count);
    for (uint32_t i = 0; i < s->domain.count; i++) {
        wire_vec leaves = leaves_under(c, &s->domain.at[i], 1, s->memory);
        for (size_t j = 0; j < leaves.count; j++)
            vec_push(s->memory, &s->domain_with[gate_of(c, leaves.at[j]).in[0]], i);
        vec_release(s->memory, &leaves);
    }
}

static int compare_bits(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static bool changes(const event *e, uint32_t bit) {
    return e->changed.count &&
           bsearch(&bit, e->changed.at, e->changed.count, sizeof bit, compare_bits);
}

static bool is_input_literal(const circuit *c, wire w) {
    return gate_of(c, w).kind == GATE_LEAF && gate_of(c, w).uses == USES_INPUT;
}

/* Rewrites `wires` for `e`: the bits that it keeps, and the inputs that it fixes, are put in. */
static void specialise(symbolic *s, const event *e, wire_vec *wires, pool *p) {
    circuit *c = s->gates;
    wire_vec leaves = leaves_under(c, wires->at, wires->count, p);
    circuit_begin_pass(c);
    for (size_t i = 0; i < leaves.count; i++) {
        gate g = gate_of(c, leaves.at[i]);
        if (g.uses == USES_NEXT && !changes(e, g.in[0]))
            circuit_set_note(c, leaves.at[i], symbolic_leaf(s, g.in[0]));
    }
    for (size_t i = 0; i < e->conjuncts.count; i++)
        if (is_input_literal(c, e->conjuncts.at[i]))
            circuit_set_note(c, e->conjuncts.at[i], !wire_is_negated(e->conjuncts.at[i]));
    for (size_t i = 0; i < wires->count; i++)
        wires->at[i] = circuit_substitute(c, wires->at[i], USES_NEXT | USES_INPUT);
    vec_release(p, &leaves);
}

/* Adds the conjuncts of `wires`, specialised; false if one of them is. */
static bool conjoin(symbolic *s, event *e, wire_vec wires, pool *p) {
    specialise(s, e, &wires, p);
    size_t first = e->conjuncts.count;
    circuit_conjuncts_of(s->gates, wires.at, wires.count, p, &e->conjuncts);
    for (size_t i = first; i < e->conjuncts.count; i++)
        if (e->conjuncts.at[i] == WIRE_FALSE)
            return false;
    return true;
}

/* Turns frame conditions into bits that do not change, and puts fixed inputs in. Gives false if
 * the event can plainly never happen. */
static bool settle(symbolic *s, event *e, pool *p) {
    for (size_t literals = 0;;) {
        index_vec kept = {0};
        wire_vec fixed = {0}, rest = {0};
        for (size_t i = 0; i < e->conjuncts.count; i++) {
            wire w = e->conjuncts.at[i];
            uint32_t bit = frame_bit(s->gates, w);
            if (bit != NO_INDEX)
                vec_push(p, &kept, bit);
            else if (is_input_literal(s->gates, w))
                vec_push(p, &fixed, w);
            else
                vec_push(p, &rest, w);
        }
        if (!kept.count && fixed.count == literals)
            return true;
        kept.count = indices_sort_unique(kept.at, kept.count);
        index_vec changed = {0};
        for (size_t i = 0, j = 0; i < e->changed.count; i++) {
            while (j < kept.count && kept.at[j] < e->changed.at[i])
                j++;
            if (j == kept.count || kept.at[j] != e->changed.at[i])
                vec_push(p, &changed, e->changed.at[i]);
        }
        *e = (event){.conjuncts = fixed, .changed = changed};
        literals = fixed.count;
        if (!conjoin(s, e, rest, p))
            return false;
    }
}

static bool keep_inputs_valid(symbolic *s, event *e, pool *p) {
    wire_vec leaves = leaves_under(s->gates, e->conjuncts.at, e->conjuncts.count, p), types = {0};
    for (size_t i = 0; i < leaves.count; i++)
        if (is_input_literal(s->gates, leaves.at[i]))
            vec_push(p, &types, symbolic_owner(s, gate_of(s->gates, leaves.at[i]).in[0])->is_valid);
    return conjoin(s, e, types, p);
}

static bool keep_in_domain(splitter *s, event *e, pool *p) {
    if (!s->domain_with)
        index_domain(s);
    wire_vec touched = {0};
    for (size_t i = 0; i < e->changed.count; i++)
        APPEND_ALL(p, &touched, &s->domain_with[e->changed.at[i]]);
    touched.count = indices_sort_unique(touched.at, touched.count);
    for (size_t i = 0; i < touched.count; i++)
        touched.at[i] = wire_next(s->model->gates, s->domain.at[touched.at[i]]);
    return conjoin(s->model, e, touched, p);
}

static event *copy_event(pool *p, const event *e) {
    event *copy = NEW(p, event);
    APPEND_ALL(p, &copy->conjuncts, &e->conjuncts);
    APPEND_ALL(p, &copy->changed, &e->changed);
    return copy;
}

static void emit(splitter *s, event e, pool *p, event_vec *events) {
    wire_vec whole = e.conjuncts;
    e.conjuncts = (wire_vec){0};
    for (size_t i = 0; i < whole.count; i++)
        distribute_guards(s->model, whole.at[i], p, &e.conjuncts);
    if (keep_inputs_valid(s->model, &e, p) &&
        (!s->model->keeps_reachable || keep_in_domain(s, &e, p)))
        vec_push(s->memory, events, copy_event(s->memory, &e));
}

/* `e` with one more condition, in place of its conjunct `dropped` if it has that many. */
static bool narrow(symbolic *s, const event *e, size_t dropped, wire condition, pool *p,
                   event *result) {
    wire_vec added = {0};
    *result = (event){.changed = e->changed};
    for (size_t i = 0; i < e->conjuncts.count; i++)
        if (i != dropped)
            vec_push(p, &result->conjuncts, e->conjuncts.at[i]);
    vec_push(p, &added, condition);
    return conjoin(s, result, added, p) && settle(s, result, p);
}

static wire has_code(symbolic *s, const variable *v, uint32_t code) {
    wire all = WIRE_TRUE;
    for (uint32_t i = 0; i < v->bit_count; i++)
        all = wire_and(s->gates, all, symbolic_leaf(s, v->first_bit + i) ^ !(code >> i & 1));
    return wire_and(s->gates, all, v->is_valid);
}

/* Whether the values of `v` typically leave a good part of the bits alone; a few are sampled. */
static bool is_selector(symbolic *s, const event *e, const variable *v, pool *p) {
    enum { SAMPLES = 8 };
    uint32_t codes = 1U << v->bit_count, stride = codes / SAMPLES | 1;
    size_t cases = 0, changed = 0;
    for (uint32_t code = 0; code < codes; code += stride) {
        pool *trial = pool_child(p);
        event narrowed;
        if (narrow(s, e, SIZE_MAX, has_code(s, v, code), trial, &narrowed)) {
            cases++;
            changed += narrowed.changed.count;
        }
        pool_destroy(trial);
    }
    return 10 * changed < 7 * cases * e->changed.count;
}

/* The inputs are tried in the order of how many conjuncts they appear in. */
static const variable *find_selector(symbolic *s, const event *e, pool *p) {
    circuit *c = s->gates;
    map uses = {.memory = p};
    index_vec inputs = {0};
    for (size_t i = 0; i < e->conjuncts.count; i++) {
        gate g = gate_of(c, e->conjuncts.at[i]);
        if (!(g.uses & USES_INPUT) || !(g.uses & USES_NEXT))
            continue;
        wire_vec leaves = leaves_under(c, &e->conjuncts.at[i], 1, p);
        for (size_t j = 0; j < leaves.count; j++) {
            uint32_t owner = s->owners.at[gate_of(c, leaves.at[j]).in[0]];
            if (!is_input_literal(c, leaves.at[j]) ||
                s->variables.at[owner].bit_count > MAX_SELECTOR_BITS)
                continue;
            uintptr_t count = map_find(&uses, owner, 0);
            if (!count)
                vec_push(p, &inputs, owner);
            map_store(&uses, owner, 0, count + 1);
        }
        vec_release(p, &leaves);
    }
    for (size_t tried = 0; tried < MAX_SELECTORS_TRIED && inputs.count; tried++) {
        size_t best = 0;
        for (size_t i = 1; i < inputs.count; i++)
            if (map_find(&uses, inputs.at[i], 0) > map_find(&uses, inputs.at[best], 0))
                best = i;
        const variable *v = &s->variables.at[inputs.at[best]];
        if (is_selector(s, e, v, p))
            return v;
        inputs.at[best] = vec_pop(&inputs);
    }
    return NULL;
}

static void split(splitter *s, event e, unsigned depth, pool *p, event_vec *events);

/* Fixes the selector's lowest `bits` from the top. Each halves what is left of the event, so n
 * processes take n log n work, where a value at a time would take n². */
static void split_by(splitter *s, const event *e, const variable *selector, uint32_t bits,
                     unsigned depth, pool *p, event_vec *events) {
    if (!bits) {
        split(s, *e, depth + 1, p, events);
        return;
    }
    wire bit = symbolic_leaf(s->model, selector->first_bit + bits - 1);
    pool *branch = pool_child(p);
    for (wire value = 0; value < 2; value++) {
        event narrowed;
        if (narrow(s->model, e, SIZE_MAX, bit ^ !value, branch, &narrowed))
            split_by(s, &narrowed, selector, bits - 1, depth, branch, events);
        pool_clear(branch);
    }
    pool_destroy(branch);
}

static void split(splitter *s, event e, unsigned depth, pool *p, event_vec *events) {
    symbolic *model = s->model;
    bool may_split = depth < MAX_SPLIT_DEPTH && events->count < MAX_EVENTS && e.changed.count > 1;
    const variable *selector = may_split ? find_selector(model, &e, p) : NULL;
    event narrowed;
    if (selector) {
        if (narrow(model, &e, SIZE_MAX, selector->is_valid, p, &narrowed))
            split_by(s, &narrowed, selector, selector->bit_count, depth, p, events);
        return;
    }
    wire_vec cases = {0};
    uint32_t replaced =
        may_split ? find_disjunction(model->gates, &e.conjuncts, e.changed.count, p, &cases) : 0;
    if (!cases.count)
        emit(s, e, p, events);
    pool *branch = pool_child(p);
    for (size_t i = 0; i < cases.count; i++) {
        if (narrow(model, &e, replaced, cases.at[i], branch, &narrowed))
            split(s, narrowed, depth + 1, branch, events);
        pool_clear(branch);
    }
    pool_destroy(branch);
}

static void add_bits(const variable *v, pool *p, index_vec *bits) {
    for (uint32_t i = 0; i < v->bit_count && v->role == GMC_VARIABLE_STATE; i++)
        vec_push(p, bits, v->first_bit + i);
}

static void split_alternative(splitter *s, const symbolic_relation *relation, const alternative *a,
                              pool *p, event_vec *events) {
    symbolic *model = s->model;
    event e = {0};
    wire_vec parts = {0};
    for (size_t i = 0; i < a->changed.count; i++)
        add_bits(&model->variables.at[a->changed.at[i]], p, &e.changed);
    for (size_t i = a->free_from; i < model->variables.count; i++)
        add_bits(&model->variables.at[i], p, &e.changed);
    vec_push(p, &parts, a->condition);
    APPEND_ALL(p, &parts, &relation->constraints);
    bool splits = model->ctx->options.split_relations;
    if (conjoin(model, &e, parts, p) && (!splits || settle(model, &e, p)))
        split(s, e, splits ? 0 : MAX_SPLIT_DEPTH, p, events);
}

void events_split(splitter *s, const symbolic_relation *relation, event_vec *events) {
    pool *p = pool_child(s->memory);
    if (!relation->alternatives.count)
        split_alternative(s, relation, &(alternative){.condition = WIRE_TRUE}, p, events);
    for (size_t i = 0; i < relation->alternatives.count; i++) {
        split_alternative(s, relation, &relation->alternatives.at[i], p, events);
        pool_clear(p);
    }
    pool_destroy(p);
}

event *event_restrict(splitter *s, event *e, wire condition) {
    pool *p = pool_child(s->memory);
    wire_vec added = {0};
    vec_push(p, &added, condition);
    specialise(s->model, e, &added, p);
    event *result = added.at[0] == WIRE_FALSE ? NULL : e;
    if (added.at[0] > WIRE_TRUE) {
        result = copy_event(p, e);
        bool may_happen =
            conjoin(s->model, result, added, p) && keep_inputs_valid(s->model, result, p);
        result = may_happen ? copy_event(s->memory, result) : NULL;
    }
    pool_destroy(p);
    return result;
}

/* What the conjuncts ask of a step that changes nothing, if that is little and needs no input. */
static bool find_calm(symbolic *s, const event *e, pool *p, pool *calm_memory, wire_vec *calm) {
    enum { MIN_CONJUNCTS = 6 };
    event still = {0};
    wire_vec demands = {0};
    size_t trivial = 0, moving = 0;
    for (size_t i = 0; i < e->conjuncts.count; i++)
        if (!is_input_literal(s->gates, e->conjuncts.at[i]))
            vec_push(p, &demands, e->conjuncts.at[i]);
    wire_vec stilled = {0};
    APPEND_ALL(p, &stilled, &demands);
    specialise(s, &still, &stilled, p);
    for (size_t i = 0; i < demands.count; i++) {
        unsigned uses = gate_of(s->gates, demands.at[i]).uses;
        if (uses & USES_INPUT || stilled.at[i] == WIRE_FALSE)
            return false;
        moving += (uses & USES_NEXT) != 0;
        trivial += stilled.at[i] == WIRE_TRUE;
    }
    if (trivial < MIN_CONJUNCTS || 4 * trivial < 3 * moving)
        return false;
    APPEND_ALL(calm_memory, calm, &stilled);
    return true;
}

bool event_single_out(splitter *s, const event *e, event_vec *singles, wire_vec *calm) {
    symbolic *model = s->model;
    pool *p = pool_child(s->memory);
    bool is_calm = find_calm(model, e, p, s->memory, calm);
    wire_vec *mentions = is_calm ? NEW_ARRAY(p, wire_vec, model->variables.count) : NULL;
    for (size_t i = 0; is_calm && i < e->conjuncts.count; i++) {
        wire_vec leaves = leaves_under(model->gates, &e->conjuncts.at[i], 1, p);
        for (size_t j = 0; j < leaves.count; j++) {
            gate g = gate_of(model->gates, leaves.at[j]);
            if (g.uses == USES_NEXT)
                vec_push(p, &mentions[model->owners.at[g.in[0]]], e->conjuncts.at[i]);
        }
    }
    for (size_t i = 0; is_calm && i < e->changed.count;) {
        uint32_t owner = model->owners.at[e->changed.at[i]];
        event single = {0};
        for (; i < e->changed.count && model->owners.at[e->changed.at[i]] == owner; i++)
            vec_push(p, &single.changed, e->changed.at[i]);
        if (conjoin(model, &single, mentions[owner], p))
            vec_push(s->memory, singles, copy_event(s->memory, &single));
    }
    pool_destroy(p);
    return is_calm;
}
