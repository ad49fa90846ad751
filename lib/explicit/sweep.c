/* The successors of a few elements under any relation, without listing the relation. */
#include "explicit/explicit.h"

#include "base/progress.h"
#include "base/stack.h"

#include <string.h>

struct marks {
    uint32_t current;
    uint32_t stamps[];
};

marks *marks_take(explicit_engine *x) {
    marks *m = x->spare_marks.count
                   ? vec_pop(&x->spare_marks)
                   : pool_alloc(x->v.memory, (size_t)x->size + 1, sizeof(uint32_t));
    if (++m->current == 0) {
        memset(m->stamps, 0, x->size * sizeof *m->stamps);
        m->current = 1;
    }
    return m;
}

bool marks_add(marks *m, uint32_t element) {
    bool is_new = m->stamps[element] != m->current;
    m->stamps[element] = m->current;
    return is_new;
}

void marks_return(explicit_engine *x, marks *m) {
    if (m)
        vec_push(x->v.memory, &x->spare_marks, m);
}

static bool offer(sink *out, uint32_t element) {
    return (!out->wanted || bits_has(out->wanted, element)) && out->take(out, element);
}

/* Lists each element once, and passes it on to `next` if there is one. */
typedef struct collector {
    sink base;
    explicit_engine *x;
    marks *seen;
    index_vec *found;
    sink *next;
} collector;

static bool collect(sink *self, uint32_t element) {
    collector *c = (collector *)self;
    /* Taken late, so that a long composition does not hold one for each of its levels. */
    if (!c->seen)
        c->seen = marks_take(c->x);
    if (!marks_add(c->seen, element))
        return false;
    vec_push(c->x->v.memory, c->found, element);
    return c->next && offer(c->next, element);
}

void sweep_distinct(explicit_engine *x, course c, index_vec *found) {
    collector into = {{collect, NULL}, x, NULL, found, NULL};
    sweep(x, c, &into.base);
    marks_return(x, into.seen);
}

static course along(course c, term *relation) {
    c.relation = relation;
    return c;
}

static course from_list(course c, const uint32_t *sources, size_t count) {
    return (course){c.relation, c.is_backward, sources, count};
}

/* In a dense model the sources share most successors, and a word drops 64 repeats at once. */
static bool sweep_matrix(explicit_engine *x, course c, const uint64_t *matrix, sink *out) {
    set *seen = explicit_set_new(x);
    bool has_ended = false;
    for (size_t i = 0; i < c.source_count && !has_ended; i++) {
        const uint64_t *row = matrix + c.sources[i] * x->words;
        spend(x->v.ctx, 1 + x->words / 2);
        for (size_t word = 0; word < x->words; word++) {
            uint64_t fresh = row[word] & ~seen->words[word];
            seen->words[word] |= fresh;
            for (; fresh && !has_ended; fresh &= fresh - 1)
                has_ended = offer(out, first_member((uint32_t)word, fresh));
        }
    }
    set_unref(&x->v, seen);
    return has_ended;
}

static bool sweep_rows(explicit_engine *x, course c, rows *r, sink *out) {
    const uint64_t *matrix = c.source_count > 1 ? rows_matrix(x, r, c.is_backward) : NULL;
    if (matrix)
        return sweep_matrix(x, c, matrix, out);
    const adjacency *side = rows_side(x, r, c.is_backward);
    for (size_t i = 0; i < c.source_count; i++) {
        size_t first = side->offsets[c.sources[i]];
        size_t last = side->offsets[c.sources[i] + 1];
        spend(x->v.ctx, last - first);
        for (size_t e = first; e < last; e++)
            if (rows_admit(r, side, e) && offer(out, side->targets[e]))
                return true;
    }
    return false;
}

static bool sweep_classes(explicit_engine *x, course c, sink *out) {
    const uint32_t *leaders = class_leaders(x, c.relation);
    marks *seen = marks_take(x);
    bool has_ended = false;
    for (size_t i = 0; i < c.source_count && !has_ended; i++) {
        const uint32_t *leader = &leaders[c.sources[i]];
        has_ended = marks_add(seen, *leader) &&
                    sweep_rows(x, course_from(NULL, leader), class_rows(x, c.relation), out);
    }
    marks_return(x, seen);
    return has_ended;
}

static bool sweep_composition(explicit_engine *x, course c, sink *out) {
    index_vec middle = {0};
    sweep_distinct(x, along(c, c.relation->operands[c.is_backward]), &middle);
    bool has_ended = sweep(
        x, from_list(along(c, c.relation->operands[!c.is_backward]), middle.at, middle.count), out);
    vec_release(x->v.memory, &middle);
    return has_ended;
}

static bool sweep_star(explicit_engine *x, course c, sink *out) {
    index_vec frontier = {0};
    index_vec next = {0};
    collector into = {{collect, NULL}, x, NULL, &next, out};
    bool has_ended = false;
    for (size_t i = 0; i < c.source_count && !has_ended; i++)
        has_ended = collect(&into.base, c.sources[i]);
    while (next.count && !has_ended) {
        index_vec spare = frontier;
        frontier = next;
        next = (index_vec){spare.at, 0, spare.capacity};
        has_ended =
            sweep(x, from_list(along(c, c.relation->operands[0]), frontier.at, frontier.count),
                  &into.base);
    }
    marks_return(x, into.seen);
    vec_release(x->v.memory, &frontier);
    vec_release(x->v.memory, &next);
    return has_ended;
}

