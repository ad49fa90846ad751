/* ASSIGN: each variable's assignments are gathered, checked, and turned into constraints. */
#include "base/progress.h"
#include "base/stack.h"
#include "formats/smv/program.h"

static entity *process_of(const right_side *d) {
    return d->scope->instance.process;
}

static entity *assigned_variable(const reading *r, const syntax *item) {
    entity *e = path_find(r, item->first);
    if (!e)
        translate(r, item->first); /* which says what is unknown */
    if (!e || e->kind != ENTITY_VARIABLE)
        REJECT(r, item->first, "only a variable, or an element with a constant index, is assigned");
    if (e->variable.role == ROLE_INPUT)
        REJECT(r, item->first, "the input '%s' cannot be assigned", e->name);
    if (e->variable.role == ROLE_FROZEN && item->kind != SYN_ASSIGN_INIT)
        REJECT(r, item->first, "'%s' is frozen, so only init(%s) can be assigned", e->name,
               e->name);
    return e;
}

static void gather(program *p, const statement *s, map *moves) {
    bool is_next = s->item->kind == SYN_ASSIGN_NEXT, is_init = s->item->kind == SYN_ASSIGN_INIT;
    reading r = reading_in(p, s->scope, "the left side of an assignment", USES_STEP);
    entity *e = assigned_variable(&r, s->item);
    right_side **slot = is_next   ? &e->variable.next
                        : is_init ? &e->variable.initially
                                  : &e->variable.always;
    bool clashes = is_next   ? map_get(moves, e, s->scope->instance.process) != NULL
                   : is_init ? *slot != NULL
                             : e->variable.initially || e->variable.next;
    if (clashes || e->variable.always)
        REJECT(&r, s->item, "'%s' is assigned twice", e->name);
    right_side *d = NEW(p->memory, right_side);
    *d = (right_side){.body = second_of(s->item),
                      .scope = s->scope,
                      .site = is_next   ? "an assignment"
                              : is_init ? "an assignment to init()"
                                        : "an assignment to a current value",
                      .allowed = is_next ? USES_STEP : 0,
                      .another = *slot};
    *slot = d;
    if (is_next)
        map_put(moves, e, process_of(d), d);
}

/* The value, once it is known to be defined and of the variable's type everywhere. */
static term *assigned_value(program *p, const entity *e, right_side *d) {
    reading r = reading_in(p, d->scope, d->site, d->allowed);
    value v = meaning_of(p, d, false)->value;
    symbolic *s = builder_at(&r, d->body);
    term *own = e->variable.term;
    if ((own->type == TYPE_BOOLEAN) != (v.term->type == TYPE_BOOLEAN))
        REJECT(&r, d->body, "'%s' is %s, but this is %s%s", e->name, term_type_name(s, own),
               term_type_name(s, v.term),
               v.term->type == TYPE_INTEGER ? "; write TRUE and FALSE for 1 and 0" : "");
    hazard_refute(p, v.hazard);
    term *fits = symbolic_fits(s, &s->variables.at[e->variable.index], v.term);
    buffer witness = {.memory = scratch(p->ctx)};
    if (symbolic_is_satisfiable(s, term_unary(s, GMC_TERM_NOT, fits), &witness))
        REJECT(&r, d->body, "this can give '%s' a value outside its type%s%s", e->name,
               witness.size ? " when " : "", buffer_string(&witness));
    return v.term;
}

/* The variable keeps its value while a process that does not assign it moves. */
static term *next_value(program *p, const entity *e) {
    term *chosen = e->variable.term;
    for (right_side *d = e->variable.next; d; d = d->another) {
        term *running = process_of(d)->instance.running, *own = assigned_value(p, e, d);
        chosen = running ? term_ternary(p->builder, GMC_TERM_IF, running, own, chosen) : own;
    }
    return chosen;
}

