/* Where the target of a follow-page can hold only at a few elements, or a few steps before them,
 * those are tried instead of all the successors. */
#include "explicit/explicit.h"

enum { LONGEST_TRAIL = 3, MOST_TERMS_SEEN = 64, FEW_MEMBERS = 16 };

typedef struct trail {
    term *steps[LONGEST_TRAIL]; /* from the target towards the end */
    uint32_t length;
    term *end; /* a point or a closed set; NULL if there is no trail */
    index_vec members;
} trail;

typedef struct survey {
    explicit_engine *x;
    uint32_t most_steps, most_members; /* with none, it ends only at a point */
    int terms_left;
    trail *found;
} survey;

static bool is_end(const survey *s, term *t) {
    if (t->kind == EXPR_POINT)
        return true;
    /* The local engine would otherwise never compute the whole of a compound set. */
    if (t->free_variables || t->kind == GMC_EXPR_STATE || (s->x->is_local && t->count))
        return false;
    return s->most_members &&
           bits_count(peek_value(&s->x->v, t)->words, s->x->size) <= s->most_members;
}

static bool find_end(survey *s, term *t, bool is_negated, uint32_t length) {
    if (--s->terms_left < 0 && t->kind != EXPR_POINT)
        return false;
    if (!is_negated && is_end(s, t)) {
        s->found->end = t;
        s->found->length = length;
        return true;
    }
    if (!t->free_variables)
        return false;
    if (t->kind == GMC_EXPR_COMPLEMENT)
        return find_end(s, t->operands[0], !is_negated, length);
    if (t->kind == GMC_EXPR_FOLLOW && !is_negated && length < s->most_steps &&
        relation_data_of(s->x, t->operands[0])->fan <= FAN_COMPOSED) {
        s->found->steps[length] = t->operands[0];
        return find_end(s, t->operands[1], false, length + 1);
    }
    for (uint32_t i = 0; t->kind == (is_negated ? GMC_EXPR_BOOK : GMC_EXPR_PAGE) && i < t->count;
         i++)
        if (find_end(s, t->operands[i], is_negated, length))
            return true;
    return false;
}

static bool has_end(trail *found, survey s, term *target) {
    s.found = found;
    s.terms_left = MOST_TERMS_SEEN;
    return find_end(&s, target, false, 0);
}

/* A point always pays; the longer ways only where the successors are many. */
static trail *find_trail(explicit_engine *x, term *follow) {
    trail *found = NEW(x->v.memory, trail);
    term *target = follow->operands[1];
    fan_out fan = relation_data_of(x, follow->operands[0])->fan;
    if (has_end(found, (survey){.x = x}, target) || fan < FAN_SEARCHED)
        return found;
    if (!has_end(found, (survey){x, LONGEST_TRAIL, FEW_MEMBERS, 0, NULL}, target) &&
        fan == FAN_DENSE)
        has_end(found, (survey){x, 0, UINT32_MAX, 0, NULL}, target);
    if (found->end && found->end->kind != EXPR_POINT) {
        const set *value = peek_value(&x->v, found->end);
        FOR_EACH_BIT (element, value->words, x->size)
            vec_push(x->v.memory, &found->members, (uint32_t)element);
    }
    return found;
}

typedef struct trial {
    sink base;
    explicit_engine *x;
    term *follow;
    uint32_t source;
} trial;

static bool is_witness(sink *self, uint32_t element) {
    const trial *t = (trial *)self;
    return are_related(t->x, t->follow->operands[0], t->source, element) &&
           holds_at(t->x, t->follow->operands[1], element);
}

static bool has_witness(trial *t, const trail *way, uint32_t length, index_vec from) {
    if (length == 0) {
        for (size_t i = 0; i < from.count; i++)
            if (is_witness(&t->base, from.at[i]))
                return true;
        return false;
    }
    course back = {way->steps[length - 1], true, from.at, from.count};
    if (length == 1)
        return sweep(t->x, back, &t->base);
    index_vec nearer = {0};
    sweep_distinct(t->x, back, &nearer);
    bool has = has_witness(t, way, length - 1, nearer);
    vec_release(t->x->v.memory, &nearer);
    return has;
}

bool follow_by_trail(explicit_engine *x, term *follow, uint32_t element, bool *holds) {
    if (!follow->engine_data)
        follow->engine_data = find_trail(x, follow);
    const trail *way = follow->engine_data;
    if (!way->end)
        return false;
    bool is_point = way->end->kind == EXPR_POINT;
    uint32_t point = is_point ? way->end->bound->point : 0;
    trial t = {{is_witness, NULL}, x, follow, element};
    *holds = has_witness(&t, way, way->length, is_point ? (index_vec){&point, 1, 1} : way->members);
    return true;
}