/* Passes on what the source is related to by a complement, or by the rest of a meet. */
typedef struct filter {
    sink base;
    explicit_engine *x;
    course c;
    term *generator;
    sink *next;
    marks *tried; /* NULL if the generator hardly repeats itself */
    uint32_t searches;
    marks *listed; /* what the last operand, or what it complements, relates the source to */
} filter;

static bool related_on_course(explicit_engine *x, course c, term *r, uint32_t element) {
    return c.is_backward ? are_related(x, r, element, *c.sources)
                         : are_related(x, r, *c.sources, element);
}

/* After a few searches for single pairs, one search for all of them is cheaper. */
static bool related_to_source(filter *f, term *r, uint32_t element) {
    enum { FEW_SEARCHES = 4 };
    bool is_negated = r->kind == GMC_EXPR_NEGATION;
    term *searched = is_negated ? r->operands[0] : r;
    if (relation_data_of(f->x, searched)->fan != FAN_SEARCHED ||
        relation_data_of(f->x, f->c.relation)->fan < FAN_SEARCHED || f->searches++ < FEW_SEARCHES)
        return related_on_course(f->x, f->c, r, element);
    if (!f->listed) {
        index_vec found = {0};
        f->listed = marks_take(f->x);
        collector into = {{collect, NULL}, f->x, f->listed, &found, NULL};
        sweep(f->x, along(f->c, searched), &into.base);
        vec_release(f->x->v.memory, &found);
    }
    return (f->listed->stamps[element] == f->listed->current) != is_negated;
}

static bool filter_take(sink *self, uint32_t element) {
    filter *f = (filter *)self;
    term *r = f->c.relation;
    if (r->kind == GMC_EXPR_NEGATION)
        return related_to_source(f, r, element) && f->next->take(f->next, element);
    if (f->tried && !marks_add(f->tried, element))
        return false;
    uint32_t last = r->count - 1 - (r->operands[r->count - 1] == f->generator);
    for (uint32_t i = 0; i < last; i++)
        if (r->operands[i] != f->generator &&
            !related_on_course(f->x, f->c, r->operands[i], element))
            return false;
    return related_to_source(f, r->operands[last], element) && f->next->take(f->next, element);
}

static bool offer_everything(explicit_engine *x, sink *out) {
    for (size_t i = 0; (i = out->wanted ? bits_next(out->wanted, x->size, i) : i) < x->size; i++) {
        spend(x->v.ctx, 1);
        if (out->take(out, (uint32_t)i))
            return true;
    }
    return false;
}

static bool sweep_filtered(explicit_engine *x, course c, sink *out) {
    term *generator = relation_data_of(x, c.relation)->generator;
    for (size_t i = 0; i < c.source_count; i++) {
        filter f = {.base = {filter_take, out->wanted},
                    .x = x,
                    .c = from_list(c, &c.sources[i], 1),
                    .generator = generator,
                    .next = out};
        if (generator && relation_data_of(x, generator)->fan == FAN_COMPOSED)
            f.tried = marks_take(x);
        bool has_ended =
            generator ? sweep(x, along(f.c, generator), &f.base) : offer_everything(x, &f.base);
        marks_return(x, f.tried);
        marks_return(x, f.listed);
        if (has_ended)
            return true;
    }
    return false;
}

DEEPER3(bool, sweep_guarded, explicit_engine *, course, sink *)

static bool sweep_guarded(explicit_engine *x, course c, sink *out) {
    if (stack_is_low(x->v.ctx))
        return sweep_guarded_deeper(x->v.ctx, x, c, out);
    term *r = c.relation;
    spend(x->v.ctx, 2 + c.source_count);
    if (c.source_count == 0)
        return false;
    switch (r->kind) {
    case EXPR_EDGES:
    case GMC_EXPR_CONVERSE: return sweep_rows(x, c, stored_rows(x, r), out);
    case EXPR_CLASSES:
        return expr_index_count(r->e) ? sweep_classes(x, c, out) : offer_everything(x, out);
    case GMC_EXPR_COMPOSE: return sweep_composition(x, c, out);
    case GMC_EXPR_STAR: return sweep_star(x, c, out);
    case GMC_EXPR_MEET:
    case GMC_EXPR_NEGATION: return sweep_filtered(x, c, out);
    case GMC_EXPR_IDENTITY:
    case GMC_EXPR_TEST:
        for (size_t i = 0; i < c.source_count; i++)
            if ((!r->count || holds_at(x, r->operands[0], c.sources[i])) &&
                offer(out, c.sources[i]))
                return true;
        return false;
    default:
        for (uint32_t i = 0; i < r->count; i++)
            if (sweep_guarded(x, along(c, r->operands[i]), out))
                return true;
        return false;
    }
}

bool sweep(explicit_engine *x, course c, sink *out) {
    return sweep_guarded(x, c, out);
}