static void constrain(program *p, const entity *e, uint32_t relation) {
    symbolic *s = p->builder;
    term *now = e->variable.term;
    assigned *made = &p->assignments[e->variable.index];
    if (e->variable.always) {
        term *agrees = term_binary(s, GMC_TERM_IN, now, assigned_value(p, e, e->variable.always));
        symbolic_add_domain(s, agrees);
        made->always = term_wire(s, agrees);
    }
    if (e->variable.initially)
        symbolic_add_initial(
            s, term_binary(s, GMC_TERM_IN, now, assigned_value(p, e, e->variable.initially)));
    if (e->variable.next || e->variable.role == ROLE_FROZEN) {
        term *later = term_unary(s, GMC_TERM_NEXT, now);
        term *agrees = term_binary(s, GMC_TERM_IN, later, next_value(p, e));
        symbolic_add_constraint(s, relation, agrees);
        made->step = term_wire(s, agrees);
    }
}

/* A search for a value that depends on itself: in an initial state, or after a step of `process`.
 */
typedef struct search {
    program *program;
    const map *moves;
    const entity *process;
    uint32_t open; /* marks what is being visited; one more, what has been */
} search;

static meaning *source_of(const search *s, reference to) {
    program *p = s->program;
    const entity *e = to.entity;
    if (e->kind == ENTITY_DEFINE)
        return meaning_of(p, e->define.right_side, to.is_next);
    if (e->kind != ENTITY_VARIABLE || to.is_next != (s->process != NULL))
        return NULL;
    if (e->variable.always)
        return meaning_of(p, e->variable.always, to.is_next);
    right_side *d = s->process ? map_get(s->moves, e, s->process) : e->variable.initially;
    return d ? meaning_of(p, d, false) : NULL;
}

DEEPER2(const entity *, find_cycle, const search *, reference)

/* A variable on a cycle, if `to` leads to one. */
static const entity *find_cycle(const search *s, reference to) {
    gmc_context *ctx = s->program->ctx;
    if (stack_is_low(ctx))
        return find_cycle_deeper(ctx, s, to);
    spend(ctx, 1);
    meaning *m = source_of(s, to);
    if (!m || m->visit == s->open + 1 ||
        (s->process && !to.is_next && !(m->value.uses & USES_NEXT)))
        return NULL;
    if (m->visit == s->open)
        return to.entity;
    m->visit = s->open;
    for (size_t i = 0; i < m->references.count; i++) {
        const entity *found = find_cycle(s, m->references.at[i]);
        if (found)
            return found->kind == ENTITY_VARIABLE ? found : to.entity;
    }
    m->visit = s->open + 1;
    return NULL;
}

static void refuse_cycle(const search *s, entity *e, const right_side *d) {
    const entity *found = find_cycle(s, (reference){e, s->process != NULL});
    if (found)
        raise_at(s->program->ctx, GMC_ERROR_INPUT, s->program->text, d->body->where.start,
                 "the assignments are circular: the %s of '%s' depends on itself",
                 s->process ? "next value" : "value", found->name);
}

static void refuse_cycles(program *p, const map *moves) {
    for (size_t i = 0; i < p->variables.count; i++) {
        entity *e = p->variables.at[i];
        right_side *d = e->variable.always ? e->variable.always : e->variable.initially;
        if (d)
            refuse_cycle(&(search){p, moves, NULL, 1}, e, d);
    }
    search step = {p, moves, NULL, 1};
    for (size_t i = 0; i < p->variables.count; i++)
        for (const right_side *d = p->variables.at[i]->variable.next; d; d = d->another) {
            if (!(d->meanings[0].value.uses & USES_NEXT))
                continue;
            if (step.process != process_of(d))
                step = (search){p, moves, process_of(d), step.open + 2};
            refuse_cycle(&step, p->variables.at[i], d);
        }
}

void add_assignments(program *p, uint32_t relation) {
    map moves = {.memory = scratch(p->ctx)}; /* by variable and process */
    for (size_t i = 0; i < p->statements.count; i++) {
        int kind = p->statements.at[i].item->kind;
        if (kind == SYN_ASSIGN || kind == SYN_ASSIGN_INIT || kind == SYN_ASSIGN_NEXT)
            gather(p, &p->statements.at[i], &moves);
    }
    p->assignments = NEW_ARRAY(p->memory, assigned, p->builder->variables.count + 1);
    for (size_t i = 0; i < p->builder->variables.count; i++)
        p->assignments[i] = (assigned){WIRE_TRUE, WIRE_TRUE};
    for (size_t i = 0; i < p->variables.count; i++)
        constrain(p, p->variables.at[i], relation);
    refuse_cycles(p, &moves);
    map_release(&moves);
}
